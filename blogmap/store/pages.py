"""The outlines of the pages of the user's blog."""

import zlib
from dataclasses import replace
from hashlib import blake2b
from sqlite3 import Connection
from sys import intern
from typing import Any

from blogmap.items.crawled_pages import Anchor, Box, Heading, ListedPage, Page, Picture
from blogmap.store.writing import from_json, save, to_json
from blogmap.urls import address

TABLES = """
create table pages (
    source text not null,
    address text not null,
    page blob not null, -- JSON, compressed
    primary key (source, address)
);
"""
FORMAT_3 = "alter table pages add column texts blob not null default x'';"
_ROWS: dict[str, Any] = {
    "boxes": Box,
    "anchors": Anchor,
    "headings": Heading,
    "pictures": Picture,
    "mentions": ListedPage,
}


@save.register
def _save_page(page: Page, db: Connection) -> None:
    packed = zlib.compress(to_json(replace(page, texts=b"")).encode(), 1)
    db.execute("replace into pages values (?, ?, ?, ?)", (page.source, address(page.url), packed, page.texts))


def pages_checksum(db: Connection, source: str) -> str:
    """Changes whenever one of the source's pages does."""
    checksum = blake2b(digest_size=8)
    for (packed,) in db.execute("select page from pages where source = ? order by address", (source,)):
        checksum.update(packed)
    return checksum.hexdigest()


def pages_of(db: Connection, source: str) -> dict[str, Page]:
    """By address. Pages repeat their template's rows, which are held once."""
    pages, held = {}, dict[tuple[Any, ...], Any]()

    def shared(kind: Any, row: tuple[Any, ...]) -> Any:
        if (instance := held.get(row)) is None:
            instance = kind._make(intern(value) if isinstance(value, str) else value for value in row)
            held[instance] = instance
        return instance

    query = "select address, page, texts from pages where source = ?"
    for page_address, packed, texts in db.execute(query, (source,)):
        stored = from_json(zlib.decompress(packed))
        rows = {
            name: [shared(kind, tuple(row)) for row in stored.get(name, [])] for name, kind in _ROWS.items()
        }
        pages[page_address] = Page(**stored | rows | {"texts": texts})
    return pages
