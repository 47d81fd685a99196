// The links that lead to no known blog, because their site is unreachable or not visited yet.

function unexplainedLink({ post, url }) {
  return el("div", {}, link(url), detail(el("span", {}, "in ", postLink(post)), post.day));
}

function unexplainedSite(blog) {
  return [
    el("div", {}, blogButton(blog), detail(statusLabel(blog.status), blog.reason)),
    pagedList(blog.citations, unexplainedLink, 2),
  ];
}

function showUnexplained() {
  const sites = blogs.filter((blog) => ["unreachable", "unvisited"].includes(blog.status));
  if (!sites.length) return find("#unexplained").append(hint("Every link is explained."));
  find("#unexplained").append(
    hint(
      `${counted(linksTo(sites), "link")} to ${counted(sites.length, "site")} that blogmap has not read. `,
      "If you know where a site went, open it and correct it.",
    ),
    el("div.card", {}, pagedList(sites, unexplainedSite, 5)),
  );
}
