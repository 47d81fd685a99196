// The dialog with all that is known of one blog.

import { blogsById, nameOf } from "./answer.js";
import { dialogHeader, showDialog } from "./dialogs.js";
import { el, find, live } from "./dom.js";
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
  if (!blogsById.has(id)) return; // it has been merged into another
  const heading = (blog) => [
    el("h2", { id: "details-title" }, el("bdi", {}, nameOf(blog))),
    el("div.decision", {}, parts.controls(blog)),
  ];
  for (const list of ["citations", "recommenders", "links-back"]) shownLengths.delete(list);
  showDialog(
    detailsDialog,
    dialogHeader(liveAbout(id, el("div"), heading)),
    el(
      "div.body",
      {},
      parts.panels.map((panel) => panel(id)),
    ),
    live(el("aside.bar"), parts.bar),
  );
}
