"""Reading a listing, one page after another."""

import hashlib
import time
from collections import Counter
from collections.abc import AsyncIterator

from blogmap.answer.matching import Matcher
from blogmap.errors import BlogmapError
from blogmap.html.markup import TANGLED, is_tangled
from blogmap.items.rows import ListingRead, Row, RowsRead
from blogmap.listings.blogs import add_blog_fields, keep_listed_links
from blogmap.listings.page import Page
from blogmap.listings.paging.pager import LAST_PAGE, Pager, Stop
from blogmap.listings.recipe import Recipe
from blogmap.listings.rows.extract import Extractor
from blogmap.stages.run import Run
from blogmap.store.listings import knows_all, not_seen_this_run
from blogmap.urls import without_password

_RECALLED_AT_ONCE = 500


class ListingReader:
    def __init__(self, run: Run, name: str, recipe: Recipe) -> None:
        self.run, self.name, self.site = run, name, without_password(recipe.start)
        self.extractor, self.pager = Extractor(recipe), Pager(recipe)
        self.title = self.stopped = ""
        self.began, self._recalling = time.time(), False
        self._occurrences = Counter[bytes]()
        for url in filter(None, (recipe.start, self.pager.template)):
            run.typed(url)

    async def batches(self, *, only_news: bool) -> AsyncIterator[list[Row]]:
        """The rows of each page. The caller marks those that it keeps, and gives the batch to `record`.

        With `only_news`, the store supplies all that follows the first page with nothing new.
        A failure on the first page is raised; a later one makes the run fall short.
        """
        db, matcher = self.run.workspace.db, Matcher(self.run.workspace)
        try:
            while True:
                page, rows = await self._read_page()
                nothing_new = only_news and rows and knows_all(db, self.name, rows)
                yield await self._with_blogs(rows, matcher)
                if nothing_new:
                    break
                self.pager.advance(page, len(rows))
        except Stop as stop:
            self.stopped = str(stop)
        except BlogmapError as error:
            if not self.pager.count:
                raise
            self.stopped = "the next page failed"
            self.run.fail_at_end(f"{error} The rows so far are kept.")
        else:
            self.stopped, self._recalling = "the last of them had nothing new", True
            while rows := not_seen_this_run(db, self.name, _RECALLED_AT_ONCE):
                yield await self._with_blogs(rows, matcher)

    async def record(self, rows: list[Row]) -> None:
        await self.run.record(RowsRead(self.name, rows, self.site, 0 if self._recalling else self.began))

    async def _read_page(self) -> tuple[Page, list[Row]]:
        page = await self._download()
        rows = self.extractor.rows(page)
        if not self.pager.count:
            if not rows:
                raise BlogmapError(self.extractor.why_none(page))
            self.title = page.title
            await self.run.record(ListingRead(self.name))
        self.pager.arrive(page, rows)
        self.run.done["pages"] += 1
        self._give_keys(rows)
        return page, rows

    async def _download(self) -> Page:
        reply = await self.run.fetch(self.pager.url)
        if reply.absent and self.pager.guessed:
            raise Stop(f"{LAST_PAGE}; the next number answers {reply.status}")
        if not reply.answered:
            problem = reply.reason
        elif reply.body and not reply.text:
            problem = "it is not a web page"
        elif is_tangled(reply.text):
            problem = TANGLED
        else:
            return Page(reply.url, reply.text)
        url = without_password(self.pager.url)
        raise BlogmapError(f"Cannot read page {self.pager.count + 1:,}, {url}: {problem}.")

    def _give_keys(self, rows: list[Row]) -> None:
        """A row is known by its address if that is its own, so a new price does not make it a new row."""
        bearers = Counter(row.url for row in rows)
        for row in rows:
            mark = row.url if row.url and bearers[row.url] == 1 else repr(row.fields | {"page": ""})
            digest = hashlib.blake2b(mark.encode(errors="replace"), digest_size=12).digest()
            self._occurrences[digest] += 1
            row.key = f"{digest.hex()} {self._occurrences[digest]}"

    async def _with_blogs(self, rows: list[Row], matcher: Matcher) -> list[Row]:
        for row in rows:
            keep_listed_links(row)
            if row.links:
                await self.run.record(row)  # the pipelines clean its links and find their roots
            add_blog_fields(row, matcher, self.extractor.blog_fields)
        return rows
