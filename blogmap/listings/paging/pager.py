"""Which page a listing reads next, and why it stops."""

import hashlib
from dataclasses import replace

from blogmap.feeds.values import as_text
from blogmap.html.pagers.page_numbers import position_of
from blogmap.html.pagers.pagination import next_page_in
from blogmap.items.rows import Row
from blogmap.listings.page import ListingPage
from blogmap.listings.paging.address_template import AddressTemplate
from blogmap.listings.paging.leads import Basis, Lead, LeadFinder, Onward
from blogmap.listings.paging.named_next import NamedNext
from blogmap.listings.paging.stand_ins import Template, describe_stand_in, is_empty_answer, is_snippet
from blogmap.listings.paging.stops import LAST_PAGE, DeadEnd, EmptyReply, LimitReached, Stop, cannot_follow
from blogmap.listings.recipe import Recipe
from blogmap.text import counted
from blogmap.urls import address, without_password, without_tracking

MOST_PAGES = 100_000  # unless max_pages says otherwise
MOST_EMPTY_PAGES = 100  # in a row, each with a link to the next, as in an endless calendar


class StandIn(Exception):
    """Another page stands in the place of the one that was asked for. The message gives the evidence."""


class Pager:
    """Call `arrive` with what `lead` led to, or `give_up` if it led nowhere, and then `advance`."""

    def __init__(self, recipe: Recipe) -> None:
        self.address_template = AddressTemplate(recipe.start, recipe.pages) if recipe.pages else None
        self._next = NamedNext(recipe.next, self.address_template) if recipe.next else None
        self._start, self._most = recipe.start, recipe.max_pages or MOST_PAGES
        self._finder, self._onward = LeadFinder(), Onward([Lead(recipe.start, Basis.LINK)])
        self.count = 0  # of pages read
        self.template: Template | None = None
        self._read = {address(recipe.start)}
        self._contents: dict[bytes, int] = {}  # the number of the page that had each
        self._row_addresses: set[int] = set()
        self._last_marks: list[str] = []  # of the rows of the page before
        self._last_json: object = None
        self._rows_so_far = self._empty_pages = 0
        self._guess_has_worked = False

    @property
    def lead(self) -> Lead:
        return self._onward.leads[0]

    @property
    def is_told_the_way(self) -> bool:
        return bool(self._next or self.address_template)

    def arrive(self, page: ListingPage, rows: list[Row], *, are_known: bool = True) -> list[Row]:
        """Count the page, and give its rows. `are_known` says that they are laid out as earlier ones.

        Raises DeadEnd or StandIn if they are not to be used.
        """
        if self.template is None:
            self.template = Template.of(page, rows)
        else:
            self._check_is_itself(self.template, page, rows, are_known)
            self._check_redirect(page)
        marks = marks_of(rows)
        if rows:
            self._check_is_new(rows, marks)
        # Some sites answer "more" with all the rows so far, and then the new ones.
        repeated = len(self._last_marks)
        if not (1 < repeated < len(marks) and marks[:repeated] == self._last_marks and rows[0].url):
            repeated = 0
        self._read |= {address(page.url), address(self.lead.url)}
        self._guess_has_worked |= bool(rows) and self.lead.basis is not Basis.LINK
        self._last_marks, self._last_json = marks, page.json
        self._empty_pages = 0 if rows else self._empty_pages + 1
        self._rows_so_far += len(rows) - repeated
        self.count += 1
        return rows[repeated:]

    def give_up(self, dead_end: DeadEnd) -> None:
        """Go on to the next lead. After the last, raises the end, or that the pager cannot be followed."""
        onward = self._onward
        if onward.leads[1:]:
            self._onward = replace(onward, leads=onward.leads[1:])
        elif (
            onward.offer
            and not isinstance(dead_end, EmptyReply)
            and (onward.is_promise or not self._guess_has_worked)
        ):
            tried = without_password(self.lead.url)
            raise cannot_follow(self.count, onward.offer, f"{tried} does not give it")
        else:
            raise dead_end

    def advance(self, page: ListingPage, rows: list[Row]) -> None:
        """Find the leads from this page. Raises Stop if there are none to follow."""
        onward = self._onward_from(page, rows)
        if not (onward.leads or onward.offer):
            raise Stop(LAST_PAGE)
        unread = [lead for lead in onward.leads if address(lead.url) not in self._read]
        if (
            onward.leads
            and not unread
            and ((self._guess_has_worked and not onward.is_promise) or not onward.offer)
        ):
            raise DeadEnd(f"the next link leads back to {without_password(onward.leads[0].url)}: a loop")
        if self.count >= self._most:
            raise LimitReached(f"the limit of {counted(self._most, 'page')} (max_pages) was reached")
        if not unread:
            obstacle = (
                "it does not say where"
                if page.is_json
                else "only by JavaScript or a posted form, which blogmap does not run"
            )
            raise cannot_follow(self.count, onward.offer, obstacle)
        if self._empty_pages >= MOST_EMPTY_PAGES:
            raise DeadEnd(f"the last {MOST_EMPTY_PAGES} pages had no rows")
        self._onward = replace(onward, leads=unread)

    def redirect_lead(self, url: str) -> None:
        """Ask for this address instead, which the site did not give."""
        self._onward = replace(self._onward, leads=[replace(self.lead, url=url, basis=Basis.GUESS)])

    def _onward_from(self, page: ListingPage, rows: list[Row]) -> Onward:
        start = position_of(self._start)
        number = self.count + (0 if start.is_offset else max((start.number or 1) - 1, 0))
        if self.address_template and not self._next:
            linked = self._finder.link_on(page, rows, self._read)
            if self.address_template.number_in(linked):
                return Onward([Lead(linked, Basis.LINK)])
            if page.is_json and page.envelope.has_more is False:
                return Onward()
            return Onward([Lead(self.address_template.after(self.lead.url, len(rows)))])
        if self._next and (named := self._next.onward(page, number)).leads:
            return named
        found = self._finder.onward(page, rows, self._read, number, self._rows_so_far)
        if not self._next:
            return found
        finds_none = f"next={self._next.written} finds no link on it"
        is_offered = found.offer or any(lead.basis is Basis.LINK for lead in found.leads)
        if self.count == 1 and is_offered and self._most > 1:
            raise cannot_follow(1, found.offer or "a link", finds_none)
        raise DeadEnd(finds_none) if is_offered or self.count == 1 else Stop(LAST_PAGE)

    def _check_is_itself(
        self, template: Template, page: ListingPage, rows: list[Row], are_known: bool
    ) -> None:
        basis = self.lead.basis
        if rows and (are_known or page.is_json or page.is_fragment):
            return
        is_itself = is_empty_answer(page, self._last_json) if page.is_json else template.is_borne_by(page)
        links_on = page.envelope.has_more or next_page_in(page.html, page.url)
        if is_itself and (rows or basis is Basis.LINK or links_on):
            return
        if is_itself:
            raise Stop(f"{LAST_PAGE}; the next has no rows")
        was_short = len(self._last_marks) < template.rows and self.count > 1
        is_bare = not page.is_json and is_snippet(page) and (self._last_json is None or not page.text.strip())
        if (basis is Basis.GUESS and was_short) or (
            is_bare and (basis is not Basis.LINK or self.lead.headers)
        ):
            raise EmptyReply(f"{LAST_PAGE}; the next has no rows")
        raise StandIn(describe_stand_in(page, was_json=self._last_json is not None))

    def _check_redirect(self, page: ListingPage) -> None:
        if address(page.url) == address(asked := self.lead.url):
            return
        if self.lead.basis is Basis.GUESS and position_of(page.url).number != position_of(asked).number:
            raise DeadEnd(f"{LAST_PAGE}; the next number leads back to {page.url}")
        if address(page.url) in self._read:
            raise DeadEnd(f"the next page redirects to {page.url}, which was read already: a loop")

    def _check_is_new(self, rows: list[Row], marks: list[str]) -> None:
        content = hashlib.sha256("\n".join(marks).encode(errors="replace")).digest()
        if earlier := self._contents.get(content):
            raise DeadEnd(f"the next page repeats page {earlier:,}")
        addresses = {hash(row.url) for row in rows}
        if (
            self.lead.basis is not Basis.LINK
            and all(row.url for row in rows)
            and addresses <= self._row_addresses
        ):
            raise DeadEnd("the next page only repeats earlier rows")
        self._contents[content] = self.count + 1
        self._row_addresses |= addresses


def marks_of(rows: list[Row]) -> list[str]:
    """What makes two pages the same. Counters and clocks change between requests, and addresses do not.

    A few matched words, such as ten statuses, can recur by chance, so the text around them counts too.
    """
    urls = [without_tracking(row.url) for row in rows]
    if all(urls) and len(set(urls)) > 1:
        return urls
    return [repr(row | {"page": ""}) + as_text(row.html or row.context) for row in rows]
