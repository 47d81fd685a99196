"""Keeping the outputs in step with blogmap.toml, behind the page.

They are written by `export` itself, in a process of its own. So they are the same as that command gives, the
user's pipelines take part, and the workspace is locked only for as long as it runs.
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from subprocess import PIPE
from typing import Literal

from blogmap.children import start_child
from blogmap.errors import BlogmapError
from blogmap.review.snapshots import version_of
from blogmap.workspace import Workspace

QUIET_SECONDS = 1  # since the last change, so that a burst of decisions costs one export
# Whatever the user's settings say, the last line on standard error is then the reason for a failure.
LOG_SETTINGS = ("LOG_ENABLED=1", "LOG_FILE=", "LOG_LEVEL=ERROR", "LOG_FORMAT=%(message)s")

State = Literal["written", "writing", "waiting", "failed"]


class Outputs:
    def __init__(self, workspace: Workspace, settings: Sequence[str]) -> None:
        """`settings` are those of the command line, each NAME=VALUE."""
        self._workspace = workspace
        self._settings = [*settings, f"BLOGMAP_WORKSPACE={workspace.folder}", *LOG_SETTINGS]
        self._exported = ""  # the version of blogmap.toml
        self._is_waiting = False
        self.failure = ""

    @property
    def state(self) -> State:
        if self._is_behind:
            return "waiting" if self._is_waiting else "writing"
        return "failed" if self.failure else "written"

    def try_again(self) -> None:
        self._exported = ""

    async def keep_in_step(self, stopping: asyncio.Event) -> None:
        """Until `stopping` is set, and then once more, so that the last decisions are not left out."""
        while not stopping.is_set():
            seen = self._version
            with suppress(TimeoutError):
                await asyncio.wait_for(stopping.wait(), QUIET_SECONDS)
            if seen == self._version:
                await self._catch_up()
        await self._catch_up()

    @property
    def _version(self) -> str:
        return version_of(self._workspace.config_file)

    @property
    def _is_behind(self) -> bool:
        return self._exported != self._version

    async def _catch_up(self) -> None:
        if not self._is_behind:
            return
        version = self._version
        try:
            self._is_waiting = not self._workspace.try_lock()
            self._workspace.unlock()
            if not self._is_waiting:
                self.failure, self._exported = await self._export(), version
        except (BlogmapError, OSError) as error:
            self.failure, self._exported = str(error), version

    async def _export(self) -> str:
        """Gives the reason if it fails."""
        settings = (word for setting in self._settings for word in ("-s", setting))
        process = start_child("scrapy", "export", *settings, stderr=PIPE)
        _, log = await asyncio.to_thread(process.communicate)
        last_line = log.decode(errors="replace").strip().rpartition("\n")[2].removeprefix("Failed: ")
        return (last_line or f"It ended with status {process.returncode}.") if process.returncode else ""
