"""The Wayback Machine's addresses, and its index of a page's captures."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple
from urllib.parse import urlencode

from blogmap.urls import host_of, split

ARCHIVE = "https://web.archive.org/"
INDEX = f"{ARCHIVE}cdx/search/cdx"
MOST_CAPTURES = 15_000  # of one page, at one a day: forty years
LARGEST_INDEX = 8 * 1024 * 1024  # bytes

_FIELDS = ["timestamp", "original", "statuscode"]
_USUAL_PORT = re.compile(r"^(http://[^/:]+):80(?=/|$)")
_EXCLUSIONS = ("AdministrativeAccessControlException", "RobotAccessControlException")


class Capture(NamedTuple):
    timestamp: str  # 14 digits
    time: float
    original: str
    was_absent: bool

    @property
    def url(self) -> str:
        return f"{ARCHIVE}web/{self.timestamp}/{self.original}"

    @property
    def raw_url(self) -> str:
        """The page as it was served, without the archive's banner."""
        return f"{ARCHIVE}web/{self.timestamp}id_/{self.original}"


def is_in_the_archive(url: str) -> bool:
    return host_of(url) in ("web.archive.org", "wayback.archive.org")


def index_url(url: str) -> str:
    """Asks for one capture a day, of those that were a page or an absence."""
    query = {
        "url": url,
        "matchType": "exact",
        "output": "json",
        "fl": ",".join(_FIELDS),
        "filter": "statuscode:(200|404|410)",
        "collapse": "timestamp:8",
        "limit": MOST_CAPTURES,
    }
    return f"{INDEX}?{urlencode(query)}"


def read_index(body: bytes) -> list[Capture] | None:
    """The captures, oldest first. None if `body` is no index, which says nothing about the page."""
    try:
        rows = json.loads(body) if len(body) <= LARGEST_INDEX else None
    except (ValueError, RecursionError):
        return None
    if not isinstance(rows, list) or rows[:1] not in ([], [_FIELDS]):
        return None
    return sorted(filter(None, map(_capture, rows[1 : MOST_CAPTURES + 1])))


def is_excluded(headers: Mapping[str, str], text: str) -> bool:
    """Whether the archive withholds this site, as its owner may ask."""
    said = headers.get("x-archive-wayback-runtime-error", "") + text
    return any(exclusion in said for exclusion in _EXCLUSIONS)


def _capture(row: object) -> Capture | None:
    match row:
        case [str(timestamp), str(original), "200" | "404" | "410" as status] if split(original):
            if re.fullmatch(r"[0-9]{14}", timestamp) and original.isprintable():
                with suppress(ValueError):
                    time = datetime.fromisoformat(f"{timestamp[:8]}T{timestamp[8:]}").replace(tzinfo=UTC)
                    original = _USUAL_PORT.sub(r"\1", original)
                    return Capture(timestamp, time.timestamp(), original, status != "200")
    return None
