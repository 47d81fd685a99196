"""Dates as a byline writes them, in the languages that blogs most often use."""

import re
from contextlib import suppress
from datetime import date
from itertools import islice

from blogmap.dates import iso_date

_MONTHS = [
    "jan ene gen jän янв sty oca tammi",
    "feb fév fev фев lut şub helmi",
    "mar mär mrz maa mrt мар maalis",
    "apr avr abr апр kwi nis huhti",
    "may mai mag mei maj мая май touko",
    "jun juin giu июн cze haz kesä",
    "jul juil lug июл lip tem heinä",
    "aug aoû aou ago авг sie ağu elo",
    "sep set сен wrz eyl syys",
    "oct okt ott out окт paź eki loka",
    "nov ноя lis kas marras",
    "dec déc dez dic des дек gru ara joulu",
]
_MONTH_OF = {name: number for number, names in enumerate(_MONTHS, 1) for name in names.split()}
_NAME = rf"(?<![^\W\d])(?P<m>{'|'.join(sorted(_MONTH_OF, key=len, reverse=True))})[^\W\d]{{0,7}}\.?"
_YEAR, _DAY = r"(?P<y>(?:19|20)\d\d)", r"(?P<d>\d\d?)(?:st|nd|rd|th|er|º|\.)?"
_FORMS = [
    re.compile(form, re.I)
    for form in (
        rf"(?<!\d){_YEAR} ?[-/.年년] ?(?P<m>\d\d?) ?[-/.月월] ?(?P<d>\d\d?)(?!\d)",
        rf"(?<!\d){_DAY}[ -]?(?:of |de )?{_NAME},?[ -]?(?:de )?{_YEAR}(?!-\d)",
        rf"{_NAME} ?{_DAY},? ?{_YEAR}(?!-\d)",
        rf"{_YEAR}[ ,-]+{_NAME}[ -]{_DAY}(?!\d)",
    )
]
_NUMERIC = re.compile(
    r"(?<![\d./])(\d\d?)(?:([/-])(\d\d?)\2((?:19|20)?\d\d)|\. ?(\d\d?)\. ?((?:19|20)\d\d))(?![\d/])"
)
_MAY_BE_DATE = re.compile(r"(?:19|20)\d\d|\d[/-]\d\d?[/-]\d")


def find_date(text: str) -> str:
    """The first date in `text`: in ISO 8601, or like `3/4/2009` if day and month may be either way round."""
    for hint in islice(_MAY_BE_DATE.finditer(text), 6):
        if found := _date_in(text[max(0, hint.start() - 25) : hint.end() + 20]):
            return found
    return ""


def _date_in(text: str) -> str:
    found = [match for form in _FORMS if (match := form.search(text))]
    if first := min(found, key=re.Match.start, default=None):
        month = first["m"]
        return _iso(first["y"], month if month.isdigit() else _MONTH_OF.get(month.lower(), 0), first["d"])
    if not (numeric := _NUMERIC.search(text)):
        return ""
    if numeric[5]:
        return _iso(numeric[6], numeric[5], numeric[1])
    century = "" if len(numeric[4]) == 4 else "19" if numeric[4] >= "90" else "20"
    return f"{numeric[1]}/{numeric[3]}/{century}{numeric[4]}"


def marked_date(value: str) -> str:
    """A date that was written for machines, in ISO 8601, with its time of day if that can be read."""
    return (re.match(r"\d{4}-\d\d-\d\d.\d", value) and iso_date(value)) or settled(find_date(value), None)


def puts_day_first(dates: list[str]) -> bool | None:
    """How a blog orders day and month, if any of its dates shows it."""
    pairs = [[int(number) for number in one.split("/")[:2]] for one in dates if one.count("/") == 2]
    lead = sum(first > 12 for first, _ in pairs) - sum(second > 12 for _, second in pairs)
    return lead > 0 if lead else None


def settled(found: str, day_first: bool | None) -> str:
    """What `find_date` gave, in ISO 8601; empty if it stays ambiguous."""
    if found.count("/") != 2:
        return found
    first, second, year = found.split("/")
    if day_first is None and first != second:
        return ""
    return _iso(year, second, first) if day_first else _iso(year, first, second)


def _iso(year: str, month: str | int, day: str) -> str:
    with suppress(ValueError):
        return date(int(year), int(month), int(day)).isoformat()
    return ""
