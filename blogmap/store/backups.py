"""Copies of the store in backups/: one a day, and one before each migration."""

import shutil
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from blogmap.dates import iso_day
from blogmap.errors import BlogmapError

DAILY_COPIES = 3  # a fault that goes unnoticed for a day or two is not in all of them


class Backups:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def copies(self) -> list[Path]:
        return list(self.folder.glob("store-*.sqlite"))

    def fullest_first(self) -> list[Path]:
        """By what they hold. A file's time changes when it is copied, and its name is the clock's word."""
        return sorted(self.copies(), key=_holdings, reverse=True)

    def make_daily(self, db: sqlite3.Connection, most_bytes: int) -> None:
        """Copy the store unless today's copy exists, then drop the oldest copies that do not fit."""
        today = self.folder / f"store-{iso_day(time.time())}.sqlite"
        if today.exists():
            return
        self._copy(db, today)
        older = [copy for copy in self.fullest_first() if copy != today]
        surplus = [copy for copy in older if "format" not in copy.name][DAILY_COPIES - 1 :]
        size = today.stat().st_size
        for copy in older:
            if copy in surplus or (size := size + copy.stat().st_size) > most_bytes:
                copy.unlink()

    def make_before_migrating(self, db: sqlite3.Connection, version: int) -> None:
        self._copy(db, self.folder / f"store-format-{version}.sqlite")

    def fullest_sound(self) -> Path | None:
        return next(filter(is_sound, self.fullest_first()), None)

    def _copy(self, db: sqlite3.Connection, target: Path) -> None:
        self.folder.mkdir(exist_ok=True)
        (size,) = db.execute(
            "select page_count * page_size from pragma_page_count, pragma_page_size"
        ).fetchone()
        if shutil.disk_usage(self.folder).free < 2 * size:
            raise BlogmapError(
                f"There is no room for a backup of the store in {self.folder}. Free some space."
            )
        draft = self.folder / ".draft.sqlite"
        try:
            draft.unlink(missing_ok=True)
            with closing(sqlite3.connect(draft)) as copy:
                db.backup(copy)
                copy.execute("pragma journal_mode = delete")  # so that it is one file
            if self.copies() and not is_sound(draft):  # it must not displace a good copy
                raise sqlite3.DatabaseError("a copy of it fails SQLite's check")
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def is_sound(store: Path) -> bool:
    """Whether this is a store, not empty, in which SQLite finds no damage."""
    with suppress(sqlite3.DatabaseError), _opened(store) as db:
        has_tables = db.execute("pragma user_version").fetchone()[0] > 0
        return bool(has_tables and db.execute("pragma quick_check(1)").fetchone()[0] == "ok")
    return False


def entries_in_store(store: Path) -> int:
    return _holdings(store)[0]


def _holdings(copy: Path) -> tuple[int, int, int, bool, str]:
    """Entries come first: they are never deleted, and are all that no crawl can bring back."""
    entries = revision = version = 0
    with suppress(sqlite3.DatabaseError), _opened(copy) as db:
        (version,) = db.execute("pragma user_version").fetchone()
        entries, revision = db.execute("select count(*), ifnull(max(revision), 0) from entries").fetchone()
    is_of_a_past_day = copy.stem <= f"store-{iso_day(time.time())}"
    return entries, revision, version, is_of_a_past_day, copy.name


def _opened(store: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{store.as_uri()}?mode=rw", uri=True))
