// Addresses, numbers and dates as the page writes them.

import { answer } from "./answer.js";
import { el } from "./dom.js";

export const isWeb = (url) => /^https?:\/\/[^\s/]/i.test(url);
export const bare = (url) => url.replace(/^https?:\/\/(www\.)?/i, "").replace(/\/$/, "");
export const numeral = new Intl.NumberFormat("en").format;
export const counted = (number, noun, plural = `${noun}s`) =>
  `${numeral(number)} ${number === 1 ? noun : plural}`;
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const sentence = (text) => text && capitalised(text).replace(/\.?$/, ".");
export const hint = (...children) => el("p.hint", {}, ...children);
export const section = (heading, ...children) => el("section", {}, el("h3", {}, heading), children);

/** A link if `url` is a web address, and otherwise plain text. */
export function link(url, text = "") {
  const label = el("bdi", {}, text || bare(url));
  return isWeb(url) ? el("a", { href: url, target: "_blank", rel: "noreferrer" }, label) : label;
}

/** A small line, with dots between the parts that are there. */
export function detail(...parts) {
  const dotted = parts.filter(Boolean).flatMap((part) => [" · ", part]);
  return dotted.length > 0 && el("small", {}, dotted.slice(1));
}

const relativeTime = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
const MILLISECONDS_A_DAY = 24 * 60 * 60 * 1000;
const PERIODS = { year: 365, month: 30, week: 7 }; // in days

export const daysSince = (day) => Math.floor((Date.now() - Date.parse(day)) / MILLISECONDS_A_DAY);

/** Such as "3 weeks ago". A day that cannot be read, or is yet to come, is given as it is. */
function howLongAgo(day) {
  const days = daysSince(day);
  if (!(days >= 0)) return day;
  const [period, length] = Object.entries(PERIODS).find(([, length]) => days >= 2 * length) ?? ["day", 1];
  return relativeTime.format(-Math.floor(days / length), period);
}

export const ago = (day) => day && el("time", { datetime: day, title: day }, howLongAgo(day));

/** One of the commands that the answer spells out for this workspace, with a button that copies it. */
export function command(words) {
  const code = el("code", {}, answer.commands[words]);
  const button = el("button.small", { "aria-live": "polite" }, "Copy");
  button.onclick = () => {
    getSelection().selectAllChildren(code);
    navigator.clipboard?.writeText(code.textContent).then(() => (button.textContent = "Copied"));
  };
  return el("div.command", {}, code, button);
}
