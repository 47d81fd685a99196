"""The way on from a page, found unaided: a link, a control, a cursor, or a number that is counted on."""

from blogmap.html.advertised import header_links
from blogmap.html.pagers.page_numbers import counted_on
from blogmap.items.listing_rows import Row
from blogmap.listings.listing_page import ListingPage
from blogmap.listings.paging.controls import Control, LastRow, control_in
from blogmap.listings.paging.counts import (
    PagesSoFar,
    guessed_addresses,
    is_full,
    offer_by_count,
    unnamed_number_on,
)
from blogmap.listings.paging.onward_links import OnwardLinks, link_to_another_site
from blogmap.listings.paging.page_leads import Basis, Onward, PageLead, addresses_with, allowing_for_page_0
from blogmap.urls import absolute
from blogmap.urls.sites import site_of


class LeadFinder:
    """Follows the pages of one listing in turn. `read` has the addresses of those so far."""

    def __init__(self, read: set[str]) -> None:
        self._read, self._links = read, OnwardLinks()
        self._is_led = False  # such pages have shown the way on, so one that does not is the last
        self._follows_links = self._follows_controls = False
        self._headers: dict[str, str] = {}  # of the last control

    def link_on(self, page: ListingPage, rows: list[Row]) -> str:
        """The address that the reply gives for the next page."""
        in_header, in_data = header_links(page.headers.get("link", ""), "next"), page.envelope.next_address
        stated = (
            absolute(page.url, in_header[0][0]) if in_header else in_data and absolute(page.base, in_data)
        )
        if page.is_json and stated:
            return stated
        main_links = {row.links[0].url for row in rows if row.links and row.url.endswith(row.links[0].url)}
        return self._links.find(page.html, page.url, self._read, main_links) or stated or ""

    def onward(self, page: ListingPage, rows: list[Row], progress: PagesSoFar) -> Onward:
        has_more = page.envelope.has_more
        link = "" if page.is_json and has_more is False else self.link_on(page, rows)
        if link:
            self._is_led = self._follows_links = True
            return Onward([PageLead(link, Basis.LINK, self._headers if page.is_fragment else {})])
        if has_more is False:
            return Onward()
        self._is_led |= self._links.saw_pager
        control = control_in(page.html, page.url, progress.number, LastRow.of(rows))
        if control and control.url and site_of(control.url) == site_of(page.url):
            # Only the reply to the first press shows whether replies bring a button of their own.
            self._is_led = self._follows_controls
            self._follows_controls, self._headers = True, control.headers
            lead = PageLead(control.url, Basis.CONTROL, control.headers)
            leads = allowing_for_page_0(lead, page.url) if control.names_page_1 else [lead]
            return Onward(leads, f'"{control.label}"')
        if not (rows or has_more):
            return Onward()
        if urls := addresses_with(page.url, page.envelope.next_parameters):
            self._is_led, offer = True, "its data has a cursor"
        else:
            offer = self._offer(page, rows, progress, control)
            urls = self._counted(page, rows, progress, is_offered=bool(offer))
        return Onward(
            [PageLead(url, headers=self._headers) for url in urls], offer, is_promise=bool(has_more)
        )

    def _offer(
        self, page: ListingPage, rows: list[Row], progress: PagesSoFar, control: Control | None
    ) -> str:
        if page.envelope.has_more:
            return "its data says so"
        # Where links have led so far, a last page often keeps the label and loses the address.
        if control and (control.url or not self._follows_links):
            return f'"{control.label}"'
        if label := link_to_another_site(page.html, page.url):
            return f'"{label}", on another site'
        return offer_by_count(page, rows, progress)

    def _counted(
        self, page: ListingPage, rows: list[Row], progress: PagesSoFar, *, is_offered: bool
    ) -> list[str]:
        has_all = len(rows) < page.envelope.total <= progress.rows
        if not is_offered and (self._is_led or has_all):
            return []
        if url := counted_on(page.url, len(rows)):
            return [url]
        if self._follows_controls and (url := unnamed_number_on(page.url, progress)):
            return [url]
        is_api_with_more = page.is_json and (is_offered or is_full(page.url, rows))
        is_numbered = page.envelope.page or page.envelope.offset
        is_worth_a_guess = is_api_with_more or is_numbered or (is_offered and page.envelope.is_about_pages)
        return guessed_addresses(page, progress) if is_worth_a_guess else []
