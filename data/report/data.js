// The answer that report.py embedded, with the figures that follow from it.

const answer = JSON.parse(find("#answer-data").textContent);
const posts = answer.posts.map(([url, title, day]) => ({ url, title, day }));

const blogs = answer.blogs.map((blog, rank) => {
  const citations = blog.citations.map(([post, url, text, why]) => ({
    post: posts[post],
    url,
    text,
    why: answer.whys[why],
  }));
  const days = citations
    .map(({ post }) => post.day)
    .filter(Boolean)
    .sort();
  const site = bare(blog.root);
  return Object.assign(blog, {
    rank,
    citations,
    days,
    name: blog.title || site,
    subtitle: blog.title && blog.title !== site && site,
    links: citations.length,
    posts: new Set(citations.map(({ post }) => post)).size,
    first: days[0] ?? "",
    last: days.at(-1) ?? "",
  });
});

const linksTo = (some) => some.reduce((sum, blog) => sum + blog.links, 0);
const homes = [
  ...new Set(
    answer.sources
      .map(({ name }) => name)
      .filter(isWeb)
      .map(bare),
  ),
];

/** The values of `items` under each of their keys, in order of first appearance. */
function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}
