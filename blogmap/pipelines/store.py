"""The only writer of observations."""

import asyncio
from contextlib import suppress

from blogmap.items.crawled_pages import Page
from blogmap.items.entry_links import EntryLinks
from blogmap.items.observations import Poll
from blogmap.items.posts import Post
from blogmap.pipelines.pipeline import WorkspacePipeline
from blogmap.store.writing import save
from blogmap.workspace import Workspace


class Store(WorkspacePipeline):
    """An item goes on once it is committed, so a killed run keeps all it had finished and nothing by halves.

    Items that arrive together share a transaction, since each commit writes the search index anew.
    """

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._waiting: list[object] = []
        self._commit: asyncio.Future[bool] | None = None

    def process_item(self, item: object) -> object:
        """Scrapy awaits what this gives if need be. A subclass may not, so its items are saved at once."""
        if isinstance(item, Poll | EntryLinks | Page | Post) and type(self) is Store:
            return self._save_with_others(item)
        self._save([item])
        return item

    async def _save_with_others(self, item: object) -> object:
        if not self._commit:
            self._commit = asyncio.ensure_future(self._save_waiting())
        self._waiting.append(item)
        if not await asyncio.shield(self._commit):
            self._save([item])  # each is tried alone, so that only the one at fault is lost
        return item

    async def _save_waiting(self) -> bool:
        items, self._waiting, self._commit = self._waiting, [], None
        with suppress(Exception):
            self._save(items)
            return True
        return False

    def _save(self, items: list[object]) -> None:
        with self.workspace.db as db:
            for item in items:
                save(item, db)
