// Deciding on links, and getting the patch. blogmap/review/link_fixes.py is the other side.

import { answer } from "../common/answer.js";
import { el, saveFile } from "../common/dom.js";
import { recall, remember } from "../common/storage.js";
import { bare, hint } from "../common/wording.js";
import { ailingLinks } from "../views/links.js";
import { saveChange } from "./actions.js";
import { ask, requests } from "./server.js";

const hostOf = (url) => URL.parse(url)?.origin ?? url;

export function linkControls(row) {
  const button = (label, onclick) => el("button.small", { onclick }, label);
  const buttons = row.leftBy.length
    ? button("Stop leaving it", () => stopLeaving(row.leftBy))
    : [
        button("Leave link", () => leave(row.url.replace(/#.*/s, ""))),
        button("Leave host", () => leave(hostOf(row.url))),
      ];
  return el("div.controls", {}, buttons);
}

/** The page shows what it expects, until the server has worked out which links are meant. */
function leave(address) {
  const isMeant = ({ url }) => `${bare(url.replace(/#.*/s, ""))}/`.startsWith(`${bare(address)}/`);
  for (const row of ailingLinks().filter(isMeant)) row.leftBy.push(address);
  saveChange("links", { addresses: [address], mend: false }, `Leaving links to ${bare(address)} as they are`);
}

function stopLeaving(addresses) {
  for (const row of ailingLinks()) row.leftBy = row.leftBy.filter((address) => !addresses.includes(address));
  const description = `No longer leaving links to ${addresses.map(bare).join(", ")}`;
  saveChange("links", { addresses, mend: true }, description);
}

export function patchForm() {
  const value = recall("localStorage", folderKey()) ?? answer.linkHealth.sourceFolder;
  const folder = el("input", { value, required: true, spellcheck: "false", placeholder: "~/my-blog" });
  const outcome = el("div", { role: "status" });
  async function onsubmit(event) {
    event.preventDefault();
    outcome.replaceChildren(hint("Reading the files…"));
    try {
      await requests.queue;
      const { content, summary, problems } = await (
        await ask("links.patch", { folder: folder.value })
      ).json();
      const bytes = Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0));
      if (content) saveFile("links.patch", new Blob([bytes]));
      remember("localStorage", folderKey(), folder.value);
      outcome.replaceChildren(...problems.map(failure), ...summary.map((line) => hint(line)));
    } catch (error) {
      outcome.replaceChildren(failure(error.message));
    }
  }
  const field = el("label.field", {}, "The folder of your blog’s source files", folder);
  return [el("form.controls", { onsubmit }, field, el("button.primary", {}, "Download the patch")), outcome];
}

const folderKey = () => `sources of ${answer.workspace}`;
const failure = (text) => el("p", { "data-tone": "bad" }, text);
