"""Running blogmap's commands for the page.

Each runs in a process of its own. So it does just what it does in a terminal, the user's pipelines take part,
and the workspace is locked only for as long as it runs.
"""

import asyncio
from collections.abc import Sequence
from subprocess import PIPE
from typing import Literal

from blogmap.children import start_child

# Whatever the user's settings say, the last line on standard error is then the reason for a failure.
LOG_SETTINGS = ("LOG_ENABLED=1", "LOG_FILE=", "LOG_LEVEL=ERROR", "LOG_FORMAT=%(message)s")
STOPS_WITHIN = 3  # seconds, or else it is killed, which loses nothing that is stored


class Job:
    def __init__(self, words: Sequence[str], settings: Sequence[str]) -> None:
        """`settings` are those of the command line, each NAME=VALUE."""
        options = (word for setting in (*settings, *LOG_SETTINGS) for word in ("-s", setting))
        self._process = start_child("scrapy", *words, *options, stdout=PIPE, stderr=PIPE)
        self._was_stopped = False
        self.printed, self.failure = b"", ""
        self.ended = asyncio.create_task(self._wait())

    @property
    def state(self) -> Literal["running", "stopped", "failed", "done"]:
        if not self.ended.done():
            return "running"
        return "stopped" if self._was_stopped else "failed" if self.failure else "done"

    async def stop(self) -> None:
        if not self.ended.done():
            self._was_stopped = True
            self._process.terminate()
            await asyncio.wait([self.ended], timeout=STOPS_WITHIN)
            self._process.kill()
            await self.ended

    async def _wait(self) -> None:
        self.printed, log = await asyncio.to_thread(self._process.communicate)
        if (status := self._process.returncode) and not self._was_stopped:
            last_line = log.decode(errors="replace").strip().rpartition("\n")[2].removeprefix("Failed: ")
            self.failure = last_line or f"It ended with status {status}."
