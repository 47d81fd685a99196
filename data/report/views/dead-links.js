// The dead links in the user's posts, by year and by post.

import { answer, posts, sum } from "../common/answer.js";
import { el, live } from "../common/dom.js";
import { pagedList } from "../common/lists.js";
import { choose, chosen } from "../common/routes.js";
import { command, counted, detail, hint, link, numeral } from "../common/wording.js";
import { bar, yearChart } from "./years.js";

const FIRST_POSTS = 15;

export const linksView = {
  name: "links",
  label: "Dead links",
  isShown: () => posts.length > 0,
  open: () => live(el("div"), () => (answer.linkHealth ? deadLinks(answer.linkHealth) : noLinksChecked())),
};

function noLinksChecked() {
  const advice = hint("This finds the dead and moved ones, and archived copies of the dead:");
  return el(
    "div.empty",
    {},
    el("p", {}, "Your links have not been checked yet."),
    advice,
    command("crawl links"),
  );
}

const yearOf = (post) => post.day.slice(0, 4) || "undated";

function deadLinks({ linksByYear, ailing }) {
  const inState = (state) => ailing.filter((row) => row[4] === state);
  const states = Object.fromEntries(
    ["dead", "moved", "unsure"].map((state) => [state, inState(state).length]),
  );
  const byYear = Object.entries(linksByYear).map(([year, links]) => {
    return {
      year,
      links,
      dead: inState("dead").filter(([post]) => posts[post].day.slice(0, 4) === year).length,
    };
  });
  const byPost = [...Map.groupBy(inState("dead"), ([post]) => post)].sort(
    (a, b) => b[1].length - a[1].length,
  );
  const year = chosen("year");
  const all = byPost.map(([post, links]) => ({ post: posts[post], links }));
  const listed = all.filter(({ post }) => !year || yearOf(post) === year);
  const everyYear = year && el("button.more", { onclick: () => choose({ year: "" }) }, "Show every year");
  const totals = `Of your ${counted(sum(Object.values(linksByYear)), "link")}: ${numeral(states.dead)} dead, `;
  return [
    el("div.lead", {}, hint(totals, `${numeral(states.moved)} moved, ${numeral(states.unsure)} unsure.`)),
    deadLinksByYear(byYear),
    el(
      "div.lead.below",
      {},
      el("h2", {}, `${counted(listed.length, "post")} with dead links`, year && `: ${year}`),
      everyYear,
    ),
    listed.length > 0 && el("div.card.posts", {}, pagedList("dead", listed, postWithDeadLinks, FIRST_POSTS)),
    states.dead + states.moved > 0 &&
      el(
        "div.afterword",
        {},
        hint("This prints a patch for your blog’s source files in FOLDER:"),
        command("mend FOLDER"),
      ),
  ];
}

function deadLinksByYear(byYear) {
  const years = byYear.map(({ year }) => year || "undated");
  const worst = Math.max(...byYear.map(({ dead, links }) => dead / links)) || 1;
  function share({ dead, links }, index) {
    const year = years[index];
    const attributes = {
      "aria-label": `${year}: ${numeral(dead)} of ${counted(links, "link")} dead`,
      "aria-pressed": String(year === chosen("year")),
      onclick: () => choose({ year: year === chosen("year") ? "" : year }),
    };
    return el(
      "td",
      {},
      el("button", attributes, bar(dead / links / worst, `${Math.round((100 * dead) / links)}%`)),
    );
  }
  const row = (name, label, cells) => el(name, {}, el("th", { scope: "row" }, label), cells);
  const counts = (key) => byYear.map((year) => el("td", {}, numeral(year[key])));
  return yearChart("Dead links by year", "Cited in", years, [
    row("tr.shares", "Share dead", byYear.map(share)),
    row("tr.counts", "Dead", counts("dead")),
    row("tr.counts", "Links", counts("links")),
  ]);
}

function postWithDeadLinks({ post, links }) {
  const deadLink = ([, url, text, , , reason, copy]) =>
    el("li", {}, link(url), detail(text && el("q", {}, text), reason, copy && link(copy, "archived copy")));
  return el(
    "li",
    {},
    el("span.day", {}, post.day || "undated"),
    el("div", {}, el("h3", {}, link(post.url, post.title)), el("ul", {}, links.map(deadLink))),
  );
}
