"""Markdown as HTML, in the dialects that site generators speak."""

import re
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from blogmap.html.hyperlinks import anchor_to
from blogmap.html.markup import parse_html

if TYPE_CHECKING:
    from markdown_it import MarkdownIt


class Dialect(NamedTuple):
    """How a dialect differs from CommonMark in what it makes a link of."""

    links_bare_addresses: bool = False  # as GitHub does
    www_scheme: str = "http"  # for a bare address that starts with www.
    is_classic: bool = False  # kramdown and Python-Markdown: spaces in addresses, HTML lasts until it closes
    has_markdown_in_html: bool = False  # even without markdown="1"
    is_mdx: bool = False  # no indented code, and Markdown inside any element


COMMONMARK, GITHUB, CLASSIC = Dialect(), Dialect(links_bare_addresses=True), Dialect(is_classic=True)

_BARE_ADDRESS = re.compile(r"""(?:\bhttps?://|(?<![^\s(])www\.)(?:[^\s<>"()]|\([^\s<>"()]*\))+""")
_SENTENCE_END = ".,:;!?*_~'’”]"
# A footnote or an admonition holds indented paragraphs, as an item of a list does.
_NOTE = re.compile(r"^ {0,3}(?:\[\^[^\]\n]{1,100}\]:[ \t]*|!!! +(?=\w))", re.MULTILINE)
_KRAMDOWN_COMMENT = re.compile(r"\{::comment\}.*?(?:\{:/(?:comment)?\}|\Z)", re.DOTALL)
_ATTRIBUTE_LINE = re.compile(r"^ {0,3}\{:[^{}\n]*\}[ \t]*$", re.MULTILINE)
_SPACED_ADDRESS = re.compile(r"""(?<=\]\()\s*+((?:https?:)?/[^\s()<>]*+(?: +[^\s()<>"'][^\s()<>]*+)++)""")
_MARKDOWN_ELEMENT = re.compile(r"""<[a-z][^<>]*?\smarkdown(?:=["']?(?:1|block|span)\b|(?=[\s>]))[^<>]*+>""")
_CONTAINER = re.compile(
    r"<(/?)(?:div|section|aside|details|figure|blockquote|table|ul|ol|dl|center)\b[^<>]*+>"
)


def markdown_as_html(text: str, dialect: Dialect = COMMONMARK) -> str:
    text = _NOTE.sub("-   ", text)
    if dialect.is_classic:
        text = _ATTRIBUTE_LINE.sub("", _KRAMDOWN_COMMENT.sub("", text))
        html = _classic_html(_SPACED_ADDRESS.sub(r"<\1>", text), dialect)
    else:
        html = _parser(dialect.is_mdx).render(text)
    if dialect.links_bare_addresses and ("://" in html or "www." in html):
        page = parse_html(html)
        page.strip_tags(["a", "code", "pre", "script", "style"])
        html += links_to_addresses_in(page.text(separator=" "), dialect.www_scheme)
    return html


def links_to_addresses_in(prose: str, www_scheme: str = "http") -> str:
    """HTML with a link to each address that is written out."""
    addresses = (found.rstrip(_SENTENCE_END) for found in _BARE_ADDRESS.findall(prose))
    return "".join(anchor_to(f"{www_scheme}://{url}" if url[0] == "w" else url, url) for url in addresses)


def _classic_html(text: str, dialect: Dialect) -> str:
    parser, references = _parser(is_mdx=False), dict[str, Any]()
    tokens = parser.parse(text, references)
    opens_markdown = _CONTAINER if dialect.has_markdown_in_html else _MARKDOWN_ELEMENT
    open_elements, in_markdown = 0, False
    for token in tokens:
        if token.type == "code_block" and open_elements and not in_markdown:
            token.type = "html_block"  # it is only indented, after an empty line
        if token.type == "html_block":
            for closes in _CONTAINER.findall(token.content):
                open_elements = max(0, open_elements + (-1 if closes else 1))
            if opening := opens_markdown.search(token.content):
                html, markdown = token.content[: opening.start()], token.content[opening.start() :]
                token.content = html + _parser(is_mdx=True).render(markdown, references)
            in_markdown = open_elements > 0 and bool(in_markdown or opening)
    return str(parser.renderer.render(tokens, parser.options, references))


@cache
def _parser(is_mdx: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    class KeepsAddressesAsWritten(MarkdownIt):
        def normalizeLink(self, url: str) -> str:
            return url

    return KeepsAddressesAsWritten("commonmark").disable(["code", "html_block"] if is_mdx else [])
