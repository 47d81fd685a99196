"""The addresses at which the next page may be, and what on this page says that there is one."""

import re
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from urllib.parse import parse_qsl

from blogmap.html.pagers.control_candidates import LastRow
from blogmap.html.pagers.controls import control_in
from blogmap.html.pagers.onward_links import OnwardLinks
from blogmap.html.pagers.page_numbers import counted_on, position_of, with_parameters
from blogmap.items.rows import Row
from blogmap.listings.page import ListingPage
from blogmap.text import counted, one_line
from blogmap.urls import absolute
from blogmap.urls.sites import site_of

_LINK_HEADER = re.compile(r"""<([^<>]*)>[^<]*?\brel\s*=\s*(?:"[^"]*\bnext\b|'?next\b)""", re.IGNORECASE)
_PAGE_SIZE_KEY = re.compile(
    r"(?i)_?limit|per_?page|(?:page_?)?size|count|rows|max_?results|page\[(?:size|limit)\]"
)
_OF = r"\s(?:out of|of|von|sur|de|di|van|av|z|из)\s(?:about\s)?(?P<all>\d[\d,.]{0,10})\b"
_PAGE_OF = re.compile(rf"(?i)\b(?:page|seite|p[aá]gina|strona|страница)\s(?P<so_far>\d{{1,6}}){_OF}")
_ROWS_OF = re.compile(rf"(?i)(?<![\d,.])(?:(?P<first>\d{{1,9}})\s?(?:[-–]|to)\s?)?(?P<so_far>\d{{1,9}}){_OF}")


class Basis(Enum):
    LINK = auto()  # the site gave the address
    CONTROL = auto()  # it is what a button or a form would ask for
    GUESS = auto()  # it was counted on or put together, so the page may well not exist


@dataclass(frozen=True)
class Lead:
    url: str
    basis: Basis = Basis.GUESS
    headers: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Onward:
    leads: list[Lead] = field(default_factory=list)  # to try in turn
    offer: str = ""  # what says that there is more, apart from a link
    is_promise: bool = False  # it is said of this very page, unlike a button that every page has


class LeadFinder:
    """Follows the pages of one listing in turn."""

    def __init__(self) -> None:
        self._links = OnwardLinks()
        self._is_led = False  # such pages have shown the way on, so one that does not is the last
        self._follows_links = self._follows_controls = False
        self._headers: dict[str, str] = {}  # of the last control

    def link_on(self, page: ListingPage, rows: list[Row], read: set[str]) -> str:
        """The address that the reply gives for the next page."""
        header = _LINK_HEADER.search(page.headers.get("link", ""))
        in_header = absolute(page.url, header[1]) if header else ""
        own_links = {row.links[0].url for row in rows if row.links and row.url.endswith(row.links[0].url)}
        if page.is_json and (in_header or page.envelope.next_address):
            return in_header or absolute(page.base, page.envelope.next_address) or ""
        linked = self._links.find(page.html, page.url, read, own_links)
        in_data = page.envelope.next_address and absolute(page.base, page.envelope.next_address)
        return linked or in_header or in_data or ""

    def onward(
        self, page: ListingPage, rows: list[Row], read: set[str], number: int, rows_so_far: int
    ) -> Onward:
        """`number` is this page's, and `rows_so_far` includes its rows."""
        envelope = page.envelope
        if page.is_json and envelope.has_more is False:
            return Onward()
        if link := self.link_on(page, rows, read):
            self._is_led = self._follows_links = True
            return Onward([Lead(link, Basis.LINK, self._headers if page.is_fragment else {})])
        if envelope.has_more is False:
            return Onward()
        self._is_led |= self._links.saw_pager
        last_row = (
            LastRow(rows[-1].links[0].url if rows[-1].links else "", rows[-1].html) if rows else LastRow()
        )
        control = control_in(page.html, page.url, number, last_row)
        if control and control.url and site_of(control.url) == site_of(page.url):
            # Only the reply to the first press shows whether replies bring a button of their own.
            self._is_led, self._headers = self._follows_controls, control.headers
            self._follows_controls = True
            return Onward([Lead(control.url, Basis.CONTROL, control.headers)], f'"{control.label}"')
        if not rows:
            return (
                Onward(self._by_cursor(page), "by its data", is_promise=True)
                if envelope.has_more
                else Onward()
            )
        if leads := self._by_cursor(page):
            self._is_led = True
            return Onward(leads, "its data has a cursor", is_promise=bool(envelope.has_more))
        # Where links have led so far, a last page often keeps the label and loses the address.
        is_live = control and (control.url or not self._follows_links)
        offer = (control and is_live and f'"{control.label}"') or _more_by_count(page, rows, rows_so_far)
        offer = "its data says so" if envelope.has_more else offer
        is_whole = envelope.total > len(rows) and envelope.total <= rows_so_far
        if not offer and (self._is_led or is_whole):
            return Onward()
        guesses = self._counted(page, rows, number, rows_so_far, is_offered=bool(offer))
        return Onward([Lead(url, headers=self._headers) for url in guesses], offer, bool(envelope.has_more))

    def _by_cursor(self, page: ListingPage) -> list[Lead]:
        leads = leads_by_parameters(page.url, page.envelope.next_parameters)
        return [replace(lead, headers=self._headers) for lead in leads]

    def _counted(
        self, page: ListingPage, rows: list[Row], number: int, rows_so_far: int, *, is_offered: bool
    ) -> list[str]:
        if url := counted_on(page.url, len(rows)) or (
            self._follows_controls and _unnamed_number_on(page.url, number, rows_so_far, len(rows))
        ):
            return [url]
        envelope, query = page.envelope, parse_qsl(page.url.partition("?")[2])
        is_full = any(_PAGE_SIZE_KEY.fullmatch(key) and value == str(len(rows)) for key, value in query)
        if not (
            envelope.is_about_pages
            if is_offered and not page.is_json
            else page.is_json and (is_offered or is_full)
        ):
            return []
        ways = {"page": number + 1, "offset": rows_so_far}
        if stated := envelope.offset:
            ways = {stated[0]: stated[1] + len(rows)} | ways
        if stated := envelope.page:
            ways = {"page": stated[1] + 1, stated[0]: stated[1] + 1} | {
                key: value for key, value in ways.items() if key != "page"
            }
        return [with_parameters(page.url, {key: str(value)}) for key, value in ways.items()]


def leads_by_parameters(url: str, ways: list[dict[str, str]]) -> list[Lead]:
    """A way whose parameters the address has already is the right one."""
    in_use = dict(parse_qsl(url.partition("?")[2], keep_blank_values=True))
    ways = [way for way in ways if way.keys() <= in_use.keys()][:1] or ways
    return [Lead(with_parameters(url, way)) for way in ways]


def _unnamed_number_on(url: str, number: int, rows_so_far: int, rows: int) -> str:
    """For an address such as /more/2 or /more?o=10, whose last number is this page's, or its offset."""
    if not (found := re.search(r"(?<=[/=_-])\d{1,9}(?=\D*$)", url)):
        return ""
    after = {rows_so_far - rows: rows_so_far, number: number + 1}.get(int(found[0]))
    return f"{url[: found.start()]}{after}{url[found.end() :]}" if after else ""


def _more_by_count(page: ListingPage, rows: list[Row], rows_so_far: int) -> str:
    """Words such as "Page 1 of 7" or "Showing 1–10 of 66", or a total in the page's data."""
    envelope, skipped = page.envelope, position_of(page.url)
    if envelope.total > rows_so_far + (skipped.number or 0) * (
        skipped.is_offset and rows_so_far == len(rows)
    ):
        return f"its data counts {counted(envelope.total, 'row')}"
    if envelope.page and envelope.page[1] < envelope.pages - 1 + bool(envelope.page[1]):
        return f"its data counts {counted(envelope.pages, 'page')}"
    body = page.html.body
    text = " ".join(body.text(separator=" ").split()) if body else ""
    for found in (*_PAGE_OF.finditer(text), *_ROWS_OF.finditer(text)):
        so_far, of_all = int(found["so_far"]), int(re.sub(r"\D", "", found["all"]))
        first = int(found.groupdict().get("first") or 0)
        fits = found.re is _PAGE_OF or (so_far - first + 1 == len(rows) if first else so_far == rows_so_far)
        if (
            fits
            and so_far < of_all
            and not any(found[0] in str(value) for row in rows for value in row.values())
        ):
            return f'"{one_line(found[0])}"'
    return ""
