// A new home or a new feed that was found for a quiet blog, with the evidence to decide by.

import { el } from "./dom.js";
import { headlineList } from "./labels.js";
import { bare, detail, link, section } from "./wording.js";

export const foundHeading = ({ found }) => (found.isAHome ? "Now writes at" : "Goes on in a new feed");
export const foundAddress = ({ found }) => bare(found.isAHome ? found.root : found.feed);

/** Where it is, and why blogmap thinks so. */
export function foundPlace(blog) {
  const { isAHome, root, feed, title, notice, noticeUrl } = blog.found;
  const source = link(noticeUrl ?? "", notice ? "the notice" : "the old front page leads there");
  return el(
    "div.found",
    {},
    el("p", {}, `${foundHeading(blog)} `, el("b", {}, link(isAHome ? root : feed))),
    notice && el("blockquote", { dir: "auto" }, notice),
    detail(el("bdi", {}, title), isAHome && source),
  );
}

export const foundPosts = ({ found }) => section("The latest posts there", headlineList(found.latest));
