// How each status looks. Each has a shape and a name, so that colour is never the only cue.

import { el, svg } from "./dom.js";

const CIRCLE = "M-9 0a9 9 0 1 0 18 0a9 9 0 1 0-18 0z";
const SQUARE = "M-8-8h16v16h-16z";
const HOLE = "M-5 0a5 5 0 1 1 10 0a5 5 0 1 1-10 0z";

export const STATUSES = {
  new: { label: "New", shape: "M0-10 10 0 0 10-10 0z" },
  subscribed: { label: "Subscribed", shape: CIRCLE },
  aggregated: { label: "Aggregated", shape: "M-10 0-5-9H5L10 0 5 9H-5z" + HOLE },
  "no-feed": { label: "No feed", shape: SQUARE },
  unreachable: { label: "Unreachable", shape: "M-9-5-5-9 0-4 5-9 9-5 4 0 9 5 5 9 0 4-5 9-9 5-4 0z" },
  unvisited: { label: "Unvisited", shape: CIRCLE + HOLE },
  "not-a-blog": { label: "Not a blog", shape: "M0-9 10 8H-10z" },
  own: { label: "Your own", shape: "M0-10 10-1H7V9H-7V-1H-10z" },
  ignored: { label: "Ignored", shape: "M-9-3H9V3H-9z" },
};

export function statusesAmong(some) {
  const found = new Set(some.map((blog) => blog.status));
  return Object.keys(STATUSES).filter((status) => found.has(status));
}

export function statusMark(status) {
  const shape = svg("path", { d: STATUSES[status].shape, "fill-rule": "evenodd" });
  const attributes = { class: "mark", viewBox: "-10 -10 20 20", "data-status": status, "aria-hidden": true };
  return svg("svg", attributes, shape);
}

export const statusLabel = (status) => el("span.status", {}, statusMark(status), STATUSES[status].label);

// Worst first.
export const HEALTHS = {
  gone: "Gone",
  "changed hands": "Changed hands",
  moved: "Moved",
  failing: "Failing",
  blocked: "Blocked",
  dormant: "Dormant",
  unpolled: "Not polled yet",
  ok: "Healthy",
};
