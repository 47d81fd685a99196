"""Where a source file links to an address.

Each address is marked, and the file is rendered. A mark that comes out at the start of a link was one, and
not code, a comment, a picture or a link's text; and the link says exactly where the address ends.
"""

import re
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser

from blogmap.html.markup import parse_html
from blogmap.posts.local_copies.generators.common.front_matter import find_header
from blogmap.posts.local_copies.generators.common.markups import restructured_text_links, without_mdx_code
from blogmap.posts.local_copies.generators.common.shortcodes import HUGO_SHORTCODE, TEMPLATE_TAG, expanded
from blogmap.posts.local_copies.markdown import CLASSIC, Dialect, links_to_addresses_in, markdown_as_html
from blogmap.urls import without_fragment

_START = re.compile(r"(?:https?:)?//|(?<![^\s(])www\.", re.IGNORECASE)  # the latter as GitHub links it
_MARK = re.compile(r"zq(\d{1,9})mend\.")
_MARKED_LINK = re.compile(rf"((?:https?:)?//(?:www\.)?){_MARK.pattern}(.*)", re.IGNORECASE | re.DOTALL)
_ESCAPE = re.compile(r"&#?\w{1,32};|\\[^\w\s]|\\_")
_CODE = ["code", "pre", "kbd", "samp", "tt", "var", "script", "style", "textarea"]
_MDX_EXPRESSION = re.compile(r"\{[^{}]*+\}")
_FIELD = r"""["']?[\w-]++["']?:(?!//).*+"""
_UNFENCED_HEADER = re.compile(
    rf"\s*+{_FIELD}\n(?:(?:{_FIELD}|[ \t#].*+|- .*+)?\n)*?(?:-{{3,}}|;{{3,}})[ \t]*$"  # Hexo's
    rf"|\s*+(?:{_FIELD}\n?(?:[ \t].*+\n?)*+)++",  # Pelican's
    re.MULTILINE,
)


class LinkInSource(NamedTuple):
    url: str  # without its fragment; it starts with // if it was written so
    start: int  # in the file's text
    end: int


def links_in_source(text: str, suffix: str) -> Iterator[LinkInSource]:
    """Each link once, in no set order. `suffix` is the file's, which names its markup."""
    starts, seen = list(_START.finditer(text)), set[int]()
    numbers = iter(range(len(starts)))
    marked = _START.sub(lambda start: f"{start[0]}zq{next(numbers)}mend.", text)
    for anchor in _without_code(_rendered(marked, suffix)).css("a[href], area[href]"):
        link = _MARKED_LINK.fullmatch(anchor.attrs.sget("href").strip())
        if link and (number := int(link[2])) < len(starts) and number not in seen:
            seen.add(number)
            rest = without_fragment(_MARK.sub("", link[3]))
            if end := _end_of(rest, text, starts[number].end()):
                yield LinkInSource(link[1] + rest, starts[number].start(), end)


def is_html(suffix: str) -> bool:
    return "htm" in suffix


def _rendered(text: str, suffix: str) -> str:
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    if header := find_header(text):
        text = text[header.end :]
    elif suffix != ".rst" and (unfenced := _UNFENCED_HEADER.match(text)):
        text = text[unfenced.end() :]
    for syntax in (HUGO_SHORTCODE, TEMPLATE_TAG):
        text = expanded(text, syntax, lambda shortcode: "")  # an embed would not take a capture's address
    if is_html(suffix):
        return text
    if suffix == ".rst":
        return restructured_text_links(text, only_in_prose=True)
    if suffix == ".mdx":
        html = markdown_as_html(_MDX_EXPRESSION.sub("", without_mdx_code(text)), Dialect(is_mdx=True))
        return html + links_to_addresses_in(_prose(html))
    # Indented text within HTML is code to some generators. There an address must be a link to be replaced.
    html = markdown_as_html(text, CLASSIC) + markdown_as_html(
        text, CLASSIC._replace(has_markdown_in_html=True)
    )
    in_prose = set(_MARK.findall(_prose(markdown_as_html(text))))
    words = (word for word in _prose(html).split() if in_prose.intersection(_MARK.findall(word)))
    return html + links_to_addresses_in(" ".join(words))


def _without_code(html: str) -> LexborHTMLParser:
    page = parse_html(html)
    page.strip_tags(_CODE)
    return page


def _prose(html: str) -> str:
    page = _without_code(html)
    page.strip_tags(["a"])
    return page.text(separator=" ")


def _end_of(meant: str, text: str, position: int) -> int:
    """Where `meant` ends in `text`, which may spell it with entities and backslashes. 0 if it does not."""
    for character in meant:
        escape = _ESCAPE.match(text, position)
        if escape and unescape(escape[0]).removeprefix("\\") == character:
            position = escape.end()
        elif text.startswith(character, position):
            position += 1
        else:
            return 0
    return position
