// The answer as blogmap/exporters/report/shown.py gives it, with the figures that follow from it.

let answer, posts, blogs, blogsById;

function useAnswer(given) {
  answer = given;
  posts = answer.posts.map(([url, title, day]) => ({ url, title, day }));
  blogs = answer.blogs.map(readBlog);
  blogsById = new Map(blogs.map((blog) => [blog.id, blog]));
}

const readHeadline = ([title, url, day]) => ({ title, url, day });

function readBlog(given) {
  const citations = (given.citations ?? []).map(([post, url, text, why]) => ({
    post: posts[post],
    url,
    text,
    why: answer.whys[why],
  }));
  const citingPosts = [...new Set(citations.map(({ post }) => post))]; // newest first
  const latest = (given.latest ?? []).map(readHeadline);
  for (const person of given.recommendedBy ?? []) person.entries = person.entries.map(readHeadline);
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

const nameOf = (blog) => blog.title || bare(blog.root);
const isCited = (blog) => blog.citations.length > 0;
const isNeighbour = (blog) => !["not-a-blog", "own", "ignored"].includes(blog.status);
const isPerson = (blog) => blog.kind === "person" && isNeighbour(blog) && !blog.unconfirmed;
const isInstitution = (blog) => ["publication", "organisation"].includes(blog.kind) && isNeighbour(blog);
const isUnexplained = (blog) => ["unreachable", "unvisited"].includes(blog.status);
const isUndecided = (blog) => isNeighbour(blog) && !blog.subscription && !blog.followed && !blog.dropped;
const hasLapsed = (blog) => ["gone", "changed hands"].includes(blog.health);
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
