"""A listing's pages, one after another."""

from w3lib.url import canonicalize_url, url_query_cleaner

from blogmap.errors import BlogmapError
from blogmap.html.pagers.kept_filters import dropped_parameters, drops_path, has_search
from blogmap.html.pagers.page_numbers import counted_on, with_parameters
from blogmap.html.pagers.pagination import candidates_in, has_pager
from blogmap.items.listing_rows import Row
from blogmap.listings.listing_page import ListingPage, UnreadablePage, page_of
from blogmap.listings.page_rows import Extractor
from blogmap.listings.paging.false_pages import is_snippet
from blogmap.listings.paging.page_leads import Basis, PageLead
from blogmap.listings.paging.pager import Pager
from blogmap.listings.paging.stops import (
    LAST_PAGE,
    OUT_OF_RANGE,
    BrokenLink,
    DeadEnd,
    EmptyReply,
    StandIn,
    fingerprints_of,
)
from blogmap.listings.recipe import Recipe
from blogmap.replies.reply import Reply
from blogmap.stages.run import Run
from blogmap.urls import possible_keys, without_password


class PageReader:
    def __init__(self, run: Run, recipe: Recipe, extractor: Extractor) -> None:
        self.run, self.extractor, self.pager, self._start = run, extractor, Pager(recipe), recipe.start
        self._restores_filter: bool | None = None  # None until a link has dropped it
        self._latest: ListingPage | None = None
        typed = [recipe.start, *([template.url] if (template := self.pager.address_template) else [])]
        self._is_secret = any(map(possible_keys, typed))
        for url in typed:
            run.typed(url)
            run.secrets.add(canonicalize_url(url))  # the site's own links may encode a key afresh

    async def first(self) -> tuple[ListingPage, list[Row]]:
        """The caller judges it, and then tells the pager that it has arrived."""
        page = await self._download(self.pager.lead)
        return page, self.extractor.rows(page)

    async def after(self, page: ListingPage, rows: list[Row]) -> tuple[ListingPage, list[Row]]:
        """Raises Stop at the listing's end, and BlogmapError if it goes on but cannot be read."""
        try:
            return await self._next(page, rows)
        except EmptyReply:
            if evidence := await self._evidence_of_more():
                raise BrokenLink(self.cannot_read(f"it has no rows, though {evidence}")) from None
            raise

    async def _next(self, page: ListingPage, rows: list[Row]) -> tuple[ListingPage, list[Row]]:
        pager = self.pager
        pager.advance(page, rows)
        if not pager.is_told_the_way:
            await self._keep_filter(rows)
        while True:
            try:
                page = self._latest = await self._download(pager.lead)
                rows = self.extractor.rows(page)
                return page, pager.arrive(page, rows, are_known=self.extractor.found_known_rows)
            except DeadEnd as dead_end:
                pager.give_up(dead_end)
            except StandIn as stand_in:
                raise BlogmapError(self.cannot_read(str(stand_in))) from None

    async def _evidence_of_more(self) -> str:
        """A notice in the listing's own template looks like the empty page that follows the last."""
        empty, last = self._latest, self.pager.last_with_rows
        if (
            not (empty and last)
            or self.pager.was_short
            or has_pager(candidates_in(empty.html, empty.url), empty.url)
        ):
            return ""
        if promise := last.promise:
            return f"the page before it offers more ({promise})"
        if empty.is_json or is_snippet(empty):
            return ""
        if not await self._rows_at(last.lead.url, last.lead.headers):
            return "the page before it has lost its rows too"
        beyond = counted_on(self.pager.lead.url, len(last.rows))
        rows = await self._rows_at(beyond, self.pager.lead.headers) if beyond else []
        return (
            "the page after it has"
            if self.extractor.found_known_rows and self.pager.rows.are_new(rows)
            else ""
        )

    async def fetch_other(self, url: str) -> Reply:
        """A page that is not the next: a row's own, or one to compare with."""
        return await self.run.fetch(url, secret=self._is_secret)

    async def _fetch_lead(self, url: str, headers: dict[str, str]) -> Reply:
        return await self.run.fetch(url, headers=headers, secret=self._is_secret)

    async def close(self) -> None:
        """It is called when no more pages are wanted."""

    def cannot_read(self, problem: str, number: int = 0) -> str:
        pager = self.pager
        number = number or pager.count + (not pager.has_arrived)
        return f"Cannot read page {number:,}, {without_password(pager.lead.url)}: {problem}."

    async def _download(self, lead: PageLead) -> ListingPage:
        reply = await self._fetch_lead(lead.url, lead.headers)
        is_missing = reply.absent and bool(reply.status)
        if lead.basis is Basis.GUESS and (is_missing or reply.status in OUT_OF_RANGE):
            raise DeadEnd(f"{LAST_PAGE}; the next number answers {reply.status}")
        try:
            return page_of(
                reply, self.extractor.surroundings if lead.basis is Basis.CONTROL or lead.headers else ""
            )
        except UnreadablePage as problem:
            failure = BrokenLink if is_missing else BlogmapError
            raise failure(self.cannot_read(str(problem))) from None

    async def _keep_filter(self, rows: list[Row]) -> None:
        """A link that drops the start's search would lead into all of the site's rows."""
        link = self.pager.lead.url
        if drops_path(self._start, link):
            raise DeadEnd("its next link leaves this part of the site, and so is no next page")
        if not (dropped := dropped_parameters(self._start, link)):
            return
        restored = with_parameters(link, dropped)
        if self._restores_filter is None:
            unfiltered = url_query_cleaner(self._start, list(dropped), remove=True)
            is_idle = not has_search(dropped) and await self._marks_at(unfiltered) == fingerprints_of(rows)
            self._restores_filter = not is_idle
            if (
                not is_idle
                and (marks := await self._marks_at(link))
                and marks == await self._marks_at(restored)
            ):
                raise DeadEnd(
                    f"its next link drops {' and '.join(dropped)} from the address, and so is no next page"
                )
        if self._restores_filter:
            self.pager.redirect_lead(restored)

    async def _marks_at(self, url: str) -> list[str]:
        return fingerprints_of(await self._rows_at(url, {}))

    async def _rows_at(self, url: str, headers: dict[str, str]) -> list[Row]:
        """Those at an address that is asked for only to compare."""
        fetch = (
            self.run.fetch(url, headers=headers, secret=self._is_secret) if headers else self.fetch_other(url)
        )
        reply = await fetch
        try:
            return self.extractor.rows(page_of(reply, self.extractor.surroundings if headers else ""))
        except UnreadablePage:
            return []
