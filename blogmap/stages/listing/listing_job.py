"""One listing from its first page to its files, for `crawl listing` and for `update`."""

import time
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from dataclasses import replace

from blogmap.answer.matching.matcher import Matcher
from blogmap.errors import BlogmapError
from blogmap.items.listing_rows import Row
from blogmap.listings.history import is_due
from blogmap.listings.listed_blogs import as_posts
from blogmap.listings.listing_files import check_feed, export_listing
from blogmap.listings.page_rows import Extractor
from blogmap.listings.pipelines import Delivery
from blogmap.listings.queries.results import Results
from blogmap.listings.recipe import Recipe, load_recipe, named_listings
from blogmap.stages.list_fetching import use_subscriptions
from blogmap.stages.listing.detail_pages import DetailReader
from blogmap.stages.listing.page_walk import PageReader
from blogmap.stages.listing.rendered_walk import RenderedPageReader
from blogmap.stages.listing.row_stream import ListingReader
from blogmap.stages.run import Run
from blogmap.stages.visits.rounds import visit_blogs
from blogmap.store.listings import StoredListing
from blogmap.text import counted
from blogmap.urls import host_of, without_password
from blogmap.workspace import Workspace


class ListingJob:
    """`send` each of the rows that `batches` gives, and then call `end`, `visit` and `export`."""

    def __init__(self, run: Run, name: str, recipe: Recipe, results: Results, *, keeps: bool = True) -> None:
        check_feed(run.workspace, name, recipe)
        self.run, self.recipe, self.results = run, recipe, results
        extractor, site = Extractor(recipe), without_password(recipe.start)
        self.stored = StoredListing(run.workspace.db, name)
        pages = (RenderedPageReader if recipe.render else PageReader)(run, recipe, extractor)
        self._details = DetailReader(pages, self.stored, results, host_of(site))
        delivery = Delivery(
            results, Matcher(run.workspace), extractor.blog_fields, self.stored if keeps else None, site
        )
        self.reader = ListingReader(pages, self.stored, recipe, delivery)

    def batches(self, *, only_news: bool) -> AsyncIterator[list[Row]]:
        return self._details.completed(self.reader.batches(only_news=only_news))

    async def send(self, row: Row) -> Row | None:
        """What the pipelines made of it; None if they dropped it."""
        return await self.reader.record(row)

    async def end(self, reason: str, *, is_cut_short: bool = False) -> None:
        """`reason` says why the rows were not sent to the last. One that `is_cut_short` withdraws nothing."""
        reader = self.reader
        reader.stopped, reader.was_limited = reason or reader.stopped, reader.was_limited or bool(reason)
        await reader.pages.close()
        failures = len(self.run.failures)
        self._details.report()
        reader.fell_short |= len(self.run.failures) > failures
        await reader.record_end(is_finished=not (is_cut_short or reader.fell_short))
        self.results.close()

    async def visit(self) -> None:
        if self.recipe.visit:
            posts = as_posts(self.stored.kept_rows(), Matcher(self.run.workspace))
            await visit_blogs(self.run, posts, keep_entries=False)

    def export(self) -> list[str]:
        """Write its files. Gives lines for the summary, of which the last sums it up."""
        reader, read, kept = self.reader, self.reader.rows_read, self.results.kept
        lines, failures = export_listing(
            self.run.workspace,
            self.stored,
            reader.title,
            self.recipe,
            reader.delivery.matcher,
            self.run.crawler.settings,
        )
        self.run.failures += failures
        if reader.unmatched:
            self.run.warn(
                f"Nothing matched in any row for {', '.join(reader.unmatched)}. Check the selector."
            )
        rows = counted(read, "row") if kept == read else f"{kept:,} of {counted(read, 'row')}"
        pages = counted(reader.pages.pager.count, "page")
        return [*self.results.summary(), *lines, f"{rows}, {pages} read. Stopped because {reader.stopped}."]


def due_listings(workspace: Workspace) -> list[str]:
    """The names of those to read now. One whose file has a mistake is among them, so that it is told."""

    def is_wanted(name: str) -> bool:
        try:
            every = load_recipe(workspace.folder, name).interval
        except BlogmapError:
            return True
        return bool(every) and is_due(StoredListing(workspace.db, name).notes, every, time.time())

    return list(filter(is_wanted, named_listings(workspace.folder)))


async def update_listing(run: Run, name: str) -> str:
    """Read what is new in a saved listing, and write its files. Gives a line for the summary.

    A failure ends the run with status 1, and stops nothing else. The spider needs ROW_PIPELINES.
    """
    before = len(run.failures)
    try:
        recipe = replace(load_recipe(run.workspace.folder, name), tally="")
        with _keeping_the_list(run.workspace):
            if recipe.opml not in ("", run.workspace.config.opml):
                await use_subscriptions(run, recipe.opml)
            job = ListingJob(run, name, recipe, Results(recipe, Extractor(recipe).columns, None, []))
            await _read_news(job)
            return f"Listing {name}: {job.export()[-1]}"
    except BlogmapError as failure:
        run.fail_at_end(str(failure))
        return f"Listing {name}: not read."
    finally:
        run.failures[before:] = (f"Listing {name}: {failure}" for failure in run.failures[before:])


async def _read_news(job: ListingJob) -> None:
    results = job.results
    try:
        async for rows in job.batches(only_news=True):
            if not results.is_open:
                results.open()
            for row in rows:
                if not results.stopped:
                    await job.send(row)
            if results.stopped:
                break
        await job.end(results.stopped)
    finally:
        results.close()
        await job.reader.pages.close()
    await job.visit()


@contextmanager
def _keeping_the_list(workspace: Workspace) -> Iterator[None]:
    """A listing may compare its blogs with another subscription list than the run's."""
    config, listed = workspace.config, workspace.subscription_list
    try:
        yield
    finally:
        workspace.config, workspace.subscription_list = config, listed
