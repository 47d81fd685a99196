"""The title, address, date and summary of a JSON record: by its keys' names, or else by their values."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from blogmap.dates import iso_date
from blogmap.feeds.field_values import as_html, as_text, rss_title
from blogmap.items.listing_rows import Row
from blogmap.items.posts import Link
from blogmap.listings.json_rows.json_documents import words_of_key
from blogmap.listings.rows.row_dates import day_in, unix_date
from blogmap.listings.rows.row_fields import SUMMARY_LENGTH, TITLE_LENGTH
from blogmap.text import one_line, plain_key, shortened
from blogmap.urls import absolute
from blogmap.urls.vocabulary import is_picture

KeyPath = tuple[str, ...]

# The names that each part goes by, likeliest first.
_NAMES = {
    "title": "title headline name subject heading label question caption",
    "url": "permalink canonicalurl htmlurl weburl url link href uri path alternate website homepage"
    " self guid id",
    "date": "datepublished published publish pubdate posted date created released start time"
    " timestamp updated",
    "summary": "summary excerpt description abstract teaser snippet subtitle intro lead desc",
    "content": "contenthtml bodyhtml articlebody content body html text",
    "site": "website homepage blog external",
}
# Keys that only wrap a record or a value.
_WRAPPERS = frozenset(
    "node data attributes fields item source properties frontmatter meta links rendered value t en".split()  # noqa: SIM905
)
# Under these words, a title or an address is that of something else.
_OTHER_THINGS = frozenset(
    """author authors user owner creator publisher by image images img photo picture thumbnail thumb avatar
    icon logo cover media category categories tag tags section parent comments api embedded edit share
    """.split()  # noqa: SIM905
)
_CODES = frozenset({"id", "uuid", "slug", "type", "typename", "kind", "status", "context", "lang", "cursor"})
_MOST_KEYS = 500  # of a record that are looked at
_LEVELS = 3  # of objects inside a record
_PARTLY_NAMED, _NESTED, _UNNAMED = 50, 100, 1000  # what each adds to a key's rank; the lowest wins

_ADDRESS = re.compile(r"(?:https?://|\.{0,2}/)\S*")
_RELATIVE_ADDRESS = re.compile(r"[^\s:/?]*+[/?]\S*|[^\s:]+\.(?:s?html?|php)")
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d(?:$|[T ]\d)")
_TAG = re.compile(r"</\w+>|<(?:br|img|p)\b[^<>]*>")


class CandidateKey(NamedTuple):
    path: KeyPath
    is_named: bool  # its key says that it is this part, so its value need not prove it


def row_of(record: Any, base: str) -> Row:
    values = flattened(record)
    candidates = _candidates(tuple(values)[:_MOST_KEYS])

    def first(part: str, read: Callable[[Any, bool], str]) -> str:
        for path, is_named in candidates[part]:
            if found := read(values[path], is_named):
                return found
        return ""

    href, content, title = first("url", _address), first("content", _prose), first("title", _title)
    summary = first("summary", _prose) or content
    if not (summary or href):
        summary = ", ".join(f"{path[-1]}: {value}" for path, value in values.items() if value != title)
    fields = {
        "title": shortened(title or _plain(summary), TITLE_LENGTH),
        "url": (href and absolute(base, href)) or "",
        "date": first("date", _date),
        "summary": shortened(_plain(summary), SUMMARY_LENGTH),
    }
    site = first("site", _address)
    return Row(fields, base, as_markup(content), [Link(site, title)] if site else [])


def flattened(value: Any, path: KeyPath = ()) -> dict[KeyPath, Any]:
    """The texts and numbers of a record, by their keys."""
    if not isinstance(value, dict):
        cells = value if isinstance(value, list) else [value]
        value = {str(number): cell for number, cell in enumerate(cells, 1)}
    values = {}
    for key, inner in value.items():
        if type(inner) in (str, int, float):
            values[*path, key] = inner
        elif isinstance(inner, dict) and len(path) < _LEVELS:
            values |= flattened(inner, (*path, key))
    return values


@lru_cache(maxsize=256)
def _candidates(paths: tuple[KeyPath, ...]) -> dict[str, list[CandidateKey]]:
    """For each part, the keys that may hold it, best first. Most records of an array have the same keys."""
    candidates = {}
    for part, names in _NAMES.items():
        ranks = {path: rank for path in paths if (rank := _rank(path, names.split())) is not None}
        candidates[part] = [
            CandidateKey(path, ranks[path] < _UNNAMED) for path in sorted(ranks, key=ranks.__getitem__)
        ]
    return candidates


def _rank(path: KeyPath, names: list[str]) -> int | None:
    *parents, key = [key for key in path if plain_key(key) not in _WRAPPERS] or [""]
    if any(word in _OTHER_THINGS for step in path for word in words_of_key(step)):
        return None
    if plain_key(key) in names:
        return names.index(plain_key(key)) + _NESTED * len(parents)
    if _CODES.intersection(words_of_key(key)):
        return None
    if named := [names.index(word) for word in words_of_key(key) if word in names]:
        return min(named) + _PARTLY_NAMED + _NESTED * len(parents)
    is_another_part = any(plain_key(key) in others.split() for others in _NAMES.values())
    return None if is_another_part else _UNNAMED + len(parents)


def _title(value: Any, is_named: bool) -> str:
    if not isinstance(value, str):
        return str(value) if is_named else ""
    if not is_named and (_ADDRESS.fullmatch(value) or _ISO_DAY.match(value) or len(value) > TITLE_LENGTH):
        return ""
    return one_line(rss_title(value))


def _address(value: Any, is_named: bool) -> str:
    if not isinstance(value, str) or is_picture(value):
        return ""
    return value if _ADDRESS.fullmatch(value) or (is_named and _RELATIVE_ADDRESS.fullmatch(value)) else ""


def _date(value: Any, is_named: bool) -> str:
    """In ISO 8601 where possible. A number is Unix time."""
    if is_named and (moment := unix_date(value)):
        return moment
    if isinstance(value, str):
        if _ISO_DAY.match(value):
            return iso_date(value)
        day = day_in(value) if is_named else ""
        return day if "/" in day else day and (iso_date(value) or day)
    return ""


def _prose(value: Any, is_named: bool) -> str:
    return value.strip() if is_named and isinstance(value, str) else ""


def _plain(text: str) -> str:
    return one_line(as_text(text) if _TAG.search(text) else rss_title(text))


def as_markup(text: str) -> str:
    """JSON does not say whether a string is text or HTML. A tag means HTML."""
    return text if _TAG.search(text) else as_html(text)
