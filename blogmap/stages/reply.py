"""What came of one request: a response or none, and the verdict on it."""

from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Any, Self

from scrapy.http import HtmlResponse, Response, TextResponse

from blogmap.middlewares.terms import LedAway, NoResponse, headers_of
from blogmap.replies.download import Download
from blogmap.replies.markers import is_domain_dealer
from blogmap.replies.verdicts import PARKED, Finding, Obstacle, Verdict, judge_reply
from blogmap.replies.waits import retry_after
from blogmap.urls import host_of, without_query


@dataclass(frozen=True, slots=True)
class Reply:
    url: str  # where the request ended
    finding: Finding
    status: int = 0  # 0 without a response
    headers: dict[str, str] = field(default_factory=dict)  # by names in lower case
    wait: float = 0  # seconds for which the site asks to be left alone
    redirects: list[tuple[str, Any]] = field(default_factory=list)  # each address left, and the status there
    led_away: bool = False  # `url` is outside the bounds of the request, and was not fetched
    response: Response | None = None

    @classmethod
    def of_response(cls, response: Response) -> Self:
        headers, page = headers_of(response), response.body if isinstance(response, HtmlResponse) else b""
        finding = judge_reply(response.url, response.status, headers, page)
        wait = retry_after(headers) if finding.verdict == Verdict.REFUSED else 0
        return cls(
            response.url,
            finding,
            response.status,
            headers,
            wait,
            _redirects(response.meta),
            response=response,
        )

    @classmethod
    def of_failure(cls, url: str, failure: NoResponse) -> Self:
        if not isinstance(failure, LedAway):
            return cls(url, failure.finding, wait=failure.wait)
        request = failure.request
        if is_domain_dealer(request.url):
            return cls(url, PARKED)
        return cls(request.url, failure.finding, redirects=_redirects(request.meta), led_away=True)

    def found(self, finding: Finding) -> Self:
        """This reply under another verdict, for a stage that has evidence which one reply does not give."""
        return replace(self, finding=finding)

    @property
    def answered(self) -> bool:
        return self.finding.verdict == Verdict.ANSWERED

    @property
    def absent(self) -> bool:
        return self.finding.verdict == Verdict.ABSENT

    @property
    def reason(self) -> str:
        return self.finding.reason

    @property
    def obstacle(self) -> Obstacle:
        return self.finding.obstacle

    @property
    def body(self) -> bytes:
        return self.response.body if self.response else b""

    @property
    def is_html(self) -> bool:
        return isinstance(self.response, HtmlResponse)

    @property
    def text(self) -> str:
        """Empty unless the response is text of some kind."""
        return self.response.text if isinstance(self.response, TextResponse) else ""

    @property
    def download(self) -> Download:
        return Download(self.url, self.finding, self.status, self.headers, self.body)

    def header(self, name: str) -> str:
        return self.headers.get(name.lower(), "")

    @property
    def was_diverted(self) -> bool:
        """Whether a redirect on its way said that it is for the time being."""
        return any(status in (302, 303, 307) for _, status in self.redirects)

    @property
    def moved_to(self) -> str:
        """The last address reached before any temporary redirect; empty if there is no such move."""
        hops = len(list(takewhile(lambda hop: hop[1] in (301, 308), self.redirects)))
        urls = [*(url for url, _ in self.redirects), self.url]
        asked, ended = without_query(urls[0]), without_query(urls[-1])
        has_bounced = asked == ended and host_of(urls[min(1, hops)]) != host_of(asked)  # off a login host
        return urls[hops] if hops and not has_bounced else ""


def _redirects(meta: dict[str, Any]) -> list[tuple[str, Any]]:
    return list(zip(meta.get("redirect_urls", ()), meta.get("redirect_reasons", ()), strict=False))
