"""The words and the links in an entry's sanitised HTML."""

import re
from html import unescape
from typing import NamedTuple

from blogmap.feeds.values import as_text
from blogmap.html.links import LINK_TEXT_LENGTH
from blogmap.search.words import indexed

# Sanitised HTML is written in one way, with no < in its text, so it needs no parser.
_ANCHOR = re.compile(
    r'<a(?: (?!href=)[\w-]++="[^"]*+")*+ href="(https?://[^"]++)"(?: [\w-]++="[^"]*+")*+>'
    r"((?:[^<]++|<(?!/?a[ >]))*+)",
    re.IGNORECASE,
)
_PICTURE = re.compile(r"\.(?:jpe?g|png|gif|webp|avif|svg)(?:\?|$)", re.IGNORECASE)

WrittenLink = tuple[str, str]  # its address and its text


class Contents(NamedTuple):
    words: str  # as the search index takes them
    links: list[WrittenLink]


def read_contents(html: str) -> Contents:
    return Contents(words_in(html), links_in(html))


def words_in(html: str) -> str:
    return indexed(as_text(html))


def links_in(html: str) -> list[WrittenLink]:
    """A link to a picture cites nobody."""
    return [
        (unescape(url), as_text(text)[:LINK_TEXT_LENGTH])
        for url, text in _ANCHOR.findall(html)
        if not _PICTURE.search(url)
    ]
