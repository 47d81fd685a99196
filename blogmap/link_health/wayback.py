"""The Wayback Machine's addresses, what it may be told, and its index of a page's captures."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple
from urllib.parse import unquote, urlencode

from blogmap.errors import WrongUsage
from blogmap.urls import host_of, split, without_fragment, without_passwords, without_tracking
from blogmap.urls.sites import looks_public

ARCHIVE = "https://web.archive.org/"
INDEX = f"{ARCHIVE}cdx/search/cdx"
MOST_CAPTURES = 15_000  # of one page, at one a day: forty years
LARGEST_INDEX = 8 * 1024 * 1024  # bytes
LONGEST_DELAY = 3600  # seconds
SHORTEST_KEY = 15  # characters; the ids of videos and of Medium's posts are shorter
LONGEST_RUN_IN_A_KEY = 4  # characters of one kind, on average; words that are run together are longer

PAGES, REDIRECTS = "200|404|410", "30[12378]"  # the statuses that an index may be asked for

_KEY_BY_NAME = re.compile(
    r"[?&;](?:[\w-]{0,30}(?:token|key|secret|signature|pass(?:word|wd|code)|session|credential)s?"
    r"|(?:[\w-]{0,30}[_-])?(?:auth|sig|pass|pwd?|code|hash|jwt|otp|sk|access|invite))="
    r"|/(?:tokens?|keys?|secret|private|invite|reset|unsubscribe)/[a-z]*\d[^\W_]{4}"
    r"|[\da-f]{8}(?:-?[\da-f]{4}){3}-?[\da-f]{12}",
    re.IGNORECASE,
)
_RUN = re.compile(r"\d+|[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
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


def may_hold_key(url: str) -> bool:
    """Whether it has a password, a parameter named like a key, or a long random word, or is not public."""
    if not (parts := split(url)) or not looks_public(parts.host):
        return True
    rest = unquote(without_fragment(parts.rest))  # a wrapper holds its target escaped
    if without_passwords(url + rest) != url + rest or _KEY_BY_NAME.search(rest):
        return True
    words = re.findall(rf"[A-Za-z\d]{{{SHORTEST_KEY},}}", rest)
    return any(len(word) <= LONGEST_RUN_IN_A_KEY * len(_RUN.findall(word)) for word in words)


def capture_near(url: str, day: str = "") -> str:
    """Where the archive shows its capture nearest to an ISO day, or its last. Empty if it is not to know."""
    url = without_tracking(url)
    return "" if may_hold_key(url) else f"{ARCHIVE}web/{day[:10].replace('-', '') or 2}/{url}"


def original_of(url: str) -> str:
    """The page of which this is a capture; empty for any other address."""
    found = re.fullmatch(r"/web/\d+(?:[a-z]{2}_)?/(.+)", parts.rest) if (parts := split(url)) else None
    return found[1] if found and is_in_the_archive(url) and split(found[1]) else ""


def read_delay(setting: str | float) -> float:
    with suppress(ValueError):
        if 0 <= (delay := float(setting)) <= LONGEST_DELAY:
            return delay
    raise WrongUsage(f"BLOGMAP_WAYBACK_DELAY must be a number of seconds from 0 to {LONGEST_DELAY:,}.")


def index_url(url: str, statuses: str = PAGES) -> str:
    """Asks for one capture a day."""
    query = {
        "url": url,
        "matchType": "exact",
        "output": "json",
        "fl": ",".join(_FIELDS),
        "filter": f"statuscode:({statuses})",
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


def cannot_be_played(headers: Mapping[str, str]) -> bool:
    """Whether the fault lies with this one capture, which the index lists all the same."""
    return "x-archive-wayback-runtime-error" in headers


def _capture(row: object) -> Capture | None:
    match row:
        case [str(timestamp), str(original), str(status)] if split(original) and original.isprintable():
            if re.fullmatch(r"[0-9]{14}", timestamp) and re.fullmatch(f"{PAGES}|{REDIRECTS}", status):
                with suppress(ValueError):
                    time = datetime.fromisoformat(f"{timestamp[:8]}T{timestamp[8:]}").replace(tzinfo=UTC)
                    original = _USUAL_PORT.sub(r"\1", original)
                    return Capture(timestamp, time.timestamp(), original, status in ("404", "410"))
    return None
