// Citations by year: a row of bars for each of the most cited blogs, all on one scale.

import { citedSites, sum } from "../common/answer.js";
import { el, findAll } from "../common/dom.js";
import { nameButton } from "../common/labels.js";
import { counted, hint, numeral } from "../common/wording.js";
import { SITE_FILTERS } from "./sites.js";

const CHARTED_BLOGS = 12;
const LONGEST_RUN_OF_YEARS = 40; // past this a date is probably wrong, so empty years are left out

/** From the first of these to the last. */
export function chartedYears(some) {
  const years = [...new Set(some)].sort((a, b) => a - b);
  const length = years.at(-1) - years[0] + 1;
  return length > LONGEST_RUN_OF_YEARS ? years : Array.from({ length }, (_, step) => years[0] + step);
}

/** A table that scrolls sideways if it must. A narrow screen starts on the latest years. */
export function yearChart(label, corner, years, rows) {
  const headings = [corner, ...years].map((year) => el("th", { scope: "col" }, String(year)));
  const table = el("table", {}, el("thead", {}, el("tr", {}, headings)), el("tbody", {}, rows));
  const chart = el("div.card.flush.chart", { tabindex: 0, role: "group", "aria-label": label }, table);
  const scrolled = findAll(".chart").find((drawn) => drawn.ariaLabel === label)?.scrollLeft;
  if (scrolled) queueMicrotask(() => (chart.scrollLeft = scrolled)); // once it has taken the drawn one's place
  return chart;
}

export const bar = (share, text) => el("span.column", { style: `--share: ${share}` }, text);

export function citationsByYear(candidates) {
  const dated = (blog) => blog.citations.filter(({ post }) => post.day);
  const rows = candidates
    .filter((blog) => blog.lastCited)
    .slice(0, CHARTED_BLOGS)
    .map((blog) => ({ blog, byYear: Map.groupBy(dated(blog), ({ post }) => parseInt(post.day)) }));
  const heading = el("h2", {}, "Your links by year");
  if (!rows.length) return [heading, hint("No post that cites one of them has a date.")];

  const years = chartedYears(rows.flatMap(({ byYear }) => [...byYear.keys()]));
  const most = Math.max(...rows.flatMap(({ byYear }) => [...byYear.values()].map((links) => links.length)));
  const cell = (links) => el("td", {}, links && bar(links.length / most, numeral(links.length)));
  const row = ({ blog, byYear }) =>
    el(
      "tr",
      { "data-status": blog.status },
      el("th", { scope: "row" }, nameButton(blog)),
      years.map((year) => cell(byYear.get(year))),
    );
  const undated = sum(rows.map(({ blog }) => blog.citations.length - dated(blog).length));
  const stopped = citedSites().filter(SITE_FILTERS.stopped.holds).length;
  return [
    heading,
    hint(
      "To those that you cite most. ",
      undated > 0 && `Left out: ${counted(undated, "link")} in undated posts. `,
      stopped > 0 &&
        el("a", { href: "#sites?show=stopped" }, `You have stopped citing ${counted(stopped, "site")}.`),
    ),
    yearChart("Links by year", "Blog", years, rows.map(row)),
  ];
}
