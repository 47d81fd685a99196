"""What the spiders that work on the user's neighbours share: their posts, the answer, and the polls."""

import time

from blogmap.answer.build import build_base_answer, with_entries_links
from blogmap.answer.counted_posts import chosen_posts
from blogmap.answer.decisions import addresses_to_visit, posts_linking_to
from blogmap.answer.matching.current import current_matcher
from blogmap.answer.model import Answer
from blogmap.items.posts import Post
from blogmap.spiders.base import WorkspaceSpider
from blogmap.stages.poll import poll_feeds
from blogmap.stages.visits.rounds import visit_blogs
from blogmap.urls import address, host_of


class NeighboursSpider(WorkspaceSpider):
    _posts: list[Post] | None = None
    _answer: tuple[int, Answer] | None = None  # with the number of writes to the store that it has seen

    def posts(self) -> list[Post]:
        """Loaded once, so not to be asked for before the sources have been read.

        It is no property, because Scrapy's feed exports read all of a spider's when the run starts.
        """
        if self._posts is None:
            self._posts = chosen_posts(self.workspace)
        return self._posts

    def answer(self) -> Answer:
        return with_entries_links(self.workspace, self._base_answer())

    def _base_answer(self) -> Answer:
        """Built again only if the store has changed."""
        db = self.workspace.db
        if not self._answer or self._answer[0] != db.total_changes:
            self._answer = None  # frees its memory first
            answer = build_base_answer(self.workspace, self.posts())
            self._answer = db.total_changes, answer
        return self._answer[1]

    async def visit_corrected_addresses(self) -> None:
        """Those that blogmap.toml follows, or says that a blog is at. No post need cite them."""
        if urls := addresses_to_visit(self.workspace, self.posts(), time.time()):
            await visit_blogs(self.run, posts_linking_to(urls, self.workspace))
            matcher = current_matcher(self.workspace, self.posts())
            may_be_feeds = [
                url for url in urls if address(url) != host_of(url) and not matcher.match_url(url).feed_url
            ]
            await poll_feeds(self.run, may_be_feeds)

    def found_feeds(self) -> list[str]:
        """Those to poll beside the subscriptions."""
        has_neighbours = self.posts() or self.workspace.config.corrections
        return self._base_answer().feeds_to_poll(time.time()) if has_neighbours else []

    def interrupted(self, *, by_limit: bool) -> None:
        if by_limit and self.workspace.locked:
            self.write_outputs(self.answer())
