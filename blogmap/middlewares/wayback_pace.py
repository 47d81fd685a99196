"""The Wayback Machine's rate limits, which hold for every stage's requests, retries and redirects."""

import asyncio
from time import monotonic
from typing import Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response

from blogmap.link_health.wayback import INDEX, is_in_the_archive, read_delay

# The archive allows 30 questions a minute to its index, and asks programs to keep to 24.
INDEX_DELAYS = 2.5  # times BLOGMAP_WAYBACK_DELAY
PAUSE_DELAYS = 60  # likewise, after a 429 that does not say how long; its limits are by the minute


class WaybackPace:
    def __init__(self, crawler: Crawler) -> None:
        self.settings = crawler.settings
        self._turn = asyncio.Lock()
        self._last_sent = self._last_index_sent = float("-inf")

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_request(self, request: Request) -> None:
        if not is_in_the_archive(request.url):
            return
        delay, is_index = read_delay(self.settings["BLOGMAP_WAYBACK_DELAY"]), request.url.startswith(INDEX)
        async with self._turn:
            await asyncio.sleep(self._last_sent + delay - monotonic())
            if is_index:
                await asyncio.sleep(self._last_index_sent + INDEX_DELAYS * delay - monotonic())
                self._last_index_sent = monotonic()
            self._last_sent = monotonic()

    def process_response(self, request: Request, response: Response) -> Response:
        if response.status == 429 and is_in_the_archive(request.url):
            pause = PAUSE_DELAYS * read_delay(self.settings["BLOGMAP_WAYBACK_DELAY"])
            longest = self.settings.getfloat("BLOGMAP_LONGEST_PAUSE")
            response.headers.setdefault("Retry-After", int(min(pause, longest)))  # which pacing.py keeps to
        return response
