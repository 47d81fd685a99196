"""What a page in the browser asks for. Each request is made by Scrapy, under the run's usual rules."""

import asyncio
from collections.abc import Mapping
from typing import NamedTuple

from blogmap.replies.reply import Reply
from blogmap.replies.verdicts import Obstacle, refusal
from blogmap.stages.run import Run
from blogmap.urls import origin_of, without_fragment
from blogmap.urls.sites import site_of

CODE = ("script", "stylesheet")  # a style may hide a button, or make the page long enough to scroll
DATA = ("xhr", "fetch")

_NOT_PASSED_ON = ("host", "user-agent", "accept-encoding", "content-length", "connection")
_NOT_PASSED_BACK = ("content-length", "content-encoding", "transfer-encoding", "link", "refresh")
_BARRED = refusal("it belongs to another of the addresses that you gave", Obstacle.FORBIDDEN)


class Asked(NamedTuple):
    url: str
    kind: str  # Playwright's resource type
    headers: Mapping[str, str]
    posted: bytes | None = None


class BrowserRequests:
    """Those of one site's pages. What several of them share is downloaded once or twice in a run."""

    def __init__(self, run: Run, start: str) -> None:
        self._run, self._origins = run, {origin_of(start)}
        self._kept: dict[str, asyncio.Future[Reply]] = {}
        self._first_asker: dict[str, int] = {}

    def is_on_site(self, url: str) -> bool:
        return site_of(url) in map(site_of, self._origins)

    def note_start(self, url: str) -> None:
        """Where the address that the user gave has led."""
        self._origins.add(origin_of(url))

    def _may_reach(self, url: str) -> bool:
        """Another address that the user gave may be private, and would be sent its password."""
        return origin_of(url) in self._origins or not self._run.was_typed(origin_of(url))

    async def answer(self, asked: Asked, tab: int) -> Reply:
        """robots.txt applies to pages and data. Code only draws the page that was allowed."""
        url = without_fragment(asked.url)
        if not self._may_reach(url):
            return Reply(url, _BARRED)
        is_shared = asked.posted is None and (
            asked.kind in CODE or self._first_asker.setdefault(url, tab) != tab
        )
        if not is_shared:
            return await self._fetch(url, asked)
        if url not in self._kept:
            self._kept[url] = asyncio.ensure_future(self._fetch(url, asked))
        reply = await asyncio.shield(self._kept[url])
        if not (reply.answered or reply.absent):
            self._kept.pop(url, None)
        return reply

    async def _fetch(self, url: str, asked: Asked) -> Reply:
        headers = {name: value for name, value in asked.headers.items() if name not in _NOT_PASSED_ON}
        return await self._run.fetch(
            url,
            robots=asked.kind not in CODE,
            secret=True,
            headers={name: value for name, value in headers.items() if value.isascii()},
            stay=lambda to: self._may_reach(to) and (asked.kind != "document" or self.is_on_site(to)),
            post=asked.posted,
        )


def headers_for_browser(reply: Reply) -> dict[str, str]:
    """Unless the server has spoken, Playwright would let a page read any other site's replies."""
    headers = {name: value for name, value in reply.headers.items() if name not in _NOT_PASSED_BACK}
    return {"access-control-allow-origin": "https://nobody.invalid"} | headers
