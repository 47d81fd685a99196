"""Dates as pages, feeds and exports write them."""

import warnings
from contextlib import suppress
from datetime import UTC, datetime

HOUR, DAY = 3600, 86400
_ZONE_HOURS = {
    "EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
    "BST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "MSK": 3, "JST": 9, "KST": 9, "AEST": 10, "AEDT": 11,
}  # fmt: skip


def parse_date(text: str, *, day_first: bool = False) -> datetime | None:
    """The moment that `text` names, in its own zone if it has one. None unless it has year, month and day."""
    text = text.strip()
    if not 6 <= len(text) <= 80:
        return None
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    from dateutil import parser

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


def iso_date(text: str) -> str:
    """`text` in ISO 8601, keeping its local day; empty if it is no date."""
    if not (moment := parse_date(text)):
        return ""
    return moment.isoformat(timespec="seconds").removesuffix("T00:00:00")


def iso_moment(timestamp: float) -> str:
    return datetime.fromtimestamp(timestamp, UTC).isoformat(timespec="seconds").replace("+00:00", "Z")
