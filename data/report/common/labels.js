// What stands beside a blog's name, in every view.

import { hasLapsed, isInstitution, nameOf } from "./answer.js";
import { openDetails } from "./details.js";
import { el, fill, present } from "./dom.js";
import { ago, isWeb, link, numeral, sentence } from "./wording.js";

export const UNCONFIRMED = "No post that you cite is still there, so the address may have a new owner.";

export const tag = (text, tone = "", title = "") => el("span.tag", { "data-tone": tone, title }, text);
export const isAiling = (blog) => blog.health && !["ok", "unpolled"].includes(blog.health);
export const healthTag = (blog) =>
  isAiling(blog) && tag(blog.health, hasLapsed(blog) ? "bad" : "", blog.healthReason);

export function tagsOf(blog, { withHealth = true } = {}) {
  const tags = present(
    blog.followed && tag("following", "good"),
    blog.dropped && tag(blog.subscription ? "dropped" : "dismissed"),
    blog.kept && !blog.dropped && tag("kept"),
    blog.linksBack && tag("links back", "good", "One of its entries links to one of your posts."),
    isInstitution(blog) && tag(blog.kind, "", blog.kindReason),
    blog.kind === "unknown" && !blog.subscription && tag("kind unknown", "", sentence(blog.kindReason)),
    blog.subscription?.aggregate && tag("aggregate"),
    blog.subscription?.ignored && tag("ignored"),
    blog.unconfirmed && !hasLapsed(blog) && tag("unconfirmed", "", UNCONFIRMED),
    withHealth && healthTag(blog),
  );
  return tags.map((element) => [" ", element]);
}

/** A blog's name, which opens its details. */
export function nameButton(blog) {
  const attributes = {
    "aria-haspopup": "dialog",
    "data-shortcut": "Enter",
    onclick: () => openDetails(blog),
  };
  return el("button.name", attributes, nameOf(blog));
}

export function siteLink(blog, text = "") {
  return fill(link(blog.root, text), { "data-shortcut": "o" }, []);
}

export const howOften = (blog) =>
  blog.howOften && (blog.dormant || blog.health === "dormant" ? `formerly ${blog.howOften}` : blog.howOften);
export const lastPosted = (blog) => blog.lastPosted && el("span", {}, "last posted ", ago(blog.lastPosted));
export const citedIn = (blog) => `Cited in ${numeral(blog.citingPosts.length)} of your posts`;

export const citedByPeople = (blog) => `Read by ${numeral(blog.recommendedBy.length)} of your people`;

let openEntry = null;
export const useReader = (open) => (openEntry = open);

/** It opens the stored entry if the page has a reader. With a key held down, or with none, it is a link. */
export function entryLink(entry, text = entry.title) {
  function onclick(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    openEntry(entry);
  }
  if (!openEntry || !(entry.number || (entry.blogUrl && entry.url))) return link(entry.url, text);
  const element = isWeb(entry.url) ? link(entry.url, text) : el("button.name", {}, text || "Untitled");
  return fill(element, { onclick, "aria-haspopup": "dialog" }, []);
}

/** Posts of the user's or of a blog's, each with its day. */
export function headlineList(entries) {
  const item = ({ day, ...entry }) =>
    el(
      "li",
      { title: entry.title },
      entryLink(entry),
      day ? el("time.day", { datetime: day }, day) : day === "" && el("span.day", {}, "undated"),
    );
  return el("ul.headlines", {}, entries.map(item));
}
