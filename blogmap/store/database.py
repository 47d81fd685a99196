"""Opening the store, and its format version."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from blogmap.errors import BlogmapError
from blogmap.store import (
    change_log,
    checked_links,
    entries,
    job_clocks,
    judged_pages,
    links_in_entries,
    listings,
    look_up_results,
    own_posts,
    pages,
    polls,
    post_texts,
    subscriptions,
    visits,
    workspace_paths,
)
from blogmap.store.caches import cited_blogs, link_queue, measures, search_index

BUSY_TIMEOUT = 30  # seconds to wait while another process writes
_PRAGMAS = """
pragma journal_mode = wal; pragma synchronous = normal; pragma cache_size = -32000;
pragma wal_autocheckpoint = 8000; -- pages; each checkpoint waits for the disk
"""

FORMAT_3 = [
    job_clocks.FORMAT_3,
    look_up_results.FORMAT_3,
    own_posts.FORMAT_3,
    checked_links.FORMAT_3,
    post_texts.FORMAT_3,
    pages.FORMAT_3,
    judged_pages.FORMAT_3,
    subscriptions.FORMAT_3,
]

# Step N takes a store from format N to N + 1. Once released, a step never changes: add another.
MIGRATIONS = [
    "".join(noun.TABLES for noun in (own_posts, pages, polls, visits, entries, listings, subscriptions)),
    "".join(
        noun.FORMAT_2
        for noun in (
            own_posts,
            polls,
            visits,
            entries,
            search_index,
            listings,
            link_queue,
            links_in_entries,
            cited_blogs,
            measures,
            subscriptions,
            change_log,
            workspace_paths,
            checked_links,
        )
    ),
    "".join(FORMAT_3),
]


def needs_upgrade(path: Path) -> bool:
    """Whether opening it would change it, which only the holder of the workspace may do."""
    if not path.exists():
        return True
    with closing(sqlite3.connect(path, timeout=BUSY_TIMEOUT)) as db:
        return bool(db.execute("pragma user_version").fetchone()[0] < len(MIGRATIONS))


def open_store(path: Path, before_migrating: Callable[[sqlite3.Connection, int], None]) -> sqlite3.Connection:
    """`before_migrating` is given the store and its format, which is 0 for one that is new or empty."""
    db = sqlite3.connect(path, timeout=BUSY_TIMEOUT)
    db.row_factory = sqlite3.Row
    try:
        (version,) = db.execute("pragma user_version").fetchone()
        if version > len(MIGRATIONS):
            raise BlogmapError(
                f"{path} is in format {version}, and this blogmap reads up to {len(MIGRATIONS)}. "
                "Upgrade blogmap."
            )
        if version < len(MIGRATIONS):
            before_migrating(db, version)
        db.executescript(_PRAGMAS)
        for number, step in enumerate(MIGRATIONS[version:], version + 1):
            db.executescript(f"begin; {step}; pragma user_version = {number}; commit")
    except BaseException:
        db.close()
        raise
    return db
