from dataclasses import asdict

from blogmap.errors import WrongUsage
from blogmap.exporters.summary import correction_warnings, health_summary
from blogmap.spiders.arguments import OPML, Argument, yes_or_no
from blogmap.spiders.neighbours import NeighboursSpider
from blogmap.stages.list_fetching import use_subscriptions
from blogmap.stages.poll import poll_feeds, record_held_failures
from blogmap.stages.visits.rounds import learn_what_is_public
from blogmap.store.entries import changed_after, last_revision
from blogmap.text import counted


class FeedsSpider(NeighboursSpider):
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

    async def work(self) -> None:
        run, workspace = self.run, self.workspace
        if not ("opml" in self.given or workspace.config.opml or workspace.config.source):
            raise WrongUsage(f"There are no feeds to poll in {workspace.folder}. Give -a opml=FILE.")
        await self.bring_store_up_to_date()
        await use_subscriptions(run, self.given.get("opml"))
        revision = last_revision(workspace.db)
        await self.visit_corrected_addresses()
        await self.read_blogs_without_feeds(force=self.given.get("force", False))
        await poll_feeds(
            run, self.subscribed_feeds() + self.found_feeds(), force=self.given.get("force", False)
        )
        await record_held_failures(run)
        await learn_what_is_public(run, self.posts())
        if workspace.config.blogroll:  # whose blogs may have shown other feeds just now
            await self.poll_found_feeds()
        if self.settings.getdict("FEEDS"):
            shown = {feed.key for feed in self.answer().feeds}
            for entry in changed_after(workspace.db, revision, shown):
                await run.record(asdict(entry))

    def finish(self) -> list[str]:
        answer = self.answer()
        lines, polled = self.write_outputs(answer), counted(self.run.done["feeds"], "feed")
        return [
            *lines,
            *correction_warnings(answer),
            health_summary(answer),
            f"polled {polled}; see {self.workspace.folder / 'feeds'}",
        ]
