// Keeping the workspace up to date: a line above every view, and a view for the schedule and the feed reader.

import { blogs } from "../common/answer.js";
import { el, live, present, redraw } from "../common/dom.js";
import { pagedList } from "../common/lists.js";
import { bare, counted, detail, hint, isWeb, sentence } from "../common/wording.js";
import { tell } from "./actions.js";
import {
  changeUpdates,
  fetchJson,
  fileButton,
  isRunning,
  post,
  progressLines,
  updates,
  upload,
  watchUpdates,
} from "./jobs.js";

const PLAN_WORDS = {
  add: ["Add", "Added", "good"],
  replace: ["Replace", "Replaced", "good"],
  remove: ["Remove", "Removed", "bad"],
  keep: ["Keep", "Kept"],
  skip: ["Skip", "Skipped"],
};
const SECONDS_IN = { day: 86_400, hour: 3600, minute: 60 };
const known = { setup: null, plan: null };

const redrawUpdates = () => redraw("#notices, .updates");
const isSyncJob = () => ["plan", "apply"].includes(updates.job?.name);
const failed = (error) => tell({ failure: error.message });

export function prepareUpdates() {
  watchUpdates(async () => {
    known.plan = isSyncJob() && !isRunning() ? await fetchJson("plan") : null;
    redrawUpdates();
  });
}

/** A run's message, in which a command stands between backticks. */
const message = (text) => text.split("`").map((part, index) => (index % 2 ? el("code", {}, part) : part));

function button(name, label, path, body) {
  const onclick = async ({ target }) => {
    target.disabled = true;
    await changeUpdates(path, body).catch(failed);
    target.disabled = false;
  };
  return el(name, { onclick }, label);
}

export const checkLinksButton = () => button("button.primary", "Check them now", "jobs/links");

export const bringList = () => hint(el("a", { href: "#updates" }, "Bring one from your feed reader"));

const scheduleButton = (name) =>
  !updates.isScheduled && button(name, "Keep it up to date", "schedule", { on: true });

function timeAgo(moment) {
  const seconds = (Date.now() - Date.parse(moment)) / 1000;
  const [unit, length] = Object.entries(SECONDS_IN).find(([, length]) => seconds >= length) ?? [];
  return unit ? `${counted(Math.floor(seconds / length), unit)} ago` : "just now";
}

/** It is always there, so that the page does not move when a run begins or ends. */
export function updatesLine() {
  if (!updates.isSetUp || updates.isExample) {
    return el("div.updates-line", {}, hint(updates.isExample && "This is the bundled example."));
  }
  const [words, control] = state();
  return el("div.updates-line", {}, words, el("div", {}, control, scheduleButton("button.small.primary")));
}

function state() {
  const { job, last, progress, trouble, isScheduled } = updates;
  const warning = (title, text) =>
    el("p.failure", { role: "alert" }, el("b", {}, `${title}. `), message(text));
  const updateNow = button("button.small", "Update now", "jobs/update");
  if (isRunning() || progress) {
    return [progressLines({ all: false }), isRunning() && button("button.small", "Stop", "jobs/stop")];
  }
  if (job?.state === "failed" && !isSyncJob()) {
    return [
      warning("Not all was done", job.failure),
      button("button.small", "Try again", `jobs/${job.name}`),
    ];
  }
  if (trouble) return [warning(trouble.title, trouble.detail), updateNow];
  const wasStopped = job?.state === "stopped" && !isSyncJob();
  const unvisited = !job && blogs.filter(({ status }) => status === "unvisited").length;
  if (wasStopped || unvisited) {
    const words = wasStopped
      ? "Stopped. What was read is kept."
      : `${counted(unvisited, "site")} not visited yet.`;
    return [hint(words), button("button.small", "Resume", `jobs/${wasStopped ? job.name : "map"}`)];
  }
  const when = last
    ? `${last.failed ? "The last update failed" : "Updated"} ${timeAgo(last.at)}`
    : "Not updated yet";
  return [hint(el("a", { href: "#updates" }, when, isScheduled && " · hourly updates are on")), updateNow];
}

export const updatesView = {
  name: "updates",
  label: "Updates",
  isShown: () => !updates.isExample,
  open() {
    loadSetup().catch(failed);
    return live(el("div.updates"), () => [scheduleCard(), known.setup && subscriptionsCard(known.setup)]);
  },
};

async function loadSetup() {
  known.setup = await fetchJson("setup");
  redrawUpdates();
}

const card = (heading, ...children) => el("section.card", {}, el("h2", {}, heading), children);

function scheduleCard() {
  const { last, isScheduled } = updates;
  return card(
    isScheduled ? "Hourly updates are on" : "Hourly updates are off",
    hint(
      "Each hour this computer does whatever is due: your feeds, your blog and its links. It catches up after sleep, and needs no open window.",
    ),
    last &&
      el(
        last.failed ? "p.failure" : "p",
        {},
        `The last run ${last.failed ? "failed" : "ended"} ${timeAgo(last.at)}. ${sentence(last.message)}`,
      ),
    isScheduled
      ? button("button", "Turn off", "schedule", { on: false })
      : button("button.primary", "Turn on", "schedule", { on: true }),
  );
}

function subscriptionsCard({ form, largest, syncsByItself }) {
  if (form.subscriptions === "reader") return readerCard(syncsByItself);
  if (isWeb(form.list)) return null;
  async function replaceList(file) {
    await post("setup/list", { list: await upload(file, "subscriptions", largest) });
    await loadSetup();
    tell({ notice: `Your subscriptions are now those of ${file.name}` });
  }
  return card(
    "Your subscriptions",
    el("p", {}, "When they have changed in your feed reader, export them as OPML and bring the file here."),
    form.list && hint(`They are read from ${form.list}`),
    fileButton("Choose a list…", (file) => replaceList(file).catch(failed)),
  );
}

function readerCard(syncsByItself) {
  const onchange = ({ target }) =>
    changeUpdates("sync-by-itself", { on: target.checked }).catch(failed).then(loadSetup);
  const [job, plan] = isSyncJob() ? [updates.job, known.plan] : [];
  const controls = [
    plan?.can_apply && button("button.primary", "Make these changes", "jobs/apply"),
    button("button", plan ? "Look again" : "Show what would change", "jobs/plan"),
  ];
  return card(
    "Your feed reader",
    hint("It changes only by your decisions: follow, drop, or another address. Its list is backed up first."),
    job?.failure && el("p.failure", { role: "alert" }, message(job.failure)),
    plan && planOfChanges(plan),
    isRunning()
      ? hint(job ? "Asking your reader…" : "It can be asked when this run has ended.")
      : el("div.controls", {}, controls),
    el(
      "label.option",
      {},
      el("input", { type: "checkbox", checked: syncsByItself, onchange }),
      "Carry out my decisions at each update",
    ),
  );
}

function planOfChanges({ applied, headline, changes, notes }) {
  function item({ action, title, old, new: added, folder, reason, obstacle, loses }) {
    const [toDo, done, tone] = PLAN_WORDS[action];
    const why = sentence(`${reason}${obstacle && `, but ${obstacle}`}`);
    return el(
      "li",
      {},
      el("span.tag", { "data-tone": tone }, applied ? done : toDo),
      el(
        "div",
        {},
        el("b", {}, el("bdi", {}, title)),
        detail(present(old, added).map(bare).join(" → "), folder && `in “${folder}”`),
        detail(`${why}${loses && ` The reader ${applied ? "lost" : "loses"} ${loses}.`}`),
      ),
    );
  }
  return [
    el("p", { role: "status" }, el("b", {}, sentence(headline))),
    pagedList("plan", changes, item, 20),
    notes.map((note) => hint(message(note))),
  ];
}
