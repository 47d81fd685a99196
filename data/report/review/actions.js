// Taking an action and undoing it. The page changes at once, and changes back if the server refuses.

import { answer, blogsById } from "../common/answer.js";
import { el, find, redraw, withKey } from "../common/dom.js";
import { recall, remember } from "../common/storage.js";
import { detail } from "../common/wording.js";
import { noteState, requests, send, server, token } from "./server.js";

const UNDO_STEPS = 200; // as many as the server keeps
const historyKey = `actions of ${token}`;
/** Oldest first. Each has a `description`, the server's `number`, and each blog's fields from `before` it. */
export const actionsTaken = recall("sessionStorage", historyKey) ?? [];
/** What the bar says until the next action. A failure may name the `action` that it befell. */
let message = { notice: actionsTaken.at(-1)?.description };

/**
 * `request` is what blogmap/review/actions.py takes, less the blogs. `expected` is what the action is expected
 * to make of their fields, until the server has worked out all that follows. Says whether it was saved.
 */
export function act(some, request, description, expected = {}) {
  const ids = some.map((blog) => blog.id);
  const expectedById = Object.fromEntries(ids.map((id) => [id, expected]));
  return saveChange("actions", { ...request, blogs: ids }, description, expectedById);
}

/** Any change that the server answers with `Review.save`, and that can therefore be undone. */
export async function saveChange(path, body, description, expectedById = {}) {
  const action = { description, before: setFields(expectedById) };
  const saving = send(() => ({ path, body }));
  actionsTaken.push(action);
  actionsTaken.splice(0, actionsTaken.length - UNDO_STEPS);
  tell({ notice: description });
  try {
    action.number = (await saving).number;
    rememberActions();
    return true;
  } catch (error) {
    forgetAction(action);
    setFields(action.before);
    tell({ failure: `Not saved: ${error.message}`, action });
    return false;
  }
}

export async function undo(action) {
  const after = setFields(action.before);
  const undoing = send(() => ({ path: `actions/${action.number}/undo` }));
  const position = actionsTaken.indexOf(action);
  forgetAction(action);
  tell({ notice: `Undone: ${action.description}` });
  const [id, ...others] = Object.keys(action.before);
  if (id && !others.length && !find("dialog[open]")) withKey(id)?.focus();
  try {
    await undoing;
  } catch (error) {
    if (!action.number) return; // it was refused, and so there is nothing to undo
    setFields(after);
    actionsTaken.splice(position, 0, action); // or the next Undo would take back another
    rememberActions();
    tell({ failure: `Not undone: ${error.message}`, action });
  }
}

export const undoLatest = () => actionsTaken.length > 0 && undo(actionsTaken.at(-1));

/** Takes fields by blog id, and gives those that they replace. */
function setFields(fieldsById) {
  const replaced = {};
  for (const [id, fields] of Object.entries(fieldsById)) {
    const blog = blogsById.get(id) ?? {};
    replaced[id] = Object.fromEntries(Object.keys(fields).map((name) => [name, blog[name] ?? null]));
    Object.assign(blog, fields);
  }
  return replaced;
}

function forgetAction(action) {
  if (actionsTaken.includes(action)) actionsTaken.splice(actionsTaken.indexOf(action), 1);
  rememberActions();
}

function rememberActions() {
  remember(
    "sessionStorage",
    historyKey,
    actionsTaken.filter((action) => action.number),
  );
}

export function tell(news) {
  message = news;
  redraw();
}

const OUTPUT_STATES = {
  written: "Saved, and the outputs are up to date",
  writing: "Saved. Updating the outputs…",
  waiting: "Saved. The outputs wait for another run to end",
};

export function barContents() {
  const latest = actionsTaken.at(-1);
  const undoButton =
    latest && el("button", { title: `Undo: ${latest.description}`, onclick: undoLatest }, "Undo");
  const failure = barFailure();
  if (failure) return [failure, !server.absence && undoButton];
  if (!answer) return el("span", { role: "status" }, "Reading the workspace…");
  const progress = detail(requests.unanswered ? "Saving…" : OUTPUT_STATES[server.outputs]);
  const hide = el("button.quiet", { "aria-label": "Hide", onclick: () => tell({}) }, "✕");
  return (
    message.notice && [
      el("div", { role: "status" }, el("bdi", {}, message.notice), progress),
      undoButton,
      hide,
    ]
  );
}

function barFailure() {
  const button = (label, onclick) => el("button", { onclick }, label);
  const failure = (text, ...buttons) => [el("div.failure", { role: "alert" }, text), buttons];
  function skip() {
    forgetAction(message.action);
    tell({});
  }
  const tryAgain = button("Try again", () => {
    send(() => ({ path: "export" })).catch(() => {});
    noteState({ answerFailure: "", outputsFailure: "" });
  });
  if (server.absence) return failure(server.absence);
  if (message.failure) {
    return failure(
      [message.failure, detail(message.action?.description)],
      button("OK", () => tell({})),
      actionsTaken.includes(message.action) && button("Skip it", skip),
    );
  }
  if (server.answerFailure) return failure(server.answerFailure, tryAgain);
  if (server.outputs !== "failed") return null;
  return failure(
    `Your decisions are saved, but the outputs are not up to date. ${server.outputsFailure}`,
    tryAgain,
  );
}
