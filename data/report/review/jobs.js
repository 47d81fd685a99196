// Starting, watching and stopping a run. blogmap/review/updates.py is the other side.

import { run } from "../common/answer.js";
import { el, live, redraw } from "../common/dom.js";
import { capitalised, detail, numeral, sentence } from "../common/wording.js";
import { ask, requests } from "./server.js";

const BETWEEN_LOOKS = 1000; // milliseconds
/** What is being done, by the noun that a run counts. Any other noun speaks for itself. */
const STEPS = {
  pages: "Reading pages",
  "archive pages": "Reading your archive",
  "post bodies": "Fetching your posts",
  posts: "Reading your posts",
  feeds: "Polling feeds",
  sites: "Visiting sites",
  "look-ups": "Looking for new homes and recommendations",
  links: "Checking your links",
  changes: "Changing your feed reader",
};

export const updates = { job: null, progress: null, last: null, isScheduled: false, trouble: null };
let onChange = () => {};
let changesSent = 0;

export const isRunning = () => updates.job?.state === "running";

export async function fetchJson(path, parameters, options) {
  return (await ask(path, parameters, options)).json();
}

export const post = (path, body = {}) => fetchJson(path, {}, { method: "POST", body: JSON.stringify(body) });

/** For a route that answers with how updates go. */
export async function changeUpdates(path, body) {
  await requests.queue; // a run must see the decisions made before it
  const latest = await post(path, body);
  changesSent += 1;
  useUpdates(latest);
}

async function lookAtUpdates() {
  const sentBefore = changesSent;
  const latest = await fetchJson("updates");
  if (sentBefore === changesSent) useUpdates(latest);
}

/** Progress alone leaves the buttons be, or one might be replaced in the middle of a click. */
function useUpdates(latest) {
  const stateOf = (some) => JSON.stringify({ ...updates, ...some, progress: Boolean(some.progress) });
  const hasChanged = stateOf(latest) !== stateOf(updates);
  Object.assign(updates, latest);
  if (hasChanged) onChange();
  if (run.isGoingOn !== Boolean(updates.progress)) {
    run.isGoingOn = Boolean(updates.progress);
    redraw("main .live");
  }
  redraw(".progress");
}

/** `afterEachLook` is given the error, if the server did not answer. */
export async function watchUpdates(whenChanged, afterEachLook = () => {}) {
  onChange = whenChanged;
  while (true) {
    if (!document.hidden) await lookAtUpdates().then(afterEachLook, afterEachLook);
    await new Promise((resume) => setTimeout(resume, BETWEEN_LOOKS));
  }
}

/** A line for each step so far, or only for the latest that is not finished. */
export function progressLines({ all = true } = {}) {
  function draw() {
    const steps = Object.entries(updates.progress?.counts ?? {});
    const latest = steps.findLast(([, [done, expected]]) => done < expected) ?? steps.at(-1);
    if (!latest) return step("Working…");
    const lines = (all ? steps : [latest]).map(([noun, counts]) =>
      step(STEPS[noun] ?? capitalised(noun), ...counts),
    );
    return [lines, all && detail(sentence(updates.progress.waiting))];
  }
  return live(el("div.progress", {}, draw()), draw);
}

function step(label, done = 0, expected = 0) {
  const count = expected ? `${numeral(done)} of ${numeral(expected)}` : done > 0 && numeral(done);
  const bar = el("progress", { "aria-label": label, ...(expected && { value: done, max: expected }) });
  return el("div.step", {}, el("span", {}, label), el("span.hint", {}, count), bar);
}

/** Gives the path of the workspace's copy. `largest` has the server's limits, so as not to send in vain. */
export async function upload(file, purpose, largest) {
  if (file.size > largest[purpose]) {
    const remedy = purpose === "blog" ? " Type its path instead." : "";
    throw new Error(
      `That file is over ${numeral(largest[purpose] / 2 ** 20)} MB, too large to upload.${remedy}`,
    );
  }
  return (await fetchJson(`uploads/${purpose}`, { name: file.name }, { method: "POST", body: file })).path;
}

export function fileButton(label, onChosen) {
  const picker = el("input", { type: "file", hidden: true });
  picker.onchange = () => {
    if (picker.files[0]) onChosen(picker.files[0]);
    picker.value = ""; // the same file may be chosen again, once it is mended
  };
  return [el("button", { type: "button", onclick: () => picker.click() }, label), picker];
}
