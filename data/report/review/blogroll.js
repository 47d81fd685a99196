// Choosing the blogroll beside its preview. blogmap/review/blogroll_choices.py is the other side.

import { blogs, blogsById, nameOf } from "../common/answer.js";
import { dialogHeader, showDialog } from "../common/dialogs.js";
import { el, fill, findAll, live, onRedraw, redraw } from "../common/dom.js";
import { blogFilter, blogItem, pagedBlogs } from "../common/lists.js";
import { choiceBox } from "../common/routes.js";
import { bare, counted, hint, numeral } from "../common/wording.js";
import { nameCell, searched } from "../views/matching.js";
import { act, barContents, saveChange } from "./actions.js";
import { requests, serverReply } from "./server.js";

const FIRST_ROWS = 20;
const LONGEST_NOTE = 500;
const WHOLE_VIEW = ".roll-view, .roll-view .live";
const askForBlogroll = serverReply("blogroll", { redrawn: WHOLE_VIEW });
const dialog = document.body.appendChild(
  el("dialog", { id: "roll-form", "aria-labelledby": "roll-form-title" }),
);
let reply, roll; // the server's last word, and its blogroll with the choices made since

const candidates = () => (roll ? blogs.filter((blog) => blog.id in roll.rows) : []);
const isIn = (blog) => (blog.blogroll ? blog.blogroll === "in" : Boolean(roll.rows[blog.id]?.isInByRule));

const LISTS = {
  all: { label: "My list", holds: () => true },
  in: { label: "In", holds: isIn },
  out: { label: "Not in", holds: (blog) => !isIn(blog) },
};

export const blogrollView = {
  name: "blogroll",
  label: "Blogroll",
  open() {
    reply = roll = null;
    const filter = blogFilter(LISTS, candidates, ["all"]);
    const ifThereIsOne = (name, draw) => live(el(name), () => roll && draw());
    const columns = el(
      "div.roll",
      {},
      el(
        "div",
        {},
        ifThereIsOne("section.card.roll-rules", rules),
        filter.chips,
        el("div.controls", {}, choiceBox("words", "Search your list")),
        ifThereIsOne("div", () => blogList(filter)),
      ),
      ifThereIsOne("section.roll-preview", preview),
    );
    return onRedraw(el("div.roll-view", {}, live(el("div"), invitation), columns), () => {
      if (!requests.unanswered) reply = askForBlogroll({ after: requests.sent });
      roll = reply?.value;
      columns.hidden = !roll;
    });
  },
};

function invitation() {
  if (reply?.failure) return el("p.failure", { role: "alert" }, reply.failure);
  if (!reply || roll) return null;
  return el(
    "div.empty",
    {},
    el("p", {}, "Show your readers whom you read."),
    hint("You choose who is in it, and nothing is published until you say where."),
    el("button.primary", { onclick: () => chooseForAll({}, "Started a blogroll") }, "Start a blogroll"),
  );
}

function chooseForAll(choices, description) {
  Object.assign(roll ?? {}, choices);
  return thenPreview(saveChange("blogroll", choices, description));
}

async function thenPreview(saving) {
  const isSaved = await saving;
  await requests.queue;
  redraw(WHOLE_VIEW);
  return isSaved;
}

function tick(label, isTicked, onTick, attributes = {}) {
  const onchange = () => onTick(!isTicked);
  return el(
    "label.roll-tick",
    {},
    el("input", { type: "checkbox", checked: isTicked, onchange, ...attributes }),
    label,
  );
}

function rules() {
  const suggest = (suggestions) =>
    chooseForAll({ suggestions }, `The blogroll has ${suggestions ? "" : "no "}suggestions`);
  return [
    el("h2", {}, "Who is in it"),
    hint(
      roll.folders.length > 0
        ? "All the subscriptions in these folders, under the folders' names."
        : [
            "The blogs that you cite, and subscribe to or follow.",
            roll.allFolders.length > 0 && " Or whole folders:",
          ],
    ),
    el("div.roll-folders", { role: "group", "aria-label": "Folders" }, roll.allFolders.map(folderTick)),
    tick("Also the people whom I cite and have not decided on", roll.suggestions, suggest),
  ];
}

/** A folder inside a chosen one is in already. */
function folderTick({ name, count, names, outerNames }) {
  const isChosenBy = (some) => some.some((each) => roll.folders.includes(each));
  const onTick = (isTicked) =>
    chooseForAll(
      { folders: isTicked ? [...roll.folders, name] : roll.folders.filter((each) => !names.includes(each)) },
      `${name} is ${isTicked ? "in" : "out of"} the blogroll`,
    );
  const label = el("span", {}, el("bdi", {}, name), " ", el("span.hint", {}, numeral(count)));
  const isInside = isChosenBy(outerNames);
  return tick(label, isInside || isChosenBy(names), onTick, { disabled: isInside });
}

function blogList(filter) {
  const { rows, tally } = searched(filter, candidates(), "blog");
  rows.sort((a, b) => isIn(b) - isIn(a) || nameOf(a).localeCompare(nameOf(b)));
  const { drawn, more } = pagedBlogs(
    "roll",
    rows,
    ({ id }) => blogRow(blogsById.get(id) ?? { id }),
    FIRST_ROWS,
  );
  if (!drawn.length) return el("div.lead", {}, tally);
  return el("div.card.flush", {}, el("ul.list.roll-list", { "data-list": "roll" }, drawn), more);
}

function blogRow(blog) {
  const row = roll.rows[blog.id];
  if (!row) return blogItem("li", blog, hint("No longer in your list."));
  function put(value, description, blogroll = value) {
    thenPreview(act([blog], { name: "blogroll", value }, description, { blogroll }));
  }
  const onTick = (isTicked) =>
    put(
      isTicked === row.isInByRule ? "" : isTicked ? "in" : "out",
      `${nameOf(blog)} is ${isTicked ? "in" : "out of"} the blogroll`,
    );
  const vouch = () => put("public", `${bare(blog.root)} may be published`, "in");
  const obstacle = isIn(blog) && !row.awaitsAVisit && row.obstacle;
  return blogItem(
    "li",
    blog,
    tick("", isIn(blog), onTick, {
      "aria-label": `${nameOf(blog)} is in the blogroll`,
      "data-shortcut": "x",
    }),
    el(
      "div",
      {},
      nameCell(blog, blog.subscription?.folders?.join(", ")),
      blog.note && el("p.roll-note", { dir: "auto" }, blog.note),
      obstacle && el("p.failure", {}, `Left out: ${obstacle}.`),
      obstacle && row.mayHoldAKey && el("button.small", { onclick: vouch }, "This address is public"),
    ),
    el("button.small", { onclick: () => editNote(blog), disabled: !isIn(blog) }, "Note"),
  );
}

function editNote(blog) {
  const field = textField("Your note, which is published", "note", blog.note, { maxlength: LONGEST_NOTE });
  showForm(nameOf(blog), field, ({ note }) =>
    thenPreview(act([blog], { name: "note", value: note }, `Saved the note on ${nameOf(blog)}`, { note })),
  );
}

function editPublishing() {
  const fields = [
    textField("Title", "title", roll.title, { maxlength: 200 }),
    textField("The folder of your site to put it in", "publish", roll.publish, { spellcheck: "false" }),
    hint("Its three files are put there now and after each update. Leave it empty to publish nothing."),
    hint("So that feed readers find it, add this to your pages' head: ", el("code", {}, roll.linkTag)),
  ];
  showForm("Publish the blogroll", fields, (choices) => chooseForAll(choices, "Saved where to publish"));
}

const textField = (label, name, value, attributes) =>
  el("label.field", {}, label, el("input", { name, value, autocomplete: "off", ...attributes }));

/** If `save` fails, what was typed stays, to be mended. */
function showForm(title, fields, save) {
  async function onsubmit(event) {
    event.preventDefault();
    if (await save(Object.fromEntries(new FormData(form)))) dialog.close();
    else bar.hidden = false;
  }
  const form = el("form.body", { onsubmit }, fields, el("div", {}, el("button.primary", {}, "Save")));
  const bar = live(el("aside.bar", { hidden: true }), barContents);
  showDialog(dialog, dialogHeader(el("h2", { id: "roll-form-title" }, el("bdi", {}, title))), form, bar);
  form.elements[0].focus();
}

function preview() {
  const unvisited = Object.values(roll.rows).filter((row) => row.awaitsAVisit).length;
  return [
    el(
      "div.lead",
      {},
      el("h2", {}, "Preview"),
      hint(counted(roll.count, "blog"), roll.publish ? `, published to ${roll.publish}` : ", not published"),
      el("button.small", { onclick: editPublishing }, "Publish…"),
    ),
    unvisited > 0 &&
      hint(`The next update adds ${numeral(unvisited)} of them, with the names that they show any visitor.`),
    roll.count > roll.previewed && hint(`These are the first ${numeral(roll.previewed)}.`),
    el("div.card", { role: "region", "aria-label": "Preview" }, publishedMarkup(roll)),
  ];
}

/** The very markup and style of blogroll.html, which blogmap has escaped, apart from this page's own style. */
function publishedMarkup({ html, style, title }) {
  const [host, sheet] = [el("div"), new CSSStyleSheet()];
  sheet.replaceSync(
    `${style} a { color: var(--accent); text-decoration-color: var(--line); } h2 { font-size: 1.2em; }`,
  );
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [sheet];
  root.append(...new DOMParser().parseFromString(html, "text/html").body.children);
  for (const link of findAll("a", root)) fill(link, { target: "_blank", rel: "noreferrer" }, []);
  return [el("h2", {}, el("bdi", {}, title)), host];
}
