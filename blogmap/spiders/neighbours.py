"""What the spiders that work on the user's neighbours share: their posts, the visits and the polls."""

import asyncio
import logging
import time
from typing import TYPE_CHECKING

from blogmap.answer.blogroll_rows import blogroll_rows
from blogmap.answer.build import build_base_answer, with_entries_links
from blogmap.answer.counted_posts import chosen_posts
from blogmap.answer.decisions import addresses_to_visit, posts_linking_to
from blogmap.answer.matching.current import current_matcher
from blogmap.answer.model import Answer
from blogmap.config import Source
from blogmap.errors import BlogmapError
from blogmap.items.observations import JobDone
from blogmap.items.posts import Post
from blogmap.spiders.base import WorkspaceSpider
from blogmap.stages.poll import poll_feeds, record_held_failures
from blogmap.stages.visits.rounds import learn_what_is_public, visit_blogs
from blogmap.store.own_posts import last_read, post_count
from blogmap.urls import address, host_of

if TYPE_CHECKING:
    from blogmap.stages.look_ups.rota import LookUps

VISITS, LOOK_UPS = "visits", "look-ups"  # the jobs' names on their clocks

logger = logging.getLogger(__name__)


def reading_of(source: Source) -> str:
    """The job's name on its clock. A source that has been edited has not been read."""
    return " ".join(["read", *(str(value) for value in vars(source).values() if value)])


class NeighboursSpider(WorkspaceSpider):
    _posts: list[Post] | None = None
    _answer: tuple[int, Answer] | None = None  # with the number of writes to the store that it has seen
    _completed: Answer | None = None
    _look_ups: "LookUps | None" = None

    def posts(self) -> list[Post]:
        """Loaded once, and again after a source has been read.

        It is no property, because Scrapy's feed exports read all of a spider's when the run starts.
        """
        if self._posts is None:
            self._posts = chosen_posts(self.workspace)
        return self._posts

    def answer(self) -> Answer:
        if (answer := self._base_answer()) is not self._completed:
            self._completed = with_entries_links(self.workspace, answer)
        return answer

    def _base_answer(self) -> Answer:
        """Built again only if the store has changed."""
        db = self.workspace.db
        if not self._answer or self._answer[0] != db.total_changes:
            self._answer = self._completed = None  # frees its memory first
            answer = build_base_answer(self.workspace, self.posts())
            self._answer = db.total_changes, answer
        return self._answer[1]

    async def read_blog(self, source: Source, *, full: bool = False) -> None:
        from blogmap.stages.posts.read import read_source  # an hourly run seldom reads it

        run, db, failures = self.run, self.workspace.db, len(self.run.failures)
        self._posts = None
        if host_of(source.start):
            run.typed(source.start)
        logger.info("Reading %s", run.secrets.hide(source.start.shown))
        await read_source(run, source, full=full)
        if not post_count(db, source.start):
            read = last_read(db, source.start)
            causes = [*run.failures[failures:], *(read.warnings if read else ())]
            cause = causes[0] if causes else "Try the page that lists them, a feed or an export."
            raise BlogmapError(f"No posts were found at {source.start}. {cause}")
        if host_of(source.start):
            run.network.note_working(source.start)
        if len(run.failures) == failures:
            await run.record(JobDone(reading_of(source), time.time()))

    async def visit_cited_blogs(self, polling: asyncio.Future[None]) -> None:
        """The subscriptions that `polling` polls spare many visits, but a dead one is not waited for."""
        visits_all = self.workspace.as_saved() is self.workspace  # one run's arguments may leave some out
        await self.run.wait_while_answered(polling)
        if polling.done():
            await record_held_failures(self.run)
        await self.look_ups().start_beside(
            visit_blogs(self.run, self.posts(), beside=None if polling.done() else polling)
        )
        await self.visit_corrected_addresses()
        await learn_what_is_public(self.run, self.posts())
        if visits_all:
            await self.run.record(JobDone(VISITS, time.time()))

    def look_ups(self) -> "LookUps":
        from blogmap.stages.look_ups.rota import LookUps  # an hourly run seldom makes any

        self._look_ups = self._look_ups or LookUps(self.run, self.answer)
        return self._look_ups

    async def look_further(self, *, is_awaited: bool) -> None:
        """For new homes, new feeds and recommendations."""
        await self.look_ups().finish(is_awaited=is_awaited)
        await self.run.record(JobDone(LOOK_UPS, time.time()))

    async def read_older_posts(self) -> None:
        if any(said.history for said in self.workspace.config.corrections.values()):
            from blogmap.stages.look_ups.back_catalogues import read_back_catalogues

            await read_back_catalogues(self.run, self._base_answer())

    async def read_blogs_without_feeds(self, *, force: bool = False) -> None:
        """Before the found feeds are polled, since one of these blogs may have gained a feed."""
        if not any(said.follow for said in self.workspace.config.corrections.values()):
            return
        if roots := [blog.root for blog in self._base_answer().blogs if blog.is_read_from_pages]:
            from blogmap.stages.listing.feedless_blogs import read_feedless_blogs

            await read_feedless_blogs(self.run, roots, force=force)

    async def poll_found_feeds(self) -> None:
        await self.read_blogs_without_feeds()
        await poll_feeds(self.run, self.found_feeds())
        await record_held_failures(self.run)

    async def visit_corrected_addresses(self) -> None:
        """Those that blogmap.toml follows, or says that a blog is at. No post need cite them."""
        if urls := addresses_to_visit(self.workspace, self.posts(), time.time()):
            await visit_blogs(self.run, posts_linking_to(urls, self.workspace))
            matcher = current_matcher(self.workspace, self.posts())
            may_be_feeds = [
                url for url in urls if address(url) != host_of(url) and not matcher.match_url(url).feed_url
            ]
            await poll_feeds(self.run, may_be_feeds)

    def subscribed_feeds(self) -> list[str]:
        return [subscription.feed_url for subscription in self.workspace.subscriptions]

    def found_feeds(self) -> list[str]:
        """Those to poll beside the subscriptions."""
        config = self.workspace.config
        if not (self.posts() or config.corrections or config.blogroll):
            return []
        answer = self._base_answer()
        rows = blogroll_rows(self.workspace, answer, config.blogroll) if config.blogroll else []
        return answer.feeds_to_poll(time.time()) + [row.feed_to_poll for row in rows if row.feed_to_poll]

    def interrupted(self, *, by_limit: bool) -> None:
        if by_limit and self.workspace.locked:
            self.write_outputs(self.answer())
