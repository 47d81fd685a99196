"""The ways in which a listing ends, one of which is a page that repeats what was read."""

import hashlib
import re

from blogmap.errors import BlogmapError
from blogmap.feeds.field_values import as_text
from blogmap.items.listing_rows import ADDRESS_FIELDS, Row
from blogmap.urls import without_tracking

LAST_PAGE = "that was the last page"
MOST_PAGES_OF_THE_SAME_NAMES = 10  # in a row; a few may be seasons that each have an "Episode 1"
OUT_OF_RANGE = (400, 416, 422)  # how APIs answer a number past their end
WAY_ON = "To go on, give -a pages= or -a next=. To stop there, give -a max_pages="
_READ_ON = "to read on all the same, give -a max_pages="
_LETTER, _NUMBER = re.compile(r"[^\W\d_]"), re.compile(r"\d+")


class Stop(Exception):
    """The listing has ended. The message says why."""


class LimitReached(Stop):
    """It may go on, but the user wants no more."""


class DeadEnd(Stop):
    """The way on led to no new rows. Listings often end so, but so does a bad day."""


class EmptyReply(DeadEnd):
    """It led to a page without rows, or to a reply with next to nothing in it."""


class StandIn(Exception):
    """Another page stands in the place of the one that was asked for. The message gives the evidence."""


class BrokenLink(BlogmapError):
    """A page that the site links to does not exist, or lacks the rows that the site promises."""


def cannot_follow(number: int, offer: str, obstacle: str) -> BlogmapError:
    return BlogmapError(f"Page {number:,} offers more ({offer}), but {obstacle}. {WAY_ON}{number}.")


class RowsSoFar:
    def __init__(self, *, has_an_end: bool) -> None:
        """A listing that the user has given an end cannot run away, so only an exact repeat ends it early."""
        self._has_an_end = has_an_end
        self._pages: dict[bytes, int] = {}  # by the digest of its rows: a page's number
        self._addresses: set[int] = set()
        self._last_marks: list[str] = []
        self._last_rows: list[Row] = []
        self._pages_of_those_names = 0

    def are_new(self, rows: list[Row]) -> bool:
        has_new_address = not all(row.url and hash(row.url) in self._addresses for row in rows)
        return has_new_address and _digest_of(fingerprints_of(rows)) not in self._pages

    def add(self, rows: list[Row], number: int, *, is_linked: bool) -> list[Row]:
        """The new rows of page `number`. Raises DeadEnd if it is a repeat."""
        marks, addresses = fingerprints_of(rows), {hash(row.url) for row in rows}
        digest = _digest_of(marks)
        if rows and (earlier := self._pages.get(digest)):
            raise DeadEnd(f"the next page repeats page {earlier:,}")
        if not self._has_an_end:
            self._check_names(rows, number, is_linked=is_linked)
        have_addresses = bool(rows) and all(row.url for row in rows)
        if have_addresses and not is_linked and addresses <= self._addresses:
            raise DeadEnd("the next page only repeats earlier rows")
        # Some sites answer "more" with all the rows so far, and then the new ones.
        shown = len(self._last_marks)
        has_grown = have_addresses and 1 < shown < len(marks) and marks[:shown] == self._last_marks
        self._pages[digest], self._last_marks = number, marks
        self._addresses |= addresses
        return rows[shown:] if has_grown else rows

    def _check_names(self, rows: list[Row], number: int, *, is_linked: bool) -> None:
        """An API that ignores its page number may still give its rows new counts, or new tokens."""
        names, earlier = set(_names_of(rows)), self._last_rows
        if not names or names != set(_names_of(earlier)):
            self._pages_of_those_names = 0
        elif not (is_linked or any(row.url for row in rows)) and _wording_of(rows) == _wording_of(earlier):
            raise DeadEnd(f"the next page repeats page {number - 1:,} but for its numbers; {_READ_ON}")
        elif self._pages_of_those_names >= MOST_PAGES_OF_THE_SAME_NAMES:
            raise BlogmapError(
                f"Page {number:,} has rows of the same names as the {self._pages_of_those_names} before it, "
                f"so the site seems to ignore the page's number; {_READ_ON}."
            )
        self._last_rows, self._pages_of_those_names = rows, self._pages_of_those_names + 1


def _wording_of(rows: list[Row]) -> set[str]:
    return {_NUMBER.sub("", mark) for mark in fingerprints_of(rows)}


def _names_of(rows: list[Row]) -> list[str]:
    """The values of the first field that is worded and that tells the rows apart. Empty if none does."""
    for field in rows[0] if len(rows) > 1 else ():
        values = [str(row.get(field, "")) for row in rows]
        is_worded = field not in ADDRESS_FIELDS and all(map(_LETTER.search, values))
        if is_worded and len(set(values)) == len(values):
            return values
    return []


def _digest_of(marks: list[str]) -> bytes:
    """Equal for pages that differ only in the order of their rows."""
    if len(set(marks)) == len(marks):  # a few words that recur differ in their order alone
        marks = sorted(marks)
    return hashlib.sha256("\n".join(marks).encode(errors="replace")).digest()


def fingerprints_of(rows: list[Row]) -> list[str]:
    """What makes two pages the same. Counters and clocks change between requests, and addresses do not.

    A few matched words, such as ten statuses, can recur by chance, so the text around them counts too.
    """
    urls = [without_tracking(row.url) for row in rows]
    if all(urls) and len(set(urls)) > 1:
        return urls
    return [repr(row | {"page": ""}) + as_text(row.html or row.context) for row in rows]
