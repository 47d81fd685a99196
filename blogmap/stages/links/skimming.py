"""Downloading no more than a check needs: the start of a page, and none of a large file."""

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import StopDownload
from scrapy.http.headers import Headers

from blogmap.links.wayback import INDEX, LARGEST_INDEX

LARGEST_PAGE = 1024 * 1024  # bytes; some pages have half of this in styles before their first word
SMALL_FILE = 32 * 1024  # bytes; cheaper to finish than to open a new connection

_BYTES_LEFT = "blogmap_bytes_left"  # the key in Request.meta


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
