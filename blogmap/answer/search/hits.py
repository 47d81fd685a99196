"""Searching the stored entries and the user's posts. It only reads, so it works while a run is going on."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from heapq import merge
from itertools import chain
from sqlite3 import Connection

from dateutil.relativedelta import relativedelta

from blogmap.answer.search.searchable import SearchableFeeds
from blogmap.config import Day
from blogmap.dates import iso_moment, start_of
from blogmap.errors import WrongUsage
from blogmap.feeds.contents import paragraphs_of, text_of
from blogmap.feeds.copies import Copy
from blogmap.feeds.field_values import LAST_MOMENT
from blogmap.items.parsed_feeds import Entry
from blogmap.search.excerpts import Span, best_excerpt
from blogmap.search.forms import with_other_forms
from blogmap.search.query import Phrase, parse_query, pattern_for_any
from blogmap.store.caches.search_index import OWN_FEED, Scope, labels_of, matching, newest_first, words_from
from blogmap.store.entry_copies import copies_of
from blogmap.store.post_texts import post_numbers_at, post_text
from blogmap.text import one_line


@dataclass(slots=True)
class SearchResult:
    """All of it is plain text, and most of it is other people's."""

    url: str  # empty for an entry that has no address
    title: str
    blog: str
    blog_url: str
    published: str  # ISO 8601, in UTC; empty if it is undated
    excerpt: str
    matches: list[Span]  # where the words that were searched for begin and end in the excerpt
    content: str  # the whole text, with a line for each paragraph
    is_mine: bool
    number: int  # of the stored entry; below 0 for a post of the user's


def search_entries(
    db: Connection,
    feeds: SearchableFeeds,
    words: str,
    *,
    blog: str = "",
    since: Day | None = None,
    until: Day | None = None,
    by_date: bool = False,
) -> Iterator[SearchResult]:
    """What holds all the words, best or newest first, and each post once. Take as many as you need.

    `blog` is an address or part of a title, and with no words it gives all of that blog, newest first.
    Raises WrongUsage, at once, for a search that cannot be made.
    """
    phrases = parse_query(words)
    is_browsing = bool(blog) and not words.strip()
    scope = Scope(feeds.origins(blog) if blog else None, _period(since, until), by_date or is_browsing)
    if is_browsing:
        numbers, sought = newest_first(db, scope), phrases
    elif phrases:
        numbers, sought = _matches(db, feeds, phrases, scope)
    else:
        return iter(())
    results = _Results(db, feeds, blog, pattern_for_any(sought)).of(numbers)
    if scope.period:
        return (result for result in results if result.published)
    return _undated_last(results) if scope.by_date else results


def _matches(
    db: Connection, feeds: SearchableFeeds, phrases: list[Phrase], scope: Scope
) -> tuple[Iterator[int], list[Phrase]]:
    """Their numbers, some of them twice, and the phrases in every form that was looked for.

    What has a word with its sign comes first, then what has the very words, and then other forms of them.
    """
    known_words, in_other_forms = cache(partial(words_from, db)), []
    for language, numbers in feeds.by_language(scope.feeds).items():
        if (inflected := [with_other_forms(each, language, known_words) for each in phrases]) != phrases:
            in_other_forms.append((inflected, scope._replace(feeds=numbers)))

    def tiers() -> Iterator[Iterable[tuple[float, int]]]:
        if not scope.by_date and any(phrase.sign for phrase in phrases):
            yield matching(db, phrases, scope, with_signs=True)
        yield matching(db, phrases, scope)
        yield merge(*(matching(db, *search) for search in in_other_forms))

    ranked = merge(*tiers()) if scope.by_date else chain.from_iterable(tiers())
    sought = [*phrases, *(phrase for inflected, _ in in_other_forms for phrase in inflected)]
    return (number for _, number in ranked), sought


def _undated_last(results: Iterable[SearchResult]) -> Iterator[SearchResult]:
    undated = []
    for result in results:
        if result.published:
            yield result
        else:
            undated.append(result)
    yield from undated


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


class _Results:
    def __init__(self, db: Connection, feeds: SearchableFeeds, blog: str, pattern: re.Pattern[str]) -> None:
        self._db, self._feeds, self._blog, self._pattern = db, feeds, blog, pattern
        self._origins, self._shown = feeds.origins(blog), set[int]()

    def of(self, numbers: Iterable[int]) -> Iterator[SearchResult]:
        for number in numbers:
            if number not in self._shown and (
                result := self._entry(number) if number > 0 else self._post(number)
            ):
                yield result

    def _post(self, number: int) -> SearchResult | None:
        if not ((post := post_text(self._db, number)) and self._feeds.counts(post)):
            return None
        self._shown.update(post_numbers_at(self._db, post.url))  # it may be in two sources
        own, published = self._feeds.blog_of(OWN_FEED), iso_moment(post.date) if post.date else ""
        excerpt = best_excerpt((one_line(post.text), post.title), self._pattern)
        return SearchResult(post.url, post.title, *own, published, *excerpt, post.text, True, number)

    def _entry(self, number: int) -> SearchResult | None:
        if not (copies := copies_of(self._db, number, self._origins)):
            return None
        self._shown.update(copy.number for copy in copies)
        own_posts = post_numbers_at(self._db, copies[0].kept.entry.link)  # people subscribe to themselves
        if self._shown.intersection(own_posts) or not self._feeds.shows(copies[0], self._blog):
            return None
        return next(filter(None, map(self._post, own_posts)), None) or self._from_copies(number, copies)

    def _from_copies(self, found: int, copies: list[Copy]) -> SearchResult:
        """A planet's copy may have the words that its author's own feed cuts off."""
        kept = copies[0].kept
        texts = {copy.number: list(_texts(copy.kept.entry)) for copy in copies}
        excerpt = best_excerpt(chain.from_iterable(texts.values()), self._pattern)
        has_the_words = len(copies) == 1 or best_excerpt(texts[copies[0].number], self._pattern) == excerpt
        read = next(copy for copy in copies if has_the_words or copy.number == found)
        return SearchResult(
            kept.entry.link,
            one_line(kept.entry.title),
            *self._feeds.blog_of(copies[0].feed, copies[0]),
            iso_moment(kept.date) if kept.is_dated else "",
            *excerpt,
            content=paragraphs_of(read.kept.entry.content or read.kept.entry.summary),
            is_mine=False,
            number=read.number,
        )


def _texts(entry: Entry) -> Iterator[str]:
    return map(one_line, (text_of(entry.content), text_of(entry.summary), labels_of(entry), entry.title))
