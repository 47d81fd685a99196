"""Telling a page of a listing from one that stands in its place, by evidence and so in any language."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

from blogmap.feeds.field_values import as_text
from blogmap.html.furniture import FURNITURE_TAGS
from blogmap.html.pagers.pagination import candidates_in, has_pager
from blogmap.items.listing_rows import Row
from blogmap.listings.json_rows.record_arrays import arrays_in
from blogmap.listings.listing_page import ListingPage
from blogmap.replies.wording import OWN_LINKS_OF_A_SITE, words_in
from blogmap.text import one_line
from blogmap.urls import absolute, address

MOST_TEMPLATE_LINKS = 200  # that are stored, the menu's first
LINKS_OF_A_NOTICE = 2  # a snippet may have a link to the top; more make it a page

_MENUS = ", ".join(
    [*(f"{tag} a[href]" for tag in sorted(FURNITURE_TAGS)), "[class*=menu] a[href], [class*=nav] a[href]"]
)
_NUMBER_AND_ITS_WORD = re.compile(r"(?:\w+\W{1,3})?\d+(?: \w{1,3} \d+)?")  # as in "Page 3 of 7"


@dataclass(frozen=True)
class ListingTemplate:
    """What every page of a listing has besides its rows, as its first page shows it."""

    title: str
    links: list[str]  # addresses on its own host
    has_menu: bool
    is_json: bool
    rows: int  # on that page

    @classmethod
    def of(cls, page: ListingPage, rows: list[Row]) -> Self:
        inward = page.landing.inward_links - _addresses(
            page, {link.url for row in rows for link in row.links}
        )
        menu = inward & _addresses(page, {anchor.attrs.sget("href") for anchor in page.html.css(_MENUS)})
        links = [*sorted(menu), *sorted(inward - menu)][:MOST_TEMPLATE_LINKS]
        return cls(page.title, links, len(menu) >= OWN_LINKS_OF_A_SITE, page.is_json, len(rows))

    def is_borne_by(self, page: ListingPage) -> bool:
        """Whether a web page has the site's links, the pager or, where there is no menu, the title."""
        if self.is_json:
            return False
        if len(page.landing.links.intersection(self.links)) >= OWN_LINKS_OF_A_SITE:
            return True
        if has_pager(candidates_in(page.html, page.url), page.url):
            return True
        return not self.has_menu and self._has_title(page) and bool(self.title or is_snippet(page))

    def _has_title(self, page: ListingPage) -> bool:
        """The same words, apart from the page's number."""
        own, shown = set(words_in(self.title)), set(words_in(page.title))
        own_words, shown_words = (
            set(words_in(_NUMBER_AND_ITS_WORD.sub(" ", title))) for title in (self.title, page.title)
        )
        return own_words <= shown and shown_words <= own


def is_plain_fragment(page: ListingPage) -> bool:
    """Whether it is HTML for a script to put into a page. A notice is a document of its own."""
    return page.is_fragment and not page.html.css_first("h1, script, meta")


def is_snippet(page: ListingPage) -> bool:
    """At most a few words, as a script is sent after the last rows."""
    return is_plain_fragment(page) and len(page.html.css("a[href], form")) < LINKS_OF_A_NOTICE


def is_empty_answer(page: ListingPage, earlier: Any) -> bool:
    """Whether JSON without rows says that there are none. `earlier` is that of the page before."""
    if not isinstance(page.json, dict):
        return not page.json
    if page.envelope.reports_failure:
        return False
    if isinstance(earlier, dict):  # some leave an empty array out
        return page.json.keys() <= earlier.keys() or (
            _has_empty_array(page.json) and not page.json.keys().isdisjoint(earlier)
        )
    return (
        not page.json
        or "" in page.json.values()
        or page.envelope.has_more is False
        or _has_empty_array(page.json)
    )


def describe_stand_in(page: ListingPage, *, was_json: bool) -> str:
    """Completes "Cannot read the page: "."""
    if page.is_json:
        return f"it answers with JSON of another kind, {one_line(page.text[:100])}"
    wording = page.landing.wording
    name = page.title or (wording and wording.headline) or as_text(page.text[:1000])
    if not name:
        return "it answers with a blank page"
    lack = "is not JSON" if was_json else "has neither the listing's rows nor its template"
    return f'another page stands in its place, "{name[:80]}", which {lack}'


def _has_empty_array(document: Any) -> bool:
    return any(not array.records for array in arrays_in(document).values())


def _addresses(page: ListingPage, hrefs: Iterable[str]) -> set[str]:
    return {address(url) for href in hrefs if (url := absolute(page.base, href))}
