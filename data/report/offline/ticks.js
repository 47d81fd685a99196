// Ticking blogs in report.html, and downloading the ticked ones as OPML.

import { answer, blogs, nameOf } from "../common/answer.js";
import { el, find, findAll, redraw, saveFile } from "../common/dom.js";
import { route } from "../common/routes.js";
import { recall, remember } from "../common/storage.js";
import { counted } from "../common/wording.js";

const VIEWS_WITH_TICKS = ["people", "subscriptions", "sites"];
// By id, where the user differs from the report. The browser keeps them, through reloads and later runs.
let tickChoices = {};

const ticksKey = () => `ticks in ${answer.workspace}`;
export const recallTicks = () => (tickChoices = recall("localStorage", ticksKey()) ?? {});
const startsTicked = (blog) =>
  !blog.subscription && Boolean(blog.followed || (blog.suggested && !blog.dropped && !blog.dormant));
const isTicked = (blog) => Boolean(blog.feed) && (tickChoices[blog.id] ?? startsTicked(blog));

export function tickBox(blog) {
  const attributes = {
    type: "checkbox",
    autocomplete: "off",
    checked: isTicked(blog),
    "aria-label": `Tick ${nameOf(blog)}`,
    "data-shortcut": "x",
    onchange: ({ target }) => setTicks([blog], target.checked),
  };
  return blog.feed && el("label.tick", {}, el("input", attributes));
}

function setTicks(some, on) {
  for (const blog of some) {
    if (on === startsTicked(blog)) delete tickChoices[blog.id];
    else tickChoices[blog.id] = on;
  }
  remember("localStorage", ticksKey(), tickChoices);
  redraw();
}

export function tickAllButton(some) {
  const unticked = some.filter((blog) => blog.feed && !isTicked(blog));
  return unticked.length > 0 && el("button.small", { onclick: () => setTicks(unticked, true) }, "Tick these");
}

/** The OPML of every blog, less the feeds that are not ticked and the folders that this empties. */
function tickedOpml() {
  const { feeds, opml } = JSON.parse(find("#download-data").textContent);
  const wanted = new Set(feeds.filter((_, index) => isTicked(blogs[index])));
  const xml = new DOMParser().parseFromString(opml, "text/xml");
  for (const outline of findAll("outline", xml).reverse()) {
    const feed = outline.getAttribute("xmlUrl");
    if (feed ? !wanted.has(feed) : !outline.children.length) outline.replaceWith(...outline.children);
  }
  return new XMLSerializer().serializeToString(xml).replace(/\n\s*\n/g, "\n");
}

export function ticksBar() {
  const count = VIEWS_WITH_TICKS.includes(route.view) ? blogs.filter(isTicked).length : 0;
  const download = () => saveFile("ticked.opml", new Blob([tickedOpml()], { type: "text/x-opml" }));
  return (
    count > 0 && [
      el("span", { role: "status" }, `${counted(count, "blog")} ticked`),
      el("button.primary", { onclick: download }, "Download OPML"),
      el("button.quiet", { onclick: () => setTicks(blogs.filter(isTicked), false) }, "Clear"),
    ]
  );
}
