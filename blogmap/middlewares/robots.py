"""robots.txt as RFC 9309 has it. Scrapy's middleware allows everything when the file cannot be read."""

import asyncio
from collections import Counter
from dataclasses import dataclass, replace
from typing import Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.http import Response
from scrapy.robotstxt import RobotParser
from scrapy.utils.misc import build_from_crawler, load_object

from blogmap.middlewares.terms import TERMS, NoResponse, Terms, headers_of, terms_of
from blogmap.replies.verdicts import Cause, Obstacle, judge_reply, refusal
from blogmap.replies.waits import retry_after
from blogmap.scrapy_internals import finding_for
from blogmap.urls import host_of, origin_of

FORBIDDEN = refusal("robots.txt forbids it", Obstacle.FORBIDDEN, Cause.ROBOTS)


@dataclass
class Rules:
    parser: RobotParser | None = None
    failure: NoResponse | None = None  # every page of the origin then fails likewise
    response: Response | None = None  # the user's own, which the crawl reads for its sitemaps


class RobotsTxt:
    def __init__(self, crawler: Crawler) -> None:
        self.crawler = crawler
        self.agent = crawler.settings["ROBOTSTXT_USER_AGENT"] or crawler.settings["USER_AGENT"]
        self.rules: dict[str, asyncio.Future[Rules]] = {}
        self._waiting = Counter[str]()  # requests, by origin

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if not crawler.settings.getbool("ROBOTSTXT_OBEY"):
            raise NotConfigured
        return cls(crawler)

    async def process_request(self, request: Request) -> Response | None:
        if request.meta.get("dont_obey_robotstxt") or not (origin := origin_of(request.url)):
            return None
        rules = await self._rules_of(origin, request)
        if rules.failure:
            raise NoResponse(rules.failure.finding, rules.failure.wait)
        if request.url == f"{origin}/robots.txt":
            return rules.response and rules.response.replace(request=request)
        if rules.parser and not rules.parser.allowed(request.url, self.agent):
            self.crawler.stats.inc_value("robotstxt/forbidden")
            raise NoResponse(FORBIDDEN)
        return None

    async def _rules_of(self, origin: str, request: Request) -> Rules:
        """If all that wait for the file are cancelled, so is its download, or the run could not end."""
        if origin not in self.rules:
            self.rules[origin] = asyncio.ensure_future(self._read(origin, request))
        self._waiting[origin] += 1
        try:
            return await asyncio.shield(self.rules[origin])
        finally:
            self._waiting[origin] -= 1
            if not self._waiting[origin] and self.rules[origin].cancel():
                del self.rules[origin]

    async def _read(self, origin: str, first: Request) -> Rules:
        crawler, terms = self.crawler, replace(terms_of(first) or Terms(), stay=None)
        meta = {"dont_obey_robotstxt": True} | ({TERMS: terms} if terms_of(first) else {})
        crawler.stats.inc_value("robotstxt/request_count")
        try:
            response = await crawler.engine.download_async(Request(f"{origin}/robots.txt", meta=meta))
        except Exception as error:
            failure = error if isinstance(error, NoResponse) else NoResponse(finding_for(error))
            # A file that redirects in circles or is too large counts as missing.
            return Rules() if failure.finding.obstacle == Obstacle.FORBIDDEN else Rules(failure=failure)
        if response.status >= 500 or response.status == 429:
            headers = headers_of(response)
            obstacle = judge_reply(response.url, response.status, headers, b"").obstacle
            finding = refusal(f"its robots.txt answers {response.status}", obstacle, Cause.ROBOTS)
            return Rules(failure=NoResponse(finding, retry_after(headers)))
        rules = Rules(response=response if host_of(origin) in terms.own_hosts else None)
        if response.status == 200:
            parser_class = load_object(crawler.settings["ROBOTSTXT_PARSER"])
            rules.parser = build_from_crawler(parser_class, crawler, response.body)
            crawler.signals.send_catch_log(
                signals.robots_parsed, robotparser=rules.parser, request=first, response=response
            )
        return rules
