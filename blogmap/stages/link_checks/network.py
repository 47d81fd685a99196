"""Making sure that our own connection works, before believing what a broken one would also say."""

import asyncio
from collections import deque
from time import monotonic

from blogmap.errors import BlogmapError
from blogmap.link_health.wayback import ARCHIVE
from blogmap.replies.reply import Reply
from blogmap.stages.link_checks.wayback_machine import WaybackMachine
from blogmap.stages.run import Run
from blogmap.urls import host_of, origin_of

GRACE = 0.5  # seconds in which the run's other requests may show the same for nothing
WITNESSES = 3


class NetworkDown(BlogmapError):
    pass


class Network:
    """A run over all links is long, so the proof must be of the moment: a sound reply to a later request."""

    def __init__(self, run: Run, wayback: WaybackMachine, sites_once_alive: list[str]) -> None:
        self.run, self.wayback = run, wayback
        self._witnesses = deque(dict.fromkeys(map(origin_of, sites_once_alive)), WITNESSES)
        self._proven = float("inf" if run.crawler.settings.getbool("BLOGMAP_ONLINE") else "-inf")
        self._turn = asyncio.Lock()

    def hear(self, reply: Reply, sent: float) -> None:
        if is_from_the_site(reply):
            self._proven = max(self._proven, sent)
            if (origin := origin_of(reply.url)) not in self._witnesses:
                self._witnesses.append(origin)

    async def require_up_since(self, moment: float) -> None:
        if self._proven >= moment:
            return
        async with self._turn:
            await asyncio.sleep(moment + GRACE - monotonic())
            for origin in [origin_of(ARCHIVE), *self._witnesses]:
                if self._proven < moment:
                    await self._ask(f"{origin}/robots.txt")
            if self._proven < moment:
                raise NetworkDown(
                    "No site answers properly, so the network seems to be down. No failure was recorded. "
                    "Check the connection; if it works, run again with -s BLOGMAP_ONLINE=1."
                )

    async def _ask(self, url: str) -> None:
        sent, is_archive = monotonic(), url.startswith(ARCHIVE)
        reply = await (self.wayback.fetch(url) if is_archive else self.run.fetch(url, robots=False))
        if is_from_the_site(reply) and host_of(reply.url) == host_of(url):
            self._proven = max(self._proven, sent)


def is_from_the_site(reply: Reply) -> bool:
    """A captive portal gives its own HTML, and has no certificate. A broken proxy gives 403 or 5xx."""
    is_secure = reply.url.startswith("https:") and not reply.redirects
    return reply.status in (404, 410) or (reply.status == 200 and (is_secure or not reply.is_html))
