"""The work on stored entries that needs no request."""

import asyncio
from collections.abc import AsyncIterator

from blogmap.items.entry_links import DroppedEntryLinks
from blogmap.stages.run import Run
from blogmap.store.caches.link_queue import enqueue_all_if_rules_changed, queued_counts
from blogmap.store.caches.search_index import unindexed_count
from blogmap.store.entries import LISTINGS, feed_number, index_waiting_entries
from blogmap.store.links_in_entries import next_queued


async def index_old_entries(run: Run) -> None:
    """Those that an earlier version stored. A run that is stopped leaves the rest to the next."""
    if waiting := unindexed_count(run.workspace.db):
        run.expected["entries indexed"] = waiting
        while count := index_waiting_entries(run.workspace.db):
            run.done["entries indexed"] += count
            await asyncio.sleep(0)  # for the progress bar, and for Ctrl-C


async def record_entry_links(run: Run, *, anew: bool = False) -> None:
    """Send the links of new and edited entries through the pipelines.

    Those of all entries go again if the table or the pipelines have changed, or `anew`.
    """
    enqueue_all_if_rules_changed(run.workspace.db, LISTINGS, anyway=anew)
    if counts := queued_counts(run.workspace.db):
        run.expected["entries read for links"] += sum(counts.values())
        for feed in counts:
            async for count in _record_queued(run, feed):
                run.done["entries read for links"] += count
                await asyncio.sleep(0)


async def record_links_of_feed(run: Run, key: str) -> None:
    """Straight after its poll, while the run is waiting for other feeds anyway."""
    if feed := feed_number(run.workspace.db, key):
        async for _ in _record_queued(run, feed):
            pass


async def _record_queued(run: Run, feed: int) -> AsyncIterator[int]:
    """Gives the number of entries in each item. A fault in a pipeline must not stop the polls."""
    done = None
    while (item := next_queued(run.workspace.db, feed)) and item.entries != done:  # no Store, no progress
        done = item.entries
        with run.surviving_faults():
            if not await run.record(item):
                await run.record(DroppedEntryLinks(item))
        yield len(done)
