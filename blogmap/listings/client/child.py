"""A listing crawled in a child process, because Twisted's reactor runs only once in a process.

The child writes a line of JSON for each page, or for each few rows that have details, and then waits: a line
on its standard input asks for more, and the end of that input stops it. So it never runs ahead.
"""

import json
import logging
import os
import sys
import tempfile
import threading
import weakref
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from subprocess import PIPE
from typing import IO, cast

from blogmap.children import start_child
from blogmap.errors import BlogmapError, WrongUsage
from blogmap.items.listing_rows import Fields

PIPED = "BLOGMAP_PIPED"  # the setting that tells the spider so
SCRATCH = "BLOGMAP_SCRATCH"  # the one that says that its workspace will be thrown away


class ChildProcess:
    def __init__(self, arguments: dict[str, str], workspace: Path | None) -> None:
        self._lock, self._asked, self.outcome = threading.RLock(), False, ""
        with ExitStack() as stack:
            scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
            self._log = stack.enter_context((scratch / "log").open("w+", encoding="utf-8", errors="replace"))
            environment = {
                "BLOGMAP_WORKSPACE": str(workspace or scratch / "workspace"),
                "SCRAPY_SETTINGS_MODULE": "blogmap.settings",
            }
            words = ["crawl", "listing", *(f"-a{name}={value}" for name, value in arguments.items())]
            words += [f"-s{PIPED}=True", f"-s{SCRATCH}={not workspace}"]
            self._process = stack.enter_context(
                start_child("scrapy", *words, env=environment, stdin=PIPE, stdout=PIPE, stderr=self._log)
            )
            self._asks = cast(IO[bytes], self._process.stdin)
            self._clean_up = weakref.finalize(self, stack.pop_all().close)

    def next_page(self) -> list[Fields] | None:
        """The rows of one more page, or None after the last. Raises BlogmapError if the crawl failed."""
        with self._lock:
            if not self._clean_up.alive:
                return None
            if self._asked:
                with suppress(OSError, ValueError):  # it has ended, or has been told to
                    os.write(self._asks.fileno(), b"\n")
            self._asked = True
            if line := cast(IO[bytes], self._process.stdout).readline():
                return cast(list[Fields], json.loads(line))
            self.close()
            return None

    def close(self) -> None:
        """Let it finish its outputs and end. Raises BlogmapError if it failed."""
        self._asks.close()
        with self._lock:
            if not self._clean_up.alive:
                return
            cast(IO[bytes], self._process.stdout).read()
            status = self._process.wait()
            self._log.seek(0)
            *lines, last_line = ["", *self._log.read().splitlines()]
            self._clean_up()
            for warning in (line for line in lines if line.startswith("Warning: ")):
                logging.getLogger("blogmap").warning("%s", warning)
            self.outcome = last_line.removeprefix("Done: ").removeprefix("Failed: ")
            if status:
                failure = WrongUsage if status == WrongUsage.exit_status else BlogmapError
                raise failure(self.outcome or f"The crawl ended with status {status}.")


def hand_to_parent(rows: Sequence[object]) -> bool:
    """The child's side. Blocks until the parent says whether it wants more."""
    try:
        with open(sys.stdout.fileno(), "wb", closefd=False) as pipe:
            pipe.write(json.dumps(rows).encode() + b"\n")
    except OSError:
        return False
    return bool(os.read(sys.stdin.fileno(), 1))
