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
  const through = blog.status !== "new" && el("span", { title: blog.reason }, statusLabel(blog.status));
  return [
    tickBox(blog),
    el("div", {}, blogButton(blog), doubtTags(blog), detail(blog.subtitle, through)),
    el("span.figure", {}, counted(blog.posts, "post")),
  ];
}

/** Subscriptions whose feed has a new address, and blogs that are cited under an old one. Some are both. */
function moves() {
  const blogsByFeed = new Map(blogs.map((blog) => [blog.feed, blog]));
  const feeds = withHealth("moved").map((followed) => ({ followed, blog: blogsByFeed.get(followed.feed) }));
  const listed = new Set(feeds.map(({ blog }) => blog));
  return [...feeds, ...blogs.filter((blog) => blog.movedFrom && !listed.has(blog)).map((blog) => ({ blog }))];
}

function moveLine(what, from, to = "") {
  // A move from HTTP to HTTPS shows only in the whole address.
  const write = from.some((url) => bare(url) === bare(to)) ? String : bare;
  return detail(`${what}: ${from.map(write).join(", ")} → ${write(to)}`);
}

function movedItem({ followed, blog }) {
  return el(
    "div",
    {},
    blog ? blogButton(blog) : followedName(followed),
    followed && moveLine("Feed", [followed.feed], followed.movedTo),
    blog?.movedFrom && moveLine("Your links", blog.movedFrom, blog.root),
  );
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
      none: "Nobody to add so far.",
    },
  );
  if (unvisited)
    find("#to-add").append(
      hint(
        `Not visited yet: ${counted(unvisited, "site")}. `,
        el("code", {}, "blogmap crawl archive"),
        " looks for their feeds.",
      ),
    );

  fillCard(find("#moved"), moves(), movedItem, {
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
