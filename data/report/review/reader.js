// Reading a stored entry, in a dialog above whatever led to it.

import { livePanel } from "../common/details.js";
import { dialogHeader, showDialog } from "../common/dialogs.js";
import { el, fill, findAll, present } from "../common/dom.js";
import { bare, counted, detail, hint, isWeb, link } from "../common/wording.js";
import { loadPictures, safeElements } from "./markup.js";
import { ask } from "./server.js";

const dialog = el("dialog", { id: "reader", "aria-label": "Entry" });
document.body.append(dialog);

/** It is known by its `number`, or else by its `url` and its blog's, `blogUrl`. */
export async function openEntry({ number = "", url = "", blogUrl = "", title }) {
  const [tools, article] = [el("div.tools"), el("article.body", {}, hint("Opening…"))];
  showDialog(dialog, dialogHeader(tools), article);
  try {
    const entry = await (await ask("entry", number ? { number } : { url, blog: blogUrl })).json();
    fill(article, { tabindex: -1 }, []).replaceChildren(...present(wholeEntry(entry)));
    tools.append(...present(sourceLinks(entry), picturesButton(article)));
    article.focus({ preventScroll: true }); // so that the space bar turns the page
  } catch (error) {
    article.replaceChildren(el("p.failure", { role: "alert" }, error.message), link(url, title));
  }
}

function wholeEntry({ title, blog, blogUrl, authors, day, markup, pointsTo, enclosures }) {
  const others = authors.filter((author) => author !== blog).join(", ");
  const attached = (label) => (url) => hint(`${label} `, link(url));
  return [
    title && el("h2", { dir: "auto" }, title),
    detail(browsingLink(blog, blogUrl), others && el("bdi", {}, others), day || "undated"),
    el("div.prose", { dir: "auto" }, markup ? safeElements(markup) : hint("Its feed gave no text.")),
    present(pointsTo).map(attached("It points to")),
    enclosures.map(attached("Attached:")),
  ];
}

function sourceLinks({ url, capture }) {
  return [
    isWeb(url) && fill(link(url, "Original"), { "data-shortcut": "o" }, []),
    capture && link(capture, "Wayback Machine"),
  ];
}

function picturesButton(article) {
  const count = findAll("a.picture", article).length;
  function onclick({ target }) {
    loadPictures(article);
    target.remove();
    article.focus({ preventScroll: true });
  }
  const title = "Their hosts will see that you read this.";
  return (
    count > 0 &&
    el("button.small", { onclick, title, "data-shortcut": "p" }, `Load ${counted(count, "picture")}`)
  );
}

/** To all the stored entries of a blog. A name may be several blogs', so its address is preferred. */
export function browsingLink(text, blogUrl) {
  return el(
    "a",
    { href: `#search?${new URLSearchParams({ blog: bare(blogUrl) || text })}` },
    el("bdi", {}, text),
  );
}

export const entriesPanel = livePanel(
  (blog) =>
    blog.latest.length > 0 &&
    el("p.onward", {}, browsingLink("Read all that blogmap has stored of it", blog.root)),
);
