// Where blogs go on the map. Nothing is random, so the same answer always gives the same picture.
// A node is a box, `width` by `height`, that holds a mark and its label; `x` and `y` are from the centre.

const TIES_PER_BLOG = 3;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** For each node, its strongest ties: to the nodes that the same posts cite. Strength is from 0 to 1. */
function tiesBetween(nodes) {
  const mentions = nodes.flatMap((node) =>
    [...new Set(node.blog.citations.map(({ post }) => post))].map((post) => ({ post, node })),
  );
  const shared = nodes.map(() => new Float64Array(nodes.length));
  for (const together of grouped(mentions, ({ post }) => post).values()) {
    const weight = 1 / Math.sqrt(together.length); // a long list of links says little about any two
    for (const a of together) for (const b of together) shared[a.node.index][b.node.index] += weight;
  }
  const strength = ({ index: a }, { index: b }) => shared[a][b] / Math.sqrt(shared[a][a] * shared[b][b]);
  const ties = nodes.flatMap((from) =>
    nodes
      .map((to) => ({ from, to, strength: strength(from, to) }))
      .filter((tie) => tie.to !== from && tie.strength)
      .sort((a, b) => b.strength - a.strength)
      .slice(0, TIES_PER_BLOG),
  );
  const pair = ({ from, to }) => [from.index, to.index].sort().join();
  return [...grouped(ties, pair).values()].map(([tie]) => tie);
}

/** Gives each node an `angle` around the centre: ties pull nodes together, and all push each other apart. */
function chooseAngles(nodes, ties) {
  const points = nodes.map((_, index) => {
    const [radius, angle] = [Math.sqrt(index + 1), index * GOLDEN_ANGLE];
    return { x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
  });
  const pull = (a, b, share) => {
    const [dx, dy] = [(b.x - a.x) * share, (b.y - a.y) * share];
    a.x += dx;
    a.y += dy;
    b.x -= dx;
    b.y -= dy;
  };
  for (let heat = 1; heat > 0; heat -= 1 / 200) {
    for (const { from, to, strength } of ties)
      pull(points[from.index], points[to.index], 0.45 * heat * strength);
    for (let i = 0; i < points.length; i++) {
      const a = points[i];
      for (let j = 0; j < i; j++) {
        const b = points[j];
        pull(a, b, (-0.1 * heat) / (0.1 + (a.x - b.x) ** 2 + (a.y - b.y) ** 2));
      }
      pull(a, { x: 0, y: 0 }, 0.02 * heat);
    }
  }
  // Keep their order around the centre, but space them evenly so that no side of the map is empty.
  const bearing = ({ index }) => Math.atan2(points[index].y, points[index].x);
  [...nodes]
    .sort((a, b) => bearing(a) - bearing(b))
    .forEach((node, place) => (node.angle = (2 * Math.PI * place) / nodes.length));
}

const overlap = (a, b) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2;

/** Moves `node` along a spiral to the nearest free spot. Says whether there was one. */
function findRoom(node, taken, width, height) {
  const { x, y } = node;
  for (let step = 0; step < 2000; step++) {
    const distance = 4 * Math.sqrt(step);
    node.x = x + distance * Math.cos(step * GOLDEN_ANGLE);
    node.y = y + distance * Math.sin(step * GOLDEN_ANGLE);
    const inside =
      Math.abs(node.x) <= (width - node.width) / 2 && Math.abs(node.y) <= (height - node.height) / 2;
    if (inside && !taken.some((other) => overlap(node, other))) return true;
  }
  return false;
}

/** Places `nodes`, most cited first and so nearest to `centre`. Gives those that fit, and their ties. */
function layOut(nodes, centre, width, height) {
  const ties = tiesBetween(nodes);
  chooseAngles(nodes, ties);
  const taken = [centre];
  for (const node of nodes) {
    const reach = 0.45 * Math.sqrt((node.index + 3) / (nodes.length + 2));
    node.x = reach * width * Math.cos(node.angle);
    node.y = reach * height * Math.sin(node.angle);
    if (findRoom(node, taken, width, height)) taken.push(node);
  }
  return {
    nodes: taken.slice(1),
    ties: ties.filter(({ from, to }) => taken.includes(from) && taken.includes(to)),
  };
}
