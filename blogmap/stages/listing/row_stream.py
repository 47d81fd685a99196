"""A listing's rows in order: from its pages or, after a page with nothing new, from the store."""

import hashlib
from collections import Counter
from collections.abc import AsyncIterator
from itertools import islice

from blogmap.dates import iso_day
from blogmap.errors import BlogmapError
from blogmap.items.listing_rows import Arrival, ListingRead, Row
from blogmap.listings.history import ListingHistory
from blogmap.listings.listed_blogs import keep_listed_links
from blogmap.listings.listing_page import ListingPage
from blogmap.listings.paging.false_pages import describe_stand_in
from blogmap.listings.paging.stops import LAST_PAGE, BrokenLink, DeadEnd, LimitReached, Stop
from blogmap.listings.pipelines import Delivery
from blogmap.listings.recipe import Recipe
from blogmap.stages.listing.page_walk import PageReader
from blogmap.store.listings import StoredListing
from blogmap.text import counted
from blogmap.urls import without_tracking

_RECALLED_AT_ONCE = 500


class ListingReader:
    def __init__(self, pages: PageReader, stored: StoredListing, recipe: Recipe, delivery: Delivery) -> None:
        self.run, self.stored, self.extractor, self.delivery = pages.run, stored, pages.extractor, delivery
        self.pages, self._digest = pages, recipe.digest
        self.history = ListingHistory(stored, self._digest)
        self.title = self.stopped = ""
        self.was_limited = False  # by limit or max_pages
        self.fell_short = False
        self.unmatched = list(self.extractor.named_fields)  # the user's fields that no row has had yet
        self._recalled = False
        self._sent = set[str]()  # the keys of the rows that have gone to the pipelines
        self._occurrences = Counter[str]()

    @property
    def rows_read(self) -> int:
        return len(self._sent)

    async def batches(self, *, only_news: bool) -> AsyncIterator[list[Row]]:
        """The rows of each page. With `only_news`, the store supplies all after a page with nothing new,
        if the listing is known to have its new rows at the front.

        A failure on the first page is raised; a later one makes the run fall short.
        """
        only_news &= self.history.may_skip_old_pages
        try:
            page, rows = await self._first_page()
        except BlogmapError:
            if self.stored.count:
                self.history.note_run(failed=True)
                await self._record(ListingRead(self.history.notes))
            raise
        try:
            while True:
                self.run.done["pages"] += 1
                if rows:
                    self.history.note_answer(self.pages.pager.lead.url)
                self.history.order.add(rows)
                nothing_new = only_news and rows and all(map(self.stored.has, rows))
                yield rows
                if nothing_new:
                    break
                page, rows = await self.pages.after(page, rows)
                self._give_keys(rows)
        except (Stop, BlogmapError) as end:
            self._judge(end)
        else:
            self.stopped, self._recalled = "the last of them had nothing new", True
            recalled = self.stored.as_read(self._unseen(), Arrival.RECALLED)
            while rows := list(islice(recalled, _RECALLED_AT_ONCE)):
                yield rows

    async def record(self, row: Row) -> Row | None:
        """Send a copy down the pipelines, since the row itself must stay as it was read. None if dropped."""
        item = Row(row, row.base, row.html, list(row.links))
        item.key, item.arrival, item.details, item.as_read = row.key, row.arrival, row.details, row
        if row.arrival is Arrival.READ:
            keep_listed_links(item)
        else:
            for name in self.extractor.blog_fields:  # they are found afresh
                row.pop(name, None)
                item.pop(name, None)
        if row.arrival is not Arrival.UNREACHED:
            self._sent.add(row.key)
        if self.unmatched:
            self.unmatched = [name for name in self.unmatched if row.get(name, "") == ""]
        return item if await self._record(item) else None

    async def _record(self, item: Row | ListingRead) -> bool:
        with self.delivery.of(item):
            return await self.run.record(item)

    def fall_short(self, cause: str) -> None:
        self.fell_short = True
        self.run.fail_at_end(cause)

    async def record_end(self, *, is_finished: bool) -> None:
        """If the listing is finished, the stored rows that were not seen are withdrawn. If not, they stay."""
        if not is_finished:
            stale = self._unseen(kept=True, under_other_rules=True)
            for row in self.stored.as_read(stale, Arrival.UNREACHED):
                await self.record(row)
        elif lost := len(self._unseen(kept=True)):
            why = "past the limit" if self.was_limited else "no longer among the listing's rows"
            self.run.warn(f"{counted(lost, 'row')} withdrawn from rows.csv: {why}.")
        if is_finished and not self._recalled:
            self.history.note_whole_read(self.rows_read)
        self.history.note_run(failed=self.fell_short)
        await self._record(ListingRead(self.history.notes, self._digest if is_finished else ""))

    async def _first_page(self) -> tuple[ListingPage, list[Row]]:
        pager, history = self.pages.pager, self.history
        page, rows = await self.pages.first()
        self._give_keys(rows)
        # One with rows of its own may be the site's new design.
        if history.is_stand_in(page, rows) and not (rows and history.has_held(pager.lead.url)):
            problem = describe_stand_in(page, was_json=history.was_json)
            raise BlogmapError(f"{self.pages.cannot_read(problem)} The stored rows are kept.")
        if not rows:
            raise BlogmapError(self.extractor.why_none(page))
        pager.arrive(page, rows)
        history.note_template(pager.template)
        self.title = page.title
        return page, rows

    def _judge(self, end: Stop | BlogmapError) -> None:
        """An end that a bad day could have caused is believed only once it has held."""
        self.stopped, self.was_limited = str(end), isinstance(end, LimitReached)
        history, pager, url = self.history, self.pages.pager, self.pages.pager.lead.url
        is_early = history.ends_early(self.rows_read, pager.count, was_short=pager.was_short)
        if isinstance(end, BrokenLink) and history.has_held(url):
            self.stopped = "the next page has been missing or empty for a week"
        elif isinstance(end, BlogmapError):
            self.stopped = "it could not go on"
            self.fall_short(f"{end} The rows so far are kept.")
        elif isinstance(end, DeadEnd) and is_early and not history.has_held(url):
            self.stopped = "the listing ended early"
            self.fall_short(
                f"The listing ends without {counted(len(self._unseen()), 'row')} that it had: "
                f"{str(end).removeprefix(f'{LAST_PAGE}; ')}. They are kept, and withdrawn if it still "
                f"ends so on {iso_day(history.doubt(url))}."
            )

    def _unseen(self, *, kept: bool = False, under_other_rules: bool = False) -> list[str]:
        keys = self.stored.earlier_keys(kept=kept, under_other_rules=under_other_rules)
        return [key for key in keys if key not in self._sent]

    def _give_keys(self, rows: list[Row]) -> None:
        """A row is known by its address if that is its own, so a new price does not make it a new row."""
        urls = [without_tracking(row.url) for row in rows]
        bearers = Counter(urls)
        for row, url in zip(rows, urls, strict=True):
            mark = url if url and bearers[url] == 1 else repr(row | {"page": ""})
            digest = hashlib.blake2b(mark.encode(errors="replace"), digest_size=12).hexdigest()
            self._occurrences[digest] += 1
            row.key = f"{digest} {self._occurrences[digest]}"
