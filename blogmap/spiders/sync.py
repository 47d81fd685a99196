import sys

from blogmap.answer.build import build_answer
from blogmap.errors import BlogmapError, WrongUsage
from blogmap.exporters.lists import NEW_FOLDER
from blogmap.readers.plan import ReaderChange, describe_change, plan_changes, totals
from blogmap.readers.reader_api import ReaderApi, ReaderError, ReaderFeed, as_opml
from blogmap.spiders.arguments import Argument, yes_or_no
from blogmap.spiders.base import WorkspaceSpider
from blogmap.stages.list_fetching import adopt_list
from blogmap.stages.reader_changes import apply_changes, check_again, save_backup, spare_starred_feeds
from blogmap.stages.reader_session import logged_in
from blogmap.text import counted


class SyncSpider(WorkspaceSpider):
    """Keep your feed reader in step: add the blogs that you follow, replace moved feeds, remove gone and
    dropped ones. A feed with starred entries always stays.

    It needs a [reader] table in blogmap.toml, and the password in BLOGMAP_READER_PASSWORD.

        blogmap sync            print the plan, and change nothing
        blogmap sync --apply    save a backup of the reader's list, and make the changes
    """

    name = "sync"
    arguments = (
        Argument("apply", "yes", "make the changes; also written --apply", yes_or_no),
        Argument("all", "yes", "add every blog of new.opml, followed or not; also written --all", yes_or_no),
    )

    async def take_workspace(self) -> bool:
        if not self.workspace.config.reader:
            raise WrongUsage(
                f"No feed reader is configured. Add a [reader] table with api, url and user to "
                f"{self.workspace.config_file}."
            )
        return await super().take_workspace()

    async def work(self) -> None:
        run, settings = self.run, self.workspace.config.reader
        assert settings
        self.applying, self.has_changed, self.notes = self.given.get("apply", False), False, list[str]()
        await self.bring_store_up_to_date()
        async with logged_in(run, settings) as reader:
            await adopt_list(run, as_opml(feeds := await reader.feeds()))
            self.changes = await self.plan(reader, feeds)
            if self.applying:
                await self.apply(reader, feeds)

    async def plan(self, reader: ReaderApi, feeds: list[ReaderFeed]) -> list[ReaderChange]:
        answer, folder = build_answer(self.workspace), await reader.folder_named(NEW_FOLDER)
        changes = plan_changes(answer, feeds, folder, every_blog=self.given.get("all", False))
        await spare_starred_feeds(reader, changes)
        if not folder.path and any(change.action == "add" for change in changes):
            self.notes.append(
                f'New feeds go in no folder, since this reader\'s API cannot make "{NEW_FOLDER}". '
                "If you make that folder in the reader, it is used."
            )
        for blog in answer.blogs:
            if blog.followed and not blog.feed_url:
                self.notes.append(f"You follow {blog.root}, but no feed of it is known: {blog.reason}.")
        return changes

    async def apply(self, reader: ReaderApi, feeds: list[ReaderFeed]) -> None:
        await check_again(self.run, self.changes, feeds)
        if self.run.failures:  # a fault in a program, so an address may not have been checked
            raise BlogmapError(f"{self.run.failures[0]} Nothing was changed.")
        if all(change.obstacle for change in self.changes):
            return
        backup = save_backup(self.run, feeds)
        self.notes.append(f"The reader's list as it was is in {backup}.")
        try:
            feeds = await apply_changes(self.run, reader, self.changes, feeds)
        except ReaderError as failure:
            raise BlogmapError(
                f"{failure} Some changes may have been made; run it again to finish. {self.notes[-1]}"
            ) from None
        self.has_changed = True
        await adopt_list(self.run, as_opml(feeds))
        if failed := sum(change.failed for change in self.changes):
            self.run.fail_at_end(f"The reader did not make {counted(failed, 'change')}, named above.")

    def finish(self) -> list[str]:
        lines = self.write_outputs(build_answer(self.workspace)) if self.has_changed else []
        described = [describe_change(change, applied=self.applying) for change in self.changes]
        if self.settings["LOG_FILE"]:  # nobody watches such a run
            lines += described
        else:
            sys.stdout.buffer.write("".join(f"{line}\n" for line in described).encode())
            sys.stdout.flush()
        if not self.changes:
            return [*self.notes, "the reader is in step, and there is nothing to change."]
        is_due = not self.applying and not all(change.obstacle for change in self.changes)
        advice = " Nothing was changed; add --apply to do it." if is_due else ""
        return [*lines, *self.notes, f"{totals(self.changes, applied=self.applying)}.{advice}"]
