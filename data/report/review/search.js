// Searching and browsing every stored entry. The server does it, as `blogmap search` would.

import { el, fill, live } from "../common/dom.js";
import { entryLink, tag } from "../common/labels.js";
import { blogItem, pagedList } from "../common/lists.js";
import { choiceBox, choose, chosen, route } from "../common/routes.js";
import { bare, counted, detail, hint, isWeb, link, numeral } from "../common/wording.js";
import { folded } from "../views/matching.js";
import { browsingLink } from "./reader.js";
import { serverReply } from "./server.js";

const TYPING_PAUSE = 200; // milliseconds before the server is asked
const SUGGESTED_NAMES = 12;
const FIRST_NAMES = 60;
const QUESTION = ["words", "blog", "since", "until", "sort"];

const question = () => Object.fromEntries(QUESTION.map((name) => [name, chosen(name)]));
const hasWords = () => Boolean(chosen("words").trim());
const results = serverReply("search", { pause: TYPING_PAUSE, about: question, redrawn: ".results" });
const blogNames = serverReply("blog-names", { redrawn: ".results, #blog-names" });

export const searchView = {
  name: "search",
  label: "Read",
  open() {
    const box = (name, label, attributes) => {
      const oninput = ({ target }) => choose({ [name]: target.value, pages: "" });
      return choiceBox(name, label, { oninput, ...attributes });
    };
    const words = box("words", "Search your posts and every stored entry", { maxlength: 500 });
    const filters = [
      box("blog", "Blog: name or address", { list: "blog-names" }),
      box("since", "Since: 2020-06", { "aria-label": "Since" }),
      box("until", "Until: 2024", { "aria-label": "Until" }),
    ];
    if (!route.choices.size) queueMicrotask(() => words.focus());
    return [
      el("div.controls", {}, words),
      el("div.controls.filters", {}, filters, live(el("datalist", { id: "blog-names" }), suggestedNames)),
      live(el("div.results"), () => (hasWords() || chosen("blog").trim() ? searchResults() : blogIndex())),
    ];
  },
};

const knownNames = () => blogNames()?.value ?? [];

function suggestedNames() {
  const typed = folded(chosen("blog").trim());
  const fitting = knownNames().filter((name) => folded(name).includes(typed));
  return fitting.slice(0, SUGGESTED_NAMES).map((value) => el("option", { value }));
}

function blogIndex() {
  const entry = (name) => el("li", {}, browsingLink(name, ""));
  return [
    el(
      "div.lead",
      {},
      hint("Put a phrase in quotes, and end a word with * to let it go on. Or browse a blog:"),
    ),
    knownNames().length > 0 && el("div.card.index", {}, pagedList("names", knownNames(), entry, FIRST_NAMES)),
  ];
}

function searchResults() {
  const reply = results({ pages: chosen("pages") });
  const lead = (...children) => el("div.lead", {}, children, hasWords() && orderChips());
  if (!reply) return lead(hint("Searching…"));
  if (reply.failure) return lead(el("p.failure", { role: "status" }, reply.failure));

  const { results: found, hasMore, isAtLimit, unindexed } = reply.value;
  const first = hasWords() && chosen("sort") !== "date" ? "best" : "newest";
  const tally = hasMore ? `The ${first} ${numeral(found.length)}` : counted(found.length, "entry", "entries");
  const showMore = () => choose({ pages: (Number(chosen("pages")) || 1) + 1 });
  const more = isAtLimit
    ? hint("For more, narrow it down with Since and Until.")
    : el("button.more", { onclick: showMore }, "Show more");
  return [
    lead(
      el("span.hint", { role: "status" }, tally),
      unindexed > 0 && hint(`${counted(unindexed, "older entry", "older entries")} not indexed yet`),
    ),
    found.length > 0 &&
      el("div.card.flush.posts", {}, el("ul.list", {}, found.map(searchResult)), hasMore && more),
  ];
}

function orderChips() {
  const chip = (sort, label) =>
    el(
      "button.chip",
      { "aria-pressed": String(sort === chosen("sort")), onclick: () => choose({ sort, pages: "" }) },
      label,
    );
  return el(
    "div.chips",
    { role: "group", "aria-label": "Order" },
    chip("", "Best first"),
    chip("date", "Newest first"),
  );
}

function searchResult({ excerpt, ...entry }) {
  const parts = excerpt.map((part, index) => (index % 2 ? el("mark", {}, part) : part));
  const isTheTitle = entry.title && excerpt.join("") === entry.title;
  return entryItem(entry, isTheTitle ? parts : entry.title, !isTheTitle && parts);
}

/** An entry in a list, where j and k reach it. A post of the user's own opens on their blog. */
export function entryItem(entry, title, excerpt) {
  const { number, url, blog, blogUrl, day, isMine } = entry;
  const heading = fill(isMine ? link(url, title) : entryLink(entry, title), { "data-shortcut": "Enter" }, []);
  const original = isWeb(url) && fill(link(url, bare(url).split("/")[0]), { "data-shortcut": "o" }, []);
  return blogItem(
    "li",
    { id: `entry ${number}` },
    el("span.day", {}, day || "undated"),
    el(
      "div",
      {},
      el("h3", {}, heading, isMine && [" ", tag("yours", "good")]),
      excerpt && el("p", { dir: "auto" }, excerpt),
      detail(browsingLink(blog, isMine ? "" : blogUrl), original),
    ),
  );
}
