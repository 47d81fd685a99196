// What the details of a blog show, in both report.html and `review`.

import { marked, matchingPosts } from "../views/matching.js";
import { mentionItem } from "../views/mentions.js";
import { answer, hasLapsed, isCited } from "./answer.js";
import { livePanel } from "./details.js";
import { el, present } from "./dom.js";
import { foundPlace, foundPosts } from "./found.js";
import {
  citedByPeople,
  citedIn,
  headlineList,
  howOften,
  isAiling,
  lastPosted,
  siteLink,
  UNCONFIRMED,
} from "./labels.js";
import { pagedList } from "./lists.js";
import { HEALTHS, statusLabel } from "./statuses.js";
import { bare, capitalised, detail, link, numeral, section, sentence } from "./wording.js";

export const overviewPanel = livePanel(overview);
export const postsPanel = livePanel(postsOfBoth);

function overview(blog) {
  return [
    cautions(blog),
    blog.found && [foundPlace(blog), foundPosts(blog)],
    blog.description && el("p.description", { dir: "auto" }, blog.description),
    facts(blog),
  ];
}

function postsOfBoth(blog) {
  const mentions = answer.mentions.filter(({ blogId }) => blogId === blog.id);
  return [
    blog.latest.length > 0 && section(latestHeading(blog), headlineList(blog.latest)),
    isCited(blog) && section(citedIn(blog), citationsByPost(blog)),
    blog.recommendedBy && section(citedByPeople(blog), recommenders(blog)),
    mentions.length > 0 &&
      section("Their links to your posts", pagedList("links-back", mentions, mentionItem, 3)),
  ];
}

export const latestHeading = (blog) =>
  hasLapsed(blog) ? "Their last posts that you have" : "Their latest posts";

function cautions(blog) {
  const caution = (title, text) => el("p.notice", {}, el("b", {}, `${title}. `), sentence(text));
  return [
    isAiling(blog) && caution(HEALTHS[blog.health], blog.healthReason),
    blog.unconfirmed && !hasLapsed(blog) && caution("Unconfirmed", UNCONFIRMED),
  ];
}

function facts(blog) {
  const reasoned = (what, reason) => [what, reason && el("span.hint", {}, ` · ${reason}`)];
  const { subscription } = blog;
  const terms = {
    Site: siteLink(blog),
    Status: reasoned(statusLabel(blog.status), blog.reason),
    Kind: blog.kind && reasoned(capitalised(blog.kind), blog.kindReason),
    Activity: present(howOften(blog), blog.howOften && blog.lastPosted && " · ", lastPosted(blog)),
    Health: HEALTHS[blog.health],
    Feed: blog.feed,
    "Former feed": blog.formerFeed,
    Formerly: blog.movedFrom?.join(", "),
    Folders: subscription?.folders?.join(", "),
    Evidence: commonEvidence(blog),
    Citations: subscription && !isCited(blog) && indirectCitations(subscription),
  };
  const stated = Object.entries(terms).filter(([, value]) => present(value).length);
  return el(
    "dl",
    {},
    stated.map(([term, value]) => [el("dt", {}, term), el("dd", {}, value)]),
  );
}

/** Why the links are taken to be this blog's, if that is the same for all of them. */
function commonEvidence({ citations }) {
  return citations.every(({ why }) => why === citations[0].why) && capitalised(citations[0]?.why ?? "");
}

function indirectCitations({ posts, aggregate }) {
  if (!posts) return "You have never linked to it";
  return `${numeral(posts)} of your posts cite ${aggregate ? "blogs that it carries" : "its site"}`;
}

function citationsByPost(blog) {
  const [needsEvidence, matching] = [!commonEvidence(blog), matchingPosts(blog)];
  const shown = (post, text) => (text && matching.has(post) ? marked(text) : text);
  const linkLine = ({ post, url, text, why }) =>
    el("li", {}, detail(text && el("q", {}, shown(post, text)), link(url), needsEvidence && why));
  const postItem = ([post, citations]) =>
    el(
      "li",
      {},
      el("span.day", {}, post.day || "undated"),
      el("div", {}, link(post.url, shown(post, post.title)), el("ul", {}, citations.map(linkLine))),
    );
  const byPost = [...Map.groupBy(blog.citations, ({ post }) => post)];
  const matchingFirst = byPost.sort(([a], [b]) => matching.has(b) - matching.has(a));
  return pagedList("citations", matchingFirst, postItem, 5);
}

function recommenders(blog) {
  const item = ({ name, site, cited, entries, inBlogroll }) =>
    el(
      "li",
      {},
      el(
        "div",
        {},
        el("b", {}, link(site, name)),
        detail(
          inBlogroll && "in their blogroll",
          (entries.length > 0 || !inBlogroll) && ["last cited ", link(cited)],
        ),
        headlineList(entries),
      ),
    );
  return pagedList("recommenders", blog.recommendedBy, item, 5);
}

const CORRECTION_WORDS = {
  follow: "is followed",
  drop: "is dismissed or dropped",
  ignore: "is ignored",
  own: "is your own",
  accept: "is wanted under its new owner",
  history: "has its older posts fetched",
  keep: "is kept as it is",
  blogroll: "is in the blogroll",
  "not blogroll": "is left out of the blogroll",
  "not mend": "is left as it is in your posts",
  note: "has the note",
  kind: "is of the kind",
  title: "is named",
  same_as: "is the same blog as",
  feed: "has the feed",
  root: "is a blog that starts at",
};

/** What blogmap.toml says of a blog. `controlFor` may give a button for each address and key. */
export function correctionList(blog, controlFor = () => null) {
  function item([address, key, value]) {
    const meaning = CORRECTION_WORDS[value === false ? `not ${key}` : key] ?? `has ${key} set`;
    const words = `${bare(address)} ${meaning} ${typeof value === "string" ? value : ""}`;
    return el("li", {}, el("div", {}, words), controlFor(address, key));
  }
  return blog.corrections && el("ul.list.corrections", {}, blog.corrections.map(item));
}
