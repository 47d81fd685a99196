// The map: the most cited blogs, in the groups in which they are cited together.

import { citedSites, isNeighbour, nameOf, posts, run } from "../common/answer.js";
import { openDetails } from "../common/details.js";
import { el, findAll, live, onRedraw, redraw, svg } from "../common/dom.js";
import { citedIn } from "../common/labels.js";
import { blogFilter } from "../common/lists.js";
import { STATUSES, statusesAmong, statusLabel, statusMark } from "../common/statuses.js";
import { bare, hint, numeral } from "../common/wording.js";
import { groupsOf, joins, tiesBetween } from "./groups.js";
import { GOLDEN_ANGLE, GROUP_MARGIN, layOut, outlineOf } from "./layout.js";
import { SITE_FILTERS } from "./sites.js";
import { citationsByYear } from "./years.js";

const FEWEST_ON_THE_MAP = 24;
const PIXELS_OF_WIDTH_A_BLOG = 22;
const NARROW_MAP = 600; // pixels
const GAP = 6; // pixels between two blogs
const ABOVE_THE_MARK = GAP / 2 + 2; // with the padding of .node
const BEND = 0.12; // of a line's length
const LONGEST_LABEL = 45; // characters; a longer name loses its motto, or gives way to the address

const MAP_FILTERS = {
  people: SITE_FILTERS.people,
  institutions: SITE_FILTERS.institutions,
  all: { label: "All", holds: () => true },
};

export const mapView = {
  name: "map",
  label: "Map",
  isShown: () => posts.length > 0,
  open() {
    const candidates = () =>
      citedSites().filter((blog) => isNeighbour(blog) && (blog.subscription || !blog.dropped));
    const filter = blogFilter(MAP_FILTERS, candidates, ["people", "all"]);
    const label = "Map. Arrow keys go from blog to blog, most cited first.";
    const area = el("div.map", { role: "group", "aria-label": label, onkeydown: moveOnMap });
    const shown = () => filter.blogs().slice(0, mapCapacity(area));
    let drawnFor;
    function update() {
      const wanted = [filter.chosenName(), area.clientWidth, shown().length > 0].join();
      if (!run.isGoingOn || wanted !== drawnFor) drawMap(area, shown()); // each new blog would move all the others
      drawnFor = wanted;
    }
    onWidthChange(area, redraw);
    return [
      filter.chips,
      live(el("div.lead"), () => mapHint(shown().length, filter.blogs().length)),
      el(
        "div.card.map-card",
        {},
        onRedraw(area, update),
        live(el("div.map-key"), () => mapKey(shown())),
      ),
      live(el("section.years"), () => citationsByYear(filter.blogs())),
    ];
  },
};

const mapCapacity = (area) =>
  Math.max(FEWEST_ON_THE_MAP, Math.floor(area.clientWidth / PIXELS_OF_WIDTH_A_BLOG));

function onWidthChange(element, react) {
  let width;
  new ResizeObserver(() => {
    if (width && element.isConnected && width !== element.clientWidth) requestAnimationFrame(() => react());
    width = element.clientWidth;
  }).observe(element);
}

function mapHint(shown, all) {
  return hint(
    shown < all && `The ${numeral(shown)} that you cite most, of ${numeral(all)}. `,
    "A larger mark is cited more. Lines join blogs that you cite in the same posts, and each shade is a group.",
  );
}

function mapKey(shown) {
  const linksBack = el(
    "span.status",
    { "data-links-back": true },
    statusMark("subscribed"),
    "Links back to you",
  );
  return [statusesAmong(shown).map(statusLabel), shown.some((blog) => blog.linksBack) && linksBack];
}

function mapLabel(blog) {
  const name = nameOf(blog);
  const withoutMotto = name.split(/ [|·•»–—-] |: /)[0];
  const label = [name, withoutMotto].find((text) => text.length <= LONGEST_LABEL) ?? bare(blog.root);
  return el(
    "bdi",
    {},
    label
      .split(/(?=[./]\S)/)
      .flatMap((part) => [el("wbr"), part])
      .slice(1),
  );
}

function mapNode(blog, index, mostPosts, largest) {
  const size = 10 + largest * Math.sqrt(blog.citingPosts.length / Math.max(mostPosts, 4));
  const linksBack = blog.linksBack ? " It links back." : "";
  const description = `${nameOf(blog)}: ${STATUSES[blog.status].label}. ${citedIn(blog)}.${linksBack}`;
  const attributes = {
    style: `--size: ${size}px`,
    title: description,
    tabindex: index ? -1 : 0,
    "data-key": blog.id,
    "data-links-back": blog.linksBack,
    "aria-label": description,
    "aria-haspopup": "dialog",
    onclick: () => openDetails(blog),
  };
  return {
    blog,
    index,
    size,
    element: el("button.node", attributes, statusMark(blog.status), mapLabel(blog)),
  };
}

function drawMap(area, shown) {
  const width = area.clientWidth;
  const isNarrow = width < NARROW_MAP;
  const mostPosts = Math.max(...shown.map((blog) => blog.citingPosts.length));
  const nodes = shown.map((blog, index) => mapNode(blog, index, mostPosts, isNarrow ? 22 : 32));
  const centre = { element: el("div.you", {}, "You") };
  const boxes = [centre, ...nodes];
  area.replaceChildren(...boxes.map((box) => box.element));
  for (const box of boxes)
    Object.assign(box, { width: box.element.offsetWidth + GAP, height: box.element.offsetHeight + GAP });

  const ties = tiesBetween(nodes);
  const groups = groupsOf(nodes, ties);
  const bounds = layOut(groups, ties, centre, width, isNarrow);
  area.style.height = `${bounds.height}px`;
  for (const { element, x, y } of boxes) {
    element.style.translate = `calc(${x - bounds.x}px - 50%) calc(${y - bounds.y}px - 50%)`;
  }
  area.prepend(drawLines(groups, ties, { ...bounds, width }));
  for (const node of nodes) {
    node.element.onpointerenter = node.element.onfocus = () => highlight(node, nodes, ties);
    node.element.onpointerleave = node.element.onblur = () => highlight(null, nodes, ties);
  }
}

const markOf = (node) => ({ x: node.x, y: node.y - (node.height - node.size) / 2 + ABOVE_THE_MARK });

/** Slightly bent, so that the lines between three blogs in a row do not hide each other. */
function curveBetween(a, b) {
  const control = { x: (a.x + b.x) / 2 + BEND * (b.y - a.y), y: (a.y + b.y) / 2 - BEND * (b.x - a.x) };
  return `M${a.x} ${a.y}Q${control.x} ${control.y} ${b.x} ${b.y}`;
}

function drawLines(groups, ties, { x, y, width, height }) {
  const areInOneGroup = ({ from, to }) => groups.some((nodes) => nodes.includes(from) && nodes.includes(to));
  for (const tie of ties) {
    tie.element = svg("path", {
      class: areInOneGroup(tie) ? "tie" : "tie across",
      d: curveBetween(markOf(tie.from), markOf(tie.to)),
      "stroke-width": 1.25 + (2.25 * (tie.posts - 1)) / Math.max(ties[0].posts - 1, 3),
    });
  }
  const outlines = groups
    .filter((nodes) => nodes.length > 1)
    .map((nodes) => outlineOf(nodes).map((corner) => `${corner.x},${corner.y}`))
    .map((corners, index) => {
      const style = `--hue: ${(index * GOLDEN_ANGLE + 4).toFixed(2)}rad; stroke-width: ${GROUP_MARGIN}px`;
      return svg("polygon", { class: "group", points: corners.join(" "), style });
    });
  const viewBox = [x - width / 2, y - height / 2, width, height].join(" ");
  return svg(
    "svg",
    { class: "lines", viewBox, "aria-hidden": true },
    outlines,
    ties.map((tie) => tie.element),
  );
}

/** While a blog is pointed at, only it and the blogs that share a post with it stand out. */
function highlight(pointedAt, nodes, ties) {
  const citing = new Set(pointedAt?.blog.citingPosts);
  for (const { element, blog } of nodes) {
    element.classList.toggle(
      "faded",
      Boolean(pointedAt) && !blog.citingPosts.some((post) => citing.has(post)),
    );
  }
  for (const tie of ties) tie.element.classList.toggle("faded", Boolean(pointedAt) && !joins(tie, pointedAt));
}

/** The map is one stop for Tab; the arrow keys go through its blogs. */
function moveOnMap(event) {
  const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
  if (!step || event.altKey) return;
  const all = findAll(".node");
  all.at((all.indexOf(event.target) + step) % all.length).focus();
  event.preventDefault();
}
