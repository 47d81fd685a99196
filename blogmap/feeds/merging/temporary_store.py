"""Feeds merged with no workspace, by the same rules as in the store. A temporary database holds them."""

import pickle
import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import replace

from blogmap.feeds.atom import GENERATOR, atom_feed, feeds_by_source
from blogmap.feeds.copies import Copy, choose
from blogmap.feeds.edits import as_read
from blogmap.feeds.identity import absorb, recognise
from blogmap.feeds.marks import comparable, key_of, marks_of, scoped_id
from blogmap.feeds.prepare import PreparedFeed, prepared
from blogmap.items.parsed_feeds import Entry, Feed, KeptEntry, Origin
from blogmap.urls import host_of

_TABLES = """
create table entries (number integer primary key, feed integer, date integer, kept blob);
create table marks (feed integer, key integer, entry integer, primary key (feed, key, entry)) without rowid;
create table post_keys (
    seen integer primary key, key integer, feed integer, entry integer, unique (key, feed)
);
"""


class TemporaryStore:
    def __init__(self) -> None:
        self._db = sqlite3.connect("")  # in a file that is deleted on closing
        self._db.executescript(_TABLES)
        self._feeds: list[_TemporaryHistory] = []

    def close(self) -> None:
        self._db.close()

    def add(self, document: Feed, now: float) -> None:
        for feed in map(
            prepared, feeds_by_source(document.entries) if document.generator == GENERATOR else [document]
        ):
            history = next((known for known in self._feeds if known.goes_on_in(feed)), None)
            if not history:
                self._feeds.append(history := _TemporaryHistory(self._db, len(self._feeds)))
            history.origin = Origin(feed.title or host_of(feed.site), feed.site)
            absorb(history, feed, now)

    def fingerprints(self) -> set[int]:
        """A number for each entry that is shown, which changes if a reader would see a change."""
        return {key_of(kept.id, repr(as_read(kept.entry))) for kept, _ in self._shown()}

    def __len__(self) -> int:
        (stored,) = self._db.execute("select count(*) from entries").fetchone()
        return int(stored) - list(self._ids_of_copies().values()).count(None)

    def atom(self) -> bytes:
        origins = [history.origin for history in self._feeds]
        whole = origins[0] if len(origins) == 1 else Origin("Merged feeds")
        feed_id = scoped_id("", *sorted(origin.site or origin.title for origin in origins))
        return atom_feed(feed_id, whole.title, self._shown(), {"alternate": whole.site})

    def _shown(self) -> Iterator[tuple[KeptEntry, Origin]]:
        ids = self._ids_of_copies()
        for number, feed in self._db.execute("select number, feed from entries order by date desc, number"):
            kept = self._feeds[feed].get(number)
            if entry_id := ids.get(number, kept.id):
                yield replace(kept, id=entry_id), self._feeds[feed].origin

    def _ids_of_copies(self) -> dict[int, str | None]:
        """For each entry that shares a key with another, the id to show it under, or None to hide it."""
        holdings = self._db.execute(
            """select key, feed, entry from post_keys where entry in (
                select entry from post_keys
                where key in (select key from post_keys group by key having count(*) > 1)
            ) order by seen"""
        ).fetchall()
        feeds = {number: feed for _, feed, number in holdings}
        copies = {number: self._feeds[feed].copy(number) for number, feed in feeds.items()}
        shown = choose((key, copies[number]) for key, _, number in holdings)
        return dict.fromkeys(copies) | {copy.number: entry_id for entry_id, copy in shown}


class _TemporaryHistory:
    """One feed's entries, as identity.py sees them."""

    def __init__(self, db: sqlite3.Connection, feed: int) -> None:
        self.db, self.feed, self.origin = db, feed, Origin()

    def goes_on_in(self, feed: PreparedFeed) -> bool:
        """Whether `feed` is this one again: on the same site, or moved with its title and a whole post."""
        if feed.site and comparable(feed.site) == comparable(self.origin.site):
            return True
        if feed.title != self.origin.title:
            return False
        return host_of(feed.site) == host_of(self.origin.site) or any(
            match.sighting.marks.text == marks_of(self.get(match.number).entry).text
            for match in recognise(self, feed)
            if match.number is not None
        )

    def copy(self, number: int) -> Copy:
        """With no more of the entry than choosing among copies needs."""
        kept = self.get(number)
        return Copy(
            number, self.feed, self.origin, replace(kept, entry=Entry(kept.entry.id, kept.entry.link))
        )

    def is_empty(self) -> bool:
        return not self.db.execute("select 1 from marks where feed = ?", (self.feed,)).fetchone()

    def holders(self, key: int, limit: int) -> list[int]:
        rows = self.db.execute(
            "select entry from marks where feed = ? and key = ? limit ?", (self.feed, key, limit)
        )
        return [number for (number,) in rows]

    def get(self, number: int) -> KeptEntry:
        (pickled,) = self.db.execute("select kept from entries where number = ?", (number,)).fetchone()
        kept: KeptEntry = pickle.loads(pickled)
        return kept

    def put(
        self, number: int | None, kept: KeptEntry | None, keys: Iterable[int], post_keys: Iterable[int]
    ) -> None:
        if kept:
            row = (number, self.feed, kept.date, pickle.dumps(kept))
            number = self.db.execute("replace into entries values (?, ?, ?, ?)", row).lastrowid
        for table, own_keys in (("marks", keys), ("post_keys", post_keys)):
            rows = [(self.feed, key, number) for key in own_keys]
            self.db.executemany(f"insert or ignore into {table} (feed, key, entry) values (?, ?, ?)", rows)
