// The lines to paste under [corrections] in blogmap.toml.

// JSON's escapes are all TOML's too; TOML also forbids a bare DEL.
const quoted = (text) => JSON.stringify(text).replaceAll("\x7f", "\\u007f");
const correctionLine = (address, key, value) =>
  `${quoted(address)} = { ${key} = ${value ? quoted(value) : true} }`;

const CORRECTIONS = {
  ignore: { label: "Ignore this site" },
  own: { label: "This is my own address" },
  same_as: { label: "It is the same blog as another", asks: "The other blog’s address" },
  root: { label: "The blog starts at another address", asks: "Where the blog starts" },
  feed: { label: "Set its feed", asks: "The feed’s address" },
};
const LIKELY_CORRECTION = { "no-feed": "feed", unreachable: "same_as" };

/** A line with its copy button. TOML refuses a key twice, so an earlier line for `address` must go. */
function pasteBox(address, line) {
  const code = el("code", {}, line);
  const button = el("button", { "aria-live": "polite" }, "Copy");
  button.onclick = () => {
    getSelection().selectAllChildren(code);
    navigator.clipboard?.writeText(line).then(() => (button.textContent = "Copied"));
  };
  const earlier = answer.corrected.includes(address) && " This address has a line there already: replace it.";
  return el(
    "div",
    {},
    el("div.paste", {}, code, button),
    hint(
      "Paste it under ",
      el("code", {}, "[corrections]"),
      " at the end of blogmap.toml, then run ",
      el("code", {}, "blogmap export"),
      ".",
      earlier,
    ),
  );
}

const isBelow = (url, root) => bare(url).startsWith(`${bare(root)}/`);

/** The blog's root and the next folder of a cited link: where a blog on a shared host would start. */
function deeperRoot({ root, citations }) {
  const top = root.replace(/\/$/, "");
  const below = citations.find(({ url }) => isBelow(url, top));
  return (
    top +
    (below
      ? bare(below.url)
          .slice(bare(top).length)
          .match(/^\/[^/?#]*/)[0]
      : "")
  );
}

function correctionForm(blog) {
  const options = Object.entries(CORRECTIONS).map(([value, { label }]) => el("option", { value }, label));
  const kind = el("select", { "aria-label": "Correction", onchange: choose }, options);
  const input = el("input", { type: "url", spellcheck: "false", oninput: showLine });
  const result = el("div");

  function choose() {
    const { asks } = CORRECTIONS[kind.value];
    input.hidden = !asks;
    input.ariaLabel = input.placeholder = asks ?? "";
    input.value = kind.value === "root" ? deeperRoot(blog) : "";
    showLine();
  }

  function showLine() {
    const typed = input.value.trim();
    const value = !typed || typed.includes("://") ? typed : `https://${typed}`;
    const address = kind.value === "root" && isBelow(value, blog.root) ? value : blog.root;
    result.replaceChildren(
      input.hidden || isWeb(value)
        ? pasteBox(address, correctionLine(address, kind.value, value))
        : hint("Type the web address to get the line to paste."),
    );
  }

  kind.value = LIKELY_CORRECTION[blog.status] ?? "ignore";
  choose();
  return el("div.correction", {}, el("h3", {}, "Correct it"), el("div.controls", {}, kind, input), result);
}
