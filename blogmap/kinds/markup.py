"""What a page's markup says of who is behind it.

Only what a site must choose to say counts. Common themes and plug-ins name every blog's publisher as an
Organization, so that is no mark.
"""

import re
from enum import StrEnum

from selectolax.lexbor import LexborHTMLParser

from blogmap.kinds.words import word_from
from blogmap.urls import absolute, host_of

MOST_LINKS = 500  # that are looked at, from each end of a page: its menu and its footer

_JSON_TYPE = re.compile(r'"@type"\s*:\s*(\[[^\]]{0,200}\]|"\w+")')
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
