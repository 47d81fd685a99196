"""What the spiders share."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from functools import cached_property
from inspect import cleandoc
from pathlib import Path
from typing import Any, ClassVar, Self

from scrapy import Spider
from scrapy.crawler import Crawler
from scrapy.utils.conf import build_component_list

from blogmap.answer.model import Answer
from blogmap.dates import iso_day
from blogmap.errors import BlogmapError, WrongUsage
from blogmap.exporters.everything import export_everything
from blogmap.exporters.merged.recovery import is_behind_its_feeds, take_back_entries
from blogmap.exporters.output import Export, Output
from blogmap.relocation import follow_move
from blogmap.spiders.arguments import Argument, arguments_help, read_arguments
from blogmap.stages.entry_work import index_old_entries, record_entry_links
from blogmap.stages.posts.post_recording import apply_changed_rules
from blogmap.stages.run import Run
from blogmap.store.change_log import mark_told
from blogmap.text import counted
from blogmap.workspace import TRY_LOCK_EVERY, Workspace
from blogmap.workspace_folder import find_workspace

EARLIEST_DAY = "2026-01-01"  # a clock that has lost its battery would misdate all that a run stores

logger = logging.getLogger(__name__)


class WorkspaceSpider(Spider):
    """A spider that works on a locked workspace.

    A subclass declares `arguments`, and writes `work` and `finish`. Its docstring is its help.
    The Outcome extension calls `finish`, and turns any error into one line and an exit status.
    """

    arguments: ClassVar[tuple[Argument, ...]] = ()
    waits_its_turn = True
    shows_progress = True

    def __init__(self, **typed: object) -> None:
        super().__init__()  # the arguments are not made attributes: `start` is also a method
        self.scheduled = "_job" in typed
        self.typed = {name: value for name, value in typed.items() if name not in ("_job", "_version")}
        self.given: dict[str, Any] = {}
        self.error: Exception | None = None
        self.found_busy = self.worked = self.wrote_outputs = False

    @classmethod
    def help(cls) -> str:
        return f"{cls.name}: {cleandoc(cls.__doc__ or '')}\n\n{arguments_help(cls.arguments)}"

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> Self:
        """-o receives the results, which are plain dicts, unless it asks for other items."""
        if feeds := crawler.settings.getdict("FEEDS"):
            results_only = {uri: {"item_classes": [dict], **options} for uri, options in feeds.items()}
            crawler.settings.set("FEEDS", results_only, "cmdline")
        return super().from_crawler(crawler, *args, **kwargs)

    @cached_property
    def shows_example(self) -> bool:
        return False

    @property
    def typed_blog(self) -> str:
        """The user's blog, if an argument names it. The workspace must not lie in it."""
        return ""

    @property
    def workspace_folder(self) -> str | Path:
        return find_workspace(self.settings.get("BLOGMAP_WORKSPACE"), start=self.typed_blog)

    @cached_property
    def workspace(self) -> Workspace:
        pipelines = build_component_list(self.settings.getdict("ITEM_PIPELINES"))
        return Workspace(self.workspace_folder, [getattr(name, "__qualname__", name) for name in pipelines])

    @cached_property
    def run(self) -> Run:
        return Run(self.crawler, self.workspace, is_example=self.shows_example)

    async def work(self) -> None:
        """Record observations with `self.run.record`, and likewise the dicts that -o and -O receive."""
        raise NotImplementedError

    def finish(self) -> list[str]:
        """Write the outputs, offline, and return the lines of the summary. The last one sums it up."""
        raise NotImplementedError

    def interrupted(self, *, by_limit: bool) -> None:
        """Called instead of `finish` when the run was stopped by a signal or by a CLOSESPIDER_ setting."""

    async def start(self) -> AsyncIterator[object]:
        try:
            self.given = read_arguments(self.arguments, self.typed)
            if self.settings.getint("CONCURRENT_REQUESTS_PER_DOMAIN") < 1:  # Scrapy would wait for ever
                raise WrongUsage("CONCURRENT_REQUESTS_PER_DOMAIN must be at least 1.")
            if (today := iso_day(time.time())) < EARLIEST_DAY:
                raise BlogmapError(f"This computer's clock says {today}. Set it right, and run this again.")
            if await self.take_workspace():
                self.note_secrets()
                await self.work()
                self.worked = True
        except Exception as error:
            self.error = error
        return
        yield  # Scrapy wants a generator

    async def take_workspace(self) -> bool:
        if not (self.workspace.store_file.exists() or self.shows_example):  # before the folder is made
            self.workspace.require_privacy(self.typed_blog)
        self.found_busy = not self.workspace.try_lock()
        if self.found_busy:
            self.workspace.refuse_if_held_too_long()
        if self.found_busy and self.waits_its_turn:
            logger.info("Another run is using %s; waiting for it to end.", self.workspace.folder)
            while not self.workspace.try_lock():
                await asyncio.sleep(TRY_LOCK_EVERY)
        if self.workspace.locked and self.workspace.store_file.exists():
            follow_move(self.workspace)
            self.workspace.require_privacy(self.typed_blog)
        return self.workspace.locked

    def note_secrets(self) -> None:
        """Any address in blogmap.toml may hold a key."""
        config, secrets = self.workspace.config, self.run.secrets
        for url in ("" if config.reader else config.opml, *(source.start for source in config.source)):
            secrets.add(url)
        corrected = [url for url, said in config.corrections.items() if said.post is None]  # no public page
        secrets.add_listed(filter(None, [*corrected, *(said.feed for said in config.corrections.values())]))

    async def bring_store_up_to_date(self) -> None:
        """Before any work: the store may be older than its feeds, or than the table and the pipelines."""
        if is_behind_its_feeds(self.workspace):
            entries = counted(take_back_entries(self.workspace), "entry", "entries")
            self.run.warn(f"The store was older than the merged feeds, so {entries} came back from them.")
        await apply_changed_rules(self.run)
        await index_old_entries(self.run)
        await record_entry_links(self.run)

    def write_outputs(self, answer: Answer) -> list[str]:
        """Write every file and the day's backup. Gives lines for the summary."""
        output, is_whole = Output(self.workspace.folder), self.worked and not self.run.failures
        lines = export_everything(
            Export(self.workspace, answer, self.settings, output, is_whole, is_update=self.name == "update")
        )
        self.run.failures += output.failures
        self.wrote_outputs = True
        try:
            self.workspace.backups.make_daily(self.workspace.db, self.settings.getint("BLOGMAP_BACKUP_SIZE"))
        except BlogmapError as no_room:
            self.run.warn(str(no_room))
        return lines

    def outcome_kept(self) -> None:
        """Called last of all, if the run had the workspace."""

    def summary_shown(self) -> None:
        """Only now have its changes been told. A run that is killed earlier leaves them to the next."""
        if self.worked and self.wrote_outputs:
            mark_told(self.workspace.db)
