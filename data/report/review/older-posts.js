// Asking for a blog's back catalogue, in its details.

import { isNeighbour, nameOf } from "../common/answer.js";
import { livePanel } from "../common/details.js";
import { el } from "../common/dom.js";
import { counted, hint, section, sentence } from "../common/wording.js";
import { act, tell } from "./actions.js";
import { changeUpdates, isRunning } from "./jobs.js";

export const olderPostsPanel = livePanel((blog) => {
  const isRead = isNeighbour(blog) && !blog.recommendedBy && blog.latest.length > 0;
  return isRead && section("Older posts", blog.history ? outcome(blog.history) : invitation(blog));
});

function invitation(blog) {
  async function onclick() {
    const isSaved = await act([blog], { name: "history" }, `Fetching the older posts of ${nameOf(blog)}`, {
      history: {},
    });
    if (isSaved && !isRunning())
      changeUpdates("jobs/update", {}).catch((error) => tell({ failure: error.message }));
  }
  return [
    hint("Its feed has only its latest. The older ones can be searched, and may link to you."),
    el("div.controls", {}, el("button.small", { onclick }, "Fetch older posts")),
  ];
}

function outcome({ posts, failure }) {
  if (failure) return hint(sentence(`they cannot be fetched: ${failure}`));
  return hint(
    posts ? `Its whole archive has been read: ${counted(posts, "post")}.` : "They come with the next update.",
  );
}
