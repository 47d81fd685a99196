// The user's posts by year, each with the links taken from it, and the pages that were left out.

import { answer, blogs, posts, sum } from "../common/answer.js";
import { el, live, present } from "../common/dom.js";
import { nameButton, tag } from "../common/labels.js";
import { blogItem, pagedList } from "../common/lists.js";
import { choose, chosen, chosenAmong } from "../common/routes.js";
import { counted, detail, hint, link, numeral } from "../common/wording.js";
import { bar, chartedYears, yearChart } from "./years.js";

const FIRST_POSTS = 30;
const FIRST_GROUPS = 20;
const FIRST_EXAMPLES = 3;
const openPosts = new Set(); // their addresses

const doubtfulGroups = () => answer.pageGroups.filter((group) => group.mayBePosts);
const yearOf = (post) => post.day.slice(0, 4) || "undated";

/** `controls` gives the buttons of a `post`, of a `group` that was left out, and of a `page` in one. */
export const postsView = (controls = {}) => ({
  name: "posts",
  label: "Posts",
  isShown: () => posts.length + answer.pageGroups.length > 0,
  badge: () => ({
    count: doubtfulGroups().length,
    meaning: `${doubtfulGroups().length === 1 ? "group" : "groups"} of pages that were left out may be posts`,
  }),
  open() {
    const usual = doubtfulGroups().length || !posts.length ? "left" : "posts";
    const lists = { posts: () => postList(controls), left: () => groupList(controls) };
    const shown = () => chosenAmong("show", lists, usual);
    return [
      live(el("div.chips", { role: "group", "aria-label": "Show" }), () => listChips(shown())),
      live(el("div.own-pages"), () => lists[shown()]()),
    ];
  },
});

function listChips(shown) {
  const chip = (name, label, count) =>
    el(
      "button.chip",
      { "data-key": name, "aria-pressed": String(name === shown), onclick: () => choose({ show: name }) },
      label,
      " ",
      el("span", {}, numeral(count)),
    );
  const leftOut = sum(answer.pageGroups.map(({ size, counted }) => size - counted));
  return [chip("posts", "Posts", posts.length), chip("left", "Left out", leftOut)];
}

function postList(controls) {
  const year = chosen("year");
  const listed = posts.filter((post) => !year || yearOf(post) === year);
  const everyYear = year && el("button.more", { onclick: () => choose({ year: "" }) }, "Show every year");
  const linksByPost = Map.groupBy(
    blogs.flatMap((blog) => blog.citations.map((citation) => ({ ...citation, blog }))),
    ({ post }) => post,
  );
  const draw = (post) => postItem(post, linksByPost.get(post) ?? [], controls);
  return [
    posts.length > 0 && postsByYear(),
    el(
      "div.lead.below",
      {},
      el("span.hint", { role: "status" }, counted(listed.length, "post"), year && `: ${year}`),
      everyYear,
    ),
    listed.length > 0 && el("div.card.flush.posts", {}, pagedList("posts", listed, draw, FIRST_POSTS)),
  ];
}

/** A year with no post keeps its column, since a gap may be a part of the blog that was missed. */
function postsByYear() {
  const byYear = Map.groupBy(posts, yearOf);
  const dated = [...byYear.keys()].map(Number).filter(Boolean);
  const years = [...chartedYears(dated).map(String), ...(byYear.has("undated") ? ["undated"] : [])];
  const most = Math.max(...[...byYear.values()].map(({ length }) => length));
  function column(year) {
    const count = byYear.get(year)?.length ?? 0;
    const attributes = {
      "aria-label": `${year}: ${counted(count, "post")}`,
      "aria-pressed": String(year === chosen("year")),
      onclick: () => choose({ year: year === chosen("year") ? "" : year }),
    };
    return el("td", {}, el("button", attributes, bar(count / most, numeral(count))));
  }
  return yearChart("Posts by year", "Year", years, [
    el("tr.shares", {}, el("th", { scope: "row" }, "Posts"), years.map(column)),
  ]);
}

function postItem(post, links, controls) {
  const linkItem = ({ url, text, blog }) =>
    el("li", {}, link(url), detail(text && el("q", {}, text), nameButton(blog)));
  const contents = () => [
    links.length > 0 ? el("ul", {}, links.map(linkItem)) : hint("It links to no other site."),
    controls.post?.(post),
  ];
  const body = el("div", {}, openPosts.has(post.url) && contents());
  function ontoggle({ target }) {
    if (!target.open) openPosts.delete(post.url);
    else if (openPosts.add(post.url) && !body.hasChildNodes()) body.append(...present(contents()));
  }
  const summary = el("summary", { "data-shortcut": "Enter" }, counted(links.length, "link"));
  return blogItem(
    "li",
    { id: post.url },
    el("span.day", {}, post.day || "undated"),
    el(
      "div",
      {},
      el("h3", {}, link(post.url, post.title)),
      el("details", { open: openPosts.has(post.url), ontoggle }, summary, body),
    ),
  );
}

function groupList(controls) {
  if (!answer.pageGroups.length) return el("div.empty", {}, el("p", {}, "No page was left out."));
  const draw = (group) => groupItem(group, controls);
  return [
    el("div.lead", {}, hint("The links on these pages are not citations, unless you count the pages in.")),
    el("div.card.posts", {}, pagedList("groups", answer.pageGroups, draw, FIRST_GROUPS)),
  ];
}

function groupItem(group, controls) {
  const { name, place, reason, size, links, ownLinks, unread, examples } = group;
  const countedIn = group.counted === size ? "counted in" : `${numeral(group.counted)} counted in`;
  const example = (page) =>
    el(
      "li",
      { "data-key": page.url },
      el(
        "div",
        {},
        link(page.url, page.title),
        detail(page.title && size > 1 && page.path, counted(page.links, "link")),
      ),
      size > 1 && controls.page?.(page, group),
    );
  const heading = el(
    "div",
    {},
    el(
      "h3",
      {},
      size > 1 && `${counted(size, "page")} at `,
      el("bdi", {}, place),
      group.mayBePosts && [" ", tag("may be posts", "bad")],
      group.counted > 0 && [" ", tag(countedIn, "good")],
    ),
    detail(
      `${size > 1 ? "Each was left" : "Left"} out because ${reason}`,
      `${counted(links, "link")}${ownLinks ? `, ${numeral(ownLinks)} in no post` : ""}`,
      unread > 0 && `${numeral(unread)} more will be read once these count`,
    ),
  );
  return el(
    "li.group",
    { "data-key": name },
    el(
      "div",
      {},
      el("div.heading", {}, heading, controls.group?.(group)),
      pagedList(`examples ${answer.pageGroups.indexOf(group)}`, examples, example, FIRST_EXAMPLES),
    ),
  );
}
