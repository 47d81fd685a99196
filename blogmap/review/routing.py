"""What each module of routes is given, and how it answers."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from aiohttp import web

from blogmap.config.corrections_file import Corrections, Saved, save_change, undo_change
from blogmap.errors import WrongUsage
from blogmap.exporters.report.assembly import shown_json
from blogmap.review.jobs import Job
from blogmap.review.outputs import Outputs
from blogmap.review.snapshots import Snapshots, version_of
from blogmap.schedule.run_records import keep_progress
from blogmap.store.database import needs_upgrade
from blogmap.store.own_posts import last_read, post_count
from blogmap.workspace import Workspace

UNDO_STEPS = 200  # each holds a copy of blogmap.toml
JOBS = {
    "map": ("crawl", "archive"),
    "update": ("update", "--now"),
    "links": ("crawl", "links"),
    "plan": ("sync", "--json"),
    "apply": ("sync", "--json", "--apply"),
}

Shape = TypeVar("Shape")


class Review:
    """One running app. A route that reads the store opens a `Workspace(folder)` of its own, in a thread."""

    def __init__(self, workspace: Workspace, settings: Sequence[str]) -> None:
        """`settings` are those of the command line, each NAME=VALUE. Every job gets them too."""
        self.folder, self.config_file = workspace.folder, workspace.config_file
        self.settings = [*settings, f"BLOGMAP_WORKSPACE={workspace.folder}"]
        self.snapshots, self.outputs = Snapshots(workspace), Outputs(workspace, self.settings)
        self.job: Job | None = None  # the last that the page started
        self.job_name = self._config_of_job = ""
        self._is_set_up = False
        self.saving = asyncio.Lock()  # held by whatever writes blogmap.toml
        self._history: dict[int, Saved] = {}
        self._numbers = count(1)

    @property
    def is_set_up(self) -> bool:
        """Whether there is anything to review. Until then the page is the first run's form."""
        self._is_set_up = self._is_set_up or has_anything_to_review(self.folder)
        return self._is_set_up

    def start_job(self, name: str) -> None:
        if self.job and self.job.state == "running":
            raise WrongUsage("blogmap is still at work. Wait for it, or stop it.")
        config = version_of(self.config_file)
        if name == "apply" and (self.job_name, self._config_of_job) != ("plan", config):
            raise WrongUsage("That plan is out of date, so nothing was changed. Look at it again.")
        self.job, self.job_name, self._config_of_job = Job(JOBS[name], self.settings), name, config

    async def stop_job(self) -> None:
        if self.job and self.job.state == "running":
            await self.job.stop()
            keep_progress(self.folder, None)  # which it has left if it was killed

    async def save(self, change: Callable[[Corrections], Corrections]) -> web.Response:
        """Changes the corrections, and answers with the number by which the page can undo that."""
        return await self.save_with(lambda file: save_change(file, change))

    async def save_with(self, save: Callable[[Path], Saved]) -> web.Response:
        async with self.saving:
            saved = await asyncio.to_thread(save, self.config_file)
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


def has_anything_to_review(folder: Path) -> bool:
    with closing(Workspace(folder)) as workspace:
        if workspace.has_had_a_store:
            return True
        if needs_upgrade(workspace.store_file):  # there is none, or a run is just making it
            return False
        db = workspace.db
        return any(last_read(db, one.start) and post_count(db, one.start) for one in workspace.config.source)


async def read_request(request: web.Request, shape: type[Shape]) -> Shape:
    try:
        return msgspec.json.decode(await request.read(), type=shape)
    except (ValueError, RecursionError) as error:
        raise WrongUsage(f"That request cannot be read: {error}.") from None


def json_reply(value: Any, status: int = 200) -> web.Response:
    """With no passwords in it."""
    return web.json_response(value, status=status, dumps=shown_json)
