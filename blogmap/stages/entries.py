"""The work on stored entries that needs no request."""

import asyncio

from blogmap.stages.run import Run
from blogmap.store.entries import index_waiting_entries
from blogmap.store.search_index import unindexed_count


async def index_old_entries(run: Run) -> None:
    """Those that an earlier version stored. A run that is stopped leaves the rest to the next."""
    if waiting := unindexed_count(run.workspace.db):
        run.expected["entries indexed"] = waiting
        while count := index_waiting_entries(run.workspace.db):
            run.done["entries indexed"] += count
            await asyncio.sleep(0)  # for the progress bar, and for Ctrl-C
