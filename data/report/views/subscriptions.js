// The user's subscriptions: which are in trouble, silent or never cited.

import { answer, hasLapsed, posts, subscriptions } from "../common/answer.js";
import { el, live } from "../common/dom.js";
import { foundAddress, foundHeading } from "../common/found.js";
import { healthTag, howOften, isAiling } from "../common/labels.js";
import { blogFilter } from "../common/lists.js";
import { choiceBox } from "../common/routes.js";
import { HEALTHS } from "../common/statuses.js";
import { blogTable, nameColumn } from "../common/tables.js";
import { ago, command, detail, hint, numeral } from "../common/wording.js";
import { nameCell, searched } from "./matching.js";

export const needsALook = (blog) =>
  (hasLapsed(blog) || blog.health === "moved" || Boolean(blog.found)) &&
  !blog.dropped &&
  !(blog.kept && blog.health !== "changed hands");

const SUBSCRIPTION_FILTERS = {
  trouble: { label: "Need a look", holds: needsALook },
  uncited: {
    label: "Never cited",
    holds: ({ subscription }) => posts.length > 0 && !subscription.posts && !subscription.ignored,
  },
  dormant: { label: "Dormant", holds: (blog) => blog.health === "dormant" },
  gone: { label: "Gone", holds: (blog) => blog.health === "gone" },
  failing: { label: "Failing", holds: (blog) => ["failing", "blocked"].includes(blog.health) },
  dropped: { label: "Dropped", holds: (blog) => blog.dropped },
  all: { label: "All", holds: () => true },
};

const SUBSCRIPTION_COLUMNS = {
  name: nameColumn("Subscription", (blog) => [
    nameCell(blog, blog.subscription.folders?.join(", ")),
    blog.found && detail([`${foundHeading(blog)} `, el("b", {}, foundAddress(blog))]),
  ]),
  health: {
    label: "Health",
    value: (blog) => Object.keys(HEALTHS).indexOf(blog.health),
    cell: (blog) => [healthTag(blog) || el("span.hint", {}, HEALTHS[blog.health]), detail(healthNote(blog))],
  },
  posted: {
    label: "Last posted",
    value: (blog) => blog.lastPosted,
    cell: (blog) => blog.lastPosted && [ago(blog.lastPosted), detail(howOften(blog))],
  },
  posts: {
    label: "Your citing posts",
    highestFirst: true,
    value: ({ subscription }) => subscription.posts,
    cell: ({ subscription }) => [
      numeral(subscription.posts),
      detail(subscription.lastCited && `last ${subscription.lastCited}`),
    ],
  },
};

function healthNote(blog) {
  const { losesAKey, replaces } = blog.subscription;
  if (blog.formerFeed) return `its feed is now ${blog.feed}${losesAKey ? ", without your key" : ""}`;
  if (blog.health === "blocked" && !answer.hasReader)
    return `${blog.healthReason}; it may still work in your reader`;
  if (replaces && !isAiling(blog)) return `takes the place of ${replaces.join(", ")}`;
  return !["dormant", "unpolled"].includes(blog.health) && blog.healthReason;
}

/** `controls(blog)` stand in each row, `tools(rows, list)` above the table, and `takeAway()` below it. */
export const subscriptionsView = ({ controls, tools, takeAway = listFile, bringList = listCommand }) => ({
  name: "subscriptions",
  label: "My list",
  badge() {
    const count = subscriptions().filter(needsALook).length;
    return { count, meaning: count === 1 ? "subscription needs a look" : "subscriptions need a look" };
  },
  open() {
    if (!answer.hasList)
      return el("div.empty", {}, el("p", {}, "blogmap has no subscription list yet."), bringList());
    const filter = blogFilter(SUBSCRIPTION_FILTERS, subscriptions, ["trouble", "all"]);
    const search = choiceBox("words", "Search your subscriptions");
    return [
      filter.chips,
      el("div.controls", {}, search),
      live(el("div"), () => subscriptionTable(filter, controls, tools, takeAway)),
    ];
  },
});

function subscriptionTable(filter, controls, tools, takeAway) {
  const { rows, tally } = searched(filter, subscriptions(), "subscription");
  const table = { label: "Your subscriptions", columns: SUBSCRIPTION_COLUMNS, usualSort: "health" };
  return [
    el("div.lead", {}, tally, tools(rows, filter.chosenName())),
    blogTable({ ...table, rows, controls }),
    el("div.invitation.below", {}, takeAway()),
  ];
}

const listFile = () => hint("proposed.opml is your list, with what you follow and without what you dropped.");

const listCommand = () => [
  hint("Export it from your feed reader, and add ", el("code", {}, "-a opml=FILE"), " to this:"),
  command("crawl archive"),
];
