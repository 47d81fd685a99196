// The view that the page opens on: the blogs to decide on, each with enough beside it to decide by.

import { answer, blogs, isCited, isUndecided, nameOf, posts, run, subscriptions } from "../common/answer.js";
import { el, live, present } from "../common/dom.js";
import { foundPlace, foundPosts } from "../common/found.js";
import { keyHints } from "../common/keyboard.js";
import {
  citedByPeople,
  citedIn,
  headlineList,
  howOften,
  lastPosted,
  nameButton,
  siteLink,
  tagsOf,
} from "../common/labels.js";
import { blogFilter, blogItem, pagedBlogs } from "../common/lists.js";
import { latestHeading } from "../common/panels.js";
import { bare, counted, detail, hint, numeral, section } from "../common/wording.js";
import { needsALook } from "./subscriptions.js";

const FIRST_CARDS = 20;
const POSTS_ON_A_CARD = 3;

const PEOPLE_LISTS = {
  undecided: {
    label: "To decide",
    holds: (blog) => (blog.suggested && isUndecided(blog)) || Boolean(blog.found && !blog.subscription),
    about: "You cite them and do not subscribe. Those that you cite most, and lately, come first.",
    none: "There is nobody left to decide on.",
    whenEmpty: () => nextSteps(),
  },
  found: {
    label: "Found again",
    holds: (blog) => blog.found,
    about: "Their blog or its feed has stopped, and they seem to write on. Nothing changes until you say so.",
    none: "Nobody else has been found again.",
  },
  recommended: {
    label: "Recommended",
    holds: (blog) => blog.recommendedBy && isUndecided(blog),
    about: "Your people cite them or have them in their blogrolls, and you do not know them yet.",
    none: "Nobody else has been found yet. Each update visits a few more of the blogs that your people read.",
  },
  others: {
    label: "Others",
    holds: (blog) => blog.feed && !blog.suggested && !blog.recommendedBy && !blog.found && isUndecided(blog),
    about:
      "They have a feed too, but are publications, organisations, unconfirmed or left out by your settings.",
    none: "There are no others.",
  },
  following: {
    label: "Following",
    holds: (blog) => blog.followed && !blog.subscription,
    about: "You chose them, and they are not in your subscription list yet.",
    none: "Everyone whom you chose is in your subscription list.",
  },
  dismissed: {
    label: "Dismissed",
    holds: (blog) => blog.dropped && !blog.subscription,
    about: "They are no longer offered or polled.",
    none: "You have dismissed nobody.",
  },
};

/**
 * `controls(blog)` stand on each card, and `decided(blog)` on one that no longer belongs in
 * its list. `keys` are hinted at, and `unvisited()` says
 * how to visit the sites that remain. `above` and `below` may have, by a list's name, what to draw there for the blogs that it holds.
 */
export const peopleView = (tools) => ({
  name: "people",
  label: "To follow",
  isShown: () => posts.length > 0 || !answer.hasList || blogs.some((blog) => !blog.subscription),
  badge: () => ({ count: blogs.filter(PEOPLE_LISTS.undecided.holds).length, meaning: "people to decide on" }),
  open() {
    const filter = blogFilter(PEOPLE_LISTS, () => blogs, ["undecided"]);
    return [filter.chips, live(el("div"), () => peopleList(filter, tools))];
  },
});

function peopleList(filter, { controls, decided, above = {}, below = {}, keys, unvisited }) {
  const { about, none, whenEmpty } = filter.chosen();
  const isUnknown = (blog) => blog.kind === "unknown" && !blog.found;
  const held = filter.blogs().sort((a, b) => isUnknown(a) - isUnknown(b) || b.score - a.score);
  const card = (blog, hasLeft) =>
    hasLeft ? personCard("li.person.decided", blog, decided) : personCard("li.person", blog, controls);
  const { drawn, more } = pagedBlogs("people", held, card, FIRST_CARDS);
  return [
    drawn.length > 0 && el("div.lead", {}, hint(about), keyHints(...keys)),
    drawn.length > 0 && above[filter.chosenName()]?.(held),
    drawn.length > 0 &&
      el("div.card.flush.people", {}, el("ul.list", { "data-list": "people" }, drawn), more),
    held.length === 0 &&
      el("div.empty", {}, isFilling() ? stillLooking() : [el("p", {}, none), whenEmpty?.()]),
    held.length > 1 && below[filter.chosenName()]?.(held),
    unvisited && unvisitedNote(unvisited),
  ];
}

function personCard(name, blog, controls) {
  const through = blog.status === "aggregated" && blog.reason;
  return blogItem(
    name,
    blog,
    el(
      "div.who",
      {},
      el("h2", {}, nameButton(blog), tagsOf(blog)),
      detail(siteLink(blog, nameOf(blog) === bare(blog.root) ? "open the site" : ""), through),
      !blog.found && blog.description && el("p.description", { dir: "auto" }, blog.description),
      detail(howOften(blog), lastPosted(blog), !blog.feed && noFeedYet(blog)),
      blog.found && foundPlace(blog),
    ),
    el("div.theirs", {}, theirPosts(blog)),
    el(
      "div.yours",
      {},
      isCited(blog) && section(citedIn(blog), headlineList(blog.citingPosts.slice(0, POSTS_ON_A_CARD))),
      blog.recommendedBy && recommenders(blog),
    ),
    el("div.decision", {}, controls(blog)),
  );
}

function theirPosts(blog) {
  if (blog.found) return foundPosts(blog);
  return blog.latest.length > 0 && section(latestHeading(blog), headlineList(blog.latest));
}

function recommenders(blog) {
  const evidence = ({ name, site, inBlogroll, entries: [entry] }) =>
    entry
      ? { ...entry, title: present(name, entry.title).join(": ") }
      : { url: site, title: present(name, inBlogroll && "in their blogroll").join(": ") };
  return section(
    citedByPeople(blog),
    headlineList(blog.recommendedBy.slice(0, POSTS_ON_A_CARD).map(evidence)),
  );
}

function noFeedYet(blog) {
  if (blog.status !== "unvisited") return blog.reason;
  return blog.followed && "the next run looks for its feed";
}

const isUnvisited = (blog) => blog.status === "unvisited" && isCited(blog);
const isFilling = () => run.isGoingOn && (!posts.length || blogs.some(isUnvisited));
const stillLooking = () => [el("p", {}, "Looking…"), hint("People appear here as their sites are visited.")];

/** What is left when nobody is. */
function nextSteps() {
  const following = blogs.filter(PEOPLE_LISTS.following.holds).length;
  const recommended = blogs.filter(PEOPLE_LISTS.recommended.holds).length;
  const troubled = subscriptions().filter(needsALook).length;
  const step = (href, text) => el("p", {}, el("a", { href }, text));
  return [
    following > 0 &&
      step("#people?show=following", `Add the ${numeral(following)} that you follow to your reader`),
    recommended > 0 &&
      step("#people?show=recommended", `See ${counted(recommended, "blog")} that your people read`),
    troubled > 0 && step("#subscriptions", `Look at ${counted(troubled, "subscription")} in trouble`),
  ];
}

function unvisitedNote(how) {
  const unvisited = blogs.filter(isUnvisited).length;
  const note = hint(`Not visited yet: ${counted(unvisited, "site")}. This looks for their feeds:`);
  return unvisited > 0 && el("div.afterword", {}, note, how());
}
