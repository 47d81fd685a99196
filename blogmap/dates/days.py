"""Finding a year, a month and a day in some text, and telling the day from the month."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from blogmap.dates.months import month_number

STRAYS = 1 / 4  # of the dates on a blog's pages, so many may be quoted from elsewhere in the other order

_LETTER = r"(?:[^\W\d_]|[\u0900-\u09ff])"  # \w lacks the vowel signs of Hindi and Bengali
_NAME = rf"(?<!{_LETTER})(?P<month>{_LETTER}{{2,14}}+\.?)"
_YEAR, _DAY = r"(?P<year>(?:19|20)\d\d)", r"(?P<day>\d\d?)(?:st|nd|rd|th|er|º|\.)?"
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"(?<!\d){_YEAR} ?[-/.年년] ?(?P<month>\d\d?) ?[-/.月월] ?(?P<day>\d\d?)(?!\d)",
        rf"(?<![\d:]){_DAY}[ /-]?(?:of |de |d['’])?{_NAME},?[ /-]?(?:del? )?{_YEAR}(?!-\d)",
        rf"(?<!\d){_DAY} (?P<month>\d\d?)[月월] {_YEAR}",
        rf"{_NAME} ?{_DAY},? ?{_YEAR}(?!-\d)",
        rf"{_YEAR}[ ,.-]+(?:m\. )?{_NAME}[ -]{_DAY}(?!\d)",
    )
]
_NUMERIC = re.compile(r"(?<![\d./])(\d\d?)([/.-]) ?(\d\d?)\2 ?((?:19|20)?\d\d)(?![\d/])")
_UNSETTLED = re.compile(r"(\d\d?)/(\d\d?)/(\d{4})")


class FoundDay(NamedTuple):
    start: int
    end: int
    day: str  # in ISO 8601, or like 3/4/2009 if it does not say which number is the month


def find_day(text: str, language: str = "", *, in_prose: bool = False) -> FoundDay | None:
    """The first in a short text. `in_prose` says that the text need not be a date at all."""
    for match in sorted((match for form in _FORMS for match in form.finditer(text)), key=re.Match.start):
        month = match["month"]
        number = int(month) if month.isdecimal() else month_number(month, language, in_prose)
        if day := _iso(int(match["year"]), number, int(match["day"])):
            return FoundDay(*match.span(), day)
    if not (numeric := _NUMERIC.search(text)):
        return None
    first, separator, second, year = numeric.groups()
    if len(year) == 2:
        if in_prose and separator == ".":
            return None  # a version number
        year = ("19" if year >= "69" else "20") + year
    day = f"{first}/{second}/{year}"
    if separator == ".":  # whoever writes dots puts the day first
        day = resolved_day(day, True)
    return FoundDay(*numeric.span(), day) if day else None


def puts_day_first(days: Iterable[str], strays: float = STRAYS) -> bool | None:
    """How one writer orders day and month, if the days that `find_day` gave show it and agree."""
    orders = [order for day in days if (order := _own_order(day)) is not None]
    if not orders or min(orders.count(True), orders.count(False)) > strays * len(orders):
        return None
    return orders.count(True) > orders.count(False)


def resolved_day(day: str, day_first: bool | None) -> str:
    """A day that `find_day` gave, in ISO 8601. Empty if it can be read two ways and `day_first` is None."""
    if not (numbers := _UNSETTLED.fullmatch(day)):
        return day
    first, second, year = map(int, numbers.groups())
    if (own_order := _own_order(day)) is not None:
        day_first = own_order
    if day_first is None and first != second:
        return ""
    return _iso(year, second, first) if day_first else _iso(year, first, second)


def _own_order(day: str) -> bool | None:
    """Whether the day comes first, if only one of the numbers can be a month."""
    if not (numbers := _UNSETTLED.fullmatch(day)):
        return None
    first, second = int(numbers[1]) > 12, int(numbers[2]) > 12
    return first if first != second else None


def _iso(year: int, month: int, day: int) -> str:
    with suppress(ValueError):
        return date(year, month, day).isoformat()
    return ""
