"""What came of one request: a response or none, and the verdict on it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Any, Self

from blogmap.replies.verdicts import Cause, Finding, Obstacle, Verdict
from blogmap.urls import host_of, without_query


@dataclass(frozen=True, slots=True)
class Fetched:
    """What a Reply shares with a Landing, which keeps a summary in place of the body."""

    url: str  # where the request ended
    finding: Finding
    wait: float = field(default=0, kw_only=True)  # seconds for which the site asks to be left alone

    def found(self, finding: Finding) -> Self:
        """This under another verdict, for a stage that has evidence which one reply does not give."""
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


@dataclass(frozen=True, slots=True)
class Reply(Fetched):
    status: int = 0  # 0 without a response
    headers: Mapping[str, str] = field(default_factory=dict)  # by names in lower case
    body: bytes = b""
    redirects: list[tuple[str, Any]] = field(default_factory=list)  # each address left, and the status there
    led_away: bool = False  # `url` is outside the bounds of the request, and was not fetched
    is_html: bool = False
    is_skimmed: bool = False  # its download was stopped before the end
    decode: Callable[[], str] = str  # gives `text`, which most feeds never need

    @property
    def asked(self) -> str:
        return self.redirects[0][0] if self.redirects else self.url

    @property
    def text(self) -> str:
        """Empty unless the response is text of some kind."""
        return self.decode()

    @property
    def api_text(self) -> str:
        """The APIs speak UTF-8, whatever their headers say."""
        return self.body.decode("utf-8-sig", errors="replace")

    @property
    def code(self) -> str:
        """Tells one kind of refusal from another, however they are worded. It may be stored."""
        cause = self.finding.cause
        return str(self.status) if cause == Cause.STATUS else cause or self.obstacle or self.finding.verdict

    def without_body(self) -> Self:
        return replace(self, body=b"", decode=str)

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
