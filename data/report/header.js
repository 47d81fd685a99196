// The top of the page: whose blog this is, what was read, and the light or dark switch.

function showHeader() {
  if (homes.length) {
    find("#home").textContent = homes[0];
    document.title = `${homes[0]} · blogmap report`;
  }
  const years = posts
    .map(({ day }) => day.slice(0, 4))
    .filter(Boolean)
    .sort();
  const period = [...new Set([years[0], years.at(-1)])].join("–");
  find("#summary").textContent =
    `${counted(posts.length, "post")}${period && ` (${period})`} with ${counted(linksTo(blogs), "link")} ` +
    `to ${counted(blogs.length, "site")}` +
    (answer.hasList ? `, compared with your ${counted(answer.followed.length, "subscription")}.` : ".");

  find("#warnings").hidden = !answer.warnings.length;
  find("#warnings").append(pagedList(answer.warnings, (warning) => warning, 3));
  find("footer").append(...answer.sources.map(({ name, how }) => el("p", {}, `Read from ${how}: ${name}`)));
}

function prepareTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const use = (dark) => {
    document.documentElement.dataset.theme = dark ? "dark" : "light";
    find("#theme").ariaPressed = dark;
    find("#theme").onclick = () => use(!dark);
  };
  system.onchange = () => use(system.matches);
  use(system.matches);
}
