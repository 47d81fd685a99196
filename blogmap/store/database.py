"""Opening the store, and its format version."""

import sqlite3
from pathlib import Path

from blogmap.errors import BlogmapError
from blogmap.store import downloads, entries, listings, pages, polls, posts, visits

# Step N takes a store from format N to N + 1. Once released, a step never changes: add another.
MIGRATIONS = ["".join(noun.TABLES for noun in (posts, pages, polls, visits, entries, listings, downloads))]


def open_store(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=30)
    db.row_factory = sqlite3.Row
    (version,) = db.execute("pragma user_version").fetchone()
    if version > len(MIGRATIONS):
        db.close()
        raise BlogmapError(
            f"{path} is in format {version}, and this blogmap reads up to {len(MIGRATIONS)}. Upgrade blogmap."
        )
    db.executescript("pragma journal_mode = wal; pragma synchronous = normal")
    for number, step in enumerate(MIGRATIONS[version:], version + 1):
        db.executescript(f"begin; {step}; pragma user_version = {number}; commit")
    return db
