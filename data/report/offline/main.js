// report.html: the answer is in the page, which is for looking at and for downloading a list from.

import { blogsById, useAnswer } from "../common/answer.js";
import { prepareDetails } from "../common/details.js";
import { el, find, live, redraw } from "../common/dom.js";
import { prepareTheme, showPage } from "../common/frame.js";
import { prepareKeyboard } from "../common/keyboard.js";
import { correctionList, overviewPanel, postsPanel } from "../common/panels.js";
import { route, useTabs } from "../common/routes.js";
import { command, hint, section } from "../common/wording.js";
import { linksView } from "../views/links.js";
import { mapView } from "../views/map.js";
import { mentionsView } from "../views/mentions.js";
import { peopleView } from "../views/people.js";
import { postsView } from "../views/posts.js";
import { sitesView } from "../views/sites.js";
import { subscriptionsView } from "../views/subscriptions.js";
import { recallTicks, tickAllButton, tickBox, ticksBar } from "./ticks.js";

function pageNotice() {
  const invitation = el("div.invitation", {}, hint("To follow, dismiss and correct, run"), command("review"));
  return ["people", "subscriptions"].includes(route.view) && invitation;
}

function correctionsPanel(id) {
  return (
    !blogsById.get(id).recommendedBy &&
    section("Correct it", correctionList(blogsById.get(id)), command("review"))
  );
}

useTabs({
  People: [
    peopleView({ controls: tickBox, keys: ["x"], unvisited: () => command("crawl archive") }),
    sitesView({ controls: tickBox, tools: tickAllButton }),
    mapView,
  ],
  Subscriptions: [subscriptionsView({ controls: tickBox, tools: tickAllButton })],
  "My blog": [linksView(), mentionsView, postsView()],
});
prepareDetails({ controls: tickBox, panels: [overviewPanel, postsPanel, correctionsPanel] });
prepareKeyboard({ x: "Tick or untick the chosen blog" });
prepareTheme();
useAnswer(JSON.parse(find("#answer-data").textContent));
recallTicks();
live(find("body > .bar"), ticksBar);
showPage(pageNotice);

// Another tab may have changed the ticks, also while this one was behind the Back button.
for (const event of ["storage", "pageshow"]) {
  addEventListener(event, ({ type, persisted }) => {
    if (type === "pageshow" && !persisted) return;
    recallTicks();
    redraw();
  });
}
