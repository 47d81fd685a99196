// The map: the user at the centre, and as many of the most cited blogs as fit with their names legible.

const AREA_PER_BLOG = 10000; // square pixels
const LONGEST_LABEL = 150; // pixels; map.css cuts longer names short
const mapArea = find("#map-area");
const mappedStatuses = new Set(presentStatuses.filter((status) => !STATUSES[status].aside));

function mapNode(blog, index, mostPosts, scale) {
  const size = 10 + 42 * scale * Math.sqrt(blog.posts / Math.max(mostPosts, 4));
  const description = `${blog.name}: ${STATUSES[blog.status].label}, ${citedIn(blog)}`;
  const element = el(
    "button.node",
    {
      style: `--size: ${size}px; max-width: ${LONGEST_LABEL * scale}px`,
      title: description,
      tabindex: index ? -1 : 0,
      "aria-label": description,
      "aria-haspopup": "dialog",
      onclick: () => openEvidence(blog),
    },
    mark(blog.status),
    el("bdi", {}, blog.name),
  );
  return { blog, index, element, size };
}

/** While a blog is pointed at, only it and the blogs that share a post with it stand out. */
function highlight(chosen, { nodes, ties }) {
  const citing = new Set(chosen?.blog.citations.map(({ post }) => post));
  for (const { element, blog } of nodes) {
    element.classList.toggle("faded", !!chosen && !blog.citations.some(({ post }) => citing.has(post)));
  }
  for (const { element, from, to } of ties) {
    element.classList.toggle("lit", from === chosen || to === chosen);
  }
}

function drawLines({ ties }, width, height) {
  const markOf = (node) => `${node.x} ${node.y - (node.height - node.size) / 2 + 3}`;
  for (const tie of ties) {
    const bend = `${(tie.from.x + tie.to.x) * 0.44} ${(tie.from.y + tie.to.y) * 0.44}`;
    const d = `M${markOf(tie.from)}Q${bend} ${markOf(tie.to)}`;
    tie.element = svg("path", { d, "stroke-width": 0.5 + 2 * tie.strength });
  }
  const rings = [0.47, 0.34, 0.21].map((reach) => svg("ellipse", { rx: reach * width, ry: reach * height }));
  const viewBox = [-width / 2, -height / 2, width, height].join(" ");
  return svg(
    "svg",
    { class: "lines", viewBox, "aria-hidden": true },
    rings,
    ties.map((tie) => tie.element),
  );
}

function drawMap() {
  const candidates = blogs.filter((blog) => mappedStatuses.has(blog.status));
  const width = mapArea.clientWidth;
  const scale = Math.min(1, 0.55 + width / 2000);
  const areaPerBlog = AREA_PER_BLOG * scale;
  const height = Math.min(660, Math.max(420, (1.6 * candidates.length * areaPerBlog) / width));
  const chosen = candidates.slice(0, (width * height) / areaPerBlog);
  const mostPosts = Math.max(...chosen.map((blog) => blog.posts));
  const nodes = chosen.map((blog, index) => mapNode(blog, index, mostPosts, scale));
  const centre = { x: 0, y: 0, element: el("div.you", {}, "You") };

  mapArea.style.height = `${height}px`;
  mapArea.replaceChildren(...[centre, ...nodes].map((node) => node.element));
  for (const node of [centre, ...nodes]) {
    Object.assign(node, { width: node.element.offsetWidth + 2, height: node.element.offsetHeight + 2 });
  }
  const layout = layOut(nodes, centre, width, height);
  for (const node of layout.nodes) {
    node.element.style.translate = `calc(${node.x}px - 50%) calc(${node.y}px - 50%)`;
    node.element.onpointerenter = node.element.onfocus = () => highlight(node, layout);
    node.element.onpointerleave = node.element.onblur = () => highlight(null, layout);
  }
  mapArea.replaceChildren(
    drawLines(layout, width, height),
    centre.element,
    ...layout.nodes.map((node) => node.element),
  );

  const left = candidates.length - layout.nodes.length;
  find("#map-hint").textContent =
    "The more you cite a blog, the larger and nearer it is. Lines join blogs that you cite in the same posts." +
    (left ? ` ${numeral(left)} more are in the table.` : "");
}

/** The map is one stop for Tab; the arrow keys go through its blogs. */
function moveOnMap(event) {
  const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
  if (!step) return;
  const all = [...mapArea.querySelectorAll(".node")];
  all.at((all.indexOf(event.target) + step) % all.length).focus();
  event.preventDefault();
}

function keyButton(status) {
  const count = el("span.hint", {}, numeral(blogsByStatus.get(status).length));
  const button = el(
    "button",
    { "aria-pressed": String(mappedStatuses.has(status)) },
    statusLabel(status),
    " ",
    count,
  );
  button.onclick = () => {
    if (!mappedStatuses.delete(status)) mappedStatuses.add(status);
    button.ariaPressed = mappedStatuses.has(status);
    drawMap();
  };
  return button;
}

function showMap() {
  find("#map-key").append(...presentStatuses.map(keyButton));
  mapArea.onkeydown = moveOnMap;
  drawMap();
  let width = mapArea.clientWidth;
  addEventListener("resize", () => {
    if (mapArea.clientWidth !== width) drawMap();
    width = mapArea.clientWidth;
  });
}
