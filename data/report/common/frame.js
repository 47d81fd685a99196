// What surrounds the open view: the heading, the tabs, the warnings, the footer and the light or dark switch.

import { answer, citedSites, posts, subscriptions, sum } from "./answer.js";
import { openDialogs } from "./dialogs.js";
import { drawAfresh, el, find, ignoreDoubleClicks, live, present } from "./dom.js";
import { pagedList, startListsAfresh } from "./lists.js";
import { badgesOf, currentView, readRoute, route, shownTabs } from "./routes.js";
import { recall, remember } from "./storage.js";
import { bare, counted, detail, hint, isWeb, numeral } from "./wording.js";

/** `notice` draws what stands above every view. */
export function showPage(notice = () => null) {
  live(find("#heading"), heading);
  live(find("#tabs"), tabs);
  live(find("#views"), viewsOfTheTab);
  live(find("#notices"), notice);
  live(find("footer"), footer);
  addEventListener("hashchange", openView);
  ignoreDoubleClicks();
  openView();
}

function openView() {
  for (const dialog of openDialogs()) dialog.close();
  readRoute();
  startListsAfresh();
  find("main").replaceChildren(...present(currentView().open()));
  find("main").dataset.view = route.view;
  document.title = present(currentView().label, homeName(), "blogmap").join(" · ");
  drawAfresh();
  scrollTo(0, 0);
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

function tabs() {
  return [...shownTabs()].map(([tab, views]) => navigationLink(tab, views));
}

function viewsOfTheTab() {
  const views = shownTabs().get(currentView().tab);
  return views.length > 1 && views.map((view) => navigationLink(view.label, [view]));
}

/** It leads to the first of `views`, and counts what awaits the user in all of them. */
function navigationLink(label, views) {
  const badges = badgesOf(views);
  const title = badges.map(({ count, meaning }) => `${numeral(count)} ${meaning}`).join(", ");
  return el(
    "a",
    { href: `#${views[0].name}`, "aria-current": views.includes(currentView()) && "page" },
    label,
    badges.length > 0 && [" ", el("span.badge", { title }, numeral(sum(badges.map(({ count }) => count))))],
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

export function prepareTheme() {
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
