"""Telling a page of new rows from one that repeats what was read."""

import hashlib

from blogmap.feeds.values import as_text
from blogmap.items.rows import Row
from blogmap.listings.paging.stops import DeadEnd
from blogmap.urls import without_tracking


class RowsSoFar:
    def __init__(self) -> None:
        self._pages: dict[bytes, int] = {}  # by the digest of its rows: a page's number
        self._addresses: set[int] = set()
        self._last_marks: list[str] = []

    def add(self, rows: list[Row], number: int, *, is_linked: bool) -> list[Row]:
        """The new rows of page `number`. Raises DeadEnd if it is a repeat."""
        marks, addresses = fingerprints_of(rows), {hash(row.url) for row in rows}
        digest = hashlib.sha256("\n".join(marks).encode(errors="replace")).digest()
        if rows and (earlier := self._pages.get(digest)):
            raise DeadEnd(f"the next page repeats page {earlier:,}")
        have_addresses = bool(rows) and all(row.url for row in rows)
        if have_addresses and not is_linked and addresses <= self._addresses:
            raise DeadEnd("the next page only repeats earlier rows")
        # Some sites answer "more" with all the rows so far, and then the new ones.
        shown = len(self._last_marks)
        has_grown = have_addresses and 1 < shown < len(marks) and marks[:shown] == self._last_marks
        self._pages[digest], self._last_marks = number, marks
        self._addresses |= addresses
        return rows[shown:] if has_grown else rows


def fingerprints_of(rows: list[Row]) -> list[str]:
    """What makes two pages the same. Counters and clocks change between requests, and addresses do not.

    A few matched words, such as ten statuses, can recur by chance, so the text around them counts too.
    """
    urls = [without_tracking(row.url) for row in rows]
    if all(urls) and len(set(urls)) > 1:
        return urls
    return [repr(row | {"page": ""}) + as_text(row.html or row.context) for row in rows]
