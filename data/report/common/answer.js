// The answer as blogmap/exporters/report/shown.py gives it, with the figures that follow from it.

import { bare } from "./wording.js";

export let answer, posts, blogs, blogsById;

/** While a run fills the answer in, which only `review` sees. */
export const run = { isGoingOn: false };

export function useAnswer(given) {
  answer = given;
  posts = answer.posts.map(([url, title, day]) => ({ url, title, day }));
  blogs = answer.blogs.map(readBlog);
  blogsById = new Map(blogs.map((blog) => [blog.id, blog]));
}

/** With no `blogUrl` they are not stored, and so are plain links. */
const headlinesOf = (blogUrl, given = []) => given.map(([title, url, day]) => ({ title, url, day, blogUrl }));

function readBlog(given) {
  const citations = (given.citations ?? []).map(([post, url, text, why]) => ({
    post: posts[post],
    url,
    text,
    why: answer.whys[why],
  }));
  const citingPosts = [...new Set(citations.map(({ post }) => post))]; // newest first
  const latest = headlinesOf(given.recommendedBy ? "" : given.root, given.latest);
  for (const person of given.recommendedBy ?? []) person.entries = headlinesOf(person.site, person.entries);
  if (given.found) given.found.latest = headlinesOf("", given.found.latest);
  return Object.assign(given, {
    root: given.root ?? "",
    score: given.score ?? 0,
    citations,
    citingPosts,
    latest,
    firstCited: citingPosts.findLast(({ day }) => day)?.day ?? "",
    lastCited: citingPosts[0]?.day ?? "",
    lastPosted: latest[0]?.day ?? "",
  });
}

export const nameOf = (blog) => blog.title || bare(blog.root);
export const isCited = (blog) => blog.citations.length > 0;
export const citedSites = () => blogs.filter(isCited);
export const subscriptions = () => blogs.filter((blog) => blog.subscription);
export const isNeighbour = (blog) => !["not-a-blog", "own", "ignored"].includes(blog.status);
export const isPerson = (blog) =>
  ["person", "unknown"].includes(blog.kind) && isNeighbour(blog) && !blog.unconfirmed;
export const isInstitution = (blog) =>
  ["publication", "organisation"].includes(blog.kind) && isNeighbour(blog);
export const isUnexplained = (blog) => ["unreachable", "unvisited"].includes(blog.status);
export const isUndecided = (blog) =>
  isNeighbour(blog) && !blog.subscription && !blog.followed && !blog.dropped;
export const hasLapsed = (blog) => ["gone", "changed hands"].includes(blog.health);
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
