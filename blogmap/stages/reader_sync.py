"""Carrying out the user's decisions in their feed reader, or only saying what that would take."""

from blogmap.answer.build import build_base_answer
from blogmap.answer.counted_posts import chosen_posts
from blogmap.errors import BlogmapError
from blogmap.exporters.lists import NEW_FOLDER
from blogmap.readers.plan import Plan, make_plan
from blogmap.readers.reader_api import ReaderApi, ReaderError, ReaderFeed, as_opml
from blogmap.stages.list_fetching import adopt_list, read_readers_list
from blogmap.stages.reader_changes import apply_changes, check_new_addresses, save_backup, spare_marked_feeds
from blogmap.stages.reader_session import logged_in
from blogmap.stages.run import Run
from blogmap.text import counted


async def sync_reader(run: Run, *, apply: bool, every_blog: bool = False) -> Plan:
    workspace = run.workspace
    assert workspace.config.reader
    async with logged_in(run, workspace.config.reader) as reader:
        await adopt_list(run, as_opml(feeds := await read_readers_list(run, reader)))
        answer = build_base_answer(workspace, chosen_posts(workspace))
        plan = make_plan(answer, feeds, await reader.folder_named(NEW_FOLDER), every_blog=every_blog)
        await spare_marked_feeds(reader, plan.changes)
        for change in plan.changes:
            if change.old and not change.obstacle:
                change.entries = await reader.entry_count(change.old)
        if apply:
            await _carry_out(run, reader, plan, feeds)
    plan.applied = apply
    return plan


async def _carry_out(run: Run, reader: ReaderApi, plan: Plan, feeds: list[ReaderFeed]) -> None:
    await check_new_addresses(run, plan.changes, feeds)
    if not plan.can_apply:
        return
    backup = f"The reader's list as it was is in {save_backup(run, await reader.export(feeds))}."
    try:
        feeds = await apply_changes(run, reader, plan.changes, feeds)
    except ReaderError as failure:
        raise BlogmapError(
            f"{failure} Some changes may have been made; run it again to finish. {backup}"
        ) from None
    plan.notes.append(backup)
    plan.has_changed = True
    await adopt_list(run, as_opml(feeds))
    if failed := sum(change.failed for change in plan.changes):
        run.fail_at_end(f"The reader did not make {counted(failed, 'change')}, named above.")
