"""Dates in the text and the attributes of a page."""

import re
from itertools import islice

from blogmap.dates import find_day, iso_date, resolved_day

_MOST_HINTS = 6  # numbers that are tried; a byline comes early
_BEFORE_HINT, _AFTER_HINT = 25, 20  # characters, for the day and the longest name of a month

_MAY_BE_DATE = re.compile(r"(?:19|20)\d\d|\d[/-]\d\d?[/-]\d")


def find_date(text: str) -> str:
    """The first date in `text`: in ISO 8601, or like `3/4/2009` if day and month may be either way round."""
    for hint in islice(_MAY_BE_DATE.finditer(text), _MOST_HINTS):
        if found := find_day(
            text[max(0, hint.start() - _BEFORE_HINT) : hint.end() + _AFTER_HINT], in_prose=True
        ):
            return found.day
    return ""


def marked_date(value: str) -> str:
    """A date that was written for machines, in ISO 8601, with its time of day if that can be read."""
    with_time = iso_date(value) if re.match(r"\d{4}-\d\d-\d\d.\d", value) else ""
    return with_time or resolved_day(find_date(value), None)
