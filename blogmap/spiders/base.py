"""What the three spiders share."""

import asyncio
import logging
from collections.abc import AsyncIterator
from functools import cached_property
from inspect import cleandoc
from typing import Any, ClassVar

from scrapy import Spider

from blogmap.spiders.arguments import Argument, describe, read_arguments
from blogmap.stages.run import Run
from blogmap.workspace import Workspace

logger = logging.getLogger(__name__)


class Job(Spider):
    """A spider that works on a locked workspace.

    A subclass declares `arguments`, and writes `work` and `finish`. Its docstring is its help.
    The Outcome extension calls `finish`, and turns any error into one line and an exit status.
    """

    arguments: ClassVar[tuple[Argument, ...]] = ()
    waits_its_turn: ClassVar[bool] = True
    shows_progress = True

    def __init__(self, **typed: object) -> None:
        super().__init__()  # the arguments are not made attributes: `start` is also a method
        self.scheduled = "_job" in typed
        self.typed = {name: value for name, value in typed.items() if name not in ("_job", "_version")}
        self.given: dict[str, Any] = {}
        self.error: Exception | None = None
        self.found_busy = self.worked = False

    @classmethod
    def help(cls) -> str:
        return f"{cls.name}: {cleandoc(cls.__doc__ or '')}\n\n{describe(cls.arguments)}"

    @cached_property
    def shows_example(self) -> bool:
        return False

    @cached_property
    def workspace(self) -> Workspace:
        return Workspace(self.settings.get("BLOGMAP_WORKSPACE"))

    @cached_property
    def run(self) -> Run:
        return Run(self.crawler, self.workspace)

    def work(self) -> AsyncIterator[object]:
        """Record observations with `self.run.record`, and yield the items that -o and -O receive."""
        raise NotImplementedError

    def finish(self) -> list[str]:
        """Write the outputs, offline, and return the lines of the summary. The last one sums it up."""
        raise NotImplementedError

    def interrupted(self) -> None:
        """Called instead of `finish` when the run was stopped from outside."""

    async def start(self) -> AsyncIterator[object]:
        try:
            self.given = read_arguments(self.arguments, self.typed)
            if await self.take_workspace():
                async for item in self.work():
                    yield item
                self.worked = True
        except Exception as error:
            self.error = error

    async def take_workspace(self) -> bool:
        self.found_busy = not self.workspace.try_lock()
        if self.found_busy and self.waits_its_turn:
            logger.info("Another run is using %s; waiting for it to end.", self.workspace.folder)
            while not self.workspace.try_lock():
                await asyncio.sleep(0.25)
        return self.workspace.locked
