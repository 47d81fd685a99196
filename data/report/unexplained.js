// The links that lead to no known blog, because their site is unreachable or not visited yet.

function unexplainedItem({ blog, post, url }) {
  return [
    el("div", {}, link(url), detail(el("span", {}, "in ", postLink(post)), post.day)),
    el("div", {}, blogButton(blog), detail(statusLabel(blog.status), blog.reason)),
  ];
}

function showUnexplained() {
  const links = blogs
    .filter((blog) => ["unreachable", "unvisited"].includes(blog.status))
    .flatMap((blog) => blog.citations.map((citation) => ({ blog, ...citation })));
  if (!links.length) return find("#unexplained").append(hint("Every link is explained."));
  find("#unexplained").append(
    hint(
      `${counted(links.length, "link")} whose site could not be read or is not visited yet. `,
      "If you know where one went, open its site and correct it.",
    ),
    el("div.card", {}, pagedList(links, unexplainedItem, 8)),
  );
}
