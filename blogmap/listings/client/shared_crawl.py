"""One crawl shared by several queries. Whichever needs a row next asks for the page, and all see it."""

import asyncio
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Self
from weakref import WeakSet

from blogmap.errors import BlogmapError
from blogmap.items.listing_rows import Fields
from blogmap.listings.client.child import ChildProcess
from blogmap.listings.queries.row_query import Query


class SharedCrawl:
    def __init__(self, arguments: dict[str, str], workspace: Path | None) -> None:
        self._arguments, self._workspace, self._lock = arguments, workspace, threading.Lock()
        self.child: ChildProcess | None = None
        self.rows: list[Fields] = []  # all so far, so that a query which starts late misses none
        self.open: WeakSet[QueryRows] = WeakSet()
        self.callbacks: dict[QueryRows, Callable[[Fields], object]] = {}
        self.ended = False
        self.error: BlogmapError | None = None

    def fetch(self, known: int) -> None:
        """Read one more page, unless there are more than `known` rows by now."""
        with self._lock:
            if self.ended or len(self.rows) > known:
                return
            self.child = self.child or ChildProcess(self._arguments, self._workspace)
            try:
                page = self.child.next_page()
            except BlogmapError as error:
                page, self.error = None, error
            self.rows += page or []
            self.ended |= page is None

    def call_back(self) -> None:
        for rows, callback in list(self.callbacks.items()):
            while row := rows.take():
                callback(row)
            if rows.query.done:
                rows.cancel()

    def run(self) -> None:
        try:
            self.call_back()
            while self.callbacks and not self.ended:
                self.fetch(len(self.rows))
                self.call_back()
            if self.error and self.callbacks:
                raise self.error
        finally:
            for rows in list(self.callbacks):
                rows.cancel()

    def leave(self, rows: "QueryRows") -> None:
        self.open.discard(rows)
        self.callbacks.pop(rows, None)
        if not self.open:
            self.close()

    def close(self) -> None:
        for rows in list(self.open):
            rows.query.cancelled = True
        self.ended = True
        if self.child:
            self.child.close()


class QueryRows:
    """The rows of one query: an iterator for `for` and `async for`, and the handle that cancels it."""

    def __init__(self, crawl: SharedCrawl, query: Query, callback: Callable[[Fields], object] | None) -> None:
        self._crawl, self.query, self._seen = crawl, query, 0
        crawl.open.add(self)
        if callback:
            crawl.callbacks[self] = callback

    def cancel(self) -> None:
        """End this query. The crawl ends with the last of them."""
        self.query.cancelled = True
        self._crawl.leave(self)

    close = cancel

    def take(self) -> Fields | None:
        """The next row among those already downloaded."""
        while not self.query.done and self._seen < len(self._crawl.rows):
            self._seen += 1
            if self.query.takes(row := dict(self._crawl.rows[self._seen - 1])):
                return row
        return None

    def __iter__(self) -> Self:
        return self

    def __aiter__(self) -> Self:
        return self

    def __next__(self) -> Fields:
        while not (row := self.take()):
            if not self._wait():
                raise StopIteration
            self._crawl.call_back()
        return row

    async def __anext__(self) -> Fields:
        while not (row := self.take()):
            if not await asyncio.to_thread(self._wait):
                raise StopAsyncIteration
            self._crawl.call_back()
        return row

    def _wait(self) -> bool:
        """Block until there may be more rows. False if there will be none."""
        crawl, satisfied = self._crawl, self.query.done
        if not satisfied and (not crawl.ended or self._seen < len(crawl.rows)):
            crawl.fetch(self._seen)
            return True
        self.cancel()
        if crawl.error and not satisfied:
            raise crawl.error
        return False
