// `blogmap review`: the answer comes from the server, and decisions go back to it.

import { prepareDetails } from "../common/details.js";
import { find, live, redraw } from "../common/dom.js";
import { prepareTheme, showPage } from "../common/frame.js";
import { prepareKeyboard } from "../common/keyboard.js";
import { useReader } from "../common/labels.js";
import { overviewPanel, postsPanel } from "../common/panels.js";
import { route, useTabs } from "../common/routes.js";
import { linksView } from "../views/links.js";
import { mapView } from "../views/map.js";
import { mentionsView } from "../views/mentions.js";
import { peopleView } from "../views/people.js";
import { postsView } from "../views/posts.js";
import { sitesView } from "../views/sites.js";
import { subscriptionsView } from "../views/subscriptions.js";
import { barContents, undoLatest } from "./actions.js";
import { blogrollView } from "./blogroll.js";
import { correctionsPanel } from "./corrections.js";
import { countingControls } from "./counting.js";
import {
  cardControls,
  decidedControls,
  decisionControls,
  followingTools,
  listTakeAway,
  remainderTools,
  SHORTCUTS,
  subscriptionTools,
} from "./decisions.js";
import { linkControls, patchForm } from "./mending.js";
import { newsView } from "./news.js";
import { olderPostsPanel } from "./older-posts.js";
import { entriesPanel, openEntry } from "./reader.js";
import { searchView } from "./search.js";
import { watchServer } from "./server.js";
import { bringList, checkLinksButton, prepareUpdates, updatesLine, updatesView } from "./updates.js";

useTabs({
  New: [newsView, { ...updatesView, opensFirst: () => false }],
  People: [
    peopleView({
      controls: cardControls,
      decided: decidedControls,
      keys: ["f", "d", "u"],
      above: { following: followingTools },
      below: { undecided: remainderTools },
    }),
    sitesView(),
    mapView,
  ],
  Subscriptions: [
    subscriptionsView({
      controls: decisionControls,
      tools: subscriptionTools,
      takeAway: listTakeAway,
      bringList,
    }),
    blogrollView,
  ],
  Read: [searchView],
  "My blog": [
    linksView({ controls: linkControls, patch: patchForm, check: checkLinksButton }),
    { ...mentionsView, badge: null },
    postsView(countingControls),
  ],
});
prepareDetails({
  controls: decisionControls,
  panels: [overviewPanel, entriesPanel, postsPanel, olderPostsPanel, correctionsPanel],
  bar: barContents,
});
prepareKeyboard(SHORTCUTS, { u: undoLatest });
prepareTheme();
useReader(openEntry);
live(find("body > .bar"), barContents);
redraw();
watchServer(() => (route.view ? redraw() : showPage(updatesLine)));
prepareUpdates();
