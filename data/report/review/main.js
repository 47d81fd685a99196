// `blogmap review`: the answer comes from the server, and decisions go back to it.

const siteControls = () => null;
const siteTools = () => null;
const pageNotice = () => null;

prepareTheme();
live(find("body > .bar"), barContents);
redraw();
watchServer(() => (route.view ? redraw() : showPage()));
