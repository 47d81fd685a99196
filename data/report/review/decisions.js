// Following, dismissing and dropping.

import { answer, isNeighbour, nameOf, subscriptions } from "../common/answer.js";
import { openDetails } from "../common/details.js";
import { el, find, saveFile } from "../common/dom.js";
import { moveFrom } from "../common/keyboard.js";
import { nameButton, tagsOf } from "../common/labels.js";
import { blogItem } from "../common/lists.js";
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
  if (clicks > 1) return; // the second click of two would press the button that has taken this one's place
  const isInList = target.closest(".item");
  decide([blog]);
  const item = isInList && find(`main .item[data-key="${blog.id}"]`);
  item?.focus({ preventScroll: true });
  if (item && clicks === 0) moveFrom(item, 1);
}

/** What is left of a card that no longer belongs in its list. */
export function decidedCard(blog) {
  const action = actionsTaken.findLast(({ before }) => blog.id in before);
  const undoButton =
    action && el("button.quiet", { onclick: ({ detail: clicks }) => clicks > 1 || undo(action) }, "Undo");
  return blogItem(
    "li.decided",
    blog,
    el("div", {}, nameButton(blog), tagsOf(blog), " ", !isNeighbour(blog) && statusLabel(blog.status)),
    undoButton,
  );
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
