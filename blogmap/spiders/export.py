from blogmap.answer.build import build_answer
from blogmap.exporters.summary import citation_summary, headline, health_summary
from blogmap.spiders.arguments import CHOICES, with_choices
from blogmap.spiders.base import WorkspaceSpider
from blogmap.stages.list_fetching import use_subscriptions


class ExportSpider(WorkspaceSpider):
    """Rewrite every output from the store, offline.

    Run it after editing blogmap.toml or your OPML file. It is a spider so that the pipelines can take part.

        blogmap export
        blogmap export -a since=2020 -a min_posts=2
    """

    name = "export"
    arguments = CHOICES

    async def take_workspace(self) -> bool:
        self.workspace.require_store()
        return await super().take_workspace()

    async def work(self) -> None:
        self.workspace.config = with_choices(self.workspace.config, self.given)
        await self.bring_store_up_to_date()
        await use_subscriptions(self.run, None, offline=True)

    def finish(self) -> list[str]:
        answer = build_answer(self.workspace)
        lines = self.write_outputs(answer)
        lines += citation_summary(answer, self.workspace.folder) if answer.posts else [health_summary(answer)]
        return [*lines, headline(answer)]
