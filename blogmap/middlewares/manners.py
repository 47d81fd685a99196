"""How hard a site is asked: a limit for each site, Crawl-delay and Retry-After."""

import asyncio
import time
from functools import cache, lru_cache
from typing import Any

from publicsuffixlist import PublicSuffixList
from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.robotstxt import RobotParser

from blogmap.components import Component
from blogmap.dates import DAY, parse_date
from blogmap.middlewares.failures import Postponed
from blogmap.urls import host_of

OTHERS_CONCURRENCY = 2
LONGEST_RETRY_AFTER = 30 * DAY
LONGEST_PAUSE = 60  # seconds that a run waits for a site; a longer pause is left to a later run


@cache
def _suffixes() -> Any:
    return PublicSuffixList(only_icann=True)  # the private section would make each subdomain a site


@lru_cache(maxsize=4096)
def _site(host: str) -> str:
    return host if host.replace(".", "").isdigit() else _suffixes().privatesuffix(host) or host


def site_of(url: str) -> str:
    """The registered domain, so that the subdomains of one platform are one site."""
    return _site(host_of(url))


def retry_after(response: Response) -> float:
    """The seconds that a response asks its client to wait."""
    value = (response.headers.get("Retry-After") or b"").decode("latin-1").strip()
    if value.isdecimal():
        return min(float(value), LONGEST_RETRY_AFTER)
    moment = parse_date(value)
    wait = moment.timestamp() - time.time() if moment and moment.tzinfo else 0
    return min(max(0, wait), LONGEST_RETRY_AFTER)


class Manners(Component):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self.paused_until: dict[str, float] = {}
        crawler.signals.connect(self.obey_crawl_delay, signals.robots_parsed)

    async def process_request(self, request: Request) -> None:
        host = host_of(request.url)
        slot = request.meta["download_slot"] = self.slot_of(host)
        if host not in self.job.run.own_hosts:
            self.slot_settings(slot)["concurrency"] = OTHERS_CONCURRENCY
        while (wait := self.paused_until.get(host, 0) - time.time()) > 0:
            if wait > LONGEST_PAUSE:
                raise Postponed(wait)
            await asyncio.sleep(wait)

    def process_response(self, request: Request, response: Response) -> Request | Response:
        if response.status not in (429, 503) or not (wait := retry_after(response)):
            return response
        self.paused_until[host_of(request.url)] = time.time() + wait
        request.meta["dont_retry"] = True
        if wait > LONGEST_PAUSE or request.meta.get("has_waited"):
            return response
        return request.replace(meta=request.meta | {"has_waited": True})

    def obey_crawl_delay(self, robotparser: RobotParser, request: Request) -> None:
        if not (delay := robotparser.crawl_delay(self.crawler.settings["ROBOTSTXT_USER_AGENT"])):
            return
        # Crawl-delay is an owner's word to strangers. The owner's own run only stops asking in parallel.
        host = host_of(request.url)
        limit = {"concurrency": 1} if host in self.job.run.own_hosts else {"delay": min(delay, LONGEST_PAUSE)}
        self.slot_settings(self.slot_of(host)).update(limit)  # an idle slot is made again from these
        if slot := self.crawler.engine.downloader.slots.get(self.slot_of(host)):
            for name, value in limit.items():
                setattr(slot, name, value)

    def slot_of(self, host: str) -> str:
        return f"own {host}" if host in self.job.run.own_hosts else _site(host)

    def slot_settings(self, slot: str) -> dict[str, Any]:
        return self.crawler.engine.downloader.per_slot_settings.setdefault(slot, {})
