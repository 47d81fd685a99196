"""Which entries each merged feed shows, kept up to date at the cost of what has changed.

All of it is a cache of the entries. The choice changes in one transaction, which also notes the positions
that it touched; those notes are dropped only once the pages have been written.

An entry's position is a number that orders it by date, and then by first sight. The tables call it `place`.
"""

from collections.abc import Callable, Iterator, Mapping
from sqlite3 import Connection

from blogmap.feeds.copies import Copy, choose
from blogmap.feeds.marks import key_of
from blogmap.items.parsed_feeds import Entry, KeptEntry, Origin
from blogmap.store.entries import entry_by_number, kept_entry, last_revision
from blogmap.store.entry_copies import related_holdings
from blogmap.store.writing import from_json, to_json

PAGE_ENTRIES = 256  # on average
_SECOND = 2**30  # positions in one second: more than there are entries
END = 2**63 - 1
_RESTORE = "(restore)"  # a destination that no feed can be named


def top_position(date: int) -> int:
    """The position above every entry of this second, and below every later one."""
    return date * _SECOND


def date_at(position: int) -> int:
    return -(-position // _SECOND)


class Selection:
    """The entries of one merged feed. `origins` are its feeds, by number."""

    def __init__(self, db: Connection, name: str, definition: str, origins: Mapping[int, Origin]) -> None:
        self.db, self.origins = db, origins
        with db:
            _forget(db, "name = ? and definition != ?", name, definition)
            db.execute(
                "insert or ignore into merged_feeds (name, definition) values (?, ?)", (name, definition)
            )
        query = "select number, revision, origins from merged_feeds where name = ?"
        self.number, self._revision, self._origins = db.execute(query, (name,)).fetchone()

    def refresh(self, wanted: Callable[[Entry], bool] | None) -> None:
        """Choose again among the entries that are new or edited, or whose feed came, went or changed."""
        before = from_json(self._origins)
        after = {str(feed): key_of(repr(origin)) for feed, origin in self.origins.items()}
        feeds = [int(feed) for feed in before | after if before.get(feed) != after.get(feed)]
        revision = last_revision(self.db)
        if not feeds and revision == self._revision:
            return
        rows = self.db.execute(
            """select number, feed, date, id, exists (
                select 1 from post_keys own join post_keys other using (key)
                where own.entry = number and other.entry != number
            ) from entries where number in (
                select number from entries where revision > ?
                union select number from entries where feed in (select value from json_each(?))
            )""",
            (self._revision if before else revision, to_json(feeds)),
        )
        chosen_early = set[int]()  # with a relative that came before them
        with self.db:
            for number, feed, date, entry_id, has_relatives in rows:
                if number in chosen_early:
                    chosen_early.remove(number)
                elif feed not in self.origins and str(feed) not in before:
                    continue
                elif has_relatives:
                    chosen_early |= {
                        other for other in self._choose_among_relatives(number, wanted) if other > number
                    }
                elif feed in self.origins and (not wanted or wanted(entry_by_number(self.db, number).entry)):
                    self._show(number, date, entry_id, None)
                else:
                    self._hide(number, date)
            query = "update merged_feeds set revision = ?, origins = ? where number = ?"
            self.db.execute(query, (revision, to_json(after), self.number))

    def _choose_among_relatives(self, number: int, wanted: Callable[[Entry], bool] | None) -> set[int]:
        holdings = related_holdings(self.db, number)
        feeds = {entry: feed for _, feed, entry in holdings}
        kept = {entry: entry_by_number(self.db, entry) for entry in feeds}
        copies = {
            entry: Copy(entry, feed, self.origins[feed], kept[entry])
            for entry, feed in feeds.items()
            if feed in self.origins
        }
        shown = choose((key, copies[entry]) for key, _, entry in holdings if entry in copies)
        ids = {copy.number: entry_id for entry_id, copy in shown if not wanted or wanted(copy.kept.entry)}
        for entry, stored in kept.items():
            if entry in ids:
                self._show(entry, stored.date, ids[entry], ids[entry] if ids[entry] != stored.id else None)
            else:
                self._hide(entry, stored.date)
        return set(kept)

    def _show(self, number: int, date: int, entry_id: str, other_id: str | None) -> None:
        # Pages begin at entries picked by their ids, so one that arrives late moves no other page's entries.
        key, position = key_of(entry_id), top_position(date) - number
        opens = f"{key % 2**64:016x}" if key % PAGE_ENTRIES == 0 else None
        self.db.execute(
            "replace into merged_entries values (?, ?, ?, ?, ?)",
            (self.number, position, number, other_id, opens),
        )
        self._touch(position)

    def _hide(self, number: int, date: int) -> None:
        position = top_position(date) - number
        query = "delete from merged_entries where merged = ? and place = ?"
        if self.db.execute(query, (self.number, position)).rowcount:
            self._touch(position)

    def _touch(self, position: int) -> None:
        self.db.execute("insert or ignore into merged_changes values (?, ?)", (self.number, position))

    def position_after(self, count: int, top: int) -> int:
        """The position of the entry that follows `count` others, from `top` down; 0 if there is none."""
        query = (
            "select place from merged_entries where merged = ? and place <= ? "
            "order by place desc limit 1 offset ?"
        )
        return int((self.db.execute(query, (self.number, top, count)).fetchone() or [0])[0])

    def openers(self, top: int) -> list[tuple[int, str]]:
        """The positions at which archive pages may begin, with names for them, from `top` down."""
        query = (
            "select place, opens from merged_entries indexed by merged_openers "
            "where merged = ? and place <= ? and opens is not null order by place desc"
        )
        return [(position, name) for position, name in self.db.execute(query, (self.number, top))]

    def entries(self, top: int, bottom: int) -> Iterator[tuple[KeptEntry, Origin]]:
        """Those from `top` down to just above `bottom`, newest first."""
        rows = self.db.execute(
            """select feed, ifnull(shown.id, entries.id), date, updated, site, entries.entry
            from merged_entries shown join entries on number = shown.entry
            where merged = ? and place <= ? and place > ? order by place desc""",
            (self.number, top, bottom),
        )
        return ((kept_entry(*row), self.origins[feed]) for feed, *row in rows)

    def changes(self) -> Iterator[int]:
        """The positions that have changed since `mark_written`."""
        rows = self.db.execute("select place from merged_changes where merged = ?", (self.number,))
        return (position for (position,) in rows)

    def mark_written(self) -> None:
        self.db.execute("delete from merged_changes where merged = ?", (self.number,))


def keep_only(db: Connection, names: list[str]) -> None:
    """Forget the merged feeds that are no longer defined. A listing's feed has a slash in its name."""
    with db:
        _forget(db, "name not like '%/%' and name not in (select value from json_each(?))", to_json(names))


def _forget(db: Connection, condition: str, *values: str) -> None:
    for number, name in db.execute(
        f"select number, name from merged_feeds where {condition}", values
    ).fetchall():
        db.execute("delete from merged_entries where merged = ?", (number,))
        db.execute("delete from merged_changes where merged = ?", (number,))
        db.execute("delete from merged_files where destination = ?", (name,))
        db.execute("delete from merged_feeds where number = ?", (number,))


def written_files(db: Connection, destination: str) -> dict[str, tuple[str, str]]:
    """For each file, the version that was put there and the stamp that the file then had."""
    rows = db.execute("select name, version, stamp from merged_files where destination = ?", (destination,))
    return {name: (version, stamp) for name, version, stamp in rows}


def sent_versions(db: Connection, name: str) -> list[str]:
    """Of the files that this store has published anywhere. Such a destination is called "NAME > TARGET"."""
    query = "select version from merged_files where instr(destination, ?) = 1"
    return [version for (version,) in db.execute(query, (f"{name} > ",))]


def note_restore(db: Connection, names: list[str]) -> None:
    """The files of these merged feeds may hold more than the store does, and it remembers nothing of any."""
    keep_only(db, [])
    with db:
        db.execute("delete from merged_files where destination like '% > %' and version not like '%|%'")
        for name in names:
            note_file(db, _RESTORE, name, "", "")


def is_restore_noted(db: Connection, name: str) -> bool:
    return name in written_files(db, _RESTORE)


def forget_restore(db: Connection, name: str) -> None:
    with db:
        forget_file(db, _RESTORE, name)


def note_file(db: Connection, destination: str, name: str, version: str, stamp: str) -> None:
    db.execute("replace into merged_files values (?, ?, ?, ?)", (destination, name, version, stamp))


def forget_file(db: Connection, destination: str, name: str) -> None:
    db.execute("delete from merged_files where destination = ? and name = ?", (destination, name))
