"""The pages of one site, downloaded as usual and then drawn by the browser."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from blogmap.replies.reply import Reply
from blogmap.stages.rendering.browser import Browser
from blogmap.stages.rendering.browser_requests import Asked, BrowserRequests
from blogmap.stages.run import Run
from blogmap.urls import route_of, without_fragment

if TYPE_CHECKING:
    from blogmap.stages.rendering.tab import Tab

MOST_TABS = 4  # that are being drawn at once; each is a process


class SiteInBrowser:
    def __init__(self, run: Run, start: str) -> None:
        self._run, self._start, self._browser = run, start, Browser(run.crawler)
        self._requests, self.seats = BrowserRequests(run, start), asyncio.Semaphore(MOST_TABS)

    async def open(self, url: str, stay: Callable[[str], bool] | None = None) -> tuple[Reply, "Tab | None"]:
        """The caller closes the tab. There is none for a failure, a file, or a page of another site."""
        from blogmap.stages.rendering.tab import Tab

        page, route = without_fragment(url), route_of(url)
        if route and url != self._start and self._requests.is_on_site(url):  # all routes share one document
            reply = await self._requests.answer(Asked(page, "document", {}), hash(url))
        else:
            reply = await self._run.fetch(page, stay=stay, secret=True)
        if url == self._start and reply.answered:
            self._requests.note_start(reply.url)
        if not (reply.answered and reply.is_html and self._requests.is_on_site(reply.url)):
            return reply, None
        tab = Tab(self._browser, self._requests)
        return await tab.open(replace(reply, url=without_fragment(reply.url)), route), tab

    async def fetch(self, url: str) -> Reply:
        async with self.seats:
            reply, tab = await self.open(url)
            if tab:
                await tab.close()
        return tab.judged(reply) if tab else reply

    async def close(self) -> None:
        await self._browser.close()
