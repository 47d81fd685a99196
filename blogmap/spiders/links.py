from collections import Counter

from blogmap.answer.link_states import link_health
from blogmap.errors import BlogmapError
from blogmap.exporters.tables import COLUMNS, LINK_HEALTH_FILE, as_row
from blogmap.items.link_checks import LinkState
from blogmap.spiders.arguments import Argument, yes_or_no
from blogmap.spiders.neighbours import NeighboursSpider
from blogmap.stages.link_checks.check import check_links
from blogmap.stages.network_watch import NetworkDown
from blogmap.text import counted


class LinksSpider(NeighboursSpider):
    """Check the links of your posts, and find new addresses for the moved and captures of the dead.

    Run `blogmap crawl archive` first. It writes link-health.csv, and a later run asks only about what is due.
        blogmap crawl links
    """

    name = "links"
    arguments = (Argument("force", "yes", "check every link, due or not", yes_or_no),)

    async def take_workspace(self) -> bool:
        if not self.workspace.config.source:
            raise BlogmapError(
                f"No blog has been read into {self.workspace.folder}. Run `blogmap crawl archive` first."
            )
        return await super().take_workspace()

    async def work(self) -> None:
        run, workspace = self.run, self.workspace
        await self.bring_store_up_to_date()
        try:
            await check_links(run, self.posts(), force=self.given.get("force", False))
        except NetworkDown as failure:
            run.fail_at_end(failure)
        for health in link_health(workspace, self.posts()) if self.settings.getdict("FEEDS") else ():
            await run.record(dict(zip(COLUMNS, as_row(health), strict=True)))

    def finish(self) -> list[str]:
        lines = self.write_outputs(self.answer())
        if not (health := link_health(self.workspace, self.posts())):
            return [*lines, "no link was checked."]
        states = Counter(row.state for row in health)
        if replaceable := sum(row.is_mended for row in health):
            lines.append(
                f"`blogmap mend FOLDER` prints a patch that replaces {counted(replaceable, 'link')}."
            )
        totals = ", ".join(f"{states[state]:,} {state}" for state in LinkState)
        return [
            *lines,
            f"{counted(len(health), 'link')}: {totals}; see {self.workspace.folder / LINK_HEALTH_FILE}",
        ]
