// New: what has happened since the last visit, what awaits a decision, and what the user's people have written.

import { answer, blogs, isCited, isUndecided, nameOf, subscriptions } from "../common/answer.js";
import { el, fill, live, redraw } from "../common/dom.js";
import { entryLink, nameButton, tag } from "../common/labels.js";
import { pagedList } from "../common/lists.js";
import { badgesOf, choose, chosen, shownTabs } from "../common/routes.js";
import { recall, remember } from "../common/storage.js";
import { ago, bare, detail, hint, link, numeral } from "../common/wording.js";
import { mentionWords } from "../views/mentions.js";
import { entryItem } from "./search.js";
import { serverReply, token } from "./server.js";

const VISIT_ENDS_AFTER = 60 * 60 * 1000; // milliseconds for which the page is out of sight
const FIRST_CHANGES = 10;
const FIRST_ENTRIES = 12;
const TONES = { Gone: "bad", "Changed hands": "bad", Back: "good" };

const seenKey = `seen before ${token}`; // kept through a reload, which is no new visit
let [visits, hiddenSince] = [0, 0];
const news = serverReply("news", { method: "POST", about: () => ({ visits }), redrawn: ".news" });

document.addEventListener("visibilitychange", () => {
  if (document.hidden) hiddenSince = Date.now();
  else if (hiddenSince && Date.now() - hiddenSince > VISIT_ENDS_AFTER) {
    remember("sessionStorage", seenKey, null);
    visits += 1;
    redraw(".news");
  }
});

export const newsView = {
  name: "new",
  label: "Lately",
  opensFirst: () => blogs.some((blog) => blog.followed || blog.dropped) || isOnlyAList(),
  open: () => live(el("div.news"), () => drawNews(news())),
};

/** There are subscriptions, and nobody to decide on or still to be visited. */
const isOnlyAList = () =>
  subscriptions().length > 0 &&
  !blogs.some(
    (blog) => isCited(blog) && isUndecided(blog) && (blog.suggested || blog.status === "unvisited"),
  );

function drawNews(reply) {
  if (!reply) return hint("Looking…");
  if (reply.failure) return el("p.failure", { role: "alert" }, reply.failure);
  const { changes, entries } = reply.value;
  const seen = recall("sessionStorage", seenKey) ?? reply.value.seen;
  remember("sessionStorage", seenKey, seen);
  return [el("div", {}, awaiting(), happened(changes, seen)), latestEntries(entries, seen)];
}

const part = (heading, ...children) => el("section", {}, el("h2", {}, heading), children);

function awaiting() {
  const item = ({ view, count, meaning }) =>
    el(
      "li",
      {},
      el(
        "a",
        { href: `#${view.name}` },
        el("b", {}, numeral(count)),
        " ",
        el("span", {}, meaning, detail(`${view.tab} › ${view.label}`)),
      ),
    );
  const badges = badgesOf([...shownTabs().values()].flat());
  return (
    badges.length > 0 &&
    part("For you to decide", el("div.card.flush.awaiting", {}, el("ul.list", {}, badges.map(item))))
  );
}

function happened(changes, seen) {
  const { fresh = [], earlier = [] } = Object.groupBy(changes, ({ number }) =>
    number > seen.change ? "fresh" : "earlier",
  );
  const mentionsFirst = fresh.toSorted((a, b) => b.isMention - a.isMention);
  const list = (name, some) =>
    some.length > 0 && el("div.card.changes", {}, pagedList(name, some, changeItem, FIRST_CHANGES));
  const lastVisit = seen.at > 0 && ago(new Date(seen.at * 1000).toISOString().slice(0, 10));
  const showsEarlier = Boolean(chosen("earlier"));
  const onclick = () => choose({ earlier: showsEarlier ? "" : "yes" });
  return part(
    lastVisit ? ["Since your last visit", " ", el("span.hint", {}, lastVisit)] : "So far",
    list("changes", mentionsFirst) ||
      el("div.card.calm", {}, hint("No new mention, and no change among your blogs.")),
    earlier.length > 0 &&
      el("button.more", { onclick, "aria-expanded": String(showsEarlier) }, "What happened before"),
    showsEarlier && list("earlier", earlier),
  );
}

function changeItem({ kind, name, url, detail: words, day, isMention }) {
  const mention = isMention && answer.mentions.find((each) => each.url === url);
  const blog = !isMention && blogs.find(({ root }) => bare(root) === bare(url));
  const found = el("span", {}, "found ", ago(day));
  const lines = mention
    ? [el("b", {}, entryLink(mention)), " ", tag("mention", "good"), detail(mentionWords(mention), found)]
    : [
        el("b", {}, blog ? nameButton(blog) : link(url, name)),
        " ",
        tag(kind.toLowerCase(), TONES[kind]),
        detail(blog ? words.replace(`${nameOf(blog)}: `, "") : words, found),
      ];
  return el("li", {}, el("div", {}, lines));
}

function latestEntries(entries, seen) {
  function item({ excerpt, ...entry }) {
    const element = entryItem(entry, entry.title, excerpt);
    const isFresh = seen.at > 0 && entry.number > seen.entry;
    return fill(
      element,
      { "data-fresh": isFresh, "aria-description": isFresh && "Since your last visit" },
      [],
    );
  }
  return part(
    "The latest from your people",
    entries.length
      ? el("div.card.flush.posts.latest", {}, pagedList("latest", entries, item, FIRST_ENTRIES))
      : el("div.card.calm", {}, hint("Their entries appear here once their feeds have been read.")),
  );
}
