// Citations by year: a row of bars for each of the most cited blogs, all on one scale.

const CHARTED_BLOGS = 12;
const LONGEST_RUN_OF_YEARS = 40; // past this a date is probably wrong, so empty years are left out

function chartedYears(rows) {
  const years = [...new Set(rows.flatMap(({ byYear }) => [...byYear.keys()]))].sort((a, b) => a - b);
  const length = years.at(-1) - years[0] + 1;
  return length > LONGEST_RUN_OF_YEARS ? years : Array.from({ length }, (_, step) => years[0] + step);
}

function showYears() {
  const rows = blogs
    .filter((blog) => blog.days.length && !STATUSES[blog.status].aside)
    .slice(0, CHARTED_BLOGS)
    .map((blog) => ({ blog, byYear: grouped(blog.days, (day) => parseInt(day)) }));
  if (!rows.length) return find("#years").append(hint("No post that cites a blog has a date."));

  const years = chartedYears(rows);
  const most = Math.max(...rows.flatMap(({ byYear }) => [...byYear.values()].map((days) => days.length)));
  const bar = (days) =>
    el("td", {}, days && el("span.bar", { style: `--share: ${days.length / most}` }, numeral(days.length)));
  const row = ({ blog, byYear }) =>
    el(
      "tr",
      { "data-status": blog.status },
      el("th", { scope: "row", title: STATUSES[blog.status].label }, mark(blog.status), blogButton(blog)),
      years.map((year) => bar(byYear.get(year))),
    );
  const headings = ["Blog", ...years].map((year) => el("th", { scope: "col" }, String(year)));
  const table = el("table", {}, el("thead", {}, el("tr", {}, headings)), el("tbody", {}, rows.map(row)));
  const chart = el(
    "div.card.flush.wide",
    { tabindex: 0, role: "group", "aria-label": "Links by year" },
    table,
  );
  const undated = rows.reduce((sum, { blog }) => sum + blog.links - blog.days.length, 0);
  find("#years").append(
    hint(
      "Your links to the blogs you cite most.",
      undated && ` Left out: ${counted(undated, "link")} in undated posts.`,
    ),
    chart,
  );
  chart.scrollLeft = chart.scrollWidth; // a narrow screen starts on the latest years
}
