// Searching every stored entry. The server does it, as `blogmap search` would.

import { el, live, redraw } from "../common/dom.js";
import { choiceBox, choose, chosen } from "../common/routes.js";
import { bare, counted, detail, hint, link, numeral } from "../common/wording.js";
import { ask, shownAnswer } from "./server.js";

const TYPING_PAUSE = 200; // milliseconds before the server is asked
const SEARCH_CHOICES = ["words", "blog", "since", "until", "pages"];
const entrySearch = { asked: "", found: null, timer: null };

export const searchView = {
  name: "search",
  label: "Search",
  open() {
    const box = (name, label, attributes) => {
      const oninput = ({ target }) => choose({ [name]: target.value, pages: "" });
      return choiceBox(name, label, { oninput, ...attributes });
    };
    const words = box("words", "Search every entry that blogmap has stored", { maxlength: 500 });
    const filters = [
      box("blog", "Blog: name or address"),
      box("since", "Since: 2020-06", { "aria-label": "Since" }),
      box("until", "Until: 2024", { "aria-label": "Until" }),
    ];
    if (!chosen("words")) queueMicrotask(() => words.focus());
    return [
      el("div.controls", {}, words),
      el("div.controls.filters", {}, filters),
      live(el("div.results"), searchResults),
    ];
  },
};

function searchResults() {
  askAfterAPause();
  const { found } = entrySearch;
  if (!chosen("words").trim()) {
    return hint(
      "An entry must hold all the words. Put a phrase in quotes, and end a word with * to let it go on.",
    );
  }
  if (!found) return hint("Searching…");
  if (found.failure) return el("p.failure", { role: "status" }, found.failure);

  const { results, hasMore, isAtLimit, unindexed } = found;
  const tally = hasMore ? `The best ${numeral(results.length)}` : counted(results.length, "entry", "entries");
  const more = el(
    "button.more",
    { onclick: () => choose({ pages: (Number(chosen("pages")) || 1) + 1 }) },
    "Show more",
  );
  return [
    el(
      "div.lead",
      {},
      el("span.hint", { role: "status" }, tally),
      unindexed > 0 && hint(`${counted(unindexed, "older entry", "older entries")} not indexed yet`),
    ),
    results.length > 0 &&
      el("div.card.posts", {}, el("ul.list", {}, results.map(searchResult)), hasMore && !isAtLimit && more),
  ];
}

function searchResult({ url, title, blog, blogUrl, day, excerpt }) {
  const parts = excerpt.map((part, index) => (index % 2 ? el("mark", {}, part) : part));
  const isTheTitle = title && excerpt.join("") === title;
  const heading = el("h3", {}, link(url, isTheTitle ? parts : title));
  const source = detail(link(blogUrl, blog), title && bare(url));
  const text = !isTheTitle && el("p", { dir: "auto" }, parts);
  return el("li", {}, el("span.day", {}, day), el("div", {}, heading, text, source));
}

/** Asks again when the choices or the workspace have changed. A reply to an earlier question is dropped. */
function askAfterAPause() {
  const choices = Object.fromEntries(SEARCH_CHOICES.map((name) => [name, chosen(name)]));
  const asked = JSON.stringify([choices, shownAnswer.version]);
  if (asked === entrySearch.asked) return;
  clearTimeout(entrySearch.timer);
  entrySearch.asked = asked;
  if (!choices.words.trim()) entrySearch.found = null;
  // With no words it is asked all the same, so that it has got ready by the time that they come.
  entrySearch.timer = setTimeout(async () => {
    const found = await ask("search", choices).then(
      (response) => response.json(),
      (error) => ({ failure: error.message }),
    );
    if (asked !== entrySearch.asked || !choices.words.trim()) return;
    entrySearch.found = found;
    redraw(".results");
  }, TYPING_PAUSE);
}
