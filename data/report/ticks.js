// Ticking blogs, and downloading the ticked ones as OPML.

const ticked = new Set(blogs.filter((blog) => blog.toAdd && !doubtsOf(blog).length));

/** A blog may have boxes in several places; they all show the one set. */
function tickBox(blog) {
  if (!blog.feed) return null;
  return el("input", {
    type: "checkbox",
    value: blog.rank,
    checked: ticked.has(blog),
    "aria-label": `Tick ${blog.name}`,
    onchange: ({ target }) => setTicks([blog], target.checked),
  });
}

function setTicks(some, on) {
  for (const blog of some) {
    if (on && blog.feed) ticked.add(blog);
    else ticked.delete(blog);
  }
  for (const box of document.querySelectorAll("[type=checkbox]")) box.checked = ticked.has(blogs[box.value]);
  find("#ticks span").textContent = `${counted(ticked.size, "blog")} ticked`;
  find("#ticks").hidden = !ticked.size;
}

function opml(chosen) {
  const xml = document.implementation.createDocument(null, "opml");
  const add = (parent, tag, attributes = {}) => parent.appendChild(fill(xml.createElement(tag), attributes, []));
  const root = fill(xml.documentElement, { version: "2.0" }, []);
  add(add(root, "head"), "title").textContent = "Blogs chosen in blogmap";

  const folders = new Map([["[]", add(root, "body")]]);
  const folder = (path) => {
    const key = JSON.stringify(path);
    if (!folders.has(key)) folders.set(key, add(folder(path.slice(0, -1)), "outline", { text: path.at(-1) }));
    return folders.get(key);
  };
  for (const blog of chosen) {
    const text = blog.label || blog.name;
    const feed = { type: "rss", text, title: text, xmlUrl: feedsAsWritten[blog.rank], htmlUrl: blog.root };
    for (const path of blog.folders ?? [[]]) add(folder(path), "outline", feed);
  }
  const text = new XMLSerializer().serializeToString(xml).replace(/[\0-\x1f]/g, ""); // XML forbids them
  return `<?xml version="1.0" encoding="UTF-8"?>\n${text.replaceAll("><", ">\n<")}\n`;
}

function showTicks() {
  find("#untick").onclick = () => setTicks(blogs, false);
  find("#download").onclick = () => {
    const file = new Blob([opml(blogs.filter((blog) => ticked.has(blog)))], { type: "text/x-opml" });
    el("a", { href: URL.createObjectURL(file), download: "ticked.opml" }).click();
  };
  setTicks([], true);
}
