"""Markdown as HTML, in the dialects that site generators speak."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from blogmap.html.comments import without_comments
from blogmap.html.hyperlinks import anchor_to
from blogmap.html.markup import parse_html

if TYPE_CHECKING:
    from markdown_it import MarkdownIt


class Dialect(NamedTuple):
    """How a dialect differs from CommonMark in what it makes a link of."""

    links_bare_addresses: bool = False  # as GitHub does
    is_goldmark: bool = False  # Hugo's: a bare address is in ASCII, and one that starts with www. gets https
    is_classic: bool = False  # kramdown and Python-Markdown: spaces in addresses, HTML lasts until it closes
    has_markdown_in_html: bool = False  # even without markdown="1"
    is_mdx: bool = False  # no indented code, and Markdown inside any element


COMMONMARK, GITHUB, CLASSIC = Dialect(), Dialect(links_bare_addresses=True), Dialect(is_classic=True)

# A table's bar ends one, and so does the punctuation of scripts that put no space after it.
_IN_ADDRESS = r"""[^\s<>"()|\u2014\u2026\u3001-\u3003\u3008-\u301f\uff01-\uff0f\uff1a-\uff20“”«»]"""
_BARE_ADDRESS = re.compile(
    rf"(?:(?<![A-Za-z0-9])https?://|(?<![^\s(|])www\.)(?:{_IN_ADDRESS}|\({_IN_ADDRESS}*\))+"
)
_SENTENCE_END = ".,:;!?*_~'’”]"
# A footnote or an admonition holds indented paragraphs, as an item of a list does.
_NOTE = re.compile(r"^ {0,3}(?:\[\^[^\]\n]{1,100}\]:[ \t]*|!!! +(?=\w))", re.MULTILINE)
_KRAMDOWN_COMMENT = re.compile(r"\{::comment\}.*?(?:\{:/(?:comment)?\}|\Z)", re.DOTALL)
_ATTRIBUTE_LINE = re.compile(r"^ {0,3}\{:[^{}\n]*\}[ \t]*$", re.MULTILINE)
_SPACED_ADDRESS = re.compile(r"""(?<=\]\()\s*+((?:https?:)?/[^\s()<>]*+(?: +[^\s()<>"'][^\s()<>]*+)++)""")
_MARKDOWN_ELEMENT = re.compile(r"""<[a-z][^<>]*?\smarkdown(?:=["']?(?:1|block|span)\b|(?=[\s>]))[^<>]*+>""")
_TAG = re.compile(r"<!--.*?(?:-->|\Z)|</?(?P<name>[a-z][\w-]*+)(?:[\s/][^<>]*+)?>", re.DOTALL | re.IGNORECASE)
# Those of running text, and those that have no end tag.
_STARTS_NO_BLOCK = {
    "a", "abbr", "acronym", "b", "big", "br", "button", "cite", "code", "del", "dfn", "em", "i", "img",
    "input", "ins", "kbd", "label", "mark", "q", "samp", "small", "span", "strong", "sub", "sup", "time",
    "tt", "u", "var", "embed", "hr", "link", "meta", "param", "source",
}  # fmt: skip


def markdown_as_html(text: str, dialect: Dialect = COMMONMARK) -> str:
    text = _NOTE.sub("-   ", text)
    if dialect.is_classic:
        text = _ATTRIBUTE_LINE.sub("", _KRAMDOWN_COMMENT.sub("", text))
        html = _classic_html(_SPACED_ADDRESS.sub(r"<\1>", text), dialect)
    else:
        html = _parser(dialect.is_mdx).render(text)
    if dialect.links_bare_addresses and ("://" in html or "www." in html):
        page = parse_html(html := without_comments(html))  # since the links below go last
        page.strip_tags(["a", "code", "pre", "script", "style"])
        prose = page.text(separator=" ")
        if dialect.is_goldmark:  # what follows such a letter at once starts no address either
            html += links_to_addresses_in(re.sub(r"[^\s!-~]\S*", " ", prose), "https")
        else:
            html += links_to_addresses_in(prose)
    return html


def links_to_addresses_in(prose: str, www_scheme: str = "http") -> str:
    """HTML with a link to each address that is written out."""
    addresses = (found.rstrip(_SENTENCE_END) for found in _BARE_ADDRESS.findall(prose))
    return "".join(anchor_to(f"{www_scheme}://{url}" if url[0] == "w" else url, url) for url in addresses)


def _classic_html(text: str, dialect: Dialect) -> str:
    parser, references = _parser(is_mdx=False), dict[str, Any]()
    tokens, block = parser.parse(text, references), _HtmlBlock(dialect)
    for token in tokens:
        if block.is_raw and token.type in ("code_block", "inline", "fence"):
            token.type = "html_block"  # an empty line does not end the element
        if token.type == "html_block":
            token.content = "".join(
                piece if is_raw else _parser(is_mdx=True).render(piece, references)
                for piece, is_raw in block.pieces(token.content)
            )
    return str(parser.renderer.render(tokens, parser.options, references))


class _HtmlBlock:
    """In the classic dialects HTML lasts from the tag of a block element to the tag that closes it."""

    def __init__(self, dialect: Dialect) -> None:
        self._dialect, self._name, self._depth, self.is_raw = dialect, "", 0, False

    def pieces(self, text: str) -> Iterator[tuple[str, bool]]:
        """`text` goes on from the last. Gives its parts, each with whether it is HTML and not Markdown."""
        done = 0
        for tag in _TAG.finditer(text):
            was_raw, name = self.is_raw, (tag["name"] or "").lower()
            if not name:  # a comment
                yield from ((text[done : tag.start()], was_raw), (tag[0], True))
                done = tag.end()
                continue
            self._meet(name, tag[0])
            if self.is_raw != was_raw:
                cut = tag.end() if was_raw else tag.start()
                yield text[done:cut], was_raw
                done = cut
        yield text[done:], self.is_raw

    def _meet(self, name: str, tag: str) -> None:
        if not (self._depth or name in _STARTS_NO_BLOCK):
            self._name = name
        if name == self._name and not tag.endswith("/>"):
            self.is_raw = self.is_raw or not self._depth
            self._depth = max(0, self._depth + (-1 if tag[1] == "/" else 1))
        holds_markdown = self._dialect.has_markdown_in_html and name not in ("pre", "script", "style")
        if not self._depth or _MARKDOWN_ELEMENT.match(tag) or (holds_markdown and self._name == name):
            self.is_raw = False


@cache
def _parser(is_mdx: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    class KeepsAddressesAsWritten(MarkdownIt):
        def normalizeLink(self, url: str) -> str:
            return url

    return KeepsAddressesAsWritten("commonmark").disable(["code", "html_block"] if is_mdx else [])
