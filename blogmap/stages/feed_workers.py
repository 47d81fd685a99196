"""Reading large feeds in other processes, which use the idle cores and can be stopped."""

import asyncio
import os
import pickle
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO, cast

from blogmap.children import start_child
from blogmap.errors import BlogmapError
from blogmap.feeds.prepare import PreparedFeed, prepare_feed

SMALL_FEED = 32 * 1024  # bytes; even a bad one is read in less time than a process takes to start
MOST_WORKERS = 4  # more would only wait for the one process that writes the store


class FeedWorkers:
    """Each of its threads talks to a process of its own, which it starts when it first needs it."""

    def __init__(self, time_limit: float) -> None:
        self._time_limit = time_limit
        idle_cores = max(1, (os.cpu_count() or 1) - 1)
        self._threads = ThreadPoolExecutor(min(idle_cores, MOST_WORKERS))
        self._processes: dict[int, subprocess.Popen[bytes]] = {}  # by thread

    async def prepare(self, body: bytes, url: str, content_type: str) -> PreparedFeed | None:
        """As `prepare_feed`. Raises BlogmapError too for a feed that takes longer than the limit."""
        if len(body) <= SMALL_FEED and not self._processes:
            return prepare_feed(body, url, content_type)
        return await asyncio.wrap_future(self._threads.submit(self._ask, body, url, content_type))

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for process in list(self._processes.values()):
            process.kill()

    def _ask(self, *arguments: object) -> PreparedFeed | None:
        thread = threading.get_ident()
        process = self._processes[thread] = self._processes.get(thread) or _start_worker()
        questions, answers = cast(IO[bytes], process.stdin), cast(IO[bytes], process.stdout)
        timer = threading.Timer(self._time_limit, process.kill)
        timer.start()
        try:
            pickle.dump(arguments, questions)
            questions.flush()
            result: PreparedFeed | Exception | None = pickle.load(answers)
        except (EOFError, OSError, pickle.UnpicklingError):
            with suppress(OSError), self._processes.pop(thread):
                process.kill()
            if not timer.finished.wait(1):
                raise BlogmapError(f"The process that read it ended with status {process.wait()}.") from None
            raise BlogmapError(f"It takes more than {self._time_limit:g} s to read, the limit.") from None
        finally:
            timer.cancel()
        if isinstance(result, Exception):
            raise result
        return result


def _start_worker() -> subprocess.Popen[bytes]:
    return start_child("blogmap.feeds.worker", stdin=subprocess.PIPE, stdout=subprocess.PIPE)
