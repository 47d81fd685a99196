"""Telling other people's dead sites from our own dead network."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Iterable
from math import inf
from time import monotonic
from typing import NamedTuple
from urllib.parse import urlsplit

from blogmap.errors import BlogmapError
from blogmap.replies.reply import Reply
from blogmap.urls import host_of, origin_of

FEWEST_FAILED_IF_NO_REPLY = 3  # hosts that were never tried before; one that used to answer is enough
FEWEST_FAILED_DESPITE_REPLIES = 5  # hosts
FAILED_FOR_EACH_WORKING = 9  # hosts; the links of an old blog fail less often than that
WITNESSES = 3  # sites that are known to work and are asked in vain, before the network is taken to be down
GRACE = 0.5  # seconds in which the run's other requests may show for nothing that it is up


class NetworkDown(BlogmapError):
    pass


class _Held(NamedTuple):
    observation: object
    host: str
    at: float


class NetworkWatch:
    """A failure is believed only once it is clear that the fault was not ours.

    A short stage holds its failures back until it ends. A long one asks for proof after each.
    """

    def __init__(self, *, is_trusted: bool = False) -> None:
        self.working_hosts: set[str] = set()  # they gave what no captive portal or broken proxy could
        self.last_heard = deque[str](maxlen=WITNESSES)  # origins of those
        self.failed_hosts: dict[str, bool] = {}  # and whether each used to answer
        self._up_at = inf if is_trusted else -inf  # when the last request that proved it was sent
        self._got_a_reply = False
        self._hosts_reached: set[str] = set()
        self._held_failures: list[_Held] = []
        self._turn = asyncio.Lock()

    def note_reply(self, url: str, reply: Reply, sent: float) -> None:
        """A captive portal gives its HTML or sends everyone to its one page, and a broken proxy 403 or 5xx.

        Real redirects keep their path, or lead to many hosts.
        """
        has_left = reply.led_away and bool(reply.redirects)
        self._got_a_reply |= bool(reply.status) or has_left
        is_text_file = reply.answered and reply.header("content-type").startswith("text/plain")
        if has_left or reply.status in (304, 404, 410) or (is_text_file and url.endswith("/robots.txt")):
            self._hosts_reached.add(host_of(reply.url))
            if len(self._hosts_reached) > 1 or urlsplit(url).path == urlsplit(reply.url).path:
                self.note_working(url, sent)

    def note_working(self, url: str, sent: float | None = None) -> None:
        self.working_hosts.add(host_of(url))
        self._up_at = max(self._up_at, sent or monotonic())
        if origin_of(url) not in self.last_heard:
            self.last_heard.append(origin_of(url))

    async def require_up_since(self, moment: float, requests: Iterable[Awaitable[object]]) -> None:
        """Raises NetworkDown unless a later request has had a proper answer. `requests` are lazy."""
        if self._up_at >= moment:
            return
        async with self._turn:
            await asyncio.sleep(moment + GRACE - monotonic())
            untried = iter(requests)
            while self._up_at < moment:
                if not (request := next(untried, None)):
                    raise NetworkDown(
                        "Sites that should answer do not, so the network seems to be down. No failure was "
                        "recorded. Check the connection; if it works, run again with -s BLOGMAP_ONLINE=1."
                    )
                await request

    def hold_failure(self, observation: object, url: str, *, used_to_answer: bool | None) -> None:
        """`used_to_answer` is None for a first try. A site that was failing already proves nothing."""
        self._held_failures.append(_Held(observation, host_of(url), monotonic()))
        if used_to_answer is not False:
            self.failed_hosts[host_of(url)] = bool(used_to_answer)

    async def release_failures(self, requests: Iterable[Awaitable[object]]) -> list[object]:
        """Those that were held. If nearly all sites have failed, one of `requests` must first be answered."""
        if self.seems_down:
            await self.require_up_since(monotonic(), requests)
        held, self._held_failures, self.failed_hosts = self._held_failures, [], {}
        return [one.observation for one in held]

    def release_proven_failures(self) -> list[object]:
        """Before the stage has ended: those of working hosts, and those after which another has answered."""
        if self.seems_down:
            return []
        held, self._held_failures, proven = self._held_failures, [], []
        for one in held:
            if one.host in self.working_hosts or one.at <= self._up_at:
                proven.append(one.observation)
            else:
                self._held_failures.append(one)
        return proven

    @property
    def seems_down(self) -> bool:
        unreached = self.failed_hosts.keys() - self.working_hosts
        if not self._got_a_reply:
            return len(unreached) >= FEWEST_FAILED_IF_NO_REPLY or any(map(self.failed_hosts.get, unreached))
        is_nearly_all = len(unreached) > FAILED_FOR_EACH_WORKING * len(self.working_hosts)
        return is_nearly_all and len(unreached) >= FEWEST_FAILED_DESPITE_REPLIES
