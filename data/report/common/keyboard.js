// Single keys. A control with `data-shortcut` is pressed by that key, in the open dialog or the chosen blog.

import { el, find, findAll, present } from "./dom.js";
import { shownTabs } from "./routes.js";

const COMMON_KEYS = {
  "j k": "Next and previous blog; the arrow keys too, once one is chosen",
  Enter: "Details of the chosen blog",
  o: "Open its site",
  "1 2 3": "Go to a tab",
  "/": "Search",
  "?": "These keys",
};

let ownKeys = {};

/** `keys` says what each of the page's own keys does. */
export function prepareKeyboard(keys) {
  ownKeys = keys;
  addEventListener("keydown", (event) => {
    const isTyping = event.target.matches("select, textarea, input:not([type=checkbox])");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    const respond = responseTo(event);
    if (!respond) return;
    event.preventDefault();
    respond();
  });
  for (const dialog of findAll("dialog")) {
    dialog.onmousedown = ({ clientX, clientY, target }) => {
      const { left, right, top, bottom } = dialog.getBoundingClientRect();
      const isOutside = clientX < left || clientX > right || clientY < top || clientY > bottom;
      if (target === dialog && isOutside) dialog.close();
    };
  }
}

function responseTo({ key, target, repeat }) {
  const [dialog, item] = [find("dialog[open]"), target.closest(".item")];
  const scopes = dialog ? [dialog] : present(item, find("body > .bar"));
  const control = scopes
    .flatMap((scope) => findAll("[data-shortcut]", scope))
    .find((each) => each.dataset.shortcut === key);
  if (control && (key !== "Enter" || target === item)) return () => repeat || control.click();
  if (dialog) return null;

  const step = { j: 1, k: -1, ArrowDown: item && 1, ArrowUp: item && -1 }[key];
  if (step) return () => moveFrom(item, step);
  if (key === "/") return () => find("main [type=search]")?.focus();
  if (key === "?") return showKeys;
  const views = [...shownTabs().values()][Number(key) - 1];
  return views && (() => (location.hash = views[0].name));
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

export function keyHints() {
  const own = Object.entries(ownKeys).map(([key, meaning]) => [
    keyCaps(key),
    `${meaning.split(" ")[0].toLowerCase()} `,
  ]);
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
  const dialog = find("#keys");
  const terms = Object.entries({ ...ownKeys, ...COMMON_KEYS });
  dialog.replaceChildren(
    el("header", {}, el("h2", {}, "Keys"), el("button.quiet", { onclick: () => dialog.close() }, "Close")),
    el(
      "dl.body",
      {},
      terms.map(([keys, meaning]) => [el("dt", {}, keyCaps(keys)), el("dd", {}, meaning)]),
    ),
  );
  dialog.showModal();
}
