"""How hard a site is asked: how many requests at once, how far apart, and when to leave it alone.

Scrapy's own delays and limits apply after these, so the stricter of the two always wins.
"""

import asyncio
import logging
from collections import defaultdict
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from time import monotonic
from typing import NamedTuple, Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DownloadTimeoutError
from scrapy.http import Response
from scrapy.robotstxt import RobotParser

from blogmap.dates import DAY
from blogmap.middlewares.rate_limits import MOST_PAUSES_IN_A_ROW, RateLimit
from blogmap.middlewares.terms import NoResponse, headers_of, terms_of
from blogmap.replies.verdicts import NOT_ASKED, POSTPONED, SILENT
from blogmap.replies.waits import retry_after
from blogmap.urls import host_of, origin_of
from blogmap.urls.sites import site_of

OTHERS_CONCURRENCY = 2

logger = logging.getLogger(__name__)


@dataclass
class Site:
    """A registered domain. A platform counts the requests to all of its subdomains together."""

    seats: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(OTHERS_CONCURRENCY))
    limit: RateLimit = field(default_factory=RateLimit)
    outages_waited_out: int = 0


@dataclass
class Host:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    crawl_delay: float = 0
    last_sent: float = float("-inf")


class InFlight(NamedTuple):
    sent: float
    seats: AsyncExitStack


class Pacing:
    def __init__(self, crawler: Crawler) -> None:
        self.agent = crawler.settings["ROBOTSTXT_USER_AGENT"] or crawler.settings["USER_AGENT"]
        self.longest_pause = crawler.settings.getfloat("BLOGMAP_LONGEST_PAUSE")
        # Scrapy applies CONCURRENT_REQUESTS to scheduled requests alone, and blogmap's are awaited.
        self.seats = asyncio.Semaphore(crawler.settings.getint("CONCURRENT_REQUESTS") or 2**31)
        self.sites, self.hosts = defaultdict[str, Site](Site), defaultdict[str, Host](Host)
        self.answers: dict[str, bool] = {}  # by host and port: whether it has answered, or only been silent
        self.in_flight: dict[Request, InFlight] = {}
        crawler.signals.connect(self.note_crawl_delay, signals.robots_parsed)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def note_crawl_delay(self, robotparser: RobotParser, request: Request) -> None:
        delay = robotparser.crawl_delay(self.agent) or 0
        self.hosts[host_of(request.url)].crawl_delay = min(delay, self.longest_pause)

    async def process_request(self, request: Request) -> None:
        site, host = self.sites[site_of(request.url)], self.hosts[host_of(request.url)]
        is_own = _is_own(request)
        async with AsyncExitStack() as seats, AsyncExitStack() as turn:
            # Crawl-delay is an owner's word to strangers. The owner's own run only stops asking in parallel.
            if host.crawl_delay:
                await (seats if is_own else turn).enter_async_context(host.turn)
            if not is_own:
                await _sleep_until(host.last_sent + host.crawl_delay)
                await seats.enter_async_context(site.seats)
            await self._wait_for(site.limit)
            if self.answers.get(_server(request)) is False:
                raise NoResponse(SILENT if request.meta.get("retry_times") else NOT_ASKED)
            await seats.enter_async_context(self.seats)
            host.last_sent = monotonic()
            self.in_flight[request] = InFlight(host.last_sent, seats.pop_all())

    async def _wait_for(self, limit: RateLimit) -> None:
        while (wait := limit.next_request - monotonic()) > 0 and not limit.has_given_up:
            await asyncio.sleep(wait)
        if limit.has_given_up:
            raise NoResponse(POSTPONED, min(limit.asked_wait, DAY))
        limit.note_request(monotonic())

    async def process_exception(self, request: Request, exception: Exception) -> None:
        if flight := self.in_flight.pop(request, None):
            if isinstance(exception, DownloadTimeoutError):
                self.answers.setdefault(_server(request), False)
            await flight.seats.aclose()

    async def process_response(self, request: Request, response: Response) -> Request | Response:
        if not (flight := self.in_flight.pop(request, None)):
            return response
        await flight.seats.aclose()
        if not request.url.endswith("/robots.txt"):  # which a cache may serve for a host that hangs
            self.answers[_server(request)] = True
        site = self.sites[site_of(request.url)]
        if response.status == 429:
            again = self._slow_down(site.limit, request, response, flight.sent)
        elif response.status == 503 and (wait := retry_after(headers_of(response))):
            again = await self._wait_out(site, request, wait)
        else:
            site.limit.note_answer(flight.sent)
            again = False
        waits = request.meta.get("waits", 0)
        return request.replace(meta=request.meta | {"waits": waits + 1}) if again else response

    def _slow_down(self, limit: RateLimit, request: Request, response: Response, sent: float) -> bool:
        """A 429 speaks for the whole site. Says whether to ask again in this run."""
        terms = terms_of(request)
        is_the_job = bool(terms and (_is_own(request) or origin_of(request.url) in terms.typed_origins))
        asked = retry_after(headers_of(response))
        if pause := limit.note_refusal(sent, monotonic(), asked, self.longest_pause, is_the_job=is_the_job):
            logger.info("%s asks for fewer requests; waiting %.0f s.", site_of(request.url), pause)
        return not limit.has_given_up and request.meta.get("waits", 0) < MOST_PAUSES_IN_A_ROW

    async def _wait_out(self, site: Site, request: Request, wait: float) -> bool:
        """A 503's Retry-After speaks for that address alone. Says whether to ask again in this run."""
        request.meta["dont_retry"] = True
        if (
            wait > self.longest_pause
            or request.meta.get("waits")
            or site.outages_waited_out >= MOST_PAUSES_IN_A_ROW
        ):
            return False
        site.outages_waited_out += 1
        await asyncio.sleep(wait)
        return True


def _is_own(request: Request) -> bool:
    return bool((terms := terms_of(request)) and host_of(request.url) in terms.own_hosts)


def _server(request: Request) -> str:
    return origin_of(request.url).partition("://")[2]


async def _sleep_until(moment: float) -> None:
    if (wait := moment - monotonic()) > 0:
        await asyncio.sleep(wait)
