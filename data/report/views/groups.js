// Which blogs on the map are cited together, and the groups that they form.

import { sum } from "../common/answer.js";

const TIES_PER_BLOG = 2; // each blog's strongest, beside the strongest of the whole map

/** The pairs of `nodes` worth a line, each with the number of `posts` that cite both. Strongest first. */
export function tiesBetween(nodes) {
  const mentions = nodes.flatMap((node) => node.blog.citingPosts.map((post) => ({ post, node })));
  const pairs = new Map();
  for (const together of Map.groupBy(mentions, ({ post }) => post).values()) {
    together.forEach(({ node: from }, position) => {
      for (const { node: to } of together.slice(position + 1)) {
        const key = from.index * nodes.length + to.index;
        if (!pairs.has(key)) pairs.set(key, { from, to, posts: 0, strength: 0 });
        pairs.get(key).posts += 1;
        pairs.get(key).strength += 1 / Math.sqrt(together.length); // a long list says little of any two
      }
    });
  }
  const ranked = [...pairs.values()].sort((a, b) => b.posts - a.posts || b.strength - a.strength);
  const strongest = ranked.slice(0, nodes.length / 2);
  const own = nodes.flatMap((node) => ranked.filter((tie) => joins(tie, node)).slice(0, TIES_PER_BLOG));
  const kept = new Set([...strongest, ...own]);
  return ranked.filter((tie) => kept.has(tie));
}

export const joins = (tie, node) => tie.from === node || tie.to === node;

/** Joins groups for as long as two have more between them than chance would give (greedy modularity). */
export function groupsOf(nodes, ties) {
  const total = sum(ties.map((tie) => tie.strength));
  const groupOf = nodes.map((node) => ({
    nodes: [node],
    strength: sum(ties.filter((tie) => joins(tie, node)).map((tie) => tie.strength)),
  }));

  function bestPair() {
    const across = ties
      .map(({ from, to, strength }) => ({ pair: [groupOf[from.index], groupOf[to.index]], strength }))
      .filter(({ pair: [a, b] }) => a !== b);
    const gains = across.map(({ pair: [a, b] }) => {
      const between = across.filter(({ pair }) => pair.includes(a) && pair.includes(b));
      return sum(between.map(({ strength }) => strength)) - (a.strength * b.strength) / (2 * total);
    });
    const most = Math.max(...gains);
    return most > 0 && across[gains.indexOf(most)].pair;
  }

  for (let pair = bestPair(); pair; pair = bestPair()) {
    const joined = {
      nodes: pair.flatMap((group) => group.nodes),
      strength: pair[0].strength + pair[1].strength,
    };
    for (const node of joined.nodes) groupOf[node.index] = joined;
  }
  return [...new Set(groupOf)].map((group) => group.nodes.sort((a, b) => a.index - b.index));
}
