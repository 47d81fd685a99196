"""Values that people type in many ways. A wrong one raises ValueError with words that follow its key."""

import re
from pathlib import Path

from blogmap.dates import parse_date
from blogmap.urls import host_alone, typed_address, web_address, web_parts, without_keys

_FILE_ENDINGS = (
    ".xml", ".json", ".csv", ".tsv", ".txt", ".zip", ".rss", ".atom", ".wxr", ".html", ".md", ".gz",
)  # fmt: skip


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


def located(location: str, folder: Path | None = None) -> str:
    """A web address as it is, or a path made absolute."""
    if web_parts(location):
        return location
    return str(((folder or Path()) / Path(location).expanduser()).resolve())


def typed_location(typed: str) -> str:
    """People leave the scheme out of an argument. A name that is no file, and ends like none, is a site."""
    is_file = Path(typed).expanduser().exists() or typed.partition("/")[0].lower().endswith(_FILE_ENDINGS)
    return located(typed if is_file else web_address(typed, "https") or typed)


def shown_location(location: str) -> str:
    """For a message. A missing path may be an address without its scheme, so only its host is shown."""
    path = Path(location)
    if web_parts(location) or path.exists():
        return location
    folder = next(folder for folder in path.parents if folder.exists())
    shown = folder / host_alone(path.relative_to(folder).as_posix())
    if shown.is_relative_to(here := Path.cwd()):  # a site's checkout is often named after its host
        shown = here / without_keys(shown.relative_to(here).as_posix())
    return str(shown)
