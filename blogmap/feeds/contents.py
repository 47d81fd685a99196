"""The words and the links in an entry's sanitised HTML."""

import re
from collections.abc import Callable
from typing import NamedTuple

from blogmap.html.hyperlinks import LINK_TEXT_LENGTH
from blogmap.items.parsed_feeds import Entry
from blogmap.search.words import indexed
from blogmap.text import one_line
from blogmap.urls import host_of, without_fragment
from blogmap.urls.vocabulary import is_picture

# Sanitised HTML is written in one way, with no < in its text, so it needs no parser.
_ANCHOR = re.compile(
    r'<a (?:(?!href=)[\w-]++="[^"]*+" )*+href="((?i:https?)://[^"]++)"(?: [\w-]++="[^"]*+")*+>'
    r"((?:[^<]++|<(?!/?a[ >]))*+)"
)
# A word goes on through these. The reading above a Japanese word is left out, since it would split that word.
_INLINE_TAG = re.compile(
    r"<(?:r[pt]>[^<]*+|/?(?:a|abbr|b|code|em|i|mark|r[pt]|ruby|s|small|span|strong|u|wbr)\b[^<>]*+>)"
)
_ANY_TAG = re.compile(r"<[^<>]*+>")
_END_OF_A_BLOCK = re.compile(r"<br>|</(?:p|div|li|d[dt]|tr|h\d|pre|blockquote|figcaption)>")
_REFERENCES = (("&lt;", "<"), ("&gt;", ">"), ("&nbsp;", " "), ("&quot;", '"'), ("&amp;", "&"))


WrittenLink = tuple[str, str]  # its address and its text


class WordsAndLinks(NamedTuple):
    words: str  # as the search index takes them
    links: list[WrittenLink]


def read_contents(html: str) -> WordsAndLinks:
    return WordsAndLinks(indexed_words(html), links_in(html))


def indexed_words(html: str) -> str:
    return indexed(text_of(html))


def text_of(html: str) -> str:
    """With its white space as it was. It takes a third of the time that `as_text` does."""
    if "<" in html:
        html = _ANY_TAG.sub(" ", _INLINE_TAG.sub("", html))
    return _unescaped(html)


def paragraphs_of(html: str) -> str:
    """Its text, with a line for each paragraph."""
    return "\n".join(filter(None, (one_line(text_of(block)) for block in _END_OF_A_BLOCK.split(html))))


def links_in(html: str) -> list[WrittenLink]:
    """A link to a picture cites nobody."""
    return [
        (_unescaped(url), " ".join(text_of(text).split())[:LINK_TEXT_LENGTH])
        for url, text in _ANCHOR.findall(html)
        if not is_picture(url)
    ]


def _unescaped(text: str) -> str:
    for reference, character in _REFERENCES if "&" in text else ():
        text = text.replace(reference, character)
    return text


def links_of(
    entry: Entry, site: str, read: Callable[[str], list[WrittenLink]] = links_in
) -> list[WrittenLink]:
    """Those in an entry of the feed of `site`, and what it points to if it is a link post."""
    links = dict(read(entry.summary)) | dict(read(entry.content))
    others = [(url, text) for url, text in links.items() if without_fragment(url) != entry.link]
    pointed_to = entry.external_url or (entry.link if points_elsewhere(entry, site) else "")
    return list(dict([(pointed_to, entry.title), *others]).items()) if pointed_to else others


def points_elsewhere(entry: Entry, site: str) -> bool:
    """A link blog gives its entry an id at home, and the address of what it is about."""
    host = host_of(site)
    is_at_home = host_of(entry.id) == host or entry.id.startswith((f"tag:{host},", f"tag:www.{host},"))
    return bool(host) and is_at_home and host_of(entry.link) not in ("", host) and not entry.source_site
