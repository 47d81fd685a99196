// Where blogs go on the map. Nothing is random, so the same answer always gives the same picture.
// A box has a `width`, a `height`, and the `x` and `y` of its middle. The map grows downward until all fit.

import { joins } from "./groups.js";

export const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const SPIRAL_STEP = 4; // pixels
export const GROUP_MARGIN = 20; // pixels around a group, of which its outline takes half
// How much further to look sideways than up or down, since names and screens are wider than they are tall.
const GROUP_STRETCH = 1.4;
const MAP_STRETCH = 5;
const ORIGIN = { x: 0, y: 0 };

const overlap = (a, b) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2;

/** Moves `box` along a spiral from `start` to the nearest free spot. `stretch` favours going sideways. */
function placeNear(box, start, taken, { width, stretch, top = -Infinity }) {
  const reach = Math.max(0, (width - box.width) / 2);
  for (let step = 0; !step || taken.some((other) => overlap(box, other)); step++) {
    const [distance, angle] = [SPIRAL_STEP * Math.sqrt(step), step * GOLDEN_ANGLE];
    box.x = Math.max(-reach, Math.min(reach, start.x + stretch * distance * Math.cos(angle)));
    box.y = Math.max(top + box.height / 2, start.y + distance * Math.sin(angle));
  }
  taken.push(box);
}

function boxAround(boxes, margin = 0) {
  const span = (middle, size) => [
    Math.min(...boxes.map((box) => box[middle] - box[size] / 2)) - margin,
    Math.max(...boxes.map((box) => box[middle] + box[size] / 2)) + margin,
  ];
  const [[left, right], [top, bottom]] = [span("x", "width"), span("y", "height")];
  return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top };
}

/** Puts each node beside the one that it has its strongest tie to. Gives the box around them. */
function arrangeGroup(nodes, ties, width) {
  const taken = [];
  for (const node of nodes) {
    const tie = ties.find((tie) => joins(tie, node) && taken.some((other) => joins(tie, other)));
    const neighbour = tie && (tie.from === node ? tie.to : tie.from);
    const start = neighbour ? { x: neighbour.x / 3, y: neighbour.y / 3 } : ORIGIN;
    placeNear(node, start, taken, { width: width - 2 * GROUP_MARGIN, stretch: GROUP_STRETCH });
  }
  return boxAround(nodes, nodes.length > 1 ? GROUP_MARGIN : 0);
}

/** Places the groups around `centre`, or below it on a narrow map. Gives the box around everything. */
export function layOut(groups, ties, centre, width, isNarrow) {
  const taken = [Object.assign(centre, ORIGIN)];
  const room = { width, stretch: MAP_STRETCH, top: isNarrow ? -centre.height / 2 : -Infinity };
  const loneBlogsLast = groups.toSorted((a, b) => (b.length > 1) - (a.length > 1));
  for (const nodes of loneBlogsLast) {
    const box = arrangeGroup(nodes, ties, width);
    const { x, y } = box;
    placeNear(box, ORIGIN, taken, room);
    for (const node of nodes) Object.assign(node, { x: node.x + box.x - x, y: node.y + box.y - y });
  }
  return boxAround(taken);
}

/** The corners of the convex outline around `boxes`, in order (Andrew's monotone chain). */
export function outlineOf(boxes) {
  const corners = boxes
    .flatMap(({ x, y, width, height }) =>
      [-1, 1].flatMap((dx) => [-1, 1].map((dy) => ({ x: x + (dx * width) / 2, y: y + (dy * height) / 2 }))),
    )
    .sort((a, b) => a.x - b.x || a.y - b.y);
  const turn = (a, b, c) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  function side(points) {
    const kept = [];
    for (const point of points) {
      while (kept.length > 1 && turn(kept.at(-2), kept.at(-1), point) <= 0) kept.pop();
      kept.push(point);
    }
    return kept.slice(0, -1);
  }
  return [...side(corners), ...side(corners.toReversed())];
}
