// Which view is open, and with what choices. All of it is in the address, such as #sites?show=all&words=tea,
// so that after a reload or Back the controls and the list agree.

/** By name. Each has a `label`, `open()` for its elements, and perhaps `badge()` and `isShown()`. */
const VIEWS = {};
const route = { view: "", choices: new URLSearchParams() };

function readRoute() {
  const [, view, choices] = location.hash.match(/^#?([^?]*)(.*)$/s);
  const shown = shownViews();
  route.view = shown.includes(view) ? view : shown[0];
  route.choices = new URLSearchParams(choices);
}

const shownViews = () => Object.keys(VIEWS).filter((name) => VIEWS[name].isShown?.() ?? true);
const chosen = (name) => route.choices.get(name) ?? "";

/** The key of `options` that the address names, or else `usual`. */
const chosenAmong = (name, options, usual) => (Object.hasOwn(options, chosen(name)) ? chosen(name) : usual);

/** Changes choices of the open view, without a new step in the browser's history. */
function choose(choices) {
  for (const [name, value] of Object.entries(choices)) {
    if (value) route.choices.set(name, value);
    else route.choices.delete(name);
  }
  history.replaceState(null, "", `#${route.view}${route.choices.size ? "?" : ""}${route.choices}`);
  startListsAfresh();
  redraw();
}

/** A box whose text is the choice `name`. */
function choiceBox(name, label, attributes = {}) {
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
