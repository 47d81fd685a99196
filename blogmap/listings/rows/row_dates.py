"""The date of a row."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache

from blogmap.dates import iso_moment, parse_date, resolved_day
from blogmap.html.written_dates import find_date
from blogmap.items.listing_rows import Row

LONGEST_DATELINE = 32  # characters; a longer text says more than its date
_LONGEST_BYLINE = 100
_UNIX_TIMES = range(10**8, 10**10)  # from 1973; smaller numbers are counts
_UNIX_TIME = re.compile(r"[0-9]{9,19}(?:\.[0-9]+)?")


@lru_cache(maxsize=4096)  # a page's texts are asked about several times
def day_in(text: str) -> str:
    """The first date in a short text: in ISO 8601, or like 5/3/2024 if it can be read two ways."""
    found = find_date(text) if len(text) <= _LONGEST_BYLINE else ""
    return resolved_day(found, None) or found


def is_date(text: str) -> bool:
    return len(text) <= LONGEST_DATELINE and bool(day_in(text))


def iso_form(text: str) -> str:
    """A field's date in ISO 8601. Empty if it has none, or one that can be read two ways."""
    if moment := unix_date(text):  # Python would take 1712051200000 for a day in 1712
        return moment
    with suppress(ValueError):
        datetime.fromisoformat(text)
        return text
    return resolved_day(day_in(text), None)


def date_of(row: Row) -> str:
    """Its date field in ISO 8601, if that can be read in only one way."""
    return iso_form(str(row.get("date", "")))


def moment_of(date: str) -> float | None:
    """The Unix time of a date in ISO 8601. One with no zone is taken for UTC."""
    moment = parse_date(date)
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() if moment else None


def unix_date(value: object) -> str:
    """From a number of seconds, milliseconds, microseconds or nanoseconds, which may be written as text."""
    if not _UNIX_TIME.fullmatch(written := str(value)):
        return ""
    seconds = int(float(written))
    while seconds >= _UNIX_TIMES.stop:
        seconds //= 1000
    return iso_moment(seconds) if seconds in _UNIX_TIMES else ""
