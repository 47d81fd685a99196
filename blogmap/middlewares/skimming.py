"""Downloading no more of a response than its evidence needs, for the requests that ask for that."""

from typing import Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import StopDownload
from scrapy.http.headers import Headers

from blogmap.middlewares.terms import terms_of
from blogmap.replies.landing import LARGEST_PAGE

SMALL_FILE = 32 * 1024  # bytes; cheaper to finish than to open a new connection
LARGEST_DECLARED = 8 * 1024 * 1024  # bytes; a page that says it is larger is taken for a file

_BYTES_LEFT = "blogmap_bytes_left"  # the key in Request.meta


class Skimming:
    def __init__(self, crawler: Crawler) -> None:
        self.signals = crawler.signals

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def process_request(self, request: Request) -> None:
        """A signal for each chunk is costly, so a run that skims nothing has none."""
        if _is_skimmed(request):
            self.signals.connect(_on_headers, signals.headers_received)
            self.signals.connect(_on_bytes, signals.bytes_received)


def _is_skimmed(request: Request) -> bool:
    return bool((terms := terms_of(request)) and terms.is_skimmed)


def _on_headers(headers: Headers, body_length: int | str, request: Request) -> None:
    if not _is_skimmed(request):
        return
    is_read = b"html" in (headers.get("Content-Type") or b"html").lower() or request.url.endswith(
        "/robots.txt"
    )
    request.meta[_BYTES_LEFT] = LARGEST_PAGE if is_read else SMALL_FILE
    # Twisted gives a text for a length that is unknown. Scrapy refuses a known one over DOWNLOAD_MAXSIZE.
    if isinstance(body_length, int) and body_length > (LARGEST_DECLARED if is_read else SMALL_FILE):
        raise StopDownload(fail=False)


def _on_bytes(data: bytes, request: Request) -> None:
    if _BYTES_LEFT in request.meta:
        request.meta[_BYTES_LEFT] -= len(data)
        if request.meta[_BYTES_LEFT] < 0:
            raise StopDownload(fail=False)
