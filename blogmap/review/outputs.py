"""Keeping the outputs in step with blogmap.toml, behind the page. `export` writes them."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from blogmap.errors import BlogmapError
from blogmap.review.jobs import Job
from blogmap.review.snapshots import version_of
from blogmap.workspace import Workspace

QUIET_SECONDS = 1  # since the last change, so that a burst of decisions costs one export

State = Literal["written", "writing", "waiting", "failed"]


class Outputs:
    def __init__(self, workspace: Workspace, settings: Sequence[str]) -> None:
        self._workspace, self._settings = workspace, settings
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
                await (export := Job(["export"], self._settings)).ended
                self.failure, self._exported = export.failure, version
        except (BlogmapError, OSError) as error:
            self.failure, self._exported = str(error), version
