// The dead, moved and unsure links and pictures of the user's posts, by year and by post.

import { answer, posts, sum } from "../common/answer.js";
import { el, fill, live, onRedraw } from "../common/dom.js";
import { tag } from "../common/labels.js";
import { blogFilter, blogItem, pagedList } from "../common/lists.js";
import { choiceBox, choose, chosen } from "../common/routes.js";
import { command, counted, detail, hint, link, numeral } from "../common/wording.js";
import { folded, typedTerms } from "./matching.js";
import { bar, yearChart } from "./years.js";

const FIRST_POSTS = 15;
const KINDS = { picture: "picture", inner: "within your blog" };
const inState = (wanted) => (row) => row.state === wanted && !row.leftBy.length;
const FILTERS = {
  dead: { label: "Dead", holds: inState("dead") },
  moved: { label: "Moved", holds: inState("moved") },
  unsure: { label: "Unsure", holds: inState("unsure") },
  left: { label: "Left", holds: (row) => row.leftBy.length > 0 },
};

/** `controls(row)` gives the buttons of a link, `patch()` the way to get the patch, and `check()` to begin. */
export const linksView = ({ controls = () => null, patch = mendCommand, check = checkCommand } = {}) => ({
  name: "links",
  label: "Links",
  isShown: () => posts.length > 0,
  badge() {
    const count = ailingLinks().filter(isMended).length;
    return { count, meaning: `link ${count === 1 ? "fix" : "fixes"} to look over` };
  },
  open: () => [shownOnce(false, noLinksChecked(check)), shownOnce(true, checkedLinks(controls, patch))],
});

/** Each has `leftBy`, the addresses at which the user has said to leave it. */
export function ailingLinks() {
  const read = ([post, url, text, kind, state, reason, replacement, leftBecause, leftBy]) => {
    return {
      post: posts[post],
      key: `${posts[post].url} ${kind} ${url}`,
      url,
      text,
      kind,
      state,
      reason,
      replacement,
      leftBecause,
      leftBy,
    };
  };
  return (answer.ailingLinks ??= answer.linkHealth.ailing.map(read));
}

const isMended = (row) => row.replacement && !row.leftBecause && !row.leftBy.length;

/** The first check may end while the view is open. */
function shownOnce(isChecked, ...children) {
  const part = el("div", {}, children);
  return onRedraw(part, () => (part.hidden = linkCount() > 0 !== isChecked));
}

const linkCount = () => sum(Object.values(answer.linkHealth.linksByYear));

function noLinksChecked(check) {
  const advice = hint(
    "Each update checks some. This checks them all, and finds archived copies of the dead:",
  );
  return el("div.empty", {}, el("p", {}, "Your links have not been checked yet."), advice, check());
}

const checkCommand = () => command("crawl links");
const mendCommand = () => [
  hint("This prints the patch for your blog’s source files in FOLDER:"),
  command("mend FOLDER"),
];

function checkedLinks(controls, patch) {
  const filter = blogFilter(FILTERS, foundLinks, ["dead", "moved", "unsure", "dead"]);
  const seen = { under: "", keys: new Set() };

  /** A link that has been listed stays until another list is asked for, so that nothing moves at a click. */
  function listedLinks() {
    if (seen.under !== location.hash) Object.assign(seen, { under: location.hash, keys: new Set() });
    for (const { key } of filter.blogs()) seen.keys.add(key);
    return foundLinks().filter(({ key }) => seen.keys.has(key));
  }

  function list() {
    const byPost = [...Map.groupBy(listedLinks(), ({ post }) => post)].sort(
      (a, b) => b[1].length - a[1].length,
    );
    const year = chosen("year");
    const everyYear = year && el("button.more", { onclick: () => choose({ year: "" }) }, "Show every year");
    const draw = ([post, rows]) => postItem(post, rows, controls);
    return [
      el(
        "div.lead",
        {},
        el("span.hint", { role: "status" }, counted(byPost.length, "post"), year && `: ${year}`),
        everyYear,
      ),
      byPost.length > 0 && el("div.card.posts.links", {}, pagedList("links", byPost, draw, FIRST_POSTS)),
    ];
  }

  return [
    live(el("div.lead"), totals),
    live(el("div"), deadLinksByYear),
    el("div.patch", {}, patch()),
    filter.chips,
    el("div.controls", {}, choiceBox("words", "Find a post or an address")),
    live(el("div"), list),
  ];
}

function totals() {
  const [links, mended] = [linkCount(), ailingLinks().filter(isMended).length];
  const well = links - ailingLinks().length;
  return hint(
    `${numeral(well)} of ${counted(links, "link or picture", "links and pictures")} in your posts are well. `,
    mended > 0 ? `The patch replaces ${numeral(mended)}.` : well < links && "No other has a replacement yet.",
  );
}

/** Those of the chosen year that the typed words find. */
function foundLinks() {
  const [terms, year] = [
    typedTerms(chosen("words")).map(({ text }) => text.replace(/\*$/, "")),
    chosen("year"),
  ];
  const words = (row) => (row.words ??= folded([row.post.title, row.post.url, row.url, row.text].join("\n")));
  return ailingLinks().filter(
    (row) =>
      (!year || (row.post.day.slice(0, 4) || "undated") === year) &&
      terms.every((term) => words(row).includes(term)),
  );
}

function deadLinksByYear() {
  const dead = Map.groupBy(
    ailingLinks().filter(({ state }) => state === "dead"),
    ({ post }) => post.day.slice(0, 4),
  );
  const byYear = Object.entries(answer.linkHealth.linksByYear)
    .map(([year, links]) => ({ year, links, dead: dead.get(year)?.length ?? 0 }))
    .sort((one, other) => one.year - other.year);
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

function postItem(post, rows, controls) {
  const items = rows.map((row) => linkItem(row, controls));
  return el(
    "li",
    {},
    el("span.day", {}, post.day || "undated"),
    el("div", {}, el("h3", {}, link(post.url, post.title)), el("ul", {}, items)),
  );
}

function linkItem(row, controls) {
  const { key, url, text, kind, reason, replacement, leftBecause, leftBy } = row;
  const facts = el(
    "div",
    {},
    fill(link(url), { "data-shortcut": "o" }, []),
    KINDS[kind] && [" ", tag(KINDS[kind])],
    detail(text && el("q", {}, text), reason),
    replacement && el("small.replacement", {}, "→ ", link(replacement)),
    leftBecause && detail(`Not in the patch: ${leftBecause}`),
  );
  return blogItem(leftBy.length ? "li.left" : "li", { id: key }, facts, controls(row));
}
