"""`next=`: the user's own selector for the next page's address or, in JSON, for its number or its cursor."""

from selectolax.lexbor import LexborHTMLParser, LexborNode

from blogmap.html.pagers.pager_links import is_plain_link
from blogmap.listings.json_rows.envelope import Envelope
from blogmap.listings.listing_page import ListingPage
from blogmap.listings.paging.address_template import AddressTemplate
from blogmap.listings.paging.control_addresses import address_of
from blogmap.listings.paging.page_leads import Basis, Onward, PageLead, addresses_with
from blogmap.listings.rows.selectors import Selector
from blogmap.urls import absolute, without_place


class NamedNext:
    def __init__(self, written: str, template: AddressTemplate | None) -> None:
        """With a `template`, what the selector gives goes into its gap."""
        self.written, self._selector, self._template = written, Selector("next", written), template

    def onward(self, page: ListingPage, number: int) -> Onward:
        selector = self._selector
        if selector.suits_html and page.markup and (url := self._in_markup(page, number)):
            return Onward([PageLead(url, Basis.LINK)])
        documents = page.documents if selector.suits_json or (page.is_json and not page.markup) else []
        values = (selector.json_value(document, page.base) for document in documents)
        if not (value := next(filter(None, values), "")) or value is True:
            return Onward()
        if self._template:
            return Onward([PageLead(self._template.filled(str(value)), Basis.LINK)])
        as_next, key = Envelope([{"next": value}]), self.written.rpartition(".")[2].strip('"')
        if link := as_next.next_address and absolute(page.base, as_next.next_address):
            return Onward([PageLead(link, Basis.LINK)])
        ways = Envelope([{key: value}]).next_parameters or [{key: str(value)}, *as_next.next_parameters]
        return Onward(
            [PageLead(url) for url in addresses_with(page.url, ways)], f"next={self.written} gives a value"
        )

    def button_in(self, page: ListingPage) -> LexborNode | None:
        """What the selector chooses, if that is to be pressed and not followed."""
        chosen = self._chosen(page) if self._selector.suits_html else None
        return chosen if chosen and not (is_plain_link(chosen) or chosen.css_first("a[href*='/']")) else None

    def _chosen(self, page: ListingPage) -> LexborNode | None:
        return LexborHTMLParser(self._selector.markup(page.tree)).css_first("body > *")

    def _in_markup(self, page: ListingPage, number: int) -> str:
        if self._template:
            value = self._selector.value(page.tree, page.base)
            return value and self._template.filled(value)
        chosen = self._chosen(page)
        if chosen and not is_plain_link(chosen) and (url := address_of(chosen, page.base, page.url, number)):
            return url
        if chosen and chosen.tag == "button":
            return ""  # its label is no address
        return without_place(self._selector.value(page.tree, page.base, is_address=True))
