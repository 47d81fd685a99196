"""The ways in which a listing ends, one of which is a page that repeats what was read."""

import hashlib

from blogmap.errors import BlogmapError
from blogmap.feeds.field_values import as_text
from blogmap.items.listing_rows import Row
from blogmap.urls import without_tracking

LAST_PAGE = "that was the last page"
WAY_ON = (
    "To go on, give -a pages= or -a next=, or start from the address that the page's script loads, which a "
    "browser's network panel shows. To stop there, give -a max_pages="
)


class Stop(Exception):
    """The listing has ended. The message says why."""


class LimitReached(Stop):
    """It may go on, but the user wants no more."""


class DeadEnd(Stop):
    """The way on led to no new rows. Listings often end so, but so does a bad day."""


class EmptyReply(DeadEnd):
    """It led to a reply with next to nothing in it, which does not show whose it is."""


class StandIn(Exception):
    """Another page stands in the place of the one that was asked for. The message gives the evidence."""


class BrokenLink(BlogmapError):
    """A page that the site links to does not exist."""


def cannot_follow(number: int, offer: str, obstacle: str) -> BlogmapError:
    return BlogmapError(f"Page {number:,} offers more ({offer}), but {obstacle}. {WAY_ON}{number}.")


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
