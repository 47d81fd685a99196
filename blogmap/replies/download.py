"""A reply as code that knows no Scrapy sees it, such as that for a platform's or a reader's API."""

from collections.abc import Mapping
from typing import NamedTuple

from blogmap.replies.verdicts import Finding, Verdict


class Download(NamedTuple):
    url: str  # where the request ended
    finding: Finding
    status: int  # 0 without a response
    headers: Mapping[str, str]  # by names in lower case
    body: bytes

    @property
    def answered(self) -> bool:
        return self.finding.verdict == Verdict.ANSWERED

    @property
    def absent(self) -> bool:
        return self.finding.verdict == Verdict.ABSENT

    @property
    def text(self) -> str:
        """The APIs speak UTF-8, whatever their headers say."""
        return self.body.decode("utf-8-sig", errors="replace")
