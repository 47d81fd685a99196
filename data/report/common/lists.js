// Long lists, which are drawn a part at a time, and the buttons that choose what a list shows.

import { el, fill, find, findAll, live, redraw } from "./dom.js";
import { choose, chosenAmong } from "./routes.js";
import { numeral } from "./wording.js";

const MORE_AT_A_TIME = 50;
export const shownLengths = new Map(); // by the name of the list
const drawnRows = new Map(); // likewise, for the lists of blogs

export function startListsAfresh() {
  shownLengths.clear();
  drawnRows.clear();
}

/** The drawn `first` of `items`, and a button for more of them. */
export function paged(name, items, draw, first) {
  const length = shownLengths.get(name) ?? (items.length === first + 1 ? items.length : first);
  const left = items.length - length;
  const showMore = () => {
    shownLengths.set(name, length + MORE_AT_A_TIME);
    redraw();
    const next = find(`[data-list="${name}"]`).children[length];
    next.tabIndex = -1; // so that the keyboard carries on from the first new item
    next.focus({ preventScroll: true });
  };
  const label =
    left > MORE_AT_A_TIME ? `Show ${MORE_AT_A_TIME} more of ${numeral(left)}` : `Show ${left} more`;
  return {
    drawn: items.slice(0, length).map(draw),
    more: left > 0 && el("button.more", { onclick: showMore }, label),
  };
}

export function pagedList(name, items, draw, first) {
  const { drawn, more } = paged(name, items, draw, first);
  return [el("ul.list", { "data-list": name }, drawn), more];
}

/**
 * Like `paged`, but no blog that has been in view moves or shrinks until another list is asked for, whatever is
 * decided or found meanwhile. `draw(blog, hasLeft)` gets one that has left the list as it last was there.
 */
export function pagedBlogs(name, ordered, draw, first) {
  const waiting = new Map(ordered.map((blog) => [blog.id, blog]));
  const rows = rowsSeen(name).map(({ blog, height }) => ({
    blog: waiting.get(blog.id) ?? blog,
    hasLeft: !waiting.delete(blog.id),
    height,
  }));
  for (const blog of waiting.values()) rows.push({ blog });
  drawnRows.set(name, []);

  function drawRow({ blog, hasLeft, height }) {
    const element = draw(blog, hasLeft);
    if (height) element.style.setProperty("--kept-height", `${height}px`);
    drawnRows.get(name).push({ blog: { ...blog }, element, wasSeen: Boolean(height) });
    return element;
  }
  return paged(name, rows, drawRow, first);
}

function rowsSeen(name) {
  return (drawnRows.get(name) ?? []).flatMap(({ blog, element, wasSeen }) => {
    const { top, height } = element.getBoundingClientRect();
    return wasSeen || top < innerHeight ? [{ blog, height }] : [];
  });
}

addEventListener("resize", () => {
  for (const item of findAll(".item")) item.style.removeProperty("--kept-height");
});

/** What the keys j and k go through. */
export const blogItem = (name, blog, ...children) =>
  el(`${name}.item`, { "data-key": blog.id, tabindex: -1 }, children);

/**
 * A choice of which blogs to show. Each of `filters` has a `label` and says whether it `holds` a blog.
 * It opens on the first of `preferred` that holds any.
 */
export function blogFilter(filters, candidates, preferred) {
  const isFilled = (name) => candidates().some(filters[name].holds);
  const usual = preferred.find(isFilled) ?? preferred.at(-1);
  const chosenName = () => chosenAmong("show", filters, usual);

  function chip([name, { label, holds }]) {
    const [count, isChosen] = [candidates().filter(holds).length, name === chosenName()];
    const attributes = { "aria-pressed": String(isChosen), onclick: () => choose({ show: name }) };
    const button = el("button.chip", attributes, label, " ", el("span", {}, numeral(count)));
    return (count > 0 || isChosen || name === usual) && fill(button, { "data-key": name }, []);
  }

  return {
    chips: live(el("div.chips", { role: "group", "aria-label": "Show" }), () =>
      Object.entries(filters).map(chip),
    ),
    chosenName,
    chosen: () => filters[chosenName()],
    blogs: () => candidates().filter(filters[chosenName()].holds),
  };
}
