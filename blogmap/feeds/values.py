"""The values that every feed format holds: addresses, dates, numbers and text."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from html import escape, unescape

from blogmap.dates import DAY, parse_date
from blogmap.text import printable
from blogmap.urls import absolute, without_password

LAST_MOMENT = 32_503_680_000  # the year 3000, which every system can still format

_RFC_822 = re.compile(r"\d\d? \w{3} [12]\d{3} \d\d:\d\d:\d\d ([+-]\d{4}|GMT|UTC?|[ECMP][SD]T)")
_WEEKDAY = re.compile(r"^[^\W\d]+, *(?=\d\d? [^\W\d])")
_BREAK = re.compile(r"</?(?:br|p|div|li|t[dh]|h\d|blockquote)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"<[a-zA-Z/!][^<>]*>")
_LONG_NUMBER = re.compile(r"&#\d{9,}")


def web_link(base: str, href: str) -> str:
    """The absolute HTTP(S) address that `href` means, or empty."""
    href = href and printable(href).strip()
    return href and without_password(absolute(base, href) or "")


def timestamp(text: str) -> float | None:
    text = _WEEKDAY.sub("", text.strip())  # which may be in any language
    if _RFC_822.fullmatch(text):  # nearly every RSS date, and read far faster this way
        with suppress(ValueError):
            return _unix_time(parsedate_to_datetime(text))
    return _unix_time(moment) if (moment := parse_date(text)) else None


def _unix_time(moment: datetime) -> float | None:
    return plausible((moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp() // 1)


def plausible(seconds: float) -> float | None:
    """Engines write the year 1 or 1970 for "no date"."""
    return seconds if DAY < seconds < LAST_MOMENT else None


def whole_number(text: str) -> int | None:
    text = text.strip()
    return int(text) if text.isdecimal() and len(text) < 19 else None


def as_html(text: str) -> str:
    return escape(text.strip(), quote=False).replace("\n", "<br>")


def as_text(html: str) -> str:
    """The words of some HTML. It builds no tree, so no markup can make it slow."""
    return " ".join(unescape(_LONG_NUMBER.sub("", _TAG.sub("", _BREAK.sub(" ", html)))).split())


def rss_title(title: str) -> str:
    """RSS does not say whether a title is text or HTML. An end tag or a reference means HTML."""
    return as_text(title) if re.search(r"</\w+>|&#?\w+;", title) else title
