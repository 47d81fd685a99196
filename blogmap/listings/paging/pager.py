"""Which page a listing reads next, and why it stops."""

from dataclasses import replace
from typing import NamedTuple

from blogmap.html.pagers.page_numbers import position_of
from blogmap.html.pagers.pagination import next_page_in, shows_pages_beyond_the_next
from blogmap.items.listing_rows import Row
from blogmap.listings.listing_page import ListingPage
from blogmap.listings.paging.address_template import AddressTemplate
from blogmap.listings.paging.counts import PagesSoFar, offer_by_count
from blogmap.listings.paging.false_pages import (
    ListingTemplate,
    describe_stand_in,
    is_empty_answer,
    is_plain_fragment,
    is_snippet,
)
from blogmap.listings.paging.find_leads import LeadFinder
from blogmap.listings.paging.named_next import NamedNext
from blogmap.listings.paging.page_leads import Basis, Onward, PageLead
from blogmap.listings.paging.stops import (
    LAST_PAGE,
    DeadEnd,
    EmptyReply,
    LimitReached,
    RowsSoFar,
    StandIn,
    Stop,
    cannot_follow,
)
from blogmap.listings.recipe import Recipe
from blogmap.text import counted
from blogmap.urls import address, route_of, without_password

MOST_PAGES = 100_000  # unless max_pages says otherwise
MOST_RENDERED_PAGES = 500  # likewise with a browser, where a page that grows is read whole each time
MOST_EMPTY_PAGES = 100  # in a row, each with a link to the next, as in an endless calendar
_NEEDS_A_BROWSER = "not at an address that can be followed without a browser: try -a render=yes"
_NO_ROWS = f"{LAST_PAGE}; the next has no rows"


class ReadPage(NamedTuple):
    lead: PageLead
    page: ListingPage
    rows: list[Row]
    progress: PagesSoFar

    @property
    def promise(self) -> str:
        """What shows that the next page has rows, if anything does. A link to it alone does not."""
        if shows_pages_beyond_the_next(self.page.html, self.page.url):
            return "its pager shows further pages"
        return offer_by_count(self.page, self.rows, self.progress)


class Pager:
    """Call `arrive` with what `lead` led to, or `give_up` if it led nowhere, and then `advance`."""

    def __init__(self, recipe: Recipe) -> None:
        self.address_template = AddressTemplate(recipe.start, recipe.pages) if recipe.pages else None
        self.named_next = NamedNext(recipe.next, self.address_template) if recipe.next else None
        self._most = recipe.max_pages or (MOST_RENDERED_PAGES if recipe.render else MOST_PAGES)
        self._read, self._renders = {address(recipe.start)}, recipe.render
        self._finder, self._onward = LeadFinder(self._read), Onward([PageLead(recipe.start, Basis.LINK)])
        start = position_of(recipe.start)
        pages_before = 0 if start.is_offset else max((start.number or 0) - 1, 0)
        self._progress = PagesSoFar(pages_before, 0, (start.number or 0) if start.is_offset else 0)
        self.rows, self._empty_pages = RowsSoFar(has_an_end=bool(recipe.max_pages)), 0
        self._last_json: object = None
        self._guess_has_worked = False
        self._fewest_rows = 0  # on any page so far
        self.count = 0  # of pages read
        self.was_short = False  # the last with rows had fewer than any before it, as a last page has
        self.last_with_rows: ReadPage | None = None
        self.template: ListingTemplate | None = None

    @property
    def lead(self) -> PageLead:
        return self._onward.leads[0]

    @property
    def has_arrived(self) -> bool:
        """Whether the page that `lead` led to has been counted."""
        return self.count > 0 and address(self.lead.url) in self._read

    @property
    def is_told_the_way(self) -> bool:
        return bool(self.named_next or self.address_template)

    def arrive(self, page: ListingPage, rows: list[Row], *, are_known: bool = True) -> list[Row]:
        """Count the page, and give its new rows. `are_known` says that they are laid out as earlier ones.

        Raises Stop or StandIn if they are not to be used.
        """
        if self.template is None:
            self.template, self._fewest_rows = ListingTemplate.of(page, rows), len(rows)
        else:
            if not (rows and (are_known or page.is_json or is_plain_fragment(page))):
                self._check_is_itself(self.template, page, has_rows=bool(rows))
            self._check_redirect(page)
        rows = self.rows.add(rows, self.count + 1, is_linked=self.lead.basis is Basis.LINK)
        self._read |= {address(page.url), address(self.lead.url)}
        self._guess_has_worked |= bool(rows) and self.lead.basis is not Basis.LINK
        self._last_json, self._empty_pages = page.json, 0 if rows else self._empty_pages + 1
        number, _, rows_before = self._progress
        self._progress = PagesSoFar(number + 1, rows_before, rows_before + len(rows))
        self.count += 1
        if rows:
            self.was_short, self._fewest_rows = (
                len(rows) < self._fewest_rows,
                min(len(rows), self._fewest_rows),
            )
            self.last_with_rows = ReadPage(self.lead, page, rows, self._progress)
        return rows

    def give_up(self, dead_end: DeadEnd) -> None:
        """Go on to the next lead. After the last, raises the end, or that the pager cannot be followed."""
        if others := self._onward.leads[1:]:
            self._onward = replace(self._onward, leads=others)
        elif self._is_binding(self._onward) and not isinstance(dead_end, EmptyReply):
            tried = without_password(self.lead.url)
            raise cannot_follow(self.count, self._onward.offer, f"{tried} does not give it")
        else:
            raise dead_end

    def advance(self, page: ListingPage, rows: list[Row]) -> None:
        """Find the leads from this page. Raises Stop if there are none to follow."""
        onward = self._onward_from(page, rows)
        if not (onward.leads or onward.offer):
            raise Stop(LAST_PAGE) if rows else EmptyReply(_NO_ROWS)
        unread = [lead for lead in onward.leads if address(lead.url) not in self._read]
        if onward.leads and not unread and not self._is_binding(onward):
            raise DeadEnd(f"the next link leads back to {without_password(onward.leads[0].url)}: a loop")
        self.check_limit()
        if not self._renders and unread and route_of(unread[0].url):
            raise cannot_follow(self.count, "a link", _NEEDS_A_BROWSER)
        if not unread:
            is_for_a_browser = not (page.is_json or self._renders)
            obstacle = _NEEDS_A_BROWSER if is_for_a_browser else "not at an address that can be followed"
            raise cannot_follow(self.count, onward.offer, obstacle)
        if self._empty_pages >= MOST_EMPTY_PAGES:
            raise DeadEnd(f"the last {MOST_EMPTY_PAGES} pages had no rows")
        self._onward = replace(onward, leads=unread)

    def check_limit(self) -> None:
        if self.count >= self._most:
            raise LimitReached(f"the limit of {counted(self._most, 'page')} (max_pages) was reached")

    def stay_at(self, url: str) -> None:
        """Instead of `advance`, where a browser has brought more rows into the same page."""
        self.check_limit()
        self._onward = Onward([PageLead(url, Basis.CONTROL)])

    def offer_by_count(self, page: ListingPage) -> str:
        """What says that there are more rows than have been read, on a page that shows no new ones."""
        return offer_by_count(page, self.last_with_rows.rows if self.last_with_rows else [], self._progress)

    def redirect_lead(self, url: str) -> None:
        """Ask for this address instead, which the site did not give."""
        self._onward = replace(self._onward, leads=[replace(self.lead, url=url, basis=Basis.GUESS)])

    def _is_binding(self, onward: Onward) -> bool:
        """Whether an offer that comes to nothing is a failure. Once a way has worked, it is just the end."""
        return bool(onward.offer) and (onward.is_promise or not self._guess_has_worked)

    def _onward_from(self, page: ListingPage, rows: list[Row]) -> Onward:
        if self.named_next:
            return self._by_selector(self.named_next, page, rows)
        if not self.address_template:
            return self._finder.onward(page, rows, self._progress)
        if self.address_template.number_in(linked := self._finder.link_on(page, rows)):
            return Onward([PageLead(linked, Basis.LINK)])
        if page.is_json and page.envelope.has_more is False:
            return Onward()
        return Onward([PageLead(url) for url in self.address_template.after(self.lead.url, len(rows))])

    def _by_selector(self, selector: NamedNext, page: ListingPage, rows: list[Row]) -> Onward:
        """The user may mean to stop where the site goes on, but hardly on the first page."""
        if (named := selector.onward(page, self._progress.number)).leads:
            return named
        found = self._finder.onward(page, rows, self._progress)
        finds_none = f"next={selector.written} finds no link on it"
        is_offered = found.offer or any(lead.basis is Basis.LINK for lead in found.leads)
        if is_offered and self.count == 1 < self._most:
            raise cannot_follow(1, found.offer or "a link", finds_none)
        raise DeadEnd(finds_none) if is_offered or self.count == 1 else Stop(LAST_PAGE)

    def _check_is_itself(self, template: ListingTemplate, page: ListingPage, *, has_rows: bool) -> None:
        """For a page without the usual rows: it is an empty page of the listing, its end, or a stand-in."""
        lead, was_json = self.lead, self._last_json is not None
        if is_empty_answer(page, self._last_json) if page.is_json else template.is_borne_by(page):
            links_on = page.envelope.has_more or next_page_in(page.html, page.url)
            if has_rows or links_on or lead.basis is Basis.LINK:
                return
            raise EmptyReply(_NO_ROWS)
        is_bare = not page.text.strip() or (not was_json and not page.is_json and is_snippet(page))
        may_be_bare = lead.basis is not Basis.LINK or lead.headers
        if (is_bare and may_be_bare) or (self.was_short and lead.basis is Basis.GUESS):
            raise EmptyReply(_NO_ROWS)
        raise StandIn(describe_stand_in(page, was_json=was_json))

    def _check_redirect(self, page: ListingPage) -> None:
        if address(page.url) == address(asked := self.lead.url):
            return
        if self.lead.basis is Basis.GUESS and position_of(page.url).number != position_of(asked).number:
            raise DeadEnd(f"{LAST_PAGE}; the next number leads back to {page.url}")
        if address(page.url) in self._read:
            raise DeadEnd(f"the next page redirects to {page.url}, which was read already: a loop")
