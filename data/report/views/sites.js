// Every site that the user cites, people first.

import { citedSites, isInstitution, isNeighbour, isPerson, isUnexplained, posts } from "../common/answer.js";
import { el, live, present } from "../common/dom.js";
import { healthTag } from "../common/labels.js";
import { blogFilter } from "../common/lists.js";
import { choiceBox, choose, chosenAmong } from "../common/routes.js";
import { STATUSES, statusesAmong, statusLabel } from "../common/statuses.js";
import { blogTable, nameColumn } from "../common/tables.js";
import { bare, numeral } from "../common/wording.js";
import { nameCell, searched } from "./matching.js";

export const SITE_FILTERS = {
  people: { label: "People", holds: isPerson },
  institutions: { label: "Publications and organisations", holds: isInstitution },
  linkingBack: { label: "Link back", holds: (blog) => blog.linksBack },
  stopped: { label: "No longer cited", holds: (blog) => blog.noLongerCited && isNeighbour(blog) },
  moved: { label: "Moved", holds: (blog) => blog.movedFrom },
  unexplained: { label: "Unexplained", holds: isUnexplained },
  all: { label: "All", holds: () => true },
};

const dayColumn = (label, key, highestFirst) => ({
  label,
  highestFirst,
  value: (blog) => blog[key],
  cell: (blog) => blog[key],
});
const countColumn = (label, value) => ({
  label,
  highestFirst: true,
  value,
  cell: (blog) => numeral(value(blog)),
});

const SITE_COLUMNS = {
  name: nameColumn("Site", (blog) =>
    nameCell(
      blog,
      blog.movedFrom && `formerly ${blog.movedFrom.map(bare).join(", ")}`,
      blog.status === "unreachable" && blog.reason,
    ),
  ),
  status: {
    label: "Status",
    value: (blog) => Object.keys(STATUSES).indexOf(blog.status),
    cell: (blog) => [statusLabel(blog.status), blog.feed && [" ", healthTag(blog)]],
  },
  posts: countColumn("Your citing posts", (blog) => blog.citingPosts.length),
  links: countColumn("Your links", (blog) => blog.citations.length),
  first: dayColumn("First cited", "firstCited", false),
  last: dayColumn("Last cited", "lastCited", true),
};

/** `controls(blog)` stand in each row, and `tools(rows)` above the table. */
export const sitesView = ({ controls = () => null, tools = () => null } = {}) => ({
  name: "sites",
  label: "Sites",
  isShown: () => posts.length > 0,
  open() {
    const filter = blogFilter(SITE_FILTERS, citedSites, ["people", "all"]);
    const search = choiceBox("words", "Search names, link text and your posts’ titles");
    return [
      filter.chips,
      el("div.controls", {}, search, statusChoice()),
      live(el("div"), () => siteTable(filter, controls, tools)),
    ];
  },
});

const chosenStatus = () => chosenAmong("status", STATUSES, "");

function statusChoice() {
  const option = (value, label) => el("option", { value, selected: value === chosenStatus() }, label);
  const statuses = new Set(present(statusesAmong(citedSites()), chosenStatus()));
  return el(
    "select",
    {
      "aria-label": "Status",
      autocomplete: "off",
      onchange: ({ target }) => choose({ status: target.value }),
    },
    option("", "Every status"),
    [...statuses].map((status) => option(status, STATUSES[status].label)),
  );
}

function siteTable(filter, controls, tools) {
  const status = chosenStatus();
  const { rows, tally } = searched(filter, citedSites(), "site", (blog) => !status || blog.status === status);
  const table = { label: "The sites that you cite", columns: SITE_COLUMNS, usualSort: "posts" };
  return [el("div.lead", {}, tally, tools(rows)), blogTable({ ...table, rows, controls })];
}
