"""The date in a row's text, in the forms and languages that listings use."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime

_MONTHS = [
    "jan ene gen jän янв січ sty oca",
    "feb fév fev фев лют lut şub",
    "mar mär mrt maa мар бер",
    "apr avr abr апр кві kwi nis",
    "may mai mag mei maj мая май тра",
    "jun juin giu июн чер cze haz",
    "jul juil lug июл лип lip tem",
    "aug aoû aou ago авг сер sie ağu",
    "sep set сен вер wrz eyl",
    "oct okt ott out окт жов paź eki",
    "nov ноя лис lis kas",
    "dec dez déc dic des дек гру gru ara",
]
_MONTH_OF = {stem: number for number, stems in enumerate(_MONTHS, 1) for stem in stems.split()}
_YEAR, _DAY = r"(?P<year>(?:19|20)\d\d)", r"(?P<day>\d\d?)(?:st|nd|rd|th|er|º)?"
_MONTH = rf"(?P<month>{'|'.join(_MONTH_OF)})[^\W\d]{{0,9}}\.?"
_FORMS = [
    re.compile(rf"(?<!\w){form}(?!\d)", re.IGNORECASE)
    for form in (
        rf"{_YEAR} ?[-/.年년] ?(?P<month>\d\d?) ?[-/.月월] ?{_DAY}",
        rf"{_DAY}\.?[ -](?:de |of )?{_MONTH},?[ -](?:de )?{_YEAR}",
        rf"{_MONTH} {_DAY},? {_YEAR}",
        rf"{_YEAR},?[ -]{_MONTH}[ -]{_DAY}",
        rf"(?P<day>\d\d?)(?P<mark>[-/.]) ?(?P<month>\d\d?)(?P=mark) ?{_YEAR}",
    )
]
_HAS_YEAR = re.compile(r"(?:19|20)\d\d")
_LONGEST_DATELINE = 100


def looks_dated(text: str) -> bool:
    return bool(find_date([text]))


def iso_form(text: str) -> str:
    """The date of a row's field in ISO 8601. Empty if it has none, or one that can be read two ways."""
    with suppress(ValueError):
        datetime.fromisoformat(text)
        return text
    day, _ = find_date([text]) or ("", "")
    return day if day[:4].isdecimal() else ""


def find_date(texts: Iterable[str]) -> tuple[str, str] | None:
    """The first date in these short texts: in ISO 8601 unless it can be read two ways, and as written."""
    for text in texts:
        if len(text) <= _LONGEST_DATELINE and _HAS_YEAR.search(text):
            for form in _FORMS:
                if (found := form.search(text)) and (day := _day(found)):
                    return day, found[0]
    return None


def _day(found: re.Match[str]) -> str:
    day, month = int(found["day"]), found["month"].lower()
    number = int(month) if month.isdecimal() else _MONTH_OF.get(month, 0)
    if found.groupdict().get("mark") in ("/", "-") and day != number and day <= 12:
        if number <= 12:
            return found[0]  # 01/02/2024
        day, number = number, day
    with suppress(ValueError):
        return date(int(found["year"]), number, day).isoformat()
    return ""
