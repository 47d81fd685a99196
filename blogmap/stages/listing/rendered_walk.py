"""A listing's pages with `render=yes`: each is drawn, and grows in its tab where no link leads on."""

from typing import TYPE_CHECKING

from blogmap.errors import BlogmapError
from blogmap.html.pagers.pagination import next_page_in
from blogmap.items.listing_rows import Row
from blogmap.listings.listing_page import ListingPage, UnreadablePage
from blogmap.listings.page_rows import Extractor
from blogmap.listings.paging.stops import LAST_PAGE, DeadEnd, EmptyReply, cannot_follow
from blogmap.listings.recipe import Recipe
from blogmap.replies.reply import Reply
from blogmap.stages.listing.page_walk import PageReader
from blogmap.stages.rendering.more_rows import MoreRows
from blogmap.stages.rendering.site_in_browser import SiteInBrowser
from blogmap.stages.run import Run

if TYPE_CHECKING:
    from blogmap.stages.rendering.tab import Tab


class RenderedPageReader(PageReader):
    def __init__(self, run: Run, recipe: Recipe, extractor: Extractor) -> None:
        super().__init__(run, recipe, extractor)
        self._site = SiteInBrowser(run, recipe.start)
        self._tab: Tab | None = None
        self._more: MoreRows | None = None

    async def first(self) -> tuple[ListingPage, list[Row]]:
        page, rows = await super().first()
        if not rows and self._tab and (failure := self._tab.any_failure):
            raise BlogmapError(self.cannot_read(failure.reason))
        return page, rows

    async def after(self, page: ListingPage, rows: list[Row]) -> tuple[ListingPage, list[Row]]:
        pager = self.pager
        if not self._more:
            if not (self._tab and rows) or self._links_on(page) or pager.address_template:
                return await self._by_address(page, rows)
            self._more = MoreRows(self._tab, self.extractor, page, rows, pager.named_next)
        more = self._more
        if more.turns:  # otherwise the usual ways will tell whether the limit cuts anything off
            pager.check_limit()
        try:
            new = await more.next()
        except UnreadablePage as problem:
            raise BlogmapError(self.cannot_read(str(problem), number=pager.count + 1)) from None
        if new:
            pager.stay_at(more.page.url)
            return more.page, pager.arrive(more.page, new)
        if self._links_on(more.page) or not (more.turns or (more.has_pressed and pager.count == 1)):
            return await self._by_address(more.page, rows)
        raise self._end_of(more)

    def _links_on(self, page: ListingPage) -> bool:
        return not self.pager.named_next and bool(next_page_in(page.html, page.url))

    def _end_of(self, more: MoreRows) -> Exception:
        """A script that gives up in silence looks like the end, so that is only a dead end."""
        pager = self.pager
        if more.dead_button:
            pager.check_limit()
            return cannot_follow(pager.count, f'"{more.dead_button}"', "pressing it does nothing")
        if offer := pager.offer_by_count(more.page):
            pager.check_limit()
            return cannot_follow(pager.count, offer, "neither scrolling nor a button brings it")
        return DeadEnd(f"{LAST_PAGE}; {'pressing' if more.has_pressed else 'scrolling'} brings no more")

    async def _by_address(self, page: ListingPage, rows: list[Row]) -> tuple[ListingPage, list[Row]]:
        """A page whose data has failed looks like the empty one after the last."""
        try:
            page, rows = await super().after(page, rows)
        except EmptyReply:
            self._check_data()
            raise
        if not rows:
            self._check_data()
        return page, rows

    def _check_data(self) -> None:
        if self._tab and (failure := self._tab.failure):
            raise BlogmapError(self.cannot_read(failure.reason)) from None

    async def fetch_other(self, url: str) -> Reply:
        return await self._site.fetch(url)

    async def _fetch_lead(self, url: str, headers: dict[str, str]) -> Reply:
        await self._close_tab()
        if headers:  # a fragment for a script
            return await super()._fetch_lead(url, headers)
        reply, self._tab = await self._site.open(url)
        return reply

    async def _close_tab(self) -> None:
        tab, self._tab, self._more = self._tab, None, None
        if tab:
            await tab.close()

    async def close(self) -> None:
        await self._close_tab()
        await self._site.close()
