"""The values that every feed format holds: addresses, dates, sizes and text."""

from datetime import UTC
from html import escape

from blogmap.dates import parse_date
from blogmap.text import printable
from blogmap.urls import absolute, without_password

LAST_MOMENT = 32_503_680_000  # the year 3000, which every system can still format


def web_link(base: str, href: str | None) -> str:
    """The absolute HTTP(S) address that `href` means, or empty."""
    href = printable(href or "").strip()
    return without_password((href and absolute(base, href)) or "")


def timestamp(text: str | None) -> float | None:
    """The Unix time of a date, in UTC unless it has a zone. Engines write year 1 or 1970 for "no date"."""
    if not (moment := parse_date(text or "")):
        return None
    seconds = (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp() // 1
    return seconds if 86400 < seconds < LAST_MOMENT else None


def byte_count(value: object) -> int | None:
    text = str(value).strip()
    return int(text) if text.isdecimal() and len(text) < 19 else None


def as_html(text: str) -> str:
    return escape(text, quote=False).replace("\n", "<br>")
