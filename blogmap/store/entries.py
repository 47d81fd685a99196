"""Every entry that each feed has ever shown. Feeds never share a row; copies are matched on export."""

import time
from collections.abc import Collection, Iterable, Iterator
from dataclasses import astuple, dataclass, fields, replace
from sqlite3 import Connection

from blogmap.dates import DAY, iso_moment
from blogmap.feeds.contents import links_of
from blogmap.feeds.identity import absorb, recognise
from blogmap.feeds.prepare import prepared
from blogmap.items.looked_up import OlderEntries
from blogmap.items.parsed_feeds import Enclosure, Entry, Feed, KeptEntry
from blogmap.store.caches.link_queue import enqueue
from blogmap.store.caches.search_index import IndexWriter, unindexed_count
from blogmap.store.writing import from_json, save, to_json

TABLES = """
create table entry_feeds (number integer primary key, key text not null unique);
create table entries (
    number integer primary key,
    feed integer not null,
    revision integer not null, -- rises with every addition and edit, whatever the clock does
    changed real not null,
    id text not null,
    date integer not null,
    updated integer not null,
    site text not null,
    entry text not null -- JSON
);
create index entries_by_feed on entries (feed);
create index entries_by_revision on entries (revision);
create index entries_by_change on entries (changed);
-- What recognises an entry in later polls of its own feed.
create table entry_marks (
    feed integer, key integer, entry integer, primary key (feed, key, entry)
) without rowid;
-- What ties it to its copies in other feeds, in the order first seen.
create table post_keys (
    seen integer primary key, key integer, feed integer, entry integer, unique (key, feed)
);
create index post_keys_by_entry on post_keys (entry, key);

-- The rest is a cache that makes exports incremental: see store/caches/merged.py.
create table merged_feeds (
    number integer primary key,
    name text not null unique,
    definition text not null,
    revision integer not null default 0, -- of the entries, when they were last chosen
    origins text not null default '{}' -- JSON: a fingerprint of each feed that they were chosen from
);
create table merged_entries (
    merged integer,
    place integer, -- orders by date, then by first sight
    entry integer not null,
    id text, -- if it is not shown under its own
    opens text, -- the name of the archive page that it begins, if any
    primary key (merged, place)
) without rowid;
create index merged_openers on merged_entries (merged, place, opens) where opens is not null;
create table merged_changes (merged integer, place integer, primary key (merged, place)) without rowid;
create table merged_files (
    destination text, name text, version text not null, stamp text not null, primary key (destination, name)
) without rowid;
"""
FORMAT_2 = "drop index entries_by_change;"
LISTINGS = "listings/"  # begins the key of a listing's entries
NEVER_NEW = -1  # in place of the time of change, for the entries of a back catalogue
INDEXED_AT_ONCE = 2000  # entries in one transaction, which takes a fraction of a second
_FIELDS = [field.name for field in fields(Entry)]


@dataclass(slots=True)
class ChangedEntry:
    """An entry as -o receives it."""

    id: str
    link: str
    title: str
    author: str
    published: str
    updated: str
    summary: str
    content: str
    categories: list[str]
    enclosures: list[str]


def add_entries(db: Connection, key: str, feed: Feed, now: float, *, are_old: bool = False) -> int:
    """Keep a poll's new entries and apply its edits, in the caller's transaction. Gives how many are new."""
    db.execute("insert or ignore into entry_feeds (key) values (?)", (key,))
    history, feed = _StoredHistory(db, key, NEVER_NEW if are_old else now), prepared(feed)
    index = IndexWriter(db, lambda html: feed.contents_of(html).words)
    absorb(history, feed, now)
    # In rising order, since FTS5 writes out all that it holds whenever a number falls.
    for number, (entry, before) in sorted(history.changes.items()):
        index.put(number, entry, before)
    if not key.startswith(LISTINGS):  # a listing's rows are nobody's citations
        links = {
            number: links_of(entry, feed.site, lambda html: feed.contents_of(html).links)
            for number, (entry, _) in history.changes.items()
        }
        enqueue(db, history.feed, links)
    return sum(before is None for _, before in history.changes.values())


@save.register
def _save_older_entries(older: OlderEntries, db: Connection) -> None:
    """An API words a post otherwise than the feed does, which must not pass for an edit."""
    pairings = recognise(_StoredHistory(db, older.feed_url), older.feed)
    unknown = [pairing.sighting.entry for pairing in pairings if pairing.number is None]
    add_entries(db, older.feed_url, replace(older.feed, entries=unknown), time.time(), are_old=True)


def is_old(db: Connection, number: int) -> bool:
    """Whether the entry came with a back catalogue."""
    query = "select 1 from entries where number = ? and changed = ?"
    return bool(db.execute(query, (number, NEVER_NEW)).fetchone())


def kept_links(db: Connection, key: str) -> list[str]:
    query = "select json_extract(entry, '$.link') from entries where feed = ?"
    return [link for (link,) in db.execute(query, (feed_number(db, key),)) if link]


def redate_entries(db: Connection, key: str, now: float) -> None:
    """Mend the dates that entries took from the clock at their first sight, if it has proved wrong."""
    rows = db.execute(
        """select number, min(ifnull(own, :now), :now) from (
            select number, date, cast(
                coalesce(json_extract(entry, '$.published'), json_extract(entry, '$.updated')) as integer
            ) as own from entries where feed = :feed and date = cast(changed as integer)
        ) where date > :now + :margin or own between date + :margin and :now""",
        {"feed": feed_number(db, key), "now": int(now), "margin": DAY},
    ).fetchall()
    if rows:
        query = "update entries set date = ?2, updated = ?2, changed = ?3, revision = ?4 where number = ?1"
        revision, numbers = last_revision(db) + 1, to_json([number for number, _ in rows])
        db.executemany(query, [(*row, now, revision) for row in rows])
        # The merged feeds have them at their old places.
        shown = "from merged_entries where entry in (select value from json_each(?))"
        db.execute(f"insert or ignore into merged_changes select merged, place {shown}", (numbers,))
        db.execute(f"delete {shown}", (numbers,))


def index_waiting_entries(db: Connection) -> int:
    """Index some of the entries that were stored before the index was made. Gives 0 when none is left."""
    if not (waiting := unindexed_count(db)):
        return 0
    with db:
        index, rest = IndexWriter(db), max(0, waiting - INDEXED_AT_ONCE)
        index.stop_waiting_above(rest)
        query = "select number, entry from entries where number > ? and number <= ? order by number"
        for number, stored in db.execute(query, (rest, waiting)).fetchall():
            index.put(number, _entry(stored))
    return waiting - rest


def carries_over(db: Connection, key: str, feed: Feed) -> bool:
    """Whether any of the feed's entries is already kept under this key."""
    return any(seen.number is not None for seen in recognise(_StoredHistory(db, key), feed))


def changed_after(
    db: Connection, revision: int, keys: Collection[str] | None = None
) -> Iterator[ChangedEntry]:
    """The entries that were added or edited after `revision`, under any key or under one of `keys`."""
    rows = db.execute(
        "select key, id, date, updated, site, entry "
        "from entries join entry_feeds on entry_feeds.number = feed where revision > ? order by revision",
        (revision,),
    )
    for kept in (kept_entry(*row) for key, *row in rows if keys is None or key in keys):
        entry = kept.entry
        yield ChangedEntry(
            id=kept.id,
            link=entry.link,
            title=entry.title,
            author=", ".join(entry.authors),
            published=iso_moment(kept.date),
            updated=iso_moment(kept.updated),
            summary=entry.summary,
            content=entry.content,
            categories=entry.categories,
            enclosures=[enclosure.url for enclosure in entry.enclosures],
        )


def entry_ids(db: Connection) -> set[str]:
    return {entry_id for (entry_id,) in db.execute("select id from entries")}


def names_of_entries(db: Connection, keys: list[str], since: int) -> set[str]:
    """The id of each entry under these keys from `since` on, and its link or else its title."""
    rows = db.execute(
        """select id, coalesce(json_extract(entry, '$.link'), json_extract(entry, '$.title'), id)
        from entries join entry_feeds on entry_feeds.number = feed
        where key in (select value from json_each(?)) and date >= ?""",
        (to_json(keys), since),
    )
    return {name for row in rows for name in row}


def feed_numbers(db: Connection) -> dict[str, int]:
    return dict(db.execute("select key, number from entry_feeds").fetchall())


def feed_number(db: Connection, key: str) -> int:
    """0 if nothing is stored under this key."""
    row = db.execute("select number from entry_feeds where key = ?", (key,)).fetchone()
    return int(row[0]) if row else 0


def last_entry_number(db: Connection) -> int:
    return int(db.execute("select ifnull(max(number), 0) from entries").fetchone()[0])


def last_revision(db: Connection) -> int:
    return int(db.execute("select ifnull(max(revision), 0) from entries").fetchone()[0])


def entry_by_number(db: Connection, number: int) -> KeptEntry:
    query = "select id, date, updated, site, entry from entries where number = ?"
    return kept_entry(*db.execute(query, (number,)).fetchone())


def kept_entry(entry_id: str, date: int, updated: int, site: str, stored: str) -> KeptEntry:
    return KeptEntry(entry_id, date, updated, site, _entry(stored))


def _entry(stored: str) -> Entry:
    entry = Entry(**from_json(stored))
    entry.enclosures = [Enclosure(*values) for values in entry.enclosures]  # type: ignore[misc]
    return entry


def _stored(entry: Entry) -> str:
    values = {name: value for name in _FIELDS if (value := getattr(entry, name))}
    if entry.enclosures:
        values["enclosures"] = list(map(astuple, entry.enclosures))
    return to_json(values)


class _StoredHistory:
    """One feed's rows, as feeds/identity.py sees them."""

    def __init__(self, db: Connection, key: str, now: float = 0) -> None:
        self.db, self.now = db, now
        self.feed = feed_number(db, key)
        self.revision = last_revision(db) + 1
        self.changes: dict[int, tuple[Entry, Entry | None]] = {}  # by number: what it is, and what it was

    def is_empty(self) -> bool:
        return not self.db.execute("select 1 from entries where feed = ?", (self.feed,)).fetchone()

    def holders(self, key: int, limit: int) -> list[int]:
        query = "select entry from entry_marks where feed = ? and key = ? limit ?"
        return [number for (number,) in self.db.execute(query, (self.feed, key, limit))]

    def get(self, number: int) -> KeptEntry:
        return entry_by_number(self.db, number)

    def put(
        self, number: int | None, kept: KeptEntry | None, keys: Iterable[int], post_keys: Iterable[int]
    ) -> None:
        if kept:
            before = self.get(number).entry if number else None
            row = (number, self.feed, self.revision, self.now, kept.id, kept.date, kept.updated, kept.site)
            query = "replace into entries values (?, ?, ?, ?, ?, ?, ?, ?, ?)"
            number = self.db.execute(query, (*row, _stored(kept.entry))).lastrowid
            assert number
            self.changes[number] = kept.entry, before
            self.db.executemany(
                "insert or ignore into post_keys (key, feed, entry) values (?, ?, ?)",
                [(key, self.feed, number) for key in post_keys],
            )
        self.db.executemany(
            "insert or ignore into entry_marks values (?, ?, ?)", [(self.feed, key, number) for key in keys]
        )
