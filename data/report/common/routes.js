// Which view is open, and with what choices. All of it is in the address, such as #sites?show=all&words=tea,
// so that after a reload or Back the controls and the list agree.

import { drawAfresh, el } from "./dom.js";
import { startListsAfresh } from "./lists.js";

/**
 * Each view has its `name` in the address, the `tab` that it is under, a `label`, and `open()` for its elements.
 * It may have `isShown()`, `opensFirst()` if the page should not always open on it, and `badge()` for a `count` with its `meaning`.
 */
let views = [];
export const route = { view: "", choices: new URLSearchParams() };

/** `tabs` has the views under each tab's label. The first that is shown is the one that the page opens on. */
export function useTabs(tabs) {
  views = Object.entries(tabs).flatMap(([tab, under]) => under.map((view) => ({ ...view, tab })));
}

export function readRoute() {
  const [, name, choices] = location.hash.match(/^#?([^?]*)(.*)$/s);
  const shown = shownViews();
  const named = shown.find((view) => view.name === name);
  route.view = (named ?? shown.find((view) => view.opensFirst?.() ?? true)).name;
  if (!named) history.replaceState(history.state, "", `#${route.view}`); // so that a reload stays on it
  route.choices = new URLSearchParams(choices);
}

export const currentView = () => views.find(({ name }) => name === route.view);
const shownViews = () => views.filter((view) => view.name === route.view || (view.isShown?.() ?? true));
export const shownTabs = () => Map.groupBy(shownViews(), ({ tab }) => tab);

/** What awaits the user in these views. */
export const badgesOf = (some) =>
  some.map((view) => ({ view, ...view.badge?.() })).filter(({ count }) => count > 0);

export const chosen = (name) => route.choices.get(name) ?? "";

/** The key of `options` that the address names, or else `usual`. */
export const chosenAmong = (name, options, usual) =>
  Object.hasOwn(options, chosen(name)) ? chosen(name) : usual;

/** Changes choices of the open view, without a new step in the browser's history. */
export function choose(choices) {
  for (const [name, value] of Object.entries(choices)) {
    if (value) route.choices.set(name, value);
    else route.choices.delete(name);
  }
  history.replaceState(history.state, "", `#${route.view}${route.choices.size ? "?" : ""}${route.choices}`);
  startListsAfresh();
  drawAfresh();
}

/** A box whose text is the choice `name`. */
export function choiceBox(name, label, attributes = {}) {
  const oninput = ({ target }) => choose({ [name]: target.value });
  const labels = { "aria-label": label, placeholder: label };
  return el("input", {
    type: "search",
    autocomplete: "off",
    value: chosen(name),
    oninput,
    ...labels,
    ...attributes,
  });
}
