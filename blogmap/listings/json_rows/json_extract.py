"""The rows of a page's JSON: found unaided, or chosen by JMESPath."""

import re
from typing import Any

from blogmap.items.listing_rows import ADDRESS_FIELDS, Row
from blogmap.items.posts import Link
from blogmap.listings.json_rows.envelope import Envelope
from blogmap.listings.json_rows.record_arrays import SAMPLE, Array, ArrayFinder, arrays_in
from blogmap.listings.json_rows.record_fields import flattened, row_of
from blogmap.listings.listing_page import ListingPage
from blogmap.listings.rows.selectors import Selector
from blogmap.urls import absolute

_SLUG_KEYS = ("slug", "id")


class JsonExtractor:
    def __init__(self, rows: Selector | None, fields: dict[str, Selector], *, adds_url: bool) -> None:
        self._rows, self._fields, self._adds_url = rows, fields, adds_url
        self._finder = ArrayFinder()
        self._slug_address: tuple[str, str, str] | None = None  # its key, and what stands before and after

    def find(self, page: ListingPage) -> Array | None:
        """The page's records. Of JSON inside HTML, only what is plainly a listing counts."""
        if self._rows:
            return self._chosen(self._rows, page)
        array = self._finder.find(page.documents, page.base)
        if (
            array
            and array.records
            and not (page.is_json or self._finder.knows(array) or _is_listing(array, page))
        ):
            return None
        return array

    def rows(self, array: Array, page: ListingPage) -> list[Row]:
        """Also gives the page the envelope of these records."""
        self.adopt(array, page)
        self._slug_address = self._slug_address or _slug_address(array, page)
        rows = [self._row(record, page.base) for record in array.records]
        return [row for row in rows if any(value != "" for value in row.values())]

    def adopt(self, array: Array, page: ListingPage) -> None:
        self._finder.learn(array)
        page.envelope = Envelope(array.holders)

    def _row(self, record: Any, base: str) -> Row:
        row = row_of(record, base)
        if not row.url and self._slug_address:
            key, before, after = self._slug_address
            row["url"] = ((slug := _slug(record, key)) and absolute(base, before + slug + after)) or ""
        if not (url := row.url):
            row.context = repr(record)
        if self._rows and self._fields:
            row.links += [Link(url, row["title"])] if url else []
            row.clear()
        for name, selector in self._fields.items():
            row[name] = selector.json_value(record, base, is_address=name in ADDRESS_FIELDS)
        if self._adds_url:
            row["url"] = url
        return row

    def _chosen(self, selector: Selector, page: ListingPage) -> Array | None:
        for document in page.documents:
            if records := selector.json_matches(document):
                arrays = arrays_in(document).values()
                around = (array for array in arrays if _holds(array, records[0]))
                holders = next(
                    (array.holders for array in around), [document] if isinstance(document, dict) else []
                )
                return Array((), records, holders)
        return None


def _holds(array: Array, record: Any) -> bool:
    """Whether `record` is one of the array's, or is wrapped by one."""
    return any(own is record or any(part is record for part in own.values()) for own in array.records)


def _is_listing(array: Array, page: ListingPage) -> bool:
    """A page's scripts also carry menus, settings and translations."""
    sample = array.sample(page.base)
    told = [row for row in sample if row.url or row["date"] or _has_slug(array)]
    return (
        len(sample) > 1
        and not array.is_furniture
        and (2 * len(told) > len(sample) or array.is_named_as_results)
    )


def _has_slug(array: Array) -> bool:
    return bool(_slug(array.records[0], "slug"))


def _slug(record: Any, key: str) -> str:
    return next((str(value) for path, value in flattened(record).items() if key in path[-2:]), "")


def _slug_address(array: Array, page: ListingPage) -> tuple[str, str, str] | None:
    """Records often have only a slug. A link on the page to one of them shows how to make their addresses."""
    if page.is_json or any(row.url for row in array.sample(page.base)):
        return None
    hrefs = "\n".join(anchor.attrs.sget("href") for anchor in page.html.css("a[href]"))
    for key in _SLUG_KEYS:
        for slug in filter(None, (_slug(record, key) for record in array.records[:SAMPLE])):
            found = re.search(rf"(?m)^(.*/){re.escape(slug)}(/|\.html|)$", hrefs)
            if found and "page" not in found[1]:
                return key, found[1], found[2]
    return None
