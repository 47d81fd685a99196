"""One link: asking for it as a browser would, and for the addresses that it is compared with."""

import asyncio
import re
from dataclasses import replace
from functools import lru_cache, partial
from time import monotonic

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import StopDownload
from scrapy.http.headers import Headers

from blogmap.link_health.cited_pages import CitedPage
from blogmap.link_health.judging import judge_link
from blogmap.link_health.verdict import DEAD, Judgement
from blogmap.link_health.wayback import INDEX, LARGEST_INDEX, is_in_the_archive
from blogmap.replies.landing import BY_BROWSER, LARGEST_PAGE, Landing
from blogmap.replies.reply import Reply
from blogmap.replies.verdicts import NO_SUCH_HOST, Obstacle, refusal
from blogmap.stages.link_checks.network import Network
from blogmap.stages.link_checks.wayback_machine import WaybackMachine
from blogmap.stages.run import Run
from blogmap.urls import absolute, origin_of, without_query

SMALL_FILE = 32 * 1024  # bytes; cheaper to finish than to open a new connection

_BYTES_LEFT = "blogmap_bytes_left"  # the key in Request.meta

_REFRESH = re.compile(r"""\d\d?\s*[;,]\s*url\s*=\s*["']?([^"']+)""", re.IGNORECASE)

COMPARISONS_KEPT = 1024  # a site's links are checked together, so its made-up addresses are soon done with

_KEPT_BACK = refusal("its address may hold a key, so the Wayback Machine is not asked", Obstacle.FORBIDDEN)
_RESOLVED_LATE = refusal("its host name did not resolve at first", Obstacle.DOWN)


def skim_downloads(crawler: Crawler) -> None:
    """From now on, every response of this crawler may be cut short."""
    crawler.signals.connect(_on_headers, signals.headers_received)
    crawler.signals.connect(_on_bytes, signals.bytes_received)


def _on_headers(headers: Headers, body_length: int | str, request: Request) -> None:
    kind = (headers.get("Content-Type") or b"html").lower()
    wanted = LARGEST_PAGE if b"html" in kind or request.url.endswith("/robots.txt") else SMALL_FILE
    request.meta[_BYTES_LEFT] = wanted = LARGEST_INDEX if request.url.startswith(INDEX) else wanted
    # Twisted gives a text for a length that is unknown. Scrapy refuses a known one over DOWNLOAD_MAXSIZE.
    if isinstance(body_length, int) and body_length > (wanted if wanted == SMALL_FILE else LARGEST_INDEX):
        raise StopDownload(fail=False)


def _on_bytes(data: bytes, request: Request) -> None:
    request.meta[_BYTES_LEFT] -= len(data)
    if request.meta[_BYTES_LEFT] < 0:
        raise StopDownload(fail=False)


def onward_url(reply: Reply, landing: Landing) -> str:
    """Where a browser would go next from this answer, if anywhere."""
    if not reply.answered:
        return ""
    if refresh := _REFRESH.match(reply.header("refresh")):
        return absolute(reply.url, refresh[1]) or ""
    return landing.wording.script_redirect if landing.wording else ""


class Examiner:
    def __init__(self, run: Run, wayback: WaybackMachine, network: Network) -> None:
        self.run, self.wayback, self.network = run, wayback, network
        self._look_once = lru_cache(COMPARISONS_KEPT)(self._start_looking)
        self._first_asked: dict[str, float] = {}  # by origin

    async def examine(self, cited: CitedPage) -> Judgement:
        """Raises NetworkDown sooner than judge by what our own connection did."""
        started = monotonic()
        page = await self._look(cited.url, cited.is_private)
        asked = monotonic() if page.finding.obstacle == Obstacle.DOWN else started
        judgement = await judge_link(cited, page, partial(self._look_once, is_private=cited.is_private))
        if page.finding.obstacle != Obstacle.FORBIDDEN:
            first_asked = self._first_asked.setdefault(origin_of(cited.url), asked)
            await self.network.require_up_since(asked if judgement.state == DEAD else first_asked)
        return judgement

    def _start_looking(self, url: str, is_private: bool) -> asyncio.Future[Landing]:
        return asyncio.ensure_future(self._look(url, is_private))

    async def _look(self, url: str, is_private: bool) -> Landing:
        reply = await self._fetch(url, is_private)
        landing = Landing.of(url, reply)
        onward = onward_url(reply, landing)
        if not onward or without_query(onward) == without_query(reply.url):  # a challenge reloads
            return landing
        last = await self._fetch(onward, is_private)
        redirects = [*reply.redirects, (reply.url, BY_BROWSER), *last.redirects]
        return Landing.of(url, replace(last, redirects=redirects))

    async def _fetch(self, url: str, is_private: bool) -> Reply:
        if is_in_the_archive(url):
            return Reply(url, _KEPT_BACK) if is_private else await self._fetch_from_archive(url)
        sent, hops = monotonic(), [url]

        def may_follow(hop: str) -> bool:
            hops.append(hop)
            return not (is_private and is_in_the_archive(hop))

        reply = await self.run.fetch(url, secret=is_private, stay=may_follow)
        self.network.hear(reply, sent)
        if reply.finding == NO_SUCH_HOST and await self._resolves_after_all(hops[-1]):
            return reply.found(_RESOLVED_LATE)
        return reply

    async def _fetch_from_archive(self, url: str) -> Reply:
        sent, reply = monotonic(), await self.wayback.fetch(url)
        self.network.hear(reply, sent)
        return reply.found(_RESOLVED_LATE) if reply.finding == NO_SUCH_HOST else reply

    async def _resolves_after_all(self, url: str) -> bool:
        """Some systems say that no name exists while offline, so it is looked up again once online."""
        await self.network.require_up_since(monotonic())
        return (await self.run.fetch(f"{origin_of(url)}/robots.txt", robots=False)).finding != NO_SUCH_HOST
