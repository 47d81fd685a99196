// Following, dismissing and dropping.

import { answer, blogsById, isNeighbour, nameOf, subscriptions } from "../common/answer.js";
import { openDetails } from "../common/details.js";
import { el, saveFile, withKey } from "../common/dom.js";
import { moveFrom } from "../common/keyboard.js";
import { tag } from "../common/labels.js";
import { statusLabel } from "../common/statuses.js";
import { command, counted, hint, numeral } from "../common/wording.js";
import { act, actionsTaken, tell, undo } from "./actions.js";
import { ask, requests } from "./server.js";

export const SHORTCUTS = {
  f: "Follow the chosen blog",
  d: "Dismiss it, or drop the subscription",
  u: "Undo the last action",
};

const namesOf = (some) => (some.length === 1 ? nameOf(some[0]) : counted(some.length, "blog"));
const decision = (name, verb, expected) => (some) =>
  act(some, { name }, `${verb} ${namesOf(some)}`, expected);
const follow = decision("follow", "Following", { followed: true, dropped: false });
const dismiss = decision("drop", "Dismissed", { followed: false, dropped: true });
const drop = decision("drop", "Dropped", { followed: false, dropped: true });
const unfollow = decision("undecide", "No longer following", { followed: false });
const restore = decision("undecide", "Restored", { dropped: false });
const keep = decision("undecide", "Keeping", { dropped: false });

const acceptNewOwner = (some) =>
  act(some, { name: "accept" }, `Keeping ${namesOf(some)} under its new owner`, {
    health: "ok",
    healthReason: "",
  });

export function decisionControls(blog) {
  const button = (name, label, decide, shortcut) =>
    el(name, { "data-shortcut": shortcut, onclick: (event) => decideOn(blog, decide, event) }, label);
  const accept = blog.health === "changed hands" && button("button", "Accept new owner", acceptNewOwner);
  if (blog.subscription)
    return blog.dropped ? button("button", "Keep", keep) : [accept, button("button", "Drop", drop, "d")];
  if (!isNeighbour(blog)) return null;
  return [
    blog.followed ? button("button", "Unfollow", unfollow) : button("button.primary", "Follow", follow, "f"),
    blog.dropped ? button("button", "Restore", restore) : button("button", "Dismiss", dismiss, "d"),
    accept,
  ];
}

export function cardControls(blog) {
  const attributes = { "aria-haspopup": "dialog", onclick: () => openDetails(blog) };
  return [decisionControls(blog), el("button.quiet", attributes, "Details")];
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
export function decidedControls({ id }) {
  const blog = blogsById.get(id);
  const action = actionsTaken.findLast(({ before }) => id in before);
  const onclick = () => (Object.keys(action.before).length > 1 ? restore([blog]) : undo(action));
  return [el("span.outcome", {}, outcomeTag(blog)), action && el("button", { onclick }, "Undo")];
}

function outcomeTag(blog) {
  if (!blog) return tag("not listed");
  if (blog.followed) return tag("following", "good");
  if (blog.dropped) return tag("dismissed");
  return isNeighbour(blog)
    ? tag(blog.suggested ? "undecided" : (blog.kind ?? "undecided"))
    : statusLabel(blog.status);
}

/** Not for the whole list, which nobody means to drop. */
export function subscriptionTools(rows) {
  const kept = rows.filter((blog) => !blog.dropped);
  const isOffered =
    kept.length > 1 && rows.length < subscriptions().length && !kept.some((blog) => blog.health === "moved");
  return isOffered && el("button.small", { onclick: () => drop(kept) }, `Drop these ${numeral(kept.length)}`);
}

/** The first sitting may have hundreds, of whom the last were cited once, long ago. */
export function remainderTools(undecided) {
  const label = `Dismiss the remaining ${numeral(undecided.length)}`;
  return el("div.afterword", {}, el("button.small", { onclick: () => dismiss(undecided) }, label));
}

export function followingTools(followed) {
  if (answer.hasReader)
    return el("div.invitation", {}, hint("To add them to your reader, run"), command("sync --apply"));
  const download = () =>
    requests.queue
      .then(() => ask("followed.opml"))
      .then(async (response) => saveFile("followed.opml", await response.blob()))
      .catch((error) => tell({ failure: error.message }));
  const button = el("button.primary", { onclick: download }, "Download OPML");
  return (
    followed.some((blog) => blog.feed) &&
    el("div.invitation", {}, button, hint("and import it into your reader."))
  );
}
