import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar, Self

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.extensions.feedexport import FeedSlot

from blogmap.errors import BlogmapError
from blogmap.exporters.row_formats import EXPORTERS
from blogmap.listings.client.child import PIPED, SCRATCH, hand_to_parent
from blogmap.listings.page_rows import Extractor
from blogmap.listings.pipelines import ROW_PIPELINES
from blogmap.listings.queries.results import Results
from blogmap.listings.queries.row_files import check_output
from blogmap.listings.recipe import (
    Recipe,
    choose_recipe,
    how_much,
    how_often,
    listing_name,
    load_recipe,
    save_recipe,
    with_arguments,
)
from blogmap.spiders.arguments import Argument, positive_number, yes_or_no
from blogmap.spiders.base import WorkspaceSpider
from blogmap.stages.list_fetching import use_subscriptions
from blogmap.stages.listing.listing_job import ListingJob
from blogmap.urls import Location, typed_address

_NOT_ASKED_FOR = "no more were asked for"
_ALWAYS_SAVED = ("update", "render", "publish", "content", "newest")  # they are not for one run alone


def _absolute(path: str) -> Location:
    return Location(path).absolute()


class ListingSpider(WorkspaceSpider):
    """Turn the pages of any paginated site or JSON API into rows, as they arrive, and into a feed.

    It finds the rows and the next page by itself. Without -o, rows go to standard output.
        blogmap crawl listing -a start=https://directory.example/ -O rows.csv
    """

    name = "listing"
    arguments = (
        Argument("start", "https://directory.example/", "the first page", typed_address),
        Argument("name", "cars", "save the listing under this name; alone, read what is new", listing_name),
        Argument("full", "yes", "with name alone: read every page again", yes_or_no),
        Argument("update", "weekly", "how often update reads it: hourly, daily, weekly or never", how_often),
        Argument("render", "yes", "read it in a browser, for a site that scripts draw", yes_or_no),
        Argument("next", "a.next", "the selector of the next page's link or cursor"),
        Argument("pages", "/page/{page}/", "each page's address: a template, or all before the number"),
        Argument("max_pages", "50", "stop after this many pages", positive_number),
        Argument("rows", ".member", "the selector of each row: CSS, XPath or JMESPath"),
        Argument("field.NAME", ".price::text", "the selector of a field, from inside its row"),
        Argument(
            "detail.NAME", "auto", "the selector of a field on the row's own page; auto for its main text"
        ),
        Argument("regex", "'(?P<price>\\d+) EUR'", "a row for each match, and a field for each named group"),
        Argument("where", "'price < 30000'", "keep only the rows that pass this filter"),
        Argument("limit", "100", "stop after this many rows", positive_number),
        Argument("queries", "queries.toml", "several filters, limits and outputs over one crawl", _absolute),
        Argument("tally", "status", "draw a bar chart of the rows by this field", str.strip),
        Argument(
            "opml",
            "feeds.opml",
            "your subscriptions, to give each listed blog its status",
            Location.of_a_list,
        ),
        Argument("visit", "yes", "visit the listed blogs, and write the new ones to new.opml", yes_or_no),
        Argument(
            "publish", "site/feeds", "copy its feed to this folder, or to s3://BUCKET/PREFIX", _absolute
        ),
        Argument("content", "excerpt", "how much of each entry its feed has: full or excerpt", how_much),
        Argument("newest", "30", "keep only so many entries in its feed", positive_number),
    )
    custom_settings: ClassVar[dict[Any, Any]] = {  # type: ignore[misc]
        "ITEM_PIPELINES_BASE": ROW_PIPELINES,
        "FEED_EXPORTERS": EXPORTERS,
    }
    job: ListingJob | None = None
    slots: Sequence[FeedSlot] = ()
    responses = most_responses = 0
    is_visiting = False
    printed = ""  # the format of -o -:FORMAT

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> Self:
        spider = super().from_crawler(crawler, *args, **kwargs)
        crawler.signals.connect(spider.note_outputs, signals.feed_slots_initialized)
        # Standard output is shared with the queries and the tally, so it is taken out of Scrapy's hands.
        if crawler.settings.getdict("FEEDS").get("stdout:", {}).get("format") in EXPORTERS:
            spider.printed = crawler.settings["FEEDS"].pop("stdout:")["format"]
        # Scrapy would stop as the last page arrives, and its rows would be lost.
        spider.most_responses = crawler.settings.getint("CLOSESPIDER_PAGECOUNT")
        crawler.settings.set("CLOSESPIDER_PAGECOUNT", 0, "cmdline")
        crawler.signals.connect(spider.count_response, signals.response_received)
        return spider

    def count_response(self) -> None:
        self.responses += 1
        if self.is_visiting:
            self.close_at_page_count()

    def close_at_page_count(self) -> None:
        if 0 < self.most_responses <= self.responses:
            self.closing = asyncio.ensure_future(
                self.crawler.engine.close_spider_async(reason="closespider_pagecount")
            )

    def note_outputs(self, slots: list[FeedSlot]) -> None:
        self.slots = slots

    async def take_workspace(self) -> bool:
        if self.settings.getbool(PIPED) and not self.workspace.try_lock():  # its caller may be the other run
            raise BlogmapError(f"Another run is using {self.workspace.folder}. Let it end, or close it.")
        return await super().take_workspace()

    async def work(self) -> None:
        name, recipe = choose_recipe(self.workspace.folder, self.given)
        results = self.plan_results(recipe)
        self.shows_progress = not results.uses_screen
        await self.bring_store_up_to_date()
        await use_subscriptions(self.run, recipe.opml or None)
        job = self.job = ListingJob(self.run, name, recipe, results, keeps=not self.settings.getbool(SCRATCH))

        is_rerun = "start" not in self.given
        reason = await self.deliver(job, only_news=is_rerun and not self.given.get("full"))
        # A limit that is saved is part of what the listing is. One for this run alone withdraws nothing.
        has_passing_limit = is_rerun and not self.given.keys().isdisjoint(("limit", "max_pages", "queries"))
        was_limited = reason or job.reader.was_limited
        was_left = results.overall.cancelled or reason == _NOT_ASKED_FOR
        await job.end(
            reason, is_cut_short=bool(self.run.failures or was_left or (was_limited and has_passing_limit))
        )
        self.is_visiting = recipe.visit
        self.shows_progress |= recipe.visit
        await job.visit()

    async def deliver(self, job: ListingJob, *, only_news: bool) -> str:
        """Send each row down the pipelines. Gives the reason if it stops before the last."""
        results = job.results
        async for rows in job.batches(only_news=only_news):
            if not results.is_open:
                self.began_well(job)
            kept = []
            for row in rows:
                if (taken := await job.send(row)) is not None:
                    kept.append(taken)
                if results.stopped or self.run.failures:  # one line is enough about an output that fails
                    break
            if results.tally:
                results.tally.redraw()
            wants_more = not self.settings.getbool(PIPED) or await asyncio.to_thread(hand_to_parent, kept)
            if results.stopped or self.run.failures or not wants_more:
                return results.stopped or ("an output failed" if wants_more else _NOT_ASKED_FOR)
            self.close_at_page_count()
            await asyncio.sleep(0)  # for that to take effect before the next request
        return ""

    def plan_results(self, recipe: Recipe) -> Results:
        feeds, columns = self.settings.getdict("FEEDS"), Extractor(recipe).columns
        files = {Path(uri).resolve(): how for uri, how in feeds.items() if "://" not in str(uri)}
        for path, how in files.items():
            appends = how.get("mode", self.settings["FEED_MODE"]) == "append"
            check_output(path, how["format"] if appends else "", columns)
        elsewhere = feeds or recipe.queries or recipe.tally or self.scheduled or self.settings.getbool(PIPED)
        return Results(recipe, columns, self.printed or ("" if elsewhere else "jsonl"), list(files))

    def began_well(self, job: ListingJob) -> None:
        job.results.open()
        folder, name = self.workspace.folder, job.stored.name
        if "start" in self.given:
            save_recipe(folder, name, job.recipe)
        elif lasting := {key: self.given[key] for key in _ALWAYS_SAVED if key in self.given}:
            save_recipe(folder, name, with_arguments(load_recipe(folder, name), lasting))
        for slot in self.slots:  # if no row passes the filter, -O must not go on showing an earlier run's
            slot.store_empty = True

    def closed(self, reason: str) -> None:
        if self.job:
            self.job.results.close()

    def interrupted(self, *, by_limit: bool) -> None:
        if self.job and self.job.reader.rows_read:
            self.job.export()

    def finish(self) -> list[str]:
        assert self.job
        return self.job.export()
