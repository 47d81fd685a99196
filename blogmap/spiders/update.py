import asyncio
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import closing, suppress
from pathlib import Path
from sqlite3 import DatabaseError, connect
from typing import Any, ClassVar

from blogmap.config import Source
from blogmap.dates import DAILY
from blogmap.errors import BlogmapError
from blogmap.exporters.changes_feed import write_changes_feed
from blogmap.exporters.output import Output
from blogmap.exporters.summary import correction_warnings, health_summary, source_summary
from blogmap.feeds.state import USUAL_WAIT
from blogmap.items.link_checks import SECOND_LOOK
from blogmap.items.observations import JobDone
from blogmap.listings.pipelines import ROW_PIPELINES
from blogmap.listings.recipe import load_recipe, named_listings
from blogmap.posts.platforms.served import version_of
from blogmap.spiders.arguments import Argument, yes_or_no
from blogmap.spiders.neighbours import LOOK_UPS, VISITS, NeighboursSpider, reading_of
from blogmap.stages.link_checks.check import SEARCHES, check_links
from blogmap.stages.list_fetching import use_subscriptions
from blogmap.stages.poll import poll_feeds
from blogmap.stages.visits.rounds import learn_what_is_public
from blogmap.stages.waking import wait_for_network
from blogmap.store.job_clocks import is_job_due
from blogmap.text import counted

HOURLY = USUAL_WAIT  # a little less, or an hourly run would often just miss it
# Seconds. The rest is left to the next update, whose polls come first; till then the outputs are not written.
TIME_FOR_LINKS, TIME_FOR_LINKS_IF_WATCHED = 10 * 60, 60


class UpdateSpider(NeighboursSpider):
    """Do whatever is due: the feeds, your blog, saved listings, link checks, and sync if it is switched on.

    `blogmap schedule` runs it hourly. Feeds are polled as often as they allow, and your blog is read daily,
    or when its files change. One job's failure holds up no other.
    If another run has the workspace, it leaves at once.
        blogmap update
    """

    name = "update"
    arguments = (Argument("now", "yes", "read your blog and feeds, due or not; also --now", yes_or_no),)
    custom_settings: ClassVar[dict[Any, Any]] = {"ITEM_PIPELINES_BASE": ROW_PIPELINES}  # type: ignore[misc]
    has_read = list_has_failed = False

    async def take_workspace(self) -> bool:
        if not self.workspace.config_file.exists():
            self.workspace.require_store()
        self.waits_its_turn = self.given.get("now", False)  # someone is waiting for it
        return await super().take_workspace()

    async def work(self) -> None:
        self.lines, self.jobs_done = list[str](), list[str]()  # for the summary, and for its last line
        await self.bring_store_up_to_date()
        await self.attempt(self.wait_for_network)
        await self.attempt(self.read_list)
        polling = asyncio.ensure_future(self.attempt(self.poll_subscriptions))
        try:
            await self.attempt(self.map_blog, polling)
            await polling
        finally:
            polling.cancel()
        for job in (
            self.poll_found_feeds,
            self.sync,
            self.read_listings,
            self.read_older_posts,
            self.look_further_if_due,
            self.check_links,
        ):
            await self.attempt(job)

    async def attempt(self, job: Callable[..., Coroutine[Any, Any, None]], *arguments: object) -> None:
        try:
            await job(*arguments)
        except Exception as error:
            self.run.fail_at_end(str(error) if isinstance(error, BlogmapError) else error)

    def is_due(self, job: str, every: float) -> bool:
        return self.given.get("now") or is_job_due(self.workspace.db, job, every, time.time())

    async def wait_for_network(self) -> None:
        feeds = []
        with suppress(BlogmapError):  # a list that has never been read, which read_list tells
            feeds = self.subscribed_feeds() or self.found_feeds()
        await wait_for_network(self.run, feeds, self.pages_due())

    def pages_due(self) -> Iterator[str]:
        for source in self.workspace.config.source:
            if source.start.is_web and self.is_due(reading_of(source), DAILY):
                yield source.start
        for name in self.listings_due():
            with suppress(BlogmapError):  # which read_listings tells
                yield load_recipe(self.workspace.folder, name).start

    async def read_list(self) -> None:
        """A file is read every time, since that asks nobody."""
        job, failures = f"list {self.workspace.config.opml}", len(self.run.failures)
        is_due = self.is_due(job, HOURLY)
        self.list_has_failed = True
        await use_subscriptions(self.run, None, offline=not is_due)
        self.list_has_failed = len(self.run.failures) > failures
        if is_due and not self.list_has_failed:
            await self.run.record(JobDone(job, time.time()))

    async def poll_subscriptions(self) -> None:
        now = self.given.get("now", False)
        await poll_feeds(self.run, self.subscribed_feeds() + (self.found_feeds() if now else []), force=now)

    async def map_blog(self, polling: asyncio.Future[None]) -> None:
        for source in self.workspace.config.source:
            if self.is_due(reading_of(source), DAILY):
                await self.attempt(self.read_source, source)
            elif not source.start.is_web:
                await self.attempt(self.read_files_if_changed, source)
        if self.has_read:
            self.jobs_done.append(f"read your blog ({counted(len(self.posts()), 'post')})")
        if (self.has_read or self.is_due(VISITS, DAILY)) and self.posts():
            await self.visit_cited_blogs(polling)
            return
        await polling
        await self.visit_corrected_addresses()
        await learn_what_is_public(self.run, self.posts())  # of a new subscription, or a newly chosen one

    async def read_source(self, source: Source) -> None:
        await self.read_blog(source)
        self.has_read = True

    async def read_files_if_changed(self, source: Source) -> None:
        """That asks nobody. The change may be only what the last update has published there."""
        from blogmap.posts.local_copies.documents import open_documents

        if not (path := Path(source.start)).exists():  # which the daily reading tells
            return
        with open_documents(path, without=self.workspace.folder) as documents:
            job = f"files {version_of([(name, one.stamp) for name, one in documents.items()])}"
        if self.is_due(job, DAILY):
            before = self.posts()
            await self.read_blog(source)
            self.has_read |= self.posts() != before
            await self.run.record(JobDone(job, time.time()))

    async def sync(self) -> None:
        """After each new decision, and daily for those that the reader has not taken yet."""
        workspace, reader = self.workspace, self.workspace.config.reader
        if not (reader and reader.sync) or self.list_has_failed:
            return
        from blogmap.readers.plan import has_decisions_to_carry_out
        from blogmap.stages.reader_sync import sync_reader

        if workspace.saved_config() != workspace.config:  # a decision may have been undone meanwhile
            return
        job = f"sync {version_of(workspace.config.corrections)}"
        if self.is_due(job, DAILY) and has_decisions_to_carry_out(self._base_answer()):
            plan = await sync_reader(self.run, apply=True)
            self.lines += [*plan.lines(), *plan.notes]
            self.jobs_done.append(f"synced your reader ({plan.headline.rstrip('.')})")
            await self.run.record(JobDone(job, time.time()))

    def listings_due(self) -> list[str]:
        if not named_listings(self.workspace.folder):
            return []
        from blogmap.stages.listing.listing_job import due_listings

        return due_listings(self.workspace)

    async def look_further_if_due(self) -> None:
        if self.has_read or self.is_due(LOOK_UPS, DAILY):
            await self.look_further(is_awaited=self.given.get("now", False))

    async def read_listings(self) -> None:
        if names := self.listings_due():
            from blogmap.stages.listing.listing_job import update_listing

            self.lines += [await update_listing(self.run, name) for name in names]
            self.jobs_done.append(f"ran {counted(len(names), 'listing')}")

    async def check_links(self) -> None:
        if self.workspace.config.source:
            seconds = TIME_FOR_LINKS_IF_WATCHED if self.given.get("now") else TIME_FOR_LINKS
            if not await check_links(self.run, self.posts(), seconds=seconds, rest=SECOND_LOOK):
                self.lines.append("Some links are still to be checked. The next update goes on with them.")

    def finish(self) -> list[str]:
        answer, done = self.answer(), self.run.done
        lines = [*self.write_outputs(answer), *(source_summary(answer) if self.has_read else ()), *self.lines]
        counts = (("polled", "feeds", "feed"), ("visited", "sites", "site"), ("checked", "links", "link"))
        jobs = self.jobs_done + [
            f"{verb} {counted(done[key], noun)}" for verb, key, noun in counts if done[key]
        ]
        if done[SEARCHES]:
            jobs.append(f"took {counted(done[SEARCHES], 'link')} to the Wayback Machine")
        if not (jobs or self.run.failures):
            return [*lines, "nothing was due."]
        lines += [*correction_warnings(answer), *([health_summary(answer)] if answer.subscriptions else ())]
        return [*lines, f"{', '.join(jobs) or 'nothing was updated'}."]

    def outcome_kept(self) -> None:
        """Only now is it known whether updates keep failing. This one may have written nothing."""
        file = self.workspace.store_file
        if file.exists():
            with suppress(DatabaseError), closing(connect(file)) as db:  # blogmap.toml may be unreadable
                write_changes_feed(Output(self.workspace.folder), db, is_updating=True)
