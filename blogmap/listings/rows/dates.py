"""The date of a row."""

from contextlib import suppress
from datetime import datetime

from blogmap.dates import settled
from blogmap.html.written_dates import find_date

LONGEST_DATELINE = 32  # characters; a longer text says more than its date
_LONGEST_BYLINE = 100


def day_in(text: str) -> str:
    """The first date in a short text: in ISO 8601, or like 5/3/2024 if it can be read two ways."""
    found = find_date(text) if len(text) <= _LONGEST_BYLINE else ""
    return settled(found, None) or found


def is_date(text: str) -> bool:
    return len(text) <= LONGEST_DATELINE and bool(day_in(text))


def iso_form(text: str) -> str:
    """A field's date in ISO 8601. Empty if it has none, or one that can be read two ways."""
    with suppress(ValueError):
        datetime.fromisoformat(text)
        return text
    return settled(day_in(text), None)
