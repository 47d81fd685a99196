// Following, dismissing and dropping.

import {
  answer,
  blogs,
  blogsById,
  hasLapsed,
  isNeighbour,
  isUndecided,
  nameOf,
  subscriptions,
} from "../common/answer.js";
import { openDetails } from "../common/details.js";
import { el, fill, saveFile, withKey } from "../common/dom.js";
import { foundAddress } from "../common/found.js";
import { moveFrom } from "../common/keyboard.js";
import { tag } from "../common/labels.js";
import { statusLabel } from "../common/statuses.js";
import { counted, hint, numeral } from "../common/wording.js";
import { act, actionsTaken, tell, undo } from "./actions.js";
import { ask, requests } from "./server.js";

export const SHORTCUTS = {
  f: "Follow the chosen blog",
  d: "Dismiss it, or drop the subscription",
  x: "Put it in the blogroll or take it out",
  u: "Undo the last action",
};

const MOST_NAMED = 5;

const namesOf = (some) => (some.length === 1 ? nameOf(some[0]) : counted(some.length, "blog"));
const decision = (name, verb, expected) => (some) =>
  act(some, { name }, `${verb} ${namesOf(some)}`, expected);
const follow = decision("follow", "Following", { followed: true, dropped: false });
const dismiss = decision("drop", "Dismissed", { followed: false, dropped: true, found: null });
const drop = decision("drop", "Dropped", { followed: false, dropped: true, found: null });
const unfollow = decision("undecide", "No longer following", { followed: false });
const restore = decision("undecide", "Restored", { dropped: false });
const keep = (some) =>
  act(some, { name: "keep" }, `Keeping ${namesOf(some)}`, { dropped: false, kept: some.every(isInDoubt) });
const acceptMove = decision("move", "Accepted the new address of", {
  health: "unpolled",
  formerFeed: "",
  kept: false,
});
const isInDoubt = (blog) => ["gone", "moved"].includes(blog.health);

const acceptNewOwner = (some) =>
  act(some, { name: "accept" }, `Keeping ${namesOf(some)} under its new owner`, {
    health: "ok",
    healthReason: "",
  });

function acceptFound([blog]) {
  const description = `${nameOf(blog)} is now read at ${foundAddress(blog)}`;
  const expected = { found: null, ...(blog.subscription ? { health: "unpolled" } : { followed: true }) };
  return act([blog], { name: "found", value: blog.found.feed }, description, expected);
}
const rejectFound = decision("not found", "Leaving as it is:", { found: null, kept: true });
const markAsNoPerson = (some) =>
  act(some, { name: "kind", value: "organisation" }, `${namesOf(some)} is no person`, {
    kind: "organisation",
    suggested: false,
    recommendedBy: null,
  });

export function decisionControls(blog) {
  const button = (name, label, decide, shortcut) =>
    el(name, { "data-shortcut": shortcut, onclick: (event) => decideOn(blog, decide, event) }, label);
  const accept = blog.health === "changed hands" && button("button", "Accept new owner", acceptNewOwner);
  if (blog.found) {
    return [
      button("button.primary", blog.subscription ? "Switch" : "Follow there", acceptFound, "f"),
      button("button", blog.subscription ? "Keep" : "Not them", rejectFound),
      blog.subscription ? button("button", "Drop", drop, "d") : button("button", "Dismiss", dismiss, "d"),
    ];
  }
  if (blog.subscription && blog.dropped) return button("button", "Keep", keep);
  if (blog.subscription) {
    return [
      accept,
      blog.formerFeed && button("button", "Accept", acceptMove),
      isInDoubt(blog) && fill(button("button", "Keep", keep), { disabled: blog.kept }, []),
      button("button", "Drop", drop, "d"),
    ];
  }
  if (!isNeighbour(blog)) return null;
  return [
    blog.followed ? button("button", "Unfollow", unfollow) : button("button.primary", "Follow", follow, "f"),
    blog.dropped ? button("button", "Restore", restore) : button("button", "Dismiss", dismiss, "d"),
    accept,
  ];
}

export function cardControls(blog) {
  const attributes = { "aria-haspopup": "dialog", onclick: () => openDetails(blog) };
  const notAPerson =
    blog.kind === "unknown" &&
    isUndecided(blog) &&
    !blog.found &&
    el("button", { onclick: (event) => decideOn(blog, markAsNoPerson, event) }, "Not a person");
  return [decisionControls(blog), notAPerson, el("button.quiet", attributes, "Details")];
}

/** In a list the keyboard goes on to the next blog. */
function decideOn(blog, decide, { target, detail: clicks }) {
  const isInList = target.closest(".item");
  decide([blog]);
  const item = isInList && withKey(blog.id);
  item?.focus({ preventScroll: true });
  if (item && clicks === 0) moveFrom(item, 1);
}

/** On a card that has left its list. Its Undo is for this blog alone, also if it was dismissed with others. */
export function decidedControls({ id, found }) {
  const blog = blogsById.get(id);
  const action = actionsTaken.findLast(({ before }) => id in before);
  const onclick = () => (Object.keys(action.before).length > 1 ? restore([blog]) : undo(action));
  const isNowTheNewBlog = !blog && found && action;
  const outcome = isNowTheNewBlog ? tag("following", "good") : outcomeTag(blog);
  return [el("span.outcome", {}, outcome), action && el("button", { onclick }, "Undo")];
}

function outcomeTag(blog) {
  if (!blog) return tag("not listed");
  if (blog.subscription && !blog.dropped) return blog.kept ? tag("kept") : tag("switched", "good");
  if (blog.followed) return tag("following", "good");
  if (blog.dropped) return tag("dismissed");
  return isNeighbour(blog)
    ? tag(blog.suggested ? "undecided" : (blog.kind ?? "undecided"))
    : statusLabel(blog.status);
}

/** Nobody means to drop their whole list, nor a feed that needs a look only because it has moved. */
export function subscriptionTools(rows, list) {
  const button = (some, decide, label) =>
    some.length > 1 && el("button.small", { onclick: () => decide(some) }, label(numeral(some.length)));
  const staying = rows.filter((blog) => !blog.dropped);
  if (list === "all" && rows.length === subscriptions().length) return null;
  if (list !== "trouble") return button(staying, drop, (count) => `Drop these ${count}`);
  const moved = staying.filter((blog) => blog.formerFeed && !blog.subscription.losesAKey);
  const gone = staying.filter((blog) => blog.health === "gone" && !blog.formerFeed && !blog.found);
  return el(
    "div.controls.all-rows",
    {},
    button(moved, acceptMove, (count) => `Accept ${count} new addresses`),
    button(gone, drop, (count) => `Drop ${count} gone`),
  );
}

/** The first sitting may have hundreds, of whom the last were cited once, long ago. */
export function remainderTools(listed) {
  const undecided = listed.filter(isUndecided); // one that is followed may await a word on its new home
  const label = `Dismiss the remaining ${numeral(undecided.length)}`;
  return el("div.afterword", {}, el("button.small", { onclick: () => dismiss(undecided) }, label));
}

function downloadButton(name, label, file) {
  const onclick = () =>
    requests.queue
      .then(() => ask(file))
      .then(async (response) => saveFile(file, await response.blob()))
      .catch((error) => tell({ failure: error.message }));
  return el(name, { onclick }, label);
}

const syncLink = (text) => el("a", { href: "#updates" }, text);

/** No reader could subscribe to these, so no list has them. */
function withoutAFeed(followed) {
  const waiting = followed.filter((blog) => !blog.feed || (hasLapsed(blog) && !blog.formerFeed));
  const names =
    waiting.slice(0, MOST_NAMED).map(nameOf).join(", ") + (waiting.length > MOST_NAMED ? "…" : "");
  const count = counted(waiting.length, "blog");
  const note = `This leaves out ${count} that you follow, with no working feed known yet: ${names}`;
  return { count: waiting.length, note: waiting.length > 0 && hint(note) };
}

export function listTakeAway() {
  return [
    downloadButton("button", "Download my list", "my-list.opml"),
    answer.hasReader
      ? hint(syncLink("See what your decisions change in your reader"))
      : hint("It has what you follow, and not what you dropped."),
    withoutAFeed(blogs.filter((blog) => blog.followed && !blog.subscription)).note,
  ];
}

export function followingTools(followed) {
  const { count, note } = withoutAFeed(followed);
  const how = answer.hasReader
    ? hint(syncLink("Add them to your reader"))
    : [
        downloadButton("button.primary", "Download OPML", "followed.opml"),
        hint("and import it into your reader."),
      ];
  return el("div.invitation", {}, count < followed.length && how, note);
}
