"""The answer as the page gets it. Working it out only reads the workspace, so it takes no lock."""

import asyncio
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from blogmap.answer.blogroll_rows import BlogrollRow, blogroll_rows
from blogmap.answer.build import build_answer
from blogmap.answer.link_states import link_health
from blogmap.exporters.report.assembly import shown_in, shown_json
from blogmap.exporters.report.directory import Directory
from blogmap.exporters.report.report_file import REPORT_FILE
from blogmap.exporters.report.shown import shown_answer
from blogmap.schedule.run_records import outcome_files, run_progress
from blogmap.workspace import Workspace

# While a run goes on, what it has stored is shown this often, unless that would take its processor from it.
SHOW_NEWS_EVERY, REST_FOR_EACH_SECOND_OF_WORK = 2, 4  # seconds


@dataclass(frozen=True)
class Snapshot:
    version: str
    directory: Directory
    json: bytes
    blogroll: list[BlogrollRow]


class Snapshots:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._latest: Snapshot | None = None
        self._building = asyncio.Lock()
        self._work_shown, self._rests_until = 0, 0.0  # of a run that is going on

    @property
    def version(self) -> str:
        """It changes when blogmap.toml is saved, as a run gets on, and when it ends."""
        folder = self._workspace.folder
        if time.monotonic() > self._rests_until and (progress := run_progress(folder)):
            self._work_shown = sum(done for done, _ in progress.counts.values())
            self._rests_until = time.monotonic() + SHOW_NEWS_EVERY
        return f"{version_of(self._workspace.config_file, *outcome_files(folder))}-{self._work_shown}"

    async def latest(self) -> Snapshot:
        """The one that the page was drawn from, without waiting for a newer one."""
        return self._latest or await self.fresh()

    async def fresh(self) -> Snapshot:
        async with self._building:
            if not self._latest or self._latest.version != self.version:
                began = time.monotonic()
                self._latest = await asyncio.to_thread(self._build, self.version)
                now = time.monotonic()
                self._rests_until = now + max(SHOW_NEWS_EVERY, REST_FOR_EACH_SECOND_OF_WORK * (now - began))
            return self._latest

    def stand_in(self) -> bytes:
        """What the last run put in report.html, if it can spare the page the wait for a fresh answer."""
        if self._latest and self._latest.version == self.version:
            return b""
        with suppress(OSError):
            report = self._workspace.folder / REPORT_FILE
            if report.stat().st_mtime_ns > self._workspace.config_file.stat().st_mtime_ns:
                return shown_in(report.read_bytes())
        return b""

    def _build(self, version: str) -> Snapshot:
        with closing(Workspace(self._workspace.folder)) as workspace:
            # One moment's state, whatever a run stores meanwhile. Nothing is cached, since it may be stale.
            workspace.db.executescript("pragma query_only = true; begin")
            answer = build_answer(workspace)
            directory, health = Directory(answer), link_health(workspace, answer.posts)
            rows = blogroll_rows(workspace, answer, wanted) if (wanted := answer.config.blogroll) else []
        shown = shown_answer(directory, self._workspace.folder, health)
        return Snapshot(version, directory, shown_json(shown).encode(), rows)


def version_of(*files: Path) -> str:
    marks = set()
    for file in files:
        with suppress(OSError):
            status = file.stat()
            marks.add((status.st_ino, status.st_mtime_ns, status.st_size))
    return f"{hash(frozenset(marks)):x}"
