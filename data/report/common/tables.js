// A table of blogs that can be sorted. On a phone its rows are small cards.

import { blogsById, nameOf } from "./answer.js";
import { el } from "./dom.js";
import { blogItem, pagedBlogs } from "./lists.js";
import { choose, chosen, chosenAmong } from "./routes.js";

const FIRST_ROWS = 30;
const alphabetical = new Intl.Collator(undefined, { numeric: true }).compare;
const inOrder = (a, b) => (a > b) - (a < b);

/** Each column has a `label`, a `value` to sort by and a `cell`. It may have `compare` and `highestFirst`. */
export const nameColumn = (label, cell) => ({ label, value: nameOf, compare: alphabetical, cell });

export function blogTable({ label, columns, usualSort, rows, controls }) {
  const sortKey = chosenAmong("sort", columns, usualSort);
  const isReversed = Boolean(chosen("reverse"));
  const isDescending = Boolean(columns[sortKey].highestFirst) !== isReversed;

  function heading([key, column]) {
    const onclick = () => choose({ sort: key, reverse: key === sortKey && !isReversed ? "yes" : "" });
    const order = key === sortKey && (isDescending ? "descending" : "ascending");
    const button = el("button", { onclick }, column.label);
    return el("th", { scope: "col", "data-column": key, "aria-sort": order }, button);
  }

  function row(asItWas) {
    const blog = blogsById.get(asItWas.id) ?? asItWas;
    const cells = Object.entries(columns).map(([key, column], index) =>
      index
        ? el(
            "td",
            { "data-column": key, "data-label": column.label, "data-sorted": key === sortKey },
            column.cell(blog),
          )
        : el("th", { "data-column": key, scope: "row" }, column.cell(blog)),
    );
    const isListed = blogsById.has(blog.id);
    return blogItem(
      isListed ? "tr" : "tr.decided",
      blog,
      cells,
      el("td.decision", {}, isListed && controls(blog)),
    );
  }

  const { drawn, more } = pagedBlogs("rows", sorted(rows, columns[sortKey], isDescending), row, FIRST_ROWS);
  const head = el("thead", {}, el("tr", {}, Object.entries(columns).map(heading), el("td")));
  const table = el("table.blogs", { "aria-label": label }, head, el("tbody", { "data-list": "rows" }, drawn));
  return drawn.length > 0 && el("div.card.flush", {}, table, more);
}

/** Blogs with no value come last either way. */
function sorted(rows, { value, compare = inOrder }, isDescending) {
  return rows
    .map((blog) => ({ blog, key: value(blog) }))
    .sort((a, b) => (a.key === "") - (b.key === "") || (isDescending ? -1 : 1) * compare(a.key, b.key))
    .map(({ blog }) => blog);
}
