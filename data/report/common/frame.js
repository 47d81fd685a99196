// What surrounds the open view: the heading, the tabs, the warnings, the footer and the light or dark switch.
//
// offline/ and review/ each define what differs between them: decisionControls, cardControls, siteControls,
// siteTools, subscriptionTools, followingTools, remainderTools, decidedCard, correctionsSection, barContents,
// pageNotice and SHORTCUTS.

function showPage() {
  live(find("#heading"), heading);
  live(find("nav"), () => shownViews().map(tab));
  live(find("#notices"), pageNotice);
  live(find("footer"), footer);
  addEventListener("hashchange", openView);
  prepareKeyboard();
  openView();
}

function openView() {
  for (const dialog of findAll("dialog")) dialog.close();
  readRoute();
  startListsAfresh();
  find("main").replaceChildren(...present(VIEWS[route.view].open()));
  find("main").dataset.view = route.view;
  document.title = present(VIEWS[route.view].label, homeName(), "blogmap").join(" · ");
  redraw();
}

const homeName = () => bare(answer.sources.map(({ name }) => name).find(isWeb) ?? "");

function heading() {
  const years = present(posts.map(({ day }) => day.slice(0, 4))).sort();
  const period = [...new Set([years[0], years.at(-1)])].join("–");
  const cited = citedSites();
  const links = sum(cited.map((blog) => blog.citations.length));
  const totals = [
    `${counted(posts.length, "post")}${period && ` (${period})`}`,
    `${counted(links, "link")} to ${counted(cited.length, "site")}`,
    answer.hasList && counted(subscriptions().length, "subscription"),
  ];
  const warnings = answer.warnings.length;
  const showWarnings = () => find("#warnings").scrollIntoView();
  return [
    el("h1", {}, "The neighbourhood of ", el("b", {}, homeName() || "your blog")),
    detail(
      ...totals,
      warnings > 0 && el("button.warning", { onclick: showWarnings }, counted(warnings, "warning")),
    ),
  ];
}

function tab(name) {
  const { label, badge } = VIEWS[name];
  const { count, meaning } = badge?.() ?? {};
  return el(
    "a",
    { href: `#${name}`, "aria-current": name === route.view && "page" },
    label,
    count > 0 && [" ", el("span.badge", { title: `${numeral(count)} ${meaning}` }, numeral(count))],
  );
}

function footer() {
  const warnings = pagedList("warnings", answer.warnings, (warning) => el("li", {}, warning), 5);
  return [
    answer.warnings.length > 0 &&
      el("section.notice", { id: "warnings" }, el("h2", {}, "Warnings"), warnings),
    answer.sources.map(({ name, how }) => hint(`Read from ${how}: ${name}`)),
    hint("This page is private: it holds the addresses of your feeds, with any keys and passwords."),
  ];
}

function prepareTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  function use(isDark) {
    document.documentElement.dataset.theme = isDark ? "dark" : "light";
    find("#theme").ariaPressed = isDark;
    find("#theme").onclick = () => {
      remember("sessionStorage", "dark", !isDark);
      use(!isDark);
    };
  }
  system.onchange = () => use(system.matches);
  use(recall("sessionStorage", "dark") ?? system.matches);
}
