// The page until there is something to review: it asks for the blog and the subscriptions, and starts a run.
// blogmap/review/first_run.py is the other side.

import { el, find, live, onRedraw, present, redraw } from "../common/dom.js";
import { prepareTheme } from "../common/frame.js";
import { hint } from "../common/wording.js";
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

const SUBSCRIPTIONS = { list: "An OPML list", reader: "My feed reader", none: "Nobody yet" };
const READERS = {
  greader: "FreshRSS, Miniflux or the like",
  feedbin: "Feedbin",
  ttrss: "Tiny Tiny RSS",
};
const READER_HINTS = {
  greader:
    "For FreshRSS, end the address with /api/greader.php and give your API password. For Miniflux, use the login under Integrations, Google Reader.",
  feedbin: "Give the e-mail address and password that you sign in with.",
  ttrss: "Switch on “Enable API” in its preferences first.",
};
const LOOKS_LIKE_A_PATH = /^["']?([/~.\\]|[a-z]:\\)/i;

const setup = await fetchJson("setup");
const form = { ...setup.form, api: setup.form.api || "greader" };
const chosenFiles = {}; // by field: the `file`, and the `path` of its copy once there is one
const shown = { mistakes: {}, busyWith: "" };
const controls = el("div.run");

function box(name, attributes) {
  const input = el("input", {
    name,
    value: form[name],
    spellcheck: "false",
    autocapitalize: "off",
    ...attributes,
  });
  input.oninput = () => {
    form[name] = input.value;
    delete chosenFiles[name];
    redraw();
  };
  return input;
}

function boxOrFile(name, purpose, attributes) {
  const input = box(name, attributes);
  const button = fileButton("Choose a file…", (file) => {
    chosenFiles[name] = { file, purpose };
    input.value = file.name;
    delete shown.mistakes[name];
    redraw();
  });
  return el("div.box-or-file", {}, input, button);
}

const labelled = (label, control) => el("label.field", {}, label, control);
const shownIf = (holds, element) => onRedraw(element, () => (element.hidden = !holds()));

/** It is drawn only when it changes, since a screen reader says it each time. */
function mistakeIn(field) {
  const element = el("p.failure", { role: "alert", "data-field": field });
  return onRedraw(element, () => {
    const words = shown.mistakes[field] ?? "";
    if (element.textContent !== words) element.textContent = words;
  });
}

function question(heading, ...children) {
  const fieldset = el("fieldset", {}, el("legend", {}, el("h2", {}, heading)), children);
  return onRedraw(fieldset, () => Object.assign(fieldset, { hidden: isRunning(), disabled: shown.busyWith }));
}

function blogQuestion() {
  const isLocal = () => chosenFiles.blog || LOOKS_LIKE_A_PATH.test(form.blog) || shown.mistakes.base;
  const base = labelled(
    "Its address on the web, if the files do not say",
    box("base", { placeholder: "https://" }),
  );
  return question(
    "Where is your blog?",
    hint(
      "Its address, the folder that holds it, or an export from WordPress, Blogger, Ghost, Substack or Medium.",
    ),
    boxOrFile("blog", "blog", { "aria-label": "Your blog", placeholder: "https://my-blog.example/" }),
    mistakeIn("blog"),
    shownIf(() => !isLocal() && (form.render || (shown.mistakes.blog && updates.job)), renderOption()),
    shownIf(isLocal, el("div.part", {}, base, mistakeIn("base"))),
  );
}

function renderOption() {
  const onchange = ({ target }) => (form.render = target.checked);
  const tick = el("input", { type: "checkbox", checked: form.render, onchange });
  return el("label.option", {}, tick, "It is drawn by scripts, so read it in a browser (render=yes)");
}

function subscriptionsQuestion() {
  function option([value, label]) {
    const onchange = () => {
      form.subscriptions = value;
      redraw();
    };
    const checked = value === form.subscriptions;
    return el(
      "label.option",
      {},
      el("input", { type: "radio", name: "subscriptions", checked, onchange }),
      label,
    );
  }
  const part = (value, ...children) =>
    shownIf(() => form.subscriptions === value, el("div.part", {}, children, mistakeIn(value)));
  return question(
    "Whom do you follow already?",
    el("div.options", {}, Object.entries(SUBSCRIPTIONS).map(option)),
    part(
      "list",
      hint("Every feed reader can export one. Look for “Export” or “OPML” in its settings."),
      boxOrFile("list", "subscriptions", {
        "aria-label": "Your subscription list",
        placeholder: "Its address or path",
      }),
    ),
    part("reader", readerFields()),
    part("none", hint("You can bring a list later.")),
  );
}

function readerFields() {
  const options = Object.entries(READERS).map(([value, name]) =>
    el("option", { value, selected: value === form.api }, name),
  );
  const onchange = ({ target }) => {
    form.api = target.value;
    redraw();
  };
  return [
    labelled("Reader", el("select", { onchange }, options)),
    live(hint(), () => READER_HINTS[form.api]),
    shownIf(
      () => form.api !== "feedbin",
      labelled("Address", box("url", { placeholder: "https://reader.example/" })),
    ),
    el(
      "div.pair",
      {},
      labelled("User", box("user", { autocomplete: "off" })),
      labelled("Password", box("password", { type: "password", autocomplete: "off" })),
    ),
    hint(
      "The password is kept in a file that only you can read. Nothing in your reader changes until you say so.",
    ),
  ];
}

function runControls() {
  if (shown.busyWith) return el("p.hint", { role: "status" }, shown.busyWith);
  if (isRunning()) {
    const stop = () => whileBusy("Stopping…", () => changeUpdates("jobs/stop"));
    return [
      el("h2", {}, "Reading your blog"),
      hint("Then the people that you cite appear as they are found, the most cited first."),
      progressLines(),
      el("button", { type: "button", onclick: stop }, "Stop"),
    ];
  }
  const wasBegun = updates.job ? updates.job.state === "stopped" : setup.form.blog;
  return [
    wasBegun && hint("What has been read is kept."),
    el("button.primary", {}, wasBegun ? "Resume" : "Start"),
  ];
}

async function whileBusy(words, work) {
  Object.assign(shown, { busyWith: words, mistakes: {} });
  redrawAll();
  await work().catch((error) => (shown.mistakes = { [error.field ?? "form"]: error.message }));
  shown.busyWith = "";
  redrawAll();
}

async function start() {
  const answers = { ...form, url: form.api === "feedbin" ? "" : form.url };
  for (const [field, picked] of Object.entries(chosenFiles)) {
    if (field === "list" && form.subscriptions !== "list") {
      delete picked.path; // a copy that is not in use is removed
      continue;
    }
    picked.path ??= await upload(picked.file, picked.purpose, setup.largest).catch((error) => {
      throw Object.assign(error, { field });
    });
    answers[field] = picked.path;
  }
  shown.mistakes = (await post("setup", answers)).mistakes;
  if (!Object.keys(shown.mistakes).length) await changeUpdates("jobs/map");
}

/** The controls are drawn apart from the form, so that typing does not replace the button about to be pressed. */
function redrawAll() {
  controls.replaceChildren(...present(runControls()));
  redraw();
  find("fieldset:enabled:has(.failure:not(:empty)) input:not([type=radio], [hidden] *)")?.focus();
}

async function showHowItEnded() {
  if (updates.job?.state === "failed") {
    shown.mistakes = { [(await fetchJson("setup")).blamed]: updates.job.failure };
  }
  redrawAll();
}

function goOnIfReady(error) {
  if (error) {
    shown.mistakes = { form: error.message };
    redraw();
  } else if (updates.isSetUp) location.replace(location.href.split("#")[0]);
}

function onsubmit(event) {
  event.preventDefault();
  whileBusy("Checking…", start);
}

document.body.classList.add("first-run");
find("main").append(
  el("p.welcome", {}, "Find the people that your blog links to, and follow them."),
  el("form.card", { onsubmit }, blogQuestion(), subscriptionsQuestion(), mistakeIn("form"), controls),
);
find("footer").append(hint(`What blogmap finds is kept on this computer, in ${setup.folder}`));
prepareTheme();
redrawAll();
find("[name=blog]").focus();
watchUpdates(showHowItEnded, goOnIfReady);
