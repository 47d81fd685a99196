"""What each module of routes is given, and how it answers."""

import asyncio
from collections.abc import Callable
from itertools import count
from typing import Any

from aiohttp import web

from blogmap.config.corrections_file import Corrections, Saved, save_change, undo_change
from blogmap.errors import WrongUsage
from blogmap.exporters.report.assembly import shown_json
from blogmap.review.outputs import Outputs
from blogmap.review.snapshots import Snapshots
from blogmap.workspace import Workspace

UNDO_STEPS = 200  # each holds a copy of blogmap.toml


class Review:
    """One running app. A route that reads the store opens a `Workspace(folder)` of its own, in a thread."""

    def __init__(self, workspace: Workspace, snapshots: Snapshots, outputs: Outputs) -> None:
        self.folder, self.config_file = workspace.folder, workspace.config_file
        self.snapshots, self.outputs = snapshots, outputs
        self.saving = asyncio.Lock()  # held by whatever writes blogmap.toml
        self._history: dict[int, Saved] = {}
        self._numbers = count(1)

    async def save(self, change: Callable[[Corrections], Corrections]) -> web.Response:
        """Changes the corrections, and answers with the number by which the page can undo that."""
        async with self.saving:
            saved = await asyncio.to_thread(save_change, self.config_file, change)
        number = next(self._numbers)
        self._history[number] = saved
        self._history.pop(number - UNDO_STEPS, None)
        return json_reply({"number": number})

    async def undo(self, number: int) -> None:
        if not (saved := self._history.get(number)):
            raise WrongUsage(f"Only the last {UNDO_STEPS} actions can be undone, and each only once.")
        async with self.saving:
            await asyncio.to_thread(undo_change, self.config_file, saved)
        self._history.pop(number, None)


def json_reply(value: Any, status: int = 200) -> web.Response:
    """With no passwords in it."""
    return web.json_response(value, status=status, dumps=shown_json)
