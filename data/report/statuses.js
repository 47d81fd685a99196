// How each status looks. Each has a shape and a name, so that colour is never the only cue.

const CIRCLE = "M-9 0a9 9 0 1 0 18 0a9 9 0 1 0-18 0z";
const SQUARE = "M-8-8h16v16h-16z";
const HOLE = "M-5 0a5 5 0 1 1 10 0a5 5 0 1 1-10 0z";

const STATUSES = {
  new: { label: "New", shape: "M0-10 10 0 0 10-10 0z" },
  subscribed: { label: "Subscribed", shape: CIRCLE },
  aggregated: { label: "Aggregated", shape: "M-10 0-5-9H5L10 0 5 9H-5z" + HOLE },
  "no-feed": { label: "No feed", shape: SQUARE },
  unreachable: { label: "Unreachable", shape: "M-9-5-5-9 0-4 5-9 9-5 4 0 9 5 5 9 0 4-5 9-9 5-4 0z" },
  unvisited: { label: "Unvisited", shape: CIRCLE + HOLE },
  "not-a-blog": { label: "Not a blog", shape: "M0-9 10 8H-10z", aside: true },
  own: { label: "Your own", shape: "M0-10 10-1H7V9H-7V-1H-10z", aside: true },
  ignored: { label: "Ignored", shape: "M-9-3H9V3H-9z", aside: true },
};

const blogsByStatus = grouped(blogs, (blog) => blog.status);
const presentStatuses = Object.keys(STATUSES).filter((status) => blogsByStatus.has(status));

function mark(status) {
  const shape = svg("path", { d: STATUSES[status].shape, "fill-rule": "evenodd" });
  return svg(
    "svg",
    { class: "mark", viewBox: "-10 -10 20 20", "data-status": status, "aria-hidden": true },
    shape,
  );
}

const statusLabel = (status) => el("span.status", {}, mark(status), STATUSES[status].label);

const DOUBTS = {
  unconfirmed: "None of the posts you cite is still there, so the address may have a new owner.",
  dormant: "It has not posted for a long time.",
};

const doubtsOf = (blog) => Object.keys(DOUBTS).filter((doubt) => blog[doubt]);
const doubtTags = (blog) =>
  doubtsOf(blog).flatMap((doubt) => [" ", el("span.tag", { title: DOUBTS[doubt] }, doubt)]);
