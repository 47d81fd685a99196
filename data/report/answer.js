// The four lists that the report opens on: who to add, who has moved, who is gone, who is never cited.

const TROUBLES = {
  "changed hands": "Changed hands",
  failing: "Failing, but not given up",
  blocked: "Blocked: may still work in your reader",
};
const NO_LIST = ["Give your reader’s subscription list with ", "-a opml=FILE", " to find out."];

const followedByHealth = grouped(answer.followed, (one) => one.health);
const withHealth = (health) => followedByHealth.get(health) ?? [];
const followedName = (one) => link(one.site ?? "", one.title || bare(one.site || one.feed));
const citedTimes = (one) => one.links && `cited ${counted(one.links, "time")}`;

function fillCard(card, items, draw, { first, about, none }) {
  const unknown = !items.length && !none;
  card.querySelector("b").textContent = unknown ? "–" : numeral(items.length);
  if (unknown) card.append(hint(NO_LIST[0], el("code", {}, NO_LIST[1]), NO_LIST[2]));
  else card.append(hint(items.length ? about : none), pagedList(items, draw, first));
}

function toAddItem(blog) {
  const through = blog.status !== "new" && statusLabel(blog.status);
  return [
    tickBox(blog),
    el("div", {}, blogButton(blog), doubtTags(blog), detail(blog.subtitle, through)),
    el("span.figure", {}, counted(blog.posts, "post")),
  ];
}

/** A followed feed with a new address, or a blog that is cited under an old one. */
function movedItem(one) {
  const [name, from, to] = one.root
    ? [blogButton(one), one.movedFrom, one.root]
    : [followedName(one), [one.feed], one.movedTo ?? ""];
  // A move from HTTP to HTTPS shows only in the whole address.
  const write = from.some((url) => bare(url) === bare(to)) ? String : bare;
  const tag = el("span.tag", {}, one.root ? "old links" : "feed");
  return el("div", {}, name, " ", tag, detail(`${from.map(write).join(", ")} → ${write(to)}`));
}

function troubleItem(one) {
  const accept =
    one.health === "changed hands" &&
    el(
      "details",
      {},
      el("summary", {}, "I still want it"),
      pasteBox(one.feed, correctionLine(one.feed, "accept")),
    );
  return el("div", {}, followedName(one), detail(one.reason || bare(one.feed), citedTimes(one)), accept);
}

function uncitedItem(one) {
  const tags = [one.aggregate && "aggregate", !["ok", "unpolled"].includes(one.health) && one.health];
  return el(
    "div",
    {},
    followedName(one),
    tags.filter(Boolean).flatMap((tag) => [" ", el("span.tag", {}, tag)]),
    detail(bare(one.site || one.feed), one.newest && `last post ${one.newest}`),
  );
}

function showAnswer() {
  const ifListed = (text) => answer.hasList && text;
  const unvisited = blogsByStatus.get("unvisited")?.length;
  const unpolled = withHealth("unpolled").length;

  fillCard(
    find("#to-add"),
    blogs.filter((blog) => blog.toAdd),
    toAddItem,
    {
      first: 7,
      about: answer.hasList ? "You cite them but do not subscribe." : "You cite them, and they have a feed.",
      none: "No cited blog is known to have a feed that you lack.",
    },
  );
  if (unvisited) find("#to-add").append(hint(`Not visited yet: ${counted(unvisited, "site")}.`));

  fillCard(find("#moved"), [...withHealth("moved"), ...blogs.filter((blog) => blog.movedFrom)], movedItem, {
    first: 2,
    about: "They have a new address.",
    none: "Nobody is known to have moved.",
  });

  fillCard(find("#gone"), withHealth("gone"), troubleItem, {
    first: 2,
    about: "Their feeds are no more.",
    none: ifListed("No subscription is known to be gone."),
  });
  for (const [health, label] of Object.entries(TROUBLES)) {
    const feeds = withHealth(health);
    const summary = el("summary", {}, `${label} (${numeral(feeds.length)})`);
    if (feeds.length)
      find("#gone").append(el("details.trouble", {}, summary, pagedList(feeds, troubleItem, 5)));
  }
  if (unpolled) find("#gone").append(hint(`Not polled yet: ${counted(unpolled, "feed")}.`));

  fillCard(
    find("#uncited"),
    answer.followed.filter((one) => !one.links),
    uncitedItem,
    {
      first: 7,
      about: "You subscribe but never link to them.",
      none: ifListed("You cite everyone you subscribe to."),
    },
  );
}
