// Counting pages in or out as posts. blogmap/review/page_counting.py is the other side.

import { el } from "../common/dom.js";
import { bare, counted } from "../common/wording.js";
import { saveChange } from "./actions.js";

const button = (label, onclick) => el("button.small", { onclick }, label);
const described = (counts, what) => (counts ? `Counting in ${what}` : `Leaving out ${what}`);

/** The page shows what it expects, until the server has worked out all that follows. */
function countGroup(group, counts) {
  Object.assign(group, { counted: counts ? group.size : 0, mayBePosts: false });
  for (const page of group.examples) page.counted = counts;
  const what = group.size > 1 ? `${counted(group.size, "page")} at ${group.place}` : group.place;
  saveChange("pages", { group: group.name, counts }, described(counts, what));
}

const countPage = ({ url, title }, counts) =>
  saveChange("pages", { url, counts }, described(counts, title || bare(url)));

export const countingControls = {
  post: (post) => button("Leave out: it is no post", () => countPage(post, false)),
  group: (group) =>
    el(
      "div.controls",
      {},
      group.counted < group.size && button("Count in", () => countGroup(group, true)),
      (group.counted > 0 || group.mayBePosts) && button("Leave out", () => countGroup(group, false)),
    ),
  page(page, group) {
    function onclick() {
      page.counted = !page.counted;
      group.counted += page.counted ? 1 : -1;
      countPage(page, page.counted);
    }
    return el("button.small.more", { onclick }, page.counted ? "Leave this out" : "Count this in");
  },
};
