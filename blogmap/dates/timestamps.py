"""Reading a text that is a date, with its time of day and its zone."""

import re
import warnings
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone

from blogmap.dates.days import find_day, resolved_day

_SHORTEST_DATE, _LONGEST_DATE = 6, 80  # characters: 1/2/09, and one with its weekday and its zone in words

HOUR, DAY = 3600, 86400
DAILY = 23.5 * HOUR  # a little less, or an hourly run would often just miss a daily job
_ZONE_HOURS = {
    "Z": 0, "UT": 0, "UTC": 0, "GMT": 0, "WET": 0, "WEST": 1, "BST": 1, "CET": 1, "MEZ": 1, "CEST": 2,
    "MESZ": 2, "EET": 2, "EEST": 3, "MSK": 3, "HKT": 8, "SGT": 8, "AWST": 8, "JST": 9, "KST": 9, "AEST": 10,
    "AEDT": 11, "NZST": 12, "NZDT": 13, "BRT": -3, "EDT": -4, "EST": -5, "CDT": -5, "CST": -6, "MDT": -6,
    "MST": -7, "PDT": -7, "PST": -8, "AKDT": -8, "AKST": -9, "HST": -10,
}  # fmt: skip
_RFC_822 = re.compile(r"(?:\w{3}, )?\d\d? \w{3} [12]\d{3} \d\d:\d\d:\d\d (?:[+-]\d{4}|GMT|UTC?|[ECMP][SD]T)")
_CLOCK = re.compile(
    r"(?<![\d+-])(?P<hour>\d\d?)(?:[:.h時时点시]| h) ?(?P<minute>\d\d?)"
    r"(?:[:.分분] ?(?P<second>\d\d?)(?:[.,]\d+)?)?(?!\d)"
)
_OFFSET = re.compile(r"([+−-])(\d\d?)(?::?(\d\d))?(?!\d)")
_HALF_OF_DAY = re.compile(
    r"(?<![^\W\d])(?:(?P<after>p\.? ?m)|a\.? ?m)\b|(?P<later>午後|下午|晚上|오후)|午前|上午|오전",
    re.IGNORECASE,
)
_NAMED_OFFSET = re.compile(r"(?:GMT|UTC?) ?(?=[+-]\d)")


def parse_date(text: str, *, day_first: bool | None = False, language: str = "") -> datetime | None:
    """The moment that `text` names, in its own zone if it has one. None unless it has year, month and day.

    `day_first` is for a date such as 3/4/2009; None refuses it. `language` is a hint such as "pt-br".
    """
    text = " ".join(text[:200].split())
    if not _SHORTEST_DATE <= len(text) <= _LONGEST_DATE:
        return None
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    if _RFC_822.fullmatch(text):  # nearly every RSS date, and read far faster this way
        from email.utils import parsedate_to_datetime

        with suppress(ValueError):
            moment = parsedate_to_datetime(text)
            return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    if found := find_day(text, language):
        if not (day := resolved_day(found.day, day_first)):
            return None
        before, after = text[: found.start], text[found.end :]
        try:
            return _at_time(datetime.fromisoformat(day), before, after)
        except ValueError:
            return _in_another_form(f"{before} {day} {after}", day_first=False)
    if day_first is None:
        readings = {_in_another_form(text, order) for order in (False, True)}
        return readings.pop() if len(readings) == 1 else None
    return _in_another_form(text, day_first)


def _at_time(day: datetime, before: str, after: str) -> datetime:
    """Words around the day, such as the weekday, may be in any language. Other numbers raise ValueError."""
    rest = f"{before} {after.lstrip('-')}"
    if clock := _CLOCK.search(rest):
        hour = int(clock["hour"])
        if hour <= 12 and (
            half := _HALF_OF_DAY.search(rest, len(before) if clock.start() > len(before) else 0)
        ):
            hour = hour % 12 + 12 * bool(half["after"] or half["later"])
        day = day.replace(hour=hour, minute=int(clock["minute"]), second=int(clock["second"] or 0))
        zone, after_clock = _zone(rest[clock.end() :])
        day, rest = day.replace(tzinfo=zone), rest[: clock.start()] + after_clock
    if re.search(r"\d", rest):
        raise ValueError(rest)
    return day


def _zone(text: str) -> tuple[timezone | None, str]:
    """The zone that follows a time, and the rest of the text. An offset beats a name such as CST."""
    if offset := _OFFSET.search(text):
        ahead = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(ahead if offset[1] == "+" else -ahead), _OFFSET.sub("", text)
    name = next((word for word in re.findall(r"[A-Z]+", text.upper()) if word in _ZONE_HOURS), None)
    return timezone(timedelta(hours=_ZONE_HOURS[name])) if name else None, text


def _in_another_form(text: str, day_first: bool) -> datetime | None:
    from dateutil import parser

    text = _NAMED_OFFSET.sub("", text)  # dateutil reads GMT+2 as POSIX does: two hours behind
    day_first = day_first and not re.match(r"\d{4}", text)
    zones = {name: hours * HOUR for name, hours in _ZONE_HOURS.items()}
    with suppress(ValueError, ArithmeticError), warnings.catch_warnings(action="ignore"):
        # dateutil fills gaps from its default, so two defaults show whether there were any.
        first, second = (
            parser.parse(text, default=datetime(2000 + n, n, n), dayfirst=day_first, tzinfos=zones)  # noqa: DTZ001
            for n in (1, 3)
        )
        first.utcoffset()  # raises on an offset of more than a day
        return first if first == second else None
    return None


def iso_date(text: str, *, day_first: bool | None = False) -> str:
    """`text` in ISO 8601, keeping its local day; empty if it is no date."""
    if not (moment := parse_date(text, day_first=day_first)):
        return ""
    return moment.isoformat(timespec="seconds").removesuffix("T00:00:00")


def iso_moment(timestamp: float) -> str:
    return datetime.fromtimestamp(timestamp, UTC).isoformat(timespec="seconds").replace("+00:00", "Z")


def iso_day(timestamp: float) -> str:
    """Its day in UTC."""
    return datetime.fromtimestamp(timestamp, UTC).date().isoformat()


def start_of(period: str) -> datetime:
    """The first moment, in UTC, of a year, a month or a day in ISO 8601. Raises ValueError for other text."""
    return datetime.fromisoformat(f"{period}-01-01"[:10]).replace(tzinfo=UTC)
