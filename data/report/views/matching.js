// Finding blogs by typed words, and showing what matched.

import { blogs, nameOf } from "../common/answer.js";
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

// The rules are those of blogmap/search/query.py: whole words, a phrase in quotes, and a final * for a beginning.
const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const LETTER = String.raw`\p{L}\p{M}\p{N}`;
const SPACED_LETTER = `[[${LETTER}]--[${UNSPACED}]]`;
const WORD = new RegExp(String.raw`\b[a-z](?:\+\+|#)|${SPACED_LETTER}+|[${UNSPACED}]+`, "gv");
const IS_SPACED = new RegExp(`^${SPACED_LETTER}`, "v");

/** Each word and each phrase in quotes: its folded `text`, and whether it `isQuoted`. */
export function typedTerms(typed) {
  const straight = typed.replace(QUOTES, '"').replace(APOSTROPHES, "'");
  const parts = straight.match(/"[^"]*"?|(?<!\S)'[^"]+?'(?!\S)|[^\s",;]+/g) ?? [];
  const term = (part) => ({
    text: folded(part.replace(/^'+|'+$/g, "")).trim(),
    isQuoted: /^["']/.test(part),
  });
  return parts.map(term).filter(({ text }) => text);
}

/** What finds a term in folded text. `first` is a quicker test, which whatever holds the term passes. */
function finderOf(text, isPrefix) {
  const words = text.match(WORD) ?? [];
  const literal = (word) => [...word].map((each) => `\\u{${each.codePointAt(0).toString(16)}}`).join("");
  const bound = (word, guard) => (IS_SPACED.test(word) ? guard : "");
  const between = (word, index) =>
    `[^${LETTER}\\n]${IS_SPACED.test(word) && IS_SPACED.test(words[index - 1]) ? "+" : "*"}`;
  const source = words.length
    ? bound(words[0], `(?<!${SPACED_LETTER})`) +
      words.map((word, index) => (index ? between(word, index) : "") + literal(word)).join("") +
      (isPrefix ? "" : bound(words.at(-1), `(?!${SPACED_LETTER})`))
    : literal(text);
  return { first: words[0] ?? text, pattern: new RegExp(source, "gv") };
}

const holds = (text, { first, pattern }) => text.includes(first) && text.search(pattern) >= 0;
let sought = {};

/** What finds each term in the search box. A word that no blog has is taken to be half typed. */
function soughtTerms() {
  function finder({ text, isQuoted }) {
    const whole = finderOf(text, text.endsWith("*"));
    return isQuoted || blogs.some((blog) => matchOf(blog, [whole])) ? whole : finderOf(text, true);
  }
  const typed = chosen("words");
  if (sought.typed !== typed || sought.blogs !== blogs)
    sought = { typed, blogs, terms: typedTerms(typed).map(finder) };
  return sought.terms;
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
  const missing = terms.filter((term) => !holds(name, term) && !holds(own, term));
  if (!missing.length) return { citing: [] };
  const citing = posts.filter(({ title, links }) =>
    missing.every((term) => holds(title, term) || holds(links, term)),
  );
  return citing.length ? { citing } : null;
}

/** The user's posts that hold the words in the search box, or those of them that the blog's own texts lack. */
export function matchingPosts(blog) {
  const terms = soughtTerms();
  const holding = () =>
    searchable(blog).posts.filter(({ title }) => terms.every((term) => holds(title, term)));
  const citing = matchOf(blog, terms)?.citing ?? [];
  return new Set((citing.length || !terms.length ? citing : holding()).map(({ post }) => post));
}

/** Lines with the texts that matched. The name and the address are in view already. */
function matchLines(blog, terms) {
  if (!terms.length) return [];
  const inView = folded(`${nameOf(blog)}\n${blog.root}`);
  const hidden = terms.filter((term) => !holds(inView, term));
  const holding = (texts) => texts.filter((text) => hidden.some((term) => holds(folded(text), term)));
  const quoted = (text) => el("q", {}, marked(text));
  const [first, ...others] = matchOf(blog, terms)?.citing ?? [];
  return [
    detail(
      ...holding(ownTexts(blog))
        .slice(0, 1)
        .map((text) => marked(text)),
    ),
    first &&
      detail(
        ["In your post ", quoted(first.post.title || bare(first.post.url))],
        ...holding(linkTexts(first.citations)).slice(0, 2).map(quoted),
        others.length > 0 && `and ${counted(others.length, "other post")}`,
      ),
  ];
}

/** `text`, with what the search finds in <mark>. */
export function marked(text) {
  const characters = [...text];
  const foldedCharacters = characters.map(folded);
  const origins = foldedCharacters.flatMap((character, index) => Array(character.length).fill(index));
  const [whole, matching] = [foldedCharacters.join(""), new Set()];
  for (const { pattern } of soughtTerms()) {
    for (const { index: at, 0: found } of whole.matchAll(pattern)) {
      for (let index = origins[at]; index <= origins[at + found.length - 1]; index++) matching.add(index);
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
  const [terms, name] = [soughtTerms(), nameButton(blog)];
  if (terms.length) name.replaceChildren(...marked(nameOf(blog)));
  const site = nameOf(blog) !== bare(blog.root) && (terms.length ? marked(bare(blog.root)) : siteLink(blog));
  return [name, tagsOf(blog, { withHealth: false }), detail(site, ...details), matchLines(blog, terms)];
}

/** The blogs of `filter` that the typed words find, and a line that says how many, here and among `all`. */
export function searched(filter, all, noun, isWanted = () => true) {
  const terms = soughtTerms();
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
