// Asking the server, and keeping the page in step with it. blogmap/review/api.py is the other side.

import { answer, useAnswer } from "../common/answer.js";
import { redraw } from "../common/dom.js";

const BETWEEN_CHECKS = 700; // milliseconds
const BETWEEN_CHECKS_ONCE_STOPPED = 3000; // it may only be a tunnel that is down
const MISSED_CHECKS = 2; // in a row, before it is taken to have stopped
const STILL_FOR = 800; // milliseconds with no key or click before the page is drawn anew under the user's hands
const STOPPED =
  "blogmap review does not answer, so nothing can be saved. Start it again, and open the address that it prints.";
const FORBIDDEN = 403;

export const token = new URLSearchParams(location.search).get("token");
export const server = { outputs: "written", outputsFailure: "", answerFailure: "", absence: "" };
export const shownAnswer = { version: "", text: "" };
export const requests = { queue: Promise.resolve(), sent: 0, unanswered: 0 };
let lastInput = -Infinity;
let missedChecks = 0;

/** The request or its reply was lost, so the same request may yet succeed. */
export class NoAnswer extends Error {}

/** Gives the response, or throws the reason in words. */
export async function ask(path, parameters = {}, options = {}) {
  const address = `${path}?${new URLSearchParams({ ...parameters, token })}`;
  // With no referrer at all, some browsers do not say which origin a request is from.
  const response = await fetch(address, { referrerPolicy: "same-origin", ...options }).catch(() => null);
  if (!response) throw new NoAnswer("The request did not get through.");
  if (response.status === FORBIDDEN) throw new Error(await response.text()); // another start has this port
  if (!response.ok) throw new Error((await response.json()).failure);
  return response;
}

/** Changes reach the server one at a time, in the order in which they were made. */
export function send(describe) {
  const sent = requests.queue.then(async () => {
    const { path, body } = describe();
    return (await ask(path, {}, { method: "POST", body: JSON.stringify(body ?? {}) })).json();
  });
  requests.sent += 1;
  requests.unanswered += 1;
  requests.queue = sent
    .catch(() => {})
    .then(() => {
      requests.unanswered -= 1;
      redraw(".bar");
    });
  // The page now shows what it expects, which the server's next answer replaces.
  Object.assign(shownAnswer, { version: "", text: "" });
  server.outputs = "writing";
  return sent;
}

/** Says whether the answer differs from the one shown. One that an action has overtaken is not used. */
async function loadAnswer() {
  const sentBefore = requests.sent;
  const response = await ask("answer", answer ? {} : { first: "yes" });
  const text = await response.text();
  while (!isStill() && sentBefore === requests.sent) await pause(STILL_FOR / 4);
  if (sentBefore !== requests.sent) return false;
  const differs = text !== shownAnswer.text;
  Object.assign(shownAnswer, { version: response.headers.get("Answer-Version"), text });
  if (differs) useAnswer(JSON.parse(text));
  return differs;
}

const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
const isStill = () => !answer || performance.now() - lastInput > STILL_FOR;

export function noteState(state) {
  if (Object.keys(state).every((name) => server[name] === state[name])) return;
  Object.assign(server, state);
  redraw(".bar");
}

function noteAbsence(error) {
  if (!(error instanceof NoAnswer)) noteState({ absence: error.message });
  else if (++missedChecks >= MISSED_CHECKS) noteState({ absence: STOPPED });
}

async function checkServer(onNewAnswer) {
  const sentBefore = requests.sent;
  const status = await ask("status")
    .then((response) => response.json())
    .catch(noteAbsence);
  if (!status) return;
  missedChecks = 0;
  if (sentBefore !== requests.sent) return;
  const isBehind = status.version !== shownAnswer.version;
  if (isBehind && isStill()) {
    try {
      if (await loadAnswer()) onNewAnswer();
      noteState({ answerFailure: "" });
    } catch (error) {
      if (error instanceof NoAnswer) return;
      shownAnswer.version = status.version; // it is asked for again when something has changed
      noteState({ answerFailure: error.message });
    }
  }
  if (sentBefore !== requests.sent) return;
  noteState({ absence: "", outputs: status.outputs, outputsFailure: status.failure });
}

/** Runs and edits of blogmap.toml reach the page this way, and so does what follows from an action. */
export async function watchServer(onNewAnswer) {
  for (const event of ["keydown", "pointerdown"])
    addEventListener(event, () => (lastInput = performance.now()));
  addEventListener("beforeunload", (event) => requests.unanswered && event.preventDefault());
  while (true) {
    if (!requests.unanswered && !(answer && document.hidden)) await checkServer(onNewAnswer);
    await pause(server.absence ? BETWEEN_CHECKS_ONCE_STOPPED : BETWEEN_CHECKS);
  }
}

/**
 * Gives a function for a live element to call as it draws. That gives the `value` at `path`, or a `failure`, or
 * null until there is one for what `about()` now says. It is asked for again when the workspace changes, or the
 * extra parameters of the call do, and then the old one stands meanwhile. `redrawn` selects what shows it.
 */
export function serverReply(path, { redrawn, about = () => ({}), pause: delay = 0, method = "GET" }) {
  let [asked, subject, reply, timer] = [];
  async function load(request, parameters) {
    const loaded = await ask(path, parameters, { method })
      .then(async (response) => ({ value: await response.json() }))
      .catch((error) => ({ failure: error.message, isLost: error instanceof NoAnswer }));
    if (request !== asked) return;
    if (loaded.isLost) timer = setTimeout(load, BETWEEN_CHECKS, request, parameters);
    if (loaded.isLost || JSON.stringify(loaded) === JSON.stringify(reply)) return;
    reply = loaded;
    redraw(redrawn);
  }
  return (extras = {}) => {
    const parameters = { ...about(), ...extras };
    const request = JSON.stringify([parameters, shownAnswer.version]);
    if (request === asked) return reply;
    if (subject !== JSON.stringify(about())) reply = null;
    [asked, subject] = [request, JSON.stringify(about())];
    clearTimeout(timer);
    timer = setTimeout(load, delay, request, parameters);
    return reply;
  };
}
