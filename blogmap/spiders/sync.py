import json
import sys

from blogmap.answer.build import build_answer
from blogmap.errors import WrongUsage
from blogmap.spiders.arguments import Argument, yes_or_no
from blogmap.spiders.base import WorkspaceSpider
from blogmap.stages.reader_sync import sync_reader


class SyncSpider(WorkspaceSpider):
    """Carry out your decisions in your feed reader: add the blogs that you follow, remove the feeds that you
    dropped, and replace those that you gave another address. A feed with a star or a label always stays.

    It needs a [reader] table in blogmap.toml, and the password in BLOGMAP_READER_PASSWORD.

        blogmap sync            print the plan, and change nothing
        blogmap sync --apply    save a backup of the reader's list, and make the changes
    """

    name = "sync"
    arguments = (
        Argument("apply", "yes", "make the changes; also written --apply", yes_or_no),
        Argument("all", "yes", "add every blog of new.opml, followed or not; also written --all", yes_or_no),
        Argument("json", "yes", "print the plan as JSON; also written --json", yes_or_no),
    )

    async def take_workspace(self) -> bool:
        if not self.workspace.config.reader:
            raise WrongUsage(
                f"No feed reader is configured. Add a [reader] table with api, url and user to "
                f"{self.workspace.config_file}."
            )
        return await super().take_workspace()

    async def work(self) -> None:
        await self.bring_store_up_to_date()
        self.plan = await sync_reader(
            self.run, apply=self.given.get("apply", False), every_blog=self.given.get("all", False)
        )

    def finish(self) -> list[str]:
        plan = self.plan
        lines = self.write_outputs(build_answer(self.workspace)) if plan.has_changed else []
        if self.given.get("json"):
            print(json.dumps(plan.as_data()), flush=True)
        elif self.settings["LOG_FILE"]:  # nobody watches such a run
            lines += plan.lines()
        else:
            sys.stdout.buffer.write("".join(f"{line}\n" for line in plan.lines()).encode())
            sys.stdout.flush()
        advice = " Nothing was changed; add --apply to do it." if plan.can_apply else ""
        return [*lines, *plan.notes, plan.headline + advice]
