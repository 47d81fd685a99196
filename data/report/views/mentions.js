// The entries that link to the user's posts.

import { answer, blogsById, citedSites, posts } from "../common/answer.js";
import { el, fill, live } from "../common/dom.js";
import { entryLink, nameButton } from "../common/labels.js";
import { blogItem, pagedList } from "../common/lists.js";
import { counted, daysSince, detail, hint, link, numeral } from "../common/wording.js";
import { SITE_FILTERS } from "./sites.js";

const FIRST_MENTIONS = 30;
const RECENT_DAYS = 7;

export const mentionsView = {
  name: "mentions",
  label: "Mentions",
  isShown: () => posts.length > 0,
  badge: () => ({
    count: answer.mentions.filter(({ day }) => daysSince(day) < RECENT_DAYS).length,
    meaning: `in the last ${RECENT_DAYS} days`,
  }),
  open: () => live(el("div"), () => (answer.mentions.length ? mentionList() : noMentions())),
};

function noMentions() {
  const advice = hint(
    "blogmap looks through the feeds that it polls: your subscriptions, and the people you cite.",
  );
  return el("div.empty", {}, el("p", {}, "No stored entry links to your posts."), advice);
}

function mentionList() {
  const { mentions } = answer;
  const linking = citedSites().filter(SITE_FILTERS.linkingBack.holds).length;
  const mutual = el(
    "a",
    { href: "#sites?show=linkingBack" },
    `Of the sites that you cite, ${numeral(linking)} link${linking === 1 ? "s" : ""} back.`,
  );
  return [
    el(
      "div.lead",
      {},
      hint(`${counted(mentions.length, "link")} to your posts, newest first. `, linking > 0 && mutual),
    ),
    el("div.card.flush.posts", {}, pagedList("mentions", mentions, mentionItem, FIRST_MENTIONS)),
  ];
}

export function mentionItem(mention) {
  const lines = [
    el("h3", {}, fill(entryLink(mention), { "data-shortcut": "Enter" }, [])),
    detail(mentionWords(mention)),
  ];
  return blogItem(
    "li",
    { id: `${mention.number} ${mention.postUrl}` },
    el("span.day", {}, mention.day || "undated"),
    el("div", {}, lines),
  );
}

export function mentionWords({ blogId, blogName, blogUrl, postUrl, postTitle }) {
  const blog = blogsById.get(blogId);
  return [
    blog ? nameButton(blog) : link(blogUrl, blogName),
    " links to your post ",
    link(postUrl, postTitle),
  ];
}
