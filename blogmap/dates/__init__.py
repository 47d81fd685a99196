"""The one reader of dates, as pages, feeds and exports write them."""

from blogmap.dates.days import find_day, puts_day_first, resolved_day
from blogmap.dates.timestamps import DAILY, DAY, HOUR, iso_date, iso_day, iso_moment, parse_date, start_of

__all__ = [
    "DAILY",
    "DAY",
    "HOUR",
    "find_day",
    "iso_date",
    "iso_day",
    "iso_moment",
    "parse_date",
    "puts_day_first",
    "resolved_day",
    "start_of",
]
