// The table of blogs: search, filter, sort, and rows that open to their evidence.

const alphabetical = new Intl.Collator(undefined, { numeric: true }).compare;
const statusOrder = Object.keys(STATUSES);
const byNumber = (key) => (a, b) => a[key] - b[key];
const byDay = (key) => (a, b) => (a[key] > b[key]) - (a[key] < b[key]);

// `direction` is that of a first click: 1 for ascending.
const COLUMNS = {
  name: { label: "Site", direction: 1, compare: (a, b) => alphabetical(a.name, b.name) },
  status: {
    label: "Status",
    direction: 1,
    compare: (a, b) => statusOrder.indexOf(a.status) - statusOrder.indexOf(b.status),
  },
  posts: { label: "Posts", direction: -1, compare: byNumber("posts") },
  links: { label: "Links", direction: -1, compare: byNumber("links") },
  first: { label: "First cited", direction: 1, compare: byDay("first") },
  last: { label: "Last cited", direction: -1, compare: byDay("last") },
};

let order = { key: null, direction: 1 };
let sortedBlogs = blogs;
let foundBlogs = blogs;

const folded = (text) =>
  text
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();

function searchText(blog) {
  return (blog.searchText ??= folded(
    [blog.name, blog.root, blog.feed, blog.movedFrom, doubtsOf(blog)]
      .concat(blog.citations.map(({ post, url, text }) => `${url} ${text} ${post.title}`))
      .join(" "),
  ));
}

function blogRow(blog) {
  const opener = el("button.name", { "aria-expanded": "false" }, blog.name);
  const cells = {
    status: statusLabel(blog.status),
    posts: numeral(blog.posts),
    links: numeral(blog.links),
    first: blog.first,
    last: blog.last,
  };
  const row = el(
    "tr.blog",
    {},
    el("td", {}, tickBox(blog)),
    el("th", { scope: "row" }, opener, doubtTags(blog), detail(blog.subtitle)),
    Object.entries(cells).map(([key, value]) => el("td", { "data-column": key }, value)),
  );
  row.onclick = ({ target }) => {
    if (row.cells[0].contains(target)) return;
    const open = opener.ariaExpanded === "false";
    opener.ariaExpanded = open;
    if (open) row.after(el("tr.opened", {}, el("td", { colspan: row.cells.length }, evidence(blog))));
    else row.nextSibling.remove();
  };
  return row;
}

function filterTable() {
  const words = folded(find("#search").value).split(/\s+/).filter(Boolean);
  const status = find("#status").value;
  foundBlogs = sortedBlogs.filter(
    (blog) => (!status || blog.status === status) && words.every((word) => searchText(blog).includes(word)),
  );
  paginate(find("#blog-table tbody"), find("#more-blogs"), foundBlogs, blogRow, 20);
  find("#found").textContent = `${numeral(foundBlogs.length)} of ${counted(blogs.length, "site")}`;
  find("#tick-found").disabled = !foundBlogs.some((blog) => blog.feed);
}

function sortTable(key) {
  const { compare, direction } = COLUMNS[key];
  order = { key, direction: order.key === key ? -order.direction : direction };
  // Blogs with no date come last either way.
  sortedBlogs = [...blogs].sort((a, b) => !a[key] - !b[key] || order.direction * compare(a, b));
  for (const heading of find("#blog-table thead tr").cells) {
    const sorted = order.direction > 0 ? "ascending" : "descending";
    heading.ariaSort = heading.dataset.column === key ? sorted : null;
  }
  filterTable();
}

function showTable() {
  for (const [key, { label }] of Object.entries(COLUMNS)) {
    const button = el("button", { onclick: () => sortTable(key) }, label);
    find("#blog-table thead tr").append(el("th", { scope: "col", "data-column": key }, button));
  }
  for (const status of presentStatuses) {
    const label = `${STATUSES[status].label} (${numeral(blogsByStatus.get(status).length)})`;
    find("#status").append(el("option", { value: status }, label));
  }
  find("#search").oninput = find("#status").onchange = filterTable;
  find("#tick-found").onclick = () => setTicks(foundBlogs, true);
  sortTable("posts");
}
