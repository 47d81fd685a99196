// The dialog with all that is known of one blog.

import { blogsById, nameOf } from "./answer.js";
import { el, find, live, redraw, rememberFocus } from "./dom.js";
import { shownLengths } from "./lists.js";

export const detailsDialog = find("#details");

let parts;

/**
 * `controls(blog)` stand beside its name, and `bar()` at the foot. Each of `panels` is given the blog's id as
 * the dialog opens, and gives elements. They stay, so that a form keeps what is being typed.
 */
export function prepareDetails({ controls, panels, bar = () => null }) {
  parts = { controls, panels, bar };
}

/** A panel that `draw` gives anew for the blog whenever something has changed. */
export function livePanel(draw) {
  return (id) => liveAbout(id, el("div.evidence"), draw);
}

const liveAbout = (id, element, draw) =>
  live(element, () => (blogsById.has(id) ? draw(blogsById.get(id)) : detailsDialog.close()));

export function openDetails({ id }) {
  const restoreFocus = rememberFocus();
  const heading = (blog) => [
    el("h2", { id: "details-title" }, el("bdi", {}, nameOf(blog))),
    el("div.decision", {}, parts.controls(blog)),
  ];
  const close = el("button.quiet.close", { autofocus: true, onclick: () => detailsDialog.close() }, "Close");
  detailsDialog.replaceChildren(
    el("header", {}, liveAbout(id, el("div"), heading), close),
    el(
      "div.body",
      {},
      parts.panels.map((panel) => panel(id)),
    ),
    live(el("aside.bar"), parts.bar),
  );
  detailsDialog.onclose = () => {
    if (detailsDialog.open) return; // another blog's has been opened since
    detailsDialog.replaceChildren();
    restoreFocus();
  };
  for (const list of ["citations", "recommenders", "links-back"]) shownLengths.delete(list);
  redraw("#details .live");
  detailsDialog.showModal();
  detailsDialog.scrollTop = 0;
}
