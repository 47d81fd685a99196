"""The array of a document that holds a listing's records, found without being told where it is."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from heapq import nlargest
from itertools import islice
from math import sqrt
from typing import Any

from blogmap.items.listing_rows import Row
from blogmap.listings.json_rows.json_documents import words_of_key
from blogmap.listings.json_rows.record_fields import KeyPath, row_of
from blogmap.text import plain_key

EACH = "*"  # in a path: every element of an array, or every value of an object that is keyed by ids
SAMPLE = 20  # records that speak for their array
MOST_ARRAYS = 200  # that are weighed
FEWEST_KEYED = 3  # like values, to show that an object's keys are ids

_RESULTS = frozenset(
    "results items data records rows entries posts articles stories hits edges nodes docs element".split()  # noqa: SIM905
)
_FURNITURE = frozenset(
    """menu menus nav navigation navbar header footer sidebar breadcrumb breadcrumbs links tags categories
    facets filters included related popular trending authors locales languages routes social ads
    """.split()  # noqa: SIM905
)
_NEVER_RECORDS = frozenset({"errors", "error", "warnings"})
# Types of JSON-LD that describe the page or its site.
_ABOUT_THE_SITE = frozenset({"BreadcrumbList", "SiteNavigationElement", "WebSite", "WebPage", "ImageObject"})
# What each part adds to the worth of a record: a menu has titles and addresses too, but no dates or prose.
_WORTH = {"title": 1, "url": 1, "date": 1.5, "summary": 1}
_UNTITLED = 0.5
_NAMED_AS_RESULTS, _NAMED_AS_FURNITURE, _INSIDE_A_RECORD = 2, 0.02, 0.1


@dataclass(slots=True)
class Array:
    path: KeyPath
    records: list[Any] = field(default_factory=list)
    holders: list[dict[str, Any]] = field(default_factory=list)  # the objects around it, outermost first

    @property
    def is_furniture(self) -> bool:
        return any(_FURNITURE.intersection(words_of_key(key)) for key in self.path)

    @property
    def is_named_as_results(self) -> bool:
        names = [key for key in self.path if key != EACH]
        return not names or bool(_RESULTS.intersection(words_of_key(names[-1])))

    def rows(self, base: str) -> Iterator[Row]:
        return (row_of(record, base) for record in self.records)

    def sample(self, base: str) -> list[Row]:
        return list(islice(self.rows(base), SAMPLE))


def arrays_in(document: Any) -> dict[KeyPath, Array]:
    """Every array of objects. Those at one path, such as the items of each section, are joined."""
    arrays: dict[KeyPath, Array] = {}

    def add(path: KeyPath, elements: Iterable[Any], holders: list[dict[str, Any]]) -> None:
        array = arrays.setdefault(path, Array(path, holders=holders))
        for element in elements:
            if isinstance(element, dict) and not _is_about_the_site(element):
                array.records.append(element)
            walk(element, path, holders)

    def walk(value: Any, path: KeyPath, holders: list[dict[str, Any]]) -> None:
        if isinstance(value, list):
            add((*path, EACH), value, holders)
        elif isinstance(value, dict) and value.get("@type") != "BreadcrumbList":
            inner = {key: part for key, part in value.items() if isinstance(part, dict | list)}
            if inner:
                holders = [*holders, value]
                for kind, keys in _keyed_by_ids(inner):
                    add((*path, EACH + kind), [inner.pop(key) for key in keys], holders)
                for key, part in inner.items():
                    if plain_key(key) not in _NEVER_RECORDS:
                        walk(part, (*path, key), holders)

    walk(document, (), [])
    return arrays


def _is_about_the_site(record: dict[str, Any]) -> bool:
    return isinstance(kind := record.get("@type"), str) and kind in _ABOUT_THE_SITE


def _keyed_by_ids(values: dict[str, Any]) -> Iterator[tuple[str, list[str]]]:
    """The keys such as "17" or "Post:17" that hold objects, by what comes before their colon."""
    kinds = defaultdict[str, list[str]](list)
    for key, value in values.items() if len(values) >= FEWEST_KEYED else ():
        if isinstance(value, dict) and any(map(str.isdigit, key)):
            kinds[key.partition(":")[0] if ":" in key else ""].append(key)
    return ((kind, keys) for kind, keys in kinds.items() if len(keys) >= FEWEST_KEYED)


def best_array(arrays: dict[KeyPath, Array], base: str) -> Array | None:
    """The one that is most like a listing. An empty list of results beats the furniture beside it."""
    largest = nlargest(MOST_ARRAYS, arrays.values(), key=lambda array: len(array.records))
    worth = {array.path: _worth(array.sample(base)) for array in largest if array.records}

    def score(array: Array) -> float:
        around = (worth.get(array.path[:length], 0) for length in range(len(array.path)))
        return (
            worth[array.path] ** 2
            * sqrt(len(array.records))
            * (_NAMED_AS_RESULTS if array.is_named_as_results else 1)
            * (_NAMED_AS_FURNITURE if array.is_furniture else 1)
            * (_INSIDE_A_RECORD if max(around, default=0) >= worth[array.path] else 1)
        )

    best = max((arrays[path] for path in worth if worth[path]), key=score, default=None)
    if not best or best.is_furniture:
        empty = (array for array in arrays.values() if not array.records and not array.is_furniture)
        return next((array for array in empty if array.is_named_as_results), best)
    return best


def _worth(sample: list[Row]) -> float:
    """The mean worth of its records, less if they repeat."""
    distinct = {tuple(row.values()): row for row in sample}.values()
    return sum(map(_worth_of_one, distinct)) / len(sample)


def _worth_of_one(row: Row) -> float:
    if (
        row["summary"].startswith(row["title"].removesuffix("…")) and not row.url
    ):  # it has no title of its own
        return _UNTITLED * bool(row["summary"]) + _WORTH["date"] * bool(row["date"])
    return sum(worth for name, worth in _WORTH.items() if row[name])


class ArrayFinder:
    """Finds the records of one listing's documents in turn. The first teaches it where they are."""

    def __init__(self) -> None:
        self._path: KeyPath | None = None
        self._keys: set[str] = set()  # of the records so far

    def learn(self, array: Array) -> None:
        if array.records:
            self._path, self._keys = array.path, _keys_of(array)

    def knows(self, array: Array) -> bool:
        return array.path == self._path

    def find(self, documents: Iterable[Any], base: str) -> Array | None:
        arrays: dict[KeyPath, Array] = {}
        for document in documents:
            for path, array in arrays_in(document).items():
                if path not in arrays or len(array.records) > len(arrays[path].records):
                    arrays[path] = array
        if self._path in arrays:
            return arrays[self._path]
        if self._keys:  # they have moved, as from a page's own data to the API behind it
            arrays = {
                path: array
                for path, array in arrays.items()
                if not array.records
                or (2 * len(_keys_of(array) & self._keys) > len(self._keys) and not array.is_furniture)
            }
        return best_array(arrays, base)


def _keys_of(array: Array) -> set[str]:
    return {key for record in array.records[:SAMPLE] if isinstance(record, dict) for key in record}
