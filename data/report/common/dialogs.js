// Dialogs. Each is a step in the browser's history, so that Back closes it and leaves the view as it is.

import { el, present, redraw, rememberFocus } from "./dom.js";

const opened = []; // the lowest first
// A step that was added for a dialog has the `depth` of that dialog, and the `origin` of the step below them.
let step = history.state;

/** It is emptied when it closes, and the focus goes back to where it was. */
export function showDialog(dialog, ...children) {
  if (!dialog.open) prepareToOpen(dialog);
  dialog.replaceChildren(...present(children));
  redraw(`#${dialog.id} .live`);
  dialog.close(); // if it was open, so that its first control gets the focus
  dialog.showModal();
  dialog.scrollTop = 0;
}

function prepareToOpen(dialog) {
  const restoreFocus = rememberFocus();
  dialog.onclose = () => {
    if (dialog.open) return; // it has been opened again since
    dialog.replaceChildren();
    restoreFocus();
  };
  dialog.onmousedown = ({ clientX, clientY, target, detail: clicks }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    const isOutside = clientX < left || clientX > right || clientY < top || clientY > bottom;
    if (target === dialog && isOutside && clicks < 2) dialog.close();
  };
  opened.splice(0, Infinity, ...openDialogs(), dialog);
  if (!step) history.replaceState((step = { origin: Date.now(), depth: 0 }), "");
  if (step.depth < opened.length) history.pushState((step = { ...step, depth: step.depth + 1 }), "");
}

export const openDialogs = () => opened.filter((dialog) => dialog.open);

/** The top of a dialog, which stays in view. */
export function dialogHeader(...children) {
  const onclick = ({ target }) => target.closest("dialog").close();
  return el("header", {}, children, el("button.quiet.close", { autofocus: true, onclick }, "Close"));
}

addEventListener("popstate", ({ state }) => {
  const isBack = state && state.origin === step?.origin && state.depth < step.depth;
  const above = openDialogs().slice(state?.depth ?? 0);
  step = state;
  for (const dialog of above.toReversed()) dialog.close();
  if (isBack && !above.length) history.back(); // that step's dialog had been closed already
});
