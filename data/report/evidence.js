// The evidence for one blog: what it is, the posts that cite it, and why each link is taken to be its.

const postLink = (post) => link(post.url, post.title);

function citationItem({ post, url, text, why }) {
  return [
    el("span.day", {}, post.day || "undated"),
    el(
      "div",
      {},
      postLink(post),
      detail(text && el("q", {}, text), link(url)),
      why && detail(`Evidence: ${why}`),
    ),
  ];
}

function evidence(blog) {
  const facts = {
    Status: [statusLabel(blog.status), blog.reason && ` · ${blog.reason}`],
    Caution: doubtsOf(blog)
      .map((doubt) => DOUBTS[doubt])
      .join(" "),
    Site: link(blog.root, blog.root),
    Feed: blog.feed,
    Folders: blog.folders
      ?.map((path) => path.join(" / "))
      .filter(Boolean)
      .join(", "),
    Formerly: blog.movedFrom?.join(", "),
  };
  const terms = Object.entries(facts)
    .filter(([, value]) => value)
    .flatMap(([term, value]) => [el("dt", {}, term), el("dd", {}, value)]);
  return el(
    "div.evidence",
    {},
    el("dl", {}, terms),
    el("div.citations", {}, el("h3", {}, citedIn(blog)), pagedList(blog.citations, citationItem, 6)),
    correctionForm(blog),
  );
}

const citedIn = (blog) => `${counted(blog.links, "link")} in ${counted(blog.posts, "post")}`;

function openEvidence(blog) {
  find("#dialog-title").replaceChildren(tickBox(blog) ?? "", el("bdi", {}, blog.name));
  find("#dialog-body").replaceChildren(evidence(blog));
  find("dialog").showModal();
}

/** A blog's name, which opens its evidence. */
function blogButton(blog) {
  return el("button.name", { "aria-haspopup": "dialog", onclick: () => openEvidence(blog) }, blog.name);
}

function prepareDialog() {
  const dialog = find("dialog");
  find("#close").onclick = () => dialog.close();
  dialog.onmousedown = ({ target }) => target === dialog && dialog.close(); // the backdrop
}
