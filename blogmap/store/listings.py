"""The rows that each listing had when it was last read. They are never the user's posts."""

from collections.abc import Iterable, Iterator
from dataclasses import astuple
from sqlite3 import Connection
from typing import Any

from blogmap.items.listing_rows import BLOG_FIELDS, Arrival, Details, ListingNotes, ListingRead, Row
from blogmap.items.posts import Link, Root
from blogmap.store.entries import LISTINGS
from blogmap.store.writing import from_json, to_json

TABLES = """
create table listings (name text primary key, run integer not null, finished_as text not null);
create table listing_rows (
    number integer primary key, -- rises in page order
    listing text not null,
    key text not null,
    run integer not null, -- the last that saw it
    kept integer not null,
    row text not null, -- JSON: its fields, its date, and [url, text] for each link
    unique (listing, key)
);
create index listing_rows_by_run on listing_rows (listing, run);
"""
FORMAT_2 = """
alter table listings add column notes text not null default '{}';
-- Format 1 took any page without rows for the end, so each listing is read whole once more.
update listings set finished_as = '';
alter table listing_rows add column rules text not null default ''; -- as for posts
alter table listing_rows add column details text; -- JSON
-- In `row`, a link gains its target, its root and its root by the table, and the date gives way to the
-- fields as they were read, if the pipelines changed any.
"""


def feed_key(listing: str) -> str:
    """What a listing's entries are stored under. It is no address, so no other feed takes them."""
    return LISTINGS + listing


class StoredListing:
    """One listing as the run that is beginning finds it. Only its pipeline calls the `save_` methods."""

    def __init__(self, db: Connection, name: str) -> None:
        self.db, self.name = db, name
        found = db.execute("select run, finished_as, notes from listings where name = ?", (name,)).fetchone()
        last_run, finished_as, notes = found or (0, "", "{}")
        self.finished_as = str(finished_as)
        self.run, self.notes = last_run + 1, ListingNotes(**from_json(notes))
        query = "select count(*) from listing_rows where listing = ?"
        (self.count,) = db.execute(query, (name,)).fetchone()

    def save_rows(self, rows: list[Row]) -> None:
        """Until `save_end` says otherwise, the listing is then unfinished."""
        self._save_state("", self.notes)
        self.db.executemany(
            "replace into listing_rows values (null, ?, ?, ?, ?, ?, rules_in_use(), ?)",
            (
                (self.name, row.key, self.run, row.kept, _stored(row), _stored_details(row))
                for row in rows
                if row.arrival is not Arrival.UNREACHED
            ),
        )
        self.db.executemany(
            "update listing_rows set kept = ?, row = ?, rules = rules_in_use() where listing = ? and key = ?",
            (
                (row.kept, _stored(row), self.name, row.key)
                for row in rows
                if row.arrival is Arrival.UNREACHED
            ),
        )

    def save_end(self, read: ListingRead) -> None:
        self._save_state(read.finished_as, read.notes)
        if read.finished_as:
            self.db.execute("delete from listing_rows where listing = ? and run < ?", (self.name, self.run))

    def _save_state(self, finished_as: str, notes: ListingNotes) -> None:
        values = self.name, self.run, finished_as, to_json(notes)
        self.db.execute("replace into listings values (?, ?, ?, ?)", values)

    def has(self, row: Row) -> bool:
        query = "select 1 from listing_rows where listing = ? and key = ?"
        return bool(self.db.execute(query, (self.name, row.key)).fetchone())

    def differs(self, row: Row) -> bool:
        """Whether saving it would change more than its run."""
        query = "select kept, row from listing_rows where listing = ? and key = ?"
        return tuple(self.db.execute(query, (self.name, row.key)).fetchone() or ()) != (
            row.kept,
            _stored(row),
        )

    def details_of(self, row: Row) -> Details | None:
        query = "select details from listing_rows where listing = ? and key = ?"
        found = self.db.execute(query, (self.name, row.key)).fetchone()
        return Details(*from_json(found[0])) if found and found[0] else None

    def earlier_keys(self, *, kept: bool = False, under_other_rules: bool = False) -> list[str]:
        """Of the rows that no save of this run has touched, in page order."""
        query = (
            "select key from listing_rows where listing = ? and run < ? and (kept or not ?) "
            "and (rules != rules_in_use() or not ?) order by run desc, number"
        )
        return [key for (key,) in self.db.execute(query, (self.name, self.run, kept, under_other_rules))]

    def has_rows_without_roots(self) -> bool:
        """Rows of format 1 have none until they have been through the pipelines again."""
        query = "select 1 from listing_rows where listing = ? and kept and rules = ''"
        return bool(self.db.execute(query, (self.name,)).fetchone())

    def as_read(self, keys: Iterable[str], arrival: Arrival) -> Iterator[Row]:
        """These rows as they were before the pipelines."""
        query = "select row from listing_rows where listing = ? and key = ?"
        for key in keys:
            fields, as_read, links = from_json(self.db.execute(query, (self.name, key)).fetchone()[0])
            fields = as_read if isinstance(as_read, dict) else fields
            row = Row(fields, fields["page"], links=[Link(url, text) for url, text, *_ in links])
            row.key, row.arrival = key, arrival
            yield row

    def kept_rows(self) -> Iterator[Row]:
        """As the pipelines left them, in page order. Any that this run did not reach come last."""
        query = "select row from listing_rows where listing = ? and kept order by run desc, number"
        for (stored,) in self.db.execute(query, (self.name,)):
            fields, as_read, links = from_json(stored)
            page = (as_read if isinstance(as_read, dict) else fields)["page"]
            yield Row(fields, page, links=[_link(*link) for link in links])


def _stored(row: Row) -> str:
    is_as_read = row.as_read.items() <= row.items() and row.keys() - row.as_read.keys() <= set(BLOG_FIELDS)
    links = [(link.url, link.text, link.target, link.root, link.by_table) for link in row.links]
    return to_json([row, None if is_as_read else row.as_read, links])


def _stored_details(row: Row) -> str | None:
    return to_json(astuple(row.details)) if row.details else None


def _link(url: str, text: str, target: str = "", root: str = "", by_table: list[Any] | None = None) -> Link:
    return Link(url, text, target, root, Root(*by_table) if by_table else None)
