"""Taking entries back from the merged feeds, into a store that is older than they are."""

import time
from collections.abc import Iterator
from contextlib import suppress

from blogmap.exporters.destinations import Folder
from blogmap.exporters.merged.carried_over import entries_in, own_feeds
from blogmap.exporters.merged.merged_feeds import REVISION_FILE
from blogmap.feeds.state import FeedState
from blogmap.items.parsed_feeds import Feed
from blogmap.store.caches.merged import note_restore
from blogmap.store.entries import add_entries, entry_ids, last_revision
from blogmap.store.listings import feed_key
from blogmap.store.polls import RESTORED, save_state
from blogmap.workspace import Workspace


def is_behind_its_feeds(workspace: Workspace) -> bool:
    with suppress(OSError, ValueError):
        return last_revision(workspace.db) < int((workspace.folder / REVISION_FILE).read_text())
    return False


def take_back_entries(workspace: Workspace) -> int:
    """Store every entry that the files have and the store lacks, and say how many there were.

    The files do not name an entry's feed, only its site, so each site's entries get a key of their own. They
    may be private. What was published comes back with the next export: see carried_over.py.
    """
    db, now = workspace.db, time.time()
    known, taken = entry_ids(db), set[str]()
    note_restore(db, [feed.name for feed in workspace.config.feed])
    with db:
        for feed in _lacking(Folder(workspace.folder / "feeds"), "all", known):
            key = RESTORED + (feed.site or feed.title)
            add_entries(db, key, feed, now)
            save_state(db, FeedState(key, feed.title, feed.site, has_entries=True))
            taken.update(entry.id for entry in feed.entries)
        for folder in workspace.folder.glob("listings/*/feeds"):
            for feed in _lacking(Folder(folder), name := folder.parent.name, known):
                add_entries(db, feed_key(name), feed, now)
                taken.update(entry.id for entry in feed.entries)
    (workspace.folder / REVISION_FILE).unlink(missing_ok=True)
    return len(taken)


def _lacking(folder: Folder, name: str, known: set[str]) -> Iterator[Feed]:
    """The entries of a merged feed that are not `known`, as a feed for each page and source."""
    for file in folder.stamps(name):
        yield from own_feeds(entry for entry in entries_in([folder.read(file)]) if entry.id not in known)
