import time
from collections.abc import AsyncIterator

from blogmap.answer.build import build_answer
from blogmap.errors import WrongUsage
from blogmap.exporters.everything import export_everything
from blogmap.exporters.summary import health_summary
from blogmap.spiders.arguments import Argument, yes_or_no
from blogmap.spiders.base import Job
from blogmap.spiders.choices import OPML
from blogmap.stages.poll import poll_feeds
from blogmap.stages.settle import settle
from blogmap.stages.subscriptions import use_subscriptions
from blogmap.stages.visits.rounds import learn_what_is_public
from blogmap.store.entries import changed_since
from blogmap.text import counted


class FeedsSpider(Job):
    """Poll the feeds that are due, yours and those found for cited blogs, and update the merged files.

    Made to run hourly. If another run has the workspace, it leaves at once.
        blogmap crawl feeds -a opml=feeds.opml
    """

    name = "feeds"
    arguments = (
        OPML,
        Argument("force", "yes", "poll every feed, due or not, still conditionally", yes_or_no),
    )
    waits_its_turn = False

    async def work(self) -> AsyncIterator[object]:
        run, workspace, started = self.run, self.workspace, time.time()
        await use_subscriptions(run, self.given.get("opml"))
        if not (workspace.config.opml or workspace.config.source):
            raise WrongUsage(f"There are no feeds to poll in {workspace.folder}. Give -a opml=FILE.")
        answer = build_answer(workspace)
        urls = [one.feed_url for one in workspace.subscriptions] + answer.found_feeds
        await poll_feeds(run, urls, force=self.given.get("force", False))
        await settle(run)
        if any(feed.publish for feed in workspace.config.feed):
            await learn_what_is_public(run, answer.posts, uncited_too=True)
        if self.settings.getdict("FEEDS"):
            shown = {feed.key for feed in build_answer(workspace, answer.posts).feeds}
            for entry in changed_since(workspace.db, started, shown):
                yield entry

    def finish(self) -> list[str]:
        answer = build_answer(self.workspace)
        lines, failures = export_everything(self.workspace, answer, self.settings)
        self.run.shortfalls += failures
        polled = counted(self.run.done["feeds"], "feed")
        return [*lines, health_summary(answer), f"polled {polled}; see {self.workspace.folder / 'feeds'}"]
