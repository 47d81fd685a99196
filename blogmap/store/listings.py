"""The rows that each listing had when it was last read. They are never the user's posts."""

import json
from collections.abc import Iterable, Iterator
from datetime import UTC
from sqlite3 import Connection

from blogmap.dates import parse_date
from blogmap.feeds.values import as_html
from blogmap.items.feeds import Entry, Feed
from blogmap.items.posts import Link
from blogmap.items.rows import ListingRead, Row, RowsRead
from blogmap.store.entries import LISTINGS, add_entries
from blogmap.store.writing import save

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
_THIS_RUN = "(select run from listings where name = :listing)"


def feed_key(listing: str) -> str:
    """What a listing's entries are stored under. It is no address, so no other feed takes them."""
    return LISTINGS + listing


@save.register
def _save_listing(read: ListingRead, db: Connection) -> None:
    values = {"listing": read.listing, "digest": read.finished_as}
    if read.finished_as:
        db.execute("update listings set finished_as = :digest where name = :listing", values)
        db.execute(f"delete from listing_rows where listing = :listing and run < {_THIS_RUN}", values)
    else:
        db.execute(f"replace into listings values (:listing, ifnull({_THIS_RUN}, 0) + 1, '')", values)


@save.register
def _save_rows(read: RowsRead, db: Connection) -> None:
    db.executemany(
        f"replace into listing_rows values (null, :listing, :key, {_THIS_RUN}, :kept, :row)",
        (
            {"listing": read.listing, "key": row.key, "kept": row.kept, "row": _stored(row)}
            for row in read.rows
        ),
    )
    entries = [
        _entry(row) for row in read.rows if read.at and row.kept and row.url and row.fields.get("title")
    ]
    if entries:
        add_entries(db, feed_key(read.listing), Feed(site=read.site, entries=entries), read.at)


def finished_as(db: Connection, listing: str) -> str:
    row = db.execute("select finished_as from listings where name = ?", (listing,)).fetchone()
    return str(row[0]) if row else ""


def knows_all(db: Connection, listing: str, rows: Iterable[Row]) -> bool:
    query = "select 1 from listing_rows where listing = ? and key = ?"
    return all(db.execute(query, (listing, row.key)).fetchone() for row in rows)


def not_seen_this_run(db: Connection, listing: str, most: int) -> list[Row]:
    query = f"select key, row from listing_rows where listing = :listing and run < {_THIS_RUN}"
    found = db.execute(f"{query} order by run, number limit :most", {"listing": listing, "most": most})
    return [_row(*one) for one in found]


def kept_rows(db: Connection, listing: str) -> Iterator[Row]:
    """In page order. After a run that was cut short, those that it did not reach follow."""
    query = "select key, row from listing_rows where listing = ? and kept order by run desc, number"
    return (_row(*one) for one in db.execute(query, (listing,)))


def _stored(row: Row) -> str:
    return json.dumps([row.fields, row.date, [(link.url, link.text) for link in row.links]])


def _row(key: str, stored: str) -> Row:
    fields, date, links = json.loads(stored)
    return Row(fields, fields["page"], links=[Link(*link) for link in links], date=date, key=key)


def _entry(row: Row) -> Entry:
    moment, content = parse_date(row.date), row.html.strip()
    if content.startswith(("<tr", "<li")):  # neither means anything outside its parent
        content = "<{0}>{1}</{0}>".format("table" if content[1] == "t" else "ul", content)
    return Entry(
        id=row.url,
        link=row.url,
        title=row.fields["title"],
        content=content,
        summary=as_html(row.fields.get("summary", "")),
        author=row.fields.get("author", ""),
        published=moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() if moment else None,
        base=row.base,
    )
