// An entry's markup, built anew from the few tags and attributes that only shape text. The store has cleaned it
// already, and the page's policy would run none of it, but this trusts neither.

import { el, fill, findAll } from "../common/dom.js";
import { capitalised, isWeb, link } from "../common/wording.js";

const tagsIn = (words) => new Set(words.trim().split(/\s+/));
const TEXT_TAGS = tagsIn(`
  abbr b bdi blockquote br caption cite code dd del details dfn div dl dt em figcaption figure hr i ins kbd li mark
  ol p pre q rp rt ruby s samp small strong sub summary sup table tbody td tfoot th thead tr u ul var wbr`);
const MATH_TAGS = tagsIn(`
  annotation math merror mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts mroot mrow ms mspace msqrt
  mstyle msub msubsup msup mtable mtd mtext mtr munder munderover semantics`);
const ATTRIBUTES = tagsIn("colspan dir display lang linethickness mathvariant rowspan start stretchy title");
const UNSEEN_TAGS = tagsIn("noscript script source style template");
const RENAMED = { h1: "h3", h2: "h3", h3: "h4", h4: "h4", h5: "h4", h6: "h4", tt: "code", strike: "s" };
const BLOCKS_OF_NO_MEANING = tagsIn("article aside center footer header nav section");

/** A picture is a link to itself, with the class `picture`, until `loadPictures`. */
export function safeElements(markup) {
  const template = el("template");
  // eslint-disable-next-line no-restricted-properties -- a template runs nothing and loads nothing
  template.innerHTML = markup;
  return rebuiltChildren(template.content);
}

const rebuiltChildren = (node) => [...node.childNodes].flatMap(rebuilt);

function rebuilt(node) {
  if (node instanceof HTMLFormElement) return []; // the names of its fields would hide its own properties
  const tag = node.localName;
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (!tag || UNSEEN_TAGS.has(tag)) return [];
  if (tag === "img") return picture(node);
  if (tag === "audio" || tag === "video") return recording(node);
  const element = emptyElementFor(node);
  if (!element) return rebuiltChildren(node);
  for (const { name, value } of node.attributes) if (ATTRIBUTES.has(name)) element.setAttribute(name, value);
  for (const child of rebuiltChildren(node)) element.append(child);
  return element;
}

function emptyElementFor(node) {
  const [tag, href] = [node.localName, node.getAttribute("href") ?? ""];
  if (tag === "a") return (isWeb(href) || href.startsWith("mailto:")) && outwardLink("a", href);
  if (MATH_TAGS.has(tag)) return document.createElementNS("http://www.w3.org/1998/Math/MathML", tag);
  if (Object.hasOwn(RENAMED, tag)) return el(RENAMED[tag]);
  return TEXT_TAGS.has(tag) ? el(tag) : BLOCKS_OF_NO_MEANING.has(tag) && el("div");
}

const outwardLink = (name, href, ...text) => el(name, { href, target: "_blank", rel: "noreferrer" }, text);

function picture(node) {
  const [source, description] = [node.getAttribute("src") ?? "", node.alt ?? ""];
  const isACounter = ["0", "1"].includes(node.getAttribute("width"));
  if (isACounter || !isWeb(source)) return description;
  return fill(outwardLink("a.picture", source, description || "Picture"), { "data-alt": description }, []);
}

function recording(node) {
  const source = node.getAttribute("src") ?? node.querySelector("source")?.getAttribute("src") ?? "";
  return isWeb(source) ? el("p", {}, `${capitalised(node.localName)}: `, link(source)) : [];
}

/** One that is no longer there becomes its link again. */
export function loadPictures(within) {
  for (const standIn of findAll("a.picture", within)) {
    const onerror = ({ target }) => target.replaceWith(standIn);
    standIn.replaceWith(
      el("img", { referrerpolicy: "no-referrer", src: standIn.href, alt: standIn.dataset.alt, onerror }),
    );
  }
}
