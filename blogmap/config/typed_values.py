"""Values that people type in many ways. A wrong one raises ValueError with words that follow its key."""

import re

from blogmap.dates import parse_date
from blogmap.urls import typed_address


class Day(str):
    """A year, a month or a day in ISO 8601, so that it compares with the start of any ISO date."""

    def __new__(cls, value: object) -> "Day":
        text = str(value).strip()
        if partial := re.fullmatch(r"(\d{4})(?:[-/.](0?[1-9]|1[0-2]))?", text):
            return super().__new__(cls, "-".join(part.zfill(2) for part in partial.groups() if part))
        if not (moment := parse_date(text, day_first=None)):  # 01/02/2020 could be in either month
            raise ValueError("must be a date such as 2020, 2020-06 or 2020-06-30")
        return super().__new__(cls, moment.date().isoformat())


class Url(str):
    """A web address. People leave the scheme out."""

    def __new__(cls, value: object) -> "Url":
        return super().__new__(cls, typed_address(str(value)))


def any_case(pattern: str) -> re.Pattern[str]:
    try:
        return re.compile(pattern, re.IGNORECASE)
    except re.error as error:
        raise ValueError(f"is not a regular expression: {error}") from None
