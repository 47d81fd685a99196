import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar, Self

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.extensions.feedexport import FeedSlot

from blogmap.answer.matching import Matcher
from blogmap.errors import BlogmapError
from blogmap.exporters.rows import EXPORTERS, check_output
from blogmap.items.rows import ListingRead
from blogmap.listings.blogs import as_posts
from blogmap.listings.client.child import PIPED, SCRATCH, hand_to_parent
from blogmap.listings.export import export_listing
from blogmap.listings.queries.results import Results
from blogmap.listings.recipe import choose_recipe, listing_name, save_recipe
from blogmap.spiders.arguments import Argument, whole_number, yes_or_no
from blogmap.spiders.base import WorkspaceSpider
from blogmap.stages.listing import ListingReader
from blogmap.stages.subscriptions import use_subscriptions
from blogmap.stages.visits.rounds import visit_blogs
from blogmap.store.listings import finished_as, kept_rows
from blogmap.text import counted
from blogmap.urls import typed_address
from blogmap.workspace import located


class ListingSpider(WorkspaceSpider):
    """Turn the pages of any paginated site into rows, as they arrive, and into a feed.

    It finds the rows and the next page by itself. Without -o, rows go to standard output.
        blogmap crawl listing -a start=https://directory.example/ -O rows.csv
    """

    name = "listing"
    arguments = (
        Argument("start", "https://directory.example/", "the first page", typed_address),
        Argument("name", "cars", "save the listing under this name; alone, read what is new", listing_name),
        Argument("full", "yes", "with name alone: read every page again", yes_or_no),
        Argument("next", "a.next", "the selector of the link to the next page"),
        Argument("pages", "/page/{page}/", "each page's address: a template, or all before the number"),
        Argument("max_pages", "50", "stop after this many pages", whole_number),
        Argument("rows", ".member", "the CSS or XPath selector of each row"),
        Argument("field.NAME", ".price::text", "the selector of a field, from inside its row"),
        Argument("regex", "'(?P<price>\\d+) EUR'", "a row for each match, and a field for each named group"),
        Argument("where", "'price < 30000'", "keep only the rows that pass this filter"),
        Argument("limit", "100", "stop after this many rows", whole_number),
        Argument("queries", "queries.toml", "several filters, limits and outputs over one crawl", located),
        Argument("tally", "status", "draw a bar chart of the rows by this field", str.strip),
        Argument("opml", "feeds.opml", "your subscriptions, to give each listed blog its status", located),
        Argument("visit", "yes", "visit the listed blogs, and write the new ones to new.opml", yes_or_no),
    )
    custom_settings: ClassVar[dict[Any, Any]] = {"FEED_EXPORTERS": EXPORTERS}  # type: ignore[misc]
    results: Results | None = None
    slots: Sequence[FeedSlot] = ()
    printed = ""  # the format of -o -:FORMAT

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> Self:
        spider = super().from_crawler(crawler, *args, **kwargs)
        crawler.signals.connect(spider.note_outputs, signals.feed_slots_initialized)
        # Standard output is shared with the queries and the tally, so it is taken out of Scrapy's hands.
        if crawler.settings.getdict("FEEDS").get("stdout:", {}).get("format") in EXPORTERS:
            spider.printed = crawler.settings["FEEDS"].pop("stdout:")["format"]
        return spider

    def note_outputs(self, slots: list[FeedSlot]) -> None:
        self.slots = slots

    async def take_workspace(self) -> bool:
        if self.settings.getbool(PIPED) and not self.workspace.try_lock():  # its caller may be the other run
            raise BlogmapError(f"Another run is using {self.workspace.folder}. Let it end, or close it.")
        return await super().take_workspace()

    async def work(self) -> None:
        run, folder = self.run, self.workspace.folder
        name, self.recipe = choose_recipe(folder, self.given)
        reader = self.reader = ListingReader(run, name, self.recipe)
        results = self.results = self.plan_results(reader.extractor.columns)
        self.shows_progress = not results.uses_screen
        await self.bring_store_up_to_date()
        await use_subscriptions(run, self.recipe.opml or None)

        is_rerun, digest = "start" not in self.given, self.recipe.digest
        only_news = is_rerun and not self.given.get("full") and finished_as(self.workspace.db, name) == digest
        wanted = True
        async for rows in reader.batches(only_news=only_news):
            if not results.read:
                self.began_well(save=not is_rerun)
            kept = results.take(rows)
            if not self.settings.getbool(SCRATCH):
                await reader.record(rows)
            for row in kept if self.settings.getdict("FEEDS") else ():
                if not run.failures:  # one line is enough about an output that fails
                    await run.record(row)
            if self.settings.getbool(PIPED):
                wanted = await asyncio.to_thread(hand_to_parent, kept)
            if results.stopped or run.failures or not wanted:
                reader.stopped = results.stopped or (
                    "an output failed" if wanted else "no more were asked for"
                )
                break
        if wanted and not (run.failures or results.overall.cancelled):
            await run.record(ListingRead(name, digest))
        results.close()
        if self.recipe.visit:
            self.shows_progress = True
            posts = as_posts(kept_rows(self.workspace.db, name), Matcher(self.workspace))
            await visit_blogs(run, posts, keep_entries=False)

    def plan_results(self, columns: list[str]) -> Results:
        feeds, recipe = self.settings.getdict("FEEDS"), self.recipe
        files = {Path(uri).resolve(): how for uri, how in feeds.items() if "://" not in str(uri)}
        for path, how in files.items():
            appends = how.get("mode", self.settings["FEED_MODE"]) == "append"
            check_output(path, how["format"] if appends else "", columns)
        elsewhere = feeds or recipe.queries or recipe.tally or self.scheduled or self.settings.getbool(PIPED)
        return Results(recipe, columns, self.printed or ("" if elsewhere else "jsonl"), list(files))

    def began_well(self, *, save: bool) -> None:
        if save:
            save_recipe(self.workspace.folder, self.reader.name, self.recipe)
        for slot in self.slots:  # if no row passes the filter, -O must not go on showing an earlier run's
            slot.store_empty = True

    def closed(self, reason: str) -> None:
        if self.results:
            self.results.close()

    def interrupted(self, *, by_limit: bool) -> None:
        if self.results and self.results.read:
            self.finish()

    def finish(self) -> list[str]:
        assert self.results
        reader, read, kept = self.reader, self.results.read, self.results.kept
        lines, failures = export_listing(self.workspace, reader.name, reader.title, self.recipe)
        self.run.failures += failures
        rows = counted(read, "row") if kept == read else f"{kept:,} of {counted(read, 'row')}"
        ending = f"{rows}, {counted(reader.pager.count, 'page')} read. Stopped because {reader.stopped}."
        return [*self.results.summary(), *lines, ending]
