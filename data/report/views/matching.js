// Finding blogs by typed words, and showing what matched.

import { nameOf } from "../common/answer.js";
import { el, present } from "../common/dom.js";
import { nameButton, siteLink, tagsOf } from "../common/labels.js";
import { choose, chosen } from "../common/routes.js";
import { bare, counted, detail, numeral } from "../common/wording.js";

const QUOTES = /["“”„‟«»「」]/g;
const APOSTROPHES = /[‘’‚‛ʼ′`´]/g;
const DASHES = /[‐-―]/g;
const UNUSUAL = /[^ -~]|["`]/;
const ACCENTS = /[\u0300-\u036f]/g;

/** In lower case, with no accents or quotes, and with one kind of apostrophe, dash and space. */
export function folded(text) {
  if (!UNUSUAL.test(text)) return text.toLowerCase(); // several times faster
  const plain = text.replace(APOSTROPHES, "'").replace(QUOTES, "").replace(DASHES, "-");
  return plain.normalize("NFKD").replace(ACCENTS, "").replace(/\s/g, " ").toLowerCase().replaceAll("ς", "σ");
}

/** Each word, and each phrase in quotes. */
export function searchTerms(typed) {
  const straight = typed.replace(QUOTES, '"').replace(APOSTROPHES, "'");
  const parts = straight.match(/"[^"]*"?|(?<!\S)'[^"]+?'(?!\S)|[^\s"]+/g) ?? [];
  const unquoted = (part) => part.replace(/^'+|'+$/g, "").replace(/\s+/g, " ");
  return parts.map((part) => folded(unquoted(part)).trim()).filter(Boolean);
}

const ownTexts = (blog) =>
  present(
    blog.root,
    blog.description,
    blog.feed,
    blog.formerFeed,
    blog.movedFrom,
    blog.subscription?.folders,
  );
const linkTexts = (citations) => present(citations.map(({ text, url }) => [text, url]));

function searchable(blog) {
  const fold = (texts) => texts.map(folded).join("\n");
  const ofPost = ([post, citations]) => ({
    post,
    citations,
    title: (post.foldedTitle ??= folded(post.title)),
    links: fold(linkTexts(citations)),
  });
  return (blog.searchable ??= {
    own: fold(ownTexts(blog)),
    posts: [...Map.groupBy(blog.citations, ({ post }) => post)].map(ofPost),
  });
}

/**
 * How a blog matches, or null. Terms that are not in its own name, addresses or description must all be in
 * one citing post: in its title, or in its links to the blog.
 */
function matchOf(blog, terms) {
  if (!terms.length) return { citing: [] };
  const [name, { own, posts }] = [folded(nameOf(blog)), searchable(blog)];
  const missing = terms.filter((term) => !name.includes(term) && !own.includes(term));
  if (!missing.length) return { citing: [] };
  const citing = posts.filter(({ title, links }) =>
    missing.every((term) => title.includes(term) || links.includes(term)),
  );
  return citing.length ? { citing } : null;
}

/** Lines with the texts that matched. The name and the address are in view already. */
function matchLines(blog, terms) {
  if (!terms.length) return [];
  const inView = folded(`${nameOf(blog)}\n${blog.root}`);
  const hidden = terms.filter((term) => !inView.includes(term));
  const holding = (texts) => texts.filter((text) => hidden.some((term) => folded(text).includes(term)));
  const quoted = (text) => el("q", {}, marked(text, terms));
  const [first, ...others] = matchOf(blog, terms)?.citing ?? [];
  return [
    detail(
      ...holding(ownTexts(blog))
        .slice(0, 1)
        .map((text) => marked(text, terms)),
    ),
    first &&
      detail(
        ["In your post ", quoted(first.post.title || bare(first.post.url))],
        ...holding(linkTexts(first.citations)).slice(0, 2).map(quoted),
        others.length > 0 && `and ${counted(others.length, "other post")}`,
      ),
  ];
}

/** `text`, with what matches `terms` in <mark>. */
function marked(text, terms) {
  const characters = [...text];
  const foldedCharacters = characters.map(folded);
  const origins = foldedCharacters.flatMap((character, index) => Array(character.length).fill(index));
  const [whole, matching] = [foldedCharacters.join(""), new Set()];
  for (const term of terms) {
    for (let at = whole.indexOf(term); at >= 0; at = whole.indexOf(term, at + 1)) {
      for (let index = origins[at]; index <= origins[at + term.length - 1]; index++) matching.add(index);
    }
  }
  const runs = [];
  characters.forEach((character, index) => {
    if (runs.at(-1)?.matches === matching.has(index)) runs.at(-1).text += character;
    else runs.push({ text: character, matches: matching.has(index) });
  });
  return runs.map((run) => (run.matches ? el("mark", {}, run.text) : run.text));
}

/** The first cell of a row: a blog's name and address, and what the search found in it. */
export function nameCell(blog, ...details) {
  const [terms, name] = [searchTerms(chosen("words")), nameButton(blog)];
  if (terms.length) name.replaceChildren(...marked(nameOf(blog), terms));
  const site =
    nameOf(blog) !== bare(blog.root) && (terms.length ? marked(bare(blog.root), terms) : siteLink(blog));
  return [name, tagsOf(blog, { withHealth: false }), detail(site, ...details), matchLines(blog, terms)];
}

/** The blogs of `filter` that the typed words find, and a line that says how many, here and among `all`. */
export function searched(filter, all, noun, isWanted = () => true) {
  const terms = searchTerms(chosen("words"));
  const found = new Set(all.filter((blog) => isWanted(blog) && matchOf(blog, terms)));
  const rows = filter.blogs().filter((blog) => found.has(blog));
  const elsewhere = terms.length || !rows.length ? found.size - rows.length : 0;
  const widen = el(
    "button.more",
    { onclick: () => choose({ show: "all" }) },
    `Show ${numeral(elsewhere)} more among all`,
  );
  return {
    rows,
    tally: [el("span.hint", { role: "status" }, counted(rows.length, noun)), elsewhere > 0 && widen],
  };
}
