"""Taking entries back from the merged feeds, into a store that is older than they are."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from blogmap.exporters.destinations import Folder
from blogmap.exporters.merged.merged_feeds import REVISION_FILE
from blogmap.feeds.atom import feeds_by_source
from blogmap.feeds.parse import parse_feed
from blogmap.feeds.state import FeedState
from blogmap.items.parsed_feeds import Feed
from blogmap.store.caches.merged import keep_only
from blogmap.store.entries import add_entries, entry_ids, last_revision
from blogmap.store.listings import feed_key
from blogmap.store.polls import RESTORED, RESTORED_PUBLIC, save_state
from blogmap.workspace import Workspace


def is_behind_its_feeds(workspace: Workspace) -> bool:
    with suppress(OSError, ValueError):
        return last_revision(workspace.db) < int((workspace.folder / REVISION_FILE).read_text())
    return False


def take_back_entries(workspace: Workspace) -> int:
    """Store every entry that the files have and the store lacks, and say how many there were.

    The files do not name an entry's feed, only its site. So each site's entries get a key of their own, and
    those of a published feed another: they were public, and the rest may not be.
    """
    db, feeds, now = workspace.db, Folder(workspace.folder / "feeds"), time.time()
    published = [feed.name for feed in workspace.config.feed if feed.publish and not feed.digest]
    known, taken = entry_ids(db), set[str]()
    with db:
        for prefix, name in [*((RESTORED_PUBLIC, name) for name in published), (RESTORED, "all")]:
            for feed in _lacking(feeds, name, known):
                key = prefix + (feed.site or feed.title)
                add_entries(db, key, feed, now)
                save_state(db, FeedState(key, feed.title, feed.site, has_entries=True))
                taken.update(entry.id for entry in feed.entries)
        for folder in workspace.folder.glob("listings/*/feeds"):
            for feed in _lacking(Folder(folder), name := folder.parent.name, known):
                add_entries(db, feed_key(name), feed, now)
                taken.update(entry.id for entry in feed.entries)
    keep_only(db, [])  # what the store remembers of the files is out of date
    (workspace.folder / REVISION_FILE).unlink(missing_ok=True)
    return len(taken)


def _lacking(folder: Folder, name: str, known: set[str]) -> Iterator[Feed]:
    """The entries of a merged feed that are not `known`, as a feed for each page and source."""
    for file in folder.stamps(name):
        page = parse_feed(folder.read(file), "") or Feed()
        for feed in feeds_by_source(entry for entry in page.entries if entry.id not in known):
            feed.entries = [replace(entry, source_site="", source_title="") for entry in feed.entries]
            yield feed
