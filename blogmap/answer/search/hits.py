"""Searching the stored entries. It only reads, so it works while a run has the workspace."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from sqlite3 import Connection

from dateutil.relativedelta import relativedelta

from blogmap.answer.search.searchable import SearchableFeeds
from blogmap.config import Day
from blogmap.dates import iso_moment, start_of
from blogmap.errors import WrongUsage
from blogmap.feeds.contents import text_of
from blogmap.feeds.copies import Copy
from blogmap.feeds.field_values import LAST_MOMENT
from blogmap.items.parsed_feeds import Entry
from blogmap.search.excerpts import Span, best_excerpt
from blogmap.search.query import parse_query, pattern_for_any
from blogmap.store.caches.search_index import labels_of, matching_entries
from blogmap.store.entry_copies import copies_of
from blogmap.text import one_line


@dataclass(slots=True)
class SearchResult:
    """All of it is plain text, and other people's."""

    url: str  # empty for an entry that has no address
    title: str
    blog: str
    blog_url: str
    published: str  # ISO 8601, in UTC
    excerpt: str
    matches: list[Span]  # where the words that were searched for begin and end in the excerpt


def search_entries(
    db: Connection,
    feeds: SearchableFeeds,
    words: str,
    *,
    blog: str = "",
    since: Day | None = None,
    until: Day | None = None,
) -> Iterator[SearchResult]:
    """The entries that hold all the words, best first and each post once. Take as many as you need.

    `blog` is an address or part of a title. Raises WrongUsage, at once, for a search that cannot be made.
    """
    phrases, period = parse_query(words), _period(since, until)
    origins, pattern, shown = feeds.origins(blog), pattern_for_any(phrases), set[int]()

    def results() -> Iterator[SearchResult]:
        for number in matching_entries(db, phrases, origins if blog else None, period):
            if number not in shown and (copies := copies_of(db, number, origins)):
                shown.update(copy.number for copy in copies)
                if feeds.shows(copies[0], blog):
                    yield _result(copies, pattern)

    return results() if phrases else iter(())


def _period(since: Day | None, until: Day | None) -> tuple[int, int] | None:
    """Both ends are included, so until=2020 takes in December."""
    if not (since or until):
        return None
    start, end = _span_of(since)[0] if since else 0, _span_of(until)[1] if until else LAST_MOMENT
    if since and until and start >= end:
        raise WrongUsage(f"The period is empty: {since} comes after {until}.")
    return start, end


def _span_of(day: Day) -> tuple[int, int]:
    start = start_of(min(max(day, "0001"), "9998"))  # within the years that datetime has
    length = (relativedelta(years=1), relativedelta(months=1), relativedelta(days=1))[day.count("-")]
    return int(start.timestamp()), int((start + length).timestamp())


def _result(copies: list[Copy], pattern: re.Pattern[str]) -> SearchResult:
    """A planet's copy may have the words that its author's own feed cuts off."""
    kept, (blog, blog_url) = copies[0].kept, copies[0].blog
    excerpt = best_excerpt((text for copy in copies for text in _texts(copy.kept.entry)), pattern)
    return SearchResult(
        kept.entry.link, one_line(kept.entry.title), blog, blog_url, iso_moment(kept.date), *excerpt
    )


def _texts(entry: Entry) -> Iterator[str]:
    return map(one_line, (text_of(entry.content), text_of(entry.summary), labels_of(entry), entry.title))
