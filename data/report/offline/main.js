// report.html: the answer is in the page, which is for looking at and for downloading a list from.

const SHORTCUTS = { x: "Tick or untick the chosen blog" };
const decisionControls = tickBox;
const cardControls = tickBox;
const siteControls = tickBox;
const siteTools = tickAllButton;
const subscriptionTools = tickAllButton;
const followingTools = () => null;
const remainderTools = () => null;
const decidedCard = personCard;

function pageNotice() {
  const invitation = el("div.invitation", {}, hint("To follow, dismiss and correct, run"), command("review"));
  return ["people", "subscriptions"].includes(route.view) && invitation;
}

function correctionsSection(id) {
  return (
    !blogsById.get(id).recommendedBy &&
    section("Correct it", correctionList(blogsById.get(id)), command("review"))
  );
}

prepareTheme();
useAnswer(JSON.parse(find("#answer-data").textContent));
recallTicks();
live(find("body > .bar"), barContents);
showPage();

// Another tab may have changed the ticks, also while this one was behind the Back button.
for (const event of ["storage", "pageshow"]) {
  addEventListener(event, ({ type, persisted }) => {
    if (type === "pageshow" && !persisted) return;
    recallTicks();
    redraw();
  });
}
