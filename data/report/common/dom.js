// Building the page and drawing it again. Text only ever becomes text nodes and attribute values, never markup.

export const find = (selector) => document.querySelector(selector);
export const findAll = (selector, within = document) => [...within.querySelectorAll(selector)];
export const present = (...children) => children.flat(Infinity).filter(Boolean);

/** An element such as `el("p.hint", {onclick}, "text", child)`. Empty attributes and children are skipped. */
export function el(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  return fill(element, attributes, children);
}

export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style")
      element.style.cssText = value; // the policy forbids the attribute itself
    else if (value || value === 0) element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

export function saveFile(name, blob) {
  el("a", { href: URL.createObjectURL(blob), download: name }).click();
}

// What depends on the answer or on a choice is in a live element. The rest, such as a search box, stays.
const updaters = new WeakMap();

export function onRedraw(element, update) {
  element.classList.add("live");
  updaters.set(element, update);
  return element;
}

/** An element whose children `draw` gives anew at each `redraw`. */
export const live = (element, draw) => onRedraw(element, () => element.replaceChildren(...present(draw())));

/** What the user is reading or pointing at stays where it is on the screen. */
export function redraw(selector = ".live") {
  const restorePlace = rememberPlace();
  update(selector);
  restorePlace();
}

/** For when the user has asked to see something else. */
export function drawAfresh() {
  document.body.style.minHeight = find("main").style.paddingTop = "";
  update(".live");
}

function update(selector) {
  const restoreFocus = rememberFocus();
  for (const element of findAll(selector)) updaters.get(element)?.();
  restoreFocus();
}

const ROWS = ":is(li, tr)[data-key]";
const topOf = (element) => element.getBoundingClientRect().top;
export const withKey = (key, within = find("main")) =>
  within.querySelector(`[data-key="${CSS.escape(key)}"]`);

function rememberPlace() {
  const inView = findAll(`main ${ROWS}`).filter((item) => topOf(item) >= 0 && topOf(item) < innerHeight);
  const anchor =
    findAll(`main ${ROWS}:hover`).at(-1) ??
    inView.find((item) => item.matches(":focus-within")) ??
    (scrollY && inView[0]);
  if (!anchor) return () => {};
  const top = topOf(anchor);
  document.body.style.minHeight = `${scrollY + innerHeight}px`; // a page that got shorter would scroll
  return () => {
    const successor = withKey(anchor.dataset.key);
    if (!successor) return;
    find("main").style.paddingTop = "";
    const wanted = scrollY + topOf(successor) - top;
    if (wanted < 0) find("main").style.paddingTop = `${-wanted}px`; // there is no scrolling above the top
    if (wanted !== scrollY) scrollTo(0, wanted);
  };
}

/** Gives a function that puts the focus back, on the element that has since taken its place if need be. */
export function rememberFocus() {
  const controlsOf = (scope) => findAll("a, button, input, select, summary", scope);
  const focused = document.activeElement;
  const [scope, region] = [focused.closest("[data-key], .live"), focused.closest(".live")];
  const index = scope && controlsOf(scope).indexOf(focused);
  return () => {
    if (focused.isConnected || !scope) return focused.focus({ preventScroll: true });
    const successor = scope === region ? region : withKey(scope.dataset.key, region);
    if (successor) (controlsOf(successor)[index] ?? successor).focus({ preventScroll: true });
  };
}

/** The second click of two would press whatever button has taken the first one's place. */
export function ignoreDoubleClicks() {
  let pressed;
  function filter(event) {
    const button = event.target.closest("button");
    if (event.detail < 2) pressed = button;
    else if (button && button !== pressed) event.stopPropagation();
  }
  addEventListener("click", filter, { capture: true });
}
