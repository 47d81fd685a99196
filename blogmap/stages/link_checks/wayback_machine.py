"""Asking the Wayback Machine, within its rate limits."""

import asyncio
from collections.abc import Callable
from time import monotonic

from blogmap.errors import WrongUsage
from blogmap.link_health.wayback import INDEX, Capture, index_url, is_excluded, read_index
from blogmap.replies.landing import Landing
from blogmap.replies.reply import Reply
from blogmap.stages.run import Run

# The archive allows 30 questions a minute to its index, and asks programs to keep to 24.
INDEX_DELAYS = 2.5  # times BLOGMAP_WAYBACK_DELAY
LONGEST_DELAY = 3600  # seconds


class WaybackRefused(Exception):
    """Nothing was learnt about the page's captures."""


class WaybackMachine:
    def __init__(self, run: Run) -> None:
        self.run, self.delay = run, _delay(run.crawler.settings["BLOGMAP_WAYBACK_DELAY"])
        self._turn, self._index_turn = asyncio.Lock(), asyncio.Lock()
        self._last_sent = self._last_index_sent = float("-inf")

    async def fetch(self, url: str, stay: Callable[[str], bool] | None = None) -> Reply:
        if url.startswith(INDEX):
            async with self._index_turn:
                await asyncio.sleep(self._last_index_sent + INDEX_DELAYS * self.delay - monotonic())
                self._last_index_sent = await self._take_turn()
        else:
            await self._take_turn()
        return await self.run.fetch(url, stay=stay, robots=False)  # it is an API, with limits of its own

    async def captures_of(self, url: str) -> list[Capture]:
        reply = await self.fetch(index_url(url))
        captures = read_index(reply.body) if reply.answered else None
        if captures is None and not is_excluded(reply.headers, reply.text):
            raise WaybackRefused(reply.reason or "its index cannot be read")
        return captures or []

    async def read(self, capture: Capture) -> Landing:
        """No redirect is followed: it would lead to another capture, or out to the living web."""
        reply = await self.fetch(capture.raw_url, stay=lambda _: False)
        is_settled = reply.led_away or reply.status == 404 or reply.header("memento-datetime")
        if not (is_settled or is_excluded(reply.headers, reply.text)):
            raise WaybackRefused(reply.reason or "it gives a page that is no capture")
        return Landing.of(capture.original, reply, capture.original)

    async def _take_turn(self) -> float:
        async with self._turn:
            await asyncio.sleep(self._last_sent + self.delay - monotonic())
            self._last_sent = monotonic()
            return self._last_sent


def _delay(setting: str | float) -> float:
    try:
        if 0 <= (delay := float(setting)) <= LONGEST_DELAY:
            return delay
    except ValueError:
        pass
    raise WrongUsage(f"BLOGMAP_WAYBACK_DELAY must be a number of seconds from 0 to {LONGEST_DELAY:,}.")
