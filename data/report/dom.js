// Building the page. Text only ever becomes text nodes and attribute values, never markup.

const find = (selector) => document.querySelector(selector);

/** An element such as `el("p.hint", {onclick}, "text", child)`. Empty attributes and children are skipped. */
function el(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  return fill(element, attributes, children);
}

function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style")
      element.style.cssText = value; // the policy forbids the attribute itself
    else if (value || value === 0) element.setAttribute(name, value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

const isWeb = (url) => /^https?:\/\/[^\s/]/i.test(url);
const bare = (url) => url.replace(/^https?:\/\/(www\.)?/i, "").replace(/\/$/, "");

/** A link if `url` is a web address, and otherwise plain text. */
function link(url, text = "") {
  const label = el("bdi", {}, text || bare(url));
  return isWeb(url) ? el("a", { href: url, target: "_blank", rel: "noreferrer" }, label) : label;
}

const numeral = new Intl.NumberFormat("en").format;
const counted = (number, noun) => `${numeral(number)} ${noun}${number === 1 ? "" : "s"}`;
const hint = (...children) => el("p.hint", {}, ...children);
const detail = (...parts) =>
  el(
    "small",
    {},
    parts
      .filter(Boolean)
      .flatMap((part) => [" · ", part])
      .slice(1),
  );

/** Draws the `first` of `items` in `parent`, and the rest as the button `more` is pressed. */
function paginate(parent, more, items, draw, first) {
  const step = 100;
  let shown = 0;
  const show = (number) => {
    const drawn = items.slice(shown, shown + number).map(draw);
    parent.append(...drawn);
    shown += drawn.length;
    const left = items.length - shown;
    more.hidden = !left;
    more.textContent = left > step ? `Show ${step} more of ${numeral(left)}` : `Show ${left} more`;
    return drawn;
  };
  more.onclick = () => {
    const [next] = show(step);
    next.tabIndex = -1; // so that the keyboard carries on from the first new item
    next.focus({ preventScroll: true });
  };
  parent.replaceChildren();
  show(items.length === first + 1 ? items.length : first); // a button is no shorter than one item
}

function pagedList(items, draw, first) {
  const [list, more] = [el("ul"), el("button.more")];
  paginate(list, more, items, (item) => el("li", {}, draw(item)), first);
  return el("div.list", {}, list, more);
}
