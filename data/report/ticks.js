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

/** The OPML of every blog, less the feeds that are not ticked and the folders that this empties. */
function tickedOpml() {
  const { feeds, opml } = JSON.parse(find("#download-data").textContent);
  const wanted = new Set([...ticked].map((blog) => feeds[blog.rank]));
  const xml = new DOMParser().parseFromString(opml, "text/xml");
  for (const outline of [...xml.querySelectorAll("outline")].reverse()) {
    const feed = outline.getAttribute("xmlUrl");
    if (feed ? !wanted.has(feed) : !outline.children.length) outline.replaceWith(...outline.children);
  }
  return new XMLSerializer().serializeToString(xml).replace(/\n\s*\n/g, "\n");
}

function showTicks() {
  find("#untick").onclick = () => setTicks(blogs, false);
  find("#download").onclick = () => {
    const file = new Blob([tickedOpml()], { type: "text/x-opml" });
    el("a", { href: URL.createObjectURL(file), download: "ticked.opml" }).click();
  };
  setTicks([], true);
}
