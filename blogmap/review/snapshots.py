"""The answer as the page gets it. Working it out only reads the workspace, so it takes no lock."""

import asyncio
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from blogmap.answer.build import build_answer
from blogmap.answer.link_states import link_health
from blogmap.exporters.report.assembly import shown_in, shown_json
from blogmap.exporters.report.directory import Directory
from blogmap.exporters.report.report_file import REPORT_FILE
from blogmap.exporters.report.shown import shown_answer
from blogmap.workspace import Workspace


@dataclass(frozen=True)
class Snapshot:
    version: str
    directory: Directory
    json: bytes


class Snapshots:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._latest: Snapshot | None = None
        self._building = asyncio.Lock()

    @property
    def version(self) -> str:
        """It changes when blogmap.toml is saved, and when any run ends."""
        return version_of(self._workspace.config_file, *self._workspace.folder.glob("runs/*.json"))

    async def latest(self) -> Snapshot:
        """The one that the page was drawn from, without waiting for a newer one."""
        return self._latest or await self.fresh()

    async def fresh(self) -> Snapshot:
        async with self._building:
            if not self._latest or self._latest.version != self.version:
                self._latest = await asyncio.to_thread(self._build, self.version)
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
            answer = build_answer(workspace)
            directory, health = Directory(answer), link_health(workspace.db, answer.posts)
        shown = shown_answer(directory, self._workspace.folder, health)
        return Snapshot(version, directory, shown_json(shown).encode())


def version_of(*files: Path) -> str:
    marks = set()
    for file in files:
        with suppress(OSError):
            status = file.stat()
            marks.add((status.st_ino, status.st_mtime_ns, status.st_size))
    return f"{hash(frozenset(marks)):x}"
