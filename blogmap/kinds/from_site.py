"""The clues outside a feed: the site's address, its pages' markup, and which of its pages are cited."""

import re
from collections.abc import Collection, Iterable, Iterator
from enum import StrEnum

from selectolax.lexbor import LexborHTMLParser

from blogmap.kinds.clues import FAIR, STRONG, WEAK, Clue, word_from
from blogmap.urls import absolute, address_key, host_of, prefixes

MOST_LINKS = 500  # that are looked at, from each end of a page: its menu and its footer

_JSON_TYPE = re.compile(r'"@type"\s*:\s*(\[[^][]*\]|"\w+")')
_NEWS_TYPE = re.compile(r"NewsArticle|NewsMediaOrganization|Periodical|Newspaper")
_BUSINESS_TYPE = re.compile(
    r"\b(?:Corporation|LocalBusiness|NGO|\w*Store|(?:Government|Educational)Organization)\b"
)


class Mark(StrEnum):
    PROFILE = "profile"  # an h-card, or a schema.org Person who is also the publisher
    NEWS = "news"
    MASTHEAD = "masthead"
    BUSINESS = "business"


def marks_of(page: LexborHTMLParser, url: str) -> list[str]:
    """What a page's markup says of who is behind it.

    Only what a site must choose to say counts. Common themes and plug-ins name every blog's publisher as an
    Organization, so that is no mark.
    """
    types = [node.attributes.get("itemtype") or "" for node in page.css("[itemtype]")]
    for script in page.css('script[type="application/ld+json"]'):
        types += _JSON_TYPE.findall(script.text())
    own_pages = _own_pages(page, url)
    found = {
        Mark.PROFILE: page.css_first(".h-card [rel~=me], .h-card[rel~=me]")
        or any("Person" in name and "Organization" in name for name in types),
        Mark.NEWS: any(map(_NEWS_TYPE.search, types)),
        Mark.MASTHEAD: any(word_from("masthead", name) == name for name in own_pages),
        Mark.BUSINESS: any(map(_BUSINESS_TYPE.search, types))
        or any(word_from("business", name) == name for name in own_pages),
    }
    return [mark.value for mark, is_there in found.items() if is_there]


def _own_pages(page: LexborHTMLParser, url: str) -> set[str]:
    """The names of the site's top pages that it links to. A post or a tag that is named so lies deeper."""
    anchors, names = page.css("a[href]"), set()
    for anchor in anchors[:MOST_LINKS] + anchors[MOST_LINKS:][-MOST_LINKS:]:
        href = anchor.attributes.get("href") or ""
        top_page = re.fullmatch(r"(?:https?://[^/]+)?/(\w+(?:-\w+)?)/?", href)
        if top_page and host_of(absolute(url, href) or "") == host_of(url):
            names.add(top_page[1].lower())
    return names


_GOVERNMENT = re.compile(r"\.(?:gov|mil|int|(?:gov|gouv|gob|go)\.\w\w)$")
_MARKS = {
    Mark.PROFILE: Clue("person", FAIR, "its pages are marked up as one person's"),
    # Some platforms mark all posts so.
    Mark.NEWS: Clue("publication", WEAK, "its pages are marked up as news"),
    Mark.MASTHEAD: Clue("publication", FAIR, "it has a masthead or sells advertising"),
    Mark.BUSINESS: Clue("organisation", FAIR, "its pages are those of a business or an institution"),
}


def site_clues(root: str, marks: Collection[str], cited: Iterable[str], posts_folder: str) -> Iterator[Clue]:
    if "/~" in root:
        yield Clue("person", FAIR, "it is in a user's folder")
    elif _GOVERNMENT.search(host_of(root)):
        yield Clue("organisation", STRONG, "it is on a government's domain")
    yield from (clue for mark, clue in _MARKS.items() if mark in marks)
    if "/" in posts_folder:
        host = posts_folder.partition("/")[0]
        pages = {key for url in cited if (key := address_key(url)).startswith(f"{host}/")} - {
            address_key(root)
        }
        if pages and not any(posts_folder in prefixes(page) for page in pages):
            yield Clue("organisation", WEAK, "the pages that you cite are not among its posts")
