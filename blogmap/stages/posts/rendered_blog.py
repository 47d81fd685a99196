"""The user's blog with `render=yes`. The crawl is the usual one, on pages that a browser has drawn."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from blogmap.items.listing_rows import Row
from blogmap.listings.listing_page import UnreadablePage, page_of
from blogmap.listings.page_rows import Extractor
from blogmap.listings.paging.pager import MOST_RENDERED_PAGES
from blogmap.listings.recipe import Recipe
from blogmap.posts.detect.paths import is_index
from blogmap.replies.reply import Reply
from blogmap.stages.rendering.more_rows import MoreRows
from blogmap.stages.rendering.site_in_browser import SiteInBrowser
from blogmap.stages.run import Run
from blogmap.urls import address, without_password
from blogmap.urls.vocabulary import is_file

if TYPE_CHECKING:
    from blogmap.stages.rendering.tab import Tab


class RenderingRun(Run):
    """The same run, but that `fetch` gives the blog's pages as they are drawn, and its indexes whole."""

    def __init__(self, run: Run, start: str) -> None:
        vars(self).update(vars(run))
        self._start, self.site = start, SiteInBrowser(run, start)

    async def fetch(self, url: str, *, stay: Callable[[str], bool] | None = None, **how: Any) -> Reply:
        if is_file(url):  # such as a feed or a sitemap
            return await super().fetch(url, stay=stay, **how)
        async with self.site.seats:
            reply, tab = await self.site.open(url, stay)
            if not tab:
                return reply
            try:
                reply = tab.judged(reply)
                if reply.answered and (url == self._start or is_index(address(url))):
                    reply = await self._whole_index(reply, tab)
            finally:
                await tab.close()
        # A script may have led elsewhere, as a redirect would.
        has_left = reply.answered and stay and address(reply.url) != address(url) and not stay(reply.url)
        return replace(reply, led_away=True) if has_left else reply

    async def _whole_index(self, first: Reply, tab: "Tab") -> Reply:
        """The page after every scroll and press, with any rows that it has dropped on the way."""
        extractor, rows = Extractor(Recipe(self._start)), dict[str, Row]()
        try:
            page = page_of(first)
            more = MoreRows(tab, extractor, page, new := extractor.rows(page))
            while new:
                rows |= {row.url: row for row in new}
                if more.turns >= MOST_RENDERED_PAGES:
                    raise UnreadablePage(
                        f"it goes on after {MOST_RENDERED_PAGES} scrolls or presses, the limit"
                    )
                new = [row for row in await more.next() if row.url not in rows]
        except UnreadablePage as problem:
            self.fail_at_end(
                f"Cannot read all of {without_password(first.url)}: {problem}. Older posts may be missing."
            )
        if not (rows and more.turns):
            return first
        shown = {row.url for row in extractor.rows(more.page)}
        dropped = "".join(row.html for url, row in rows.items() if url not in shown)
        text = more.page.text + (extractor.surroundings + dropped if dropped else "")
        return replace(first, body=text.encode(errors="replace"), decode=lambda: text)
