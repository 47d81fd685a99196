// Correcting a blog, in its details.

import { blogs, blogsById, isCited, isNeighbour, nameOf } from "../common/answer.js";
import { detailsDialog } from "../common/details.js";
import { el, live, rememberFocus } from "../common/dom.js";
import { correctionList } from "../common/panels.js";
import { bare, capitalised, detail, hint, section } from "../common/wording.js";
import { folded, typedTerms } from "../views/matching.js";
import { act } from "./actions.js";

const KINDS = ["person", "publication", "organisation"];
const MERGE_CHOICES = 6;
const NOT_OFFERED = { suggested: false, followed: false, feed: "", kind: null };

/** `fields` gives those of its form, and `action` the arguments of `act`. `ofSite` is not for a mere feed. */
const CORRECTIONS = [
  {
    label: "Rename",
    fields: (blog) => typedValue("Its name; leave it empty for its own", nameOf(blog), { maxlength: 200 }),
    action: (blog, value) => [
      { name: "title", value },
      `Renamed ${nameOf(blog)}`,
      value.trim() ? { title: value } : {},
    ],
  },
  {
    label: "Merge into another",
    ofSite: true,
    endsTheBlog: true,
    fields: mergeChoice,
    action: (blog, value) => [
      { name: "merge", value },
      `Merged ${nameOf(blog)} into ${nameOf(blogsById.get(value))}`,
      NOT_OFFERED,
    ],
  },
  {
    label: "Set its feed",
    ofFeed: true,
    fields: () =>
      typedValue("The address of its feed, or its place on the site, such as feed.xml", "", {
        required: true,
        inputmode: "url",
      }),
    action: (blog, value) => [{ name: "feed", value }, `Set the feed of ${nameOf(blog)}`],
  },
  {
    label: "Set where it starts",
    ofSite: true,
    fields: (blog) => [
      typedValue("The address at which the blog starts", blog.root, { required: true, inputmode: "url" }),
      deeperRoot(blog) && hint(`If it shares this host with others, that may be ${deeperRoot(blog)}`),
    ],
    action: (blog, value) => [{ name: "root", value }, `Set where ${nameOf(blog)} starts`],
  },
  {
    label: "It is my own address",
    ofSite: true,
    action: (blog) => [{ name: "own" }, `${nameOf(blog)} is your own`, { ...NOT_OFFERED, status: "own" }],
  },
  {
    label: "Ignore the site",
    ofSite: true,
    action: (blog) => [{ name: "ignore" }, `Ignoring ${nameOf(blog)}`, { ...NOT_OFFERED, status: "ignored" }],
  },
];

/** Of a blog that is only recommended, there is nothing to correct yet. */
export function correctionsPanel(id) {
  if (blogsById.get(id).recommendedBy) return null;
  const [formSlot, lines] = [el("div"), new Map()];
  const controls = () => blogsById.has(id) && correctionControls(blogsById.get(id), formSlot);
  const saved = () => blogsById.has(id) && savedCorrections(blogsById.get(id), lines);
  return section("Correct it", live(el("div"), controls), formSlot, live(el("div"), saved));
}

function correctionControls(blog, formSlot) {
  const isSite = isCited(blog) || !blog.subscription;
  const isSetAside = ["own", "ignored"].includes(blog.status);
  const offered = CORRECTIONS.filter(
    ({ ofSite, ofFeed }) => (isSite || !ofSite) && !(isSetAside && (ofSite || ofFeed)),
  );
  const button = (correction) =>
    el("button.small", { onclick: () => startCorrection(correction, blog, formSlot) }, correction.label);
  return [blog.kind && kindChoice(blog), el("div.controls", {}, offered.map(button))];
}

function kindChoice(blog) {
  function button(kind) {
    const description = `${nameOf(blog)} is ${kind === "organisation" ? "an" : "a"} ${kind}`;
    const onclick = () =>
      act([blog], { name: "kind", value: kind }, description, { kind, kindReason: "you said so" });
    return el("button.chip", { "aria-pressed": String(kind === blog.kind), onclick }, capitalised(kind));
  }
  return el("div.chips", { role: "group", "aria-label": "Kind" }, KINDS.map(button));
}

/** A correction that needs no value is saved at once. */
function startCorrection(correction, blog, formSlot) {
  const save = (value) => act([blogsById.get(blog.id)], ...correction.action(blog, value));
  formSlot.replaceChildren();
  if (!correction.fields) return save();

  const restoreFocus = rememberFocus();
  function closeForm() {
    form.remove();
    restoreFocus();
  }
  async function onsubmit(event) {
    event.preventDefault();
    const value = new FormData(form).get("value");
    if (value === null || !(await save(value))) return; // what was typed stays, to be mended
    if (correction.endsTheBlog) detailsDialog.close();
    else closeForm();
  }
  const cancel = el("button.quiet", { type: "button", onclick: closeForm }, "Cancel");
  const buttons = el("div.controls", {}, el("button.primary", {}, "Save"), cancel);
  const form = el("form", { "aria-label": correction.label, onsubmit }, correction.fields(blog), buttons);
  formSlot.append(form);
  form.elements[0].focus();
  form.elements[0].select();
  form.scrollIntoView({ block: "nearest" });
}

function typedValue(label, value, attributes) {
  const input = el("input", {
    name: "value",
    value,
    autocomplete: "off",
    spellcheck: "false",
    ...attributes,
  });
  return el("label.field", {}, label, input);
}

/** Only a known blog can be chosen, and never one that would cost this one its feed. */
function mergeChoice(blog) {
  const isPossible = (other) =>
    isNeighbour(other) &&
    bare(other.root) !== bare(blog.root) &&
    (other.feed || (!blog.feed && other.status === "no-feed"));
  const choices = el("div.options", { role: "radiogroup", "aria-label": "Known blogs" });
  function option(other, index, all) {
    const radio = el("input", {
      type: "radio",
      name: "value",
      value: other.id,
      required: true,
      checked: all.length === 1,
    });
    return el(
      "label.option",
      {},
      radio,
      el("span", {}, el("bdi", {}, nameOf(other)), detail(bare(other.root))),
    );
  }
  function offer(typed) {
    const terms = typedTerms(typed).map(({ text }) => bare(text));
    const isNamed = (other) =>
      terms.every((term) => folded(`${nameOf(other)}\n${other.root}`).includes(term));
    const found = blogs.filter((other) => isPossible(other) && isNamed(other)).slice(0, MERGE_CHOICES);
    choices.replaceChildren(
      ...(found.length ? found.map(option) : [hint("No known blog has that name or address.")]),
    );
  }
  offer("");
  const search = el("input", {
    type: "search",
    autocomplete: "off",
    oninput: ({ target }) => offer(target.value),
  });
  return [el("label.field", {}, "The blog that this is another address of", search), choices];
}

/** The blog's root and the next folder of a cited link: where a blog on a shared host would start. */
function deeperRoot({ root, citations }) {
  const top = `${bare(root)}/`;
  const below = citations.map(({ url }) => bare(url)).find((url) => url.startsWith(top));
  return below && top + below.slice(top.length).split(/[/?#]/)[0];
}

/** One that is removed keeps its line until the details close, so that no other comes under the pointer. */
function savedCorrections(blog, lines) {
  const saved = new Map((blog.corrections ?? []).map((said) => [`${said[0]} ${said[1]}`, said]));
  for (const [name, said] of saved) lines.set(name, said);
  function control(address, key) {
    if (!saved.has(`${address} ${key}`)) return el("button.small.quiet", { disabled: true }, "Removed");
    const corrections = blog.corrections.filter((each) => each[0] !== address || each[1] !== key);
    const description = `Removed a correction of ${bare(address)}`;
    const onclick = () => act([blog], { name: "remove", value: address, key }, description, { corrections });
    return el("button.small", { onclick }, "Remove");
  }
  const list = correctionList({ corrections: [...lines.values()] }, control);
  return lines.size > 0 && [el("h3", {}, "In blogmap.toml"), list];
}
