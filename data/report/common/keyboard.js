// Single keys. A control with `data-shortcut` is pressed by that key, in the open dialog or the chosen blog.

import { dialogHeader, openDialogs, showDialog } from "./dialogs.js";
import { el, find, findAll } from "./dom.js";
import { currentView, shownTabs } from "./routes.js";

const COMMON_KEYS = {
  "j k": "Next and previous in the list; the arrow keys too, once one is chosen",
  Enter: "Open the chosen one",
  o: "Open its site",
  c: "Choose what the list shows; also Shift+Tab from the chosen one",
  "1 2 3": "Go to a tab, and again for its next view",
  "/": "Search; the down arrow then goes to what is found",
  "?": "These keys",
};

let ownKeys = {};

/** `keys` says what each of the page's own keys does. `responses` has those that need no control in view. */
export function prepareKeyboard(keys, responses = {}) {
  ownKeys = keys;
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const isTyping = event.target.matches("select, textarea, input:not([type=checkbox])");
    const respond = isTyping ? responseInABox(event) : responseTo(event, responses);
    if (!respond) return;
    event.preventDefault();
    respond();
  });
}

function responseInABox({ key, target, isComposing }) {
  const isSearchBox = target.matches("main [type=search]:not([list])") && !isComposing;
  return isSearchBox && key === "ArrowDown" && (() => moveFrom(null, 1));
}

function responseTo({ key, target, repeat, shiftKey }, responses) {
  const [dialog, item] = [openDialogs().at(-1), target.closest(".item")];
  const scope = dialog ?? item;
  const control = scope && findAll("[data-shortcut]", scope).find((each) => each.dataset.shortcut === key);
  if (control && (key !== "Enter" || target === item)) return () => repeat || control.click();
  if (responses[key]) return () => repeat || responses[key]();
  if (dialog) return null;

  const step = { j: 1, k: -1, ArrowDown: item && 1, ArrowUp: item && -1 }[key];
  if (step) return () => moveFrom(item, step);
  const chip = find("main .chip[aria-pressed=true]");
  if (key === "c" || (key === "Tab" && shiftKey && target === item)) return chip && (() => chip.focus());
  if (key === "/") return () => find("main [type=search]")?.focus();
  if (key === "?") return showKeys;
  const views = [...shownTabs().values()][Number(key) - 1];
  return views && (() => (location.hash = views[(views.indexOf(currentView()) + 1) % views.length].name));
}

/** With no blog chosen, it starts from the first one in view. At the end of a list, more of it is drawn. */
export function moveFrom(item, step) {
  const items = findAll("main .item");
  const next = item
    ? items[items.indexOf(item) + step]
    : items.find((each) => each.getBoundingClientRect().top >= 0);
  if (next) next.focus({ preventScroll: true });
  else if (step > 0) find("main .card > .more")?.click();
  document.activeElement.closest(".item")?.scrollIntoView({ block: "nearest" });
}

const keyCaps = (keys) => keys.split(" ").map((key) => [el("kbd", {}, key), " "]);

/** A line with those of `keys` that this page has. */
export function keyHints(...keys) {
  const own = keys.map(
    (key) => ownKeys[key] && [keyCaps(key), `${ownKeys[key].split(" ")[0].toLowerCase()} `],
  );
  return el(
    "button.quiet.keys",
    { onclick: showKeys, "aria-label": "Keys" },
    keyCaps("j k"),
    "move ",
    own,
    keyCaps("?"),
  );
}

function showKeys() {
  const terms = Object.entries({ ...ownKeys, ...COMMON_KEYS }).map(([keys, meaning]) => [
    el("dt", {}, keyCaps(keys)),
    el("dd", {}, meaning),
  ]);
  showDialog(find("#keys"), dialogHeader(el("h2", {}, "Keys")), el("dl.body", {}, terms));
}
