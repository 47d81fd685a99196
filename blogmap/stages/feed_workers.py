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
ONE_IS_LARGE_AMONG = 20  # feeds, nearly always; half of the real ones are
MOST_WORKERS = 4  # more would only wait for the one process that writes the store
FEEDS_IN_HAND = 3  # of each worker, so that it has the next while this process is too busy to hand it one


class FeedWorkers:
    """Each of its threads talks to one process, which is started when it is first needed."""

    def __init__(self, time_limit: float) -> None:
        self._time_limit = time_limit
        self._count = min(max(1, (os.cpu_count() or 1) - 1), MOST_WORKERS)  # the idle cores
        self._threads = ThreadPoolExecutor(self._count * FEEDS_IN_HAND)
        self._places: dict[int, int] = {}  # by thread
        self._workers: dict[int, _Worker] = {}  # by place
        self._starting, self._is_closed = threading.Lock(), False

    async def prepare(self, body: bytes, url: str, content_type: str) -> PreparedFeed | None:
        """As `prepare_feed`. Raises BlogmapError too for a feed that takes longer than the limit."""
        if len(body) <= SMALL_FEED and not self._workers:
            return prepare_feed(body, url, content_type)
        return await asyncio.wrap_future(self._threads.submit(self._ask, body, url, content_type))

    def expect(self, feeds: int) -> None:
        """Start a process while the first of so many whole feeds are on their way."""
        if feeds >= ONE_IS_LARGE_AMONG:
            self._threads.submit(self._own_worker)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        with self._starting:
            self._is_closed = True
            for worker in self._workers.values():
                worker.process.kill()

    def _ask(self, *arguments: object) -> PreparedFeed | None:
        while worker := self._own_worker():
            with suppress(_NotReached):
                return worker.ask(arguments, self._time_limit)
        return None

    def _own_worker(self) -> "_Worker | None":
        with self._starting:
            if self._is_closed:
                return None
            place = self._places.setdefault(threading.get_ident(), len(self._places) % self._count)
            if place not in self._workers or self._workers[place].has_ended:
                self._workers[place] = _Worker()
            return self._workers[place]


class _NotReached(Exception):
    """The process ended over an earlier feed."""


class _Worker:
    """A process that answers questions in the order in which they were asked."""

    def __init__(self) -> None:
        self.process = start_child("blogmap.feeds.worker", stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.has_ended = False
        self._asking, self._last_answered = threading.Lock(), threading.Event()
        self._last_answered.set()

    def ask(self, arguments: object, time_limit: float) -> PreparedFeed | None:
        questions, answered = cast(IO[bytes], self.process.stdin), threading.Event()
        with self._asking, suppress(OSError):  # if the process has ended, reading its answer tells
            earlier_answered, self._last_answered = self._last_answered, answered
            questions.write(pickle.dumps(arguments))
            questions.flush()
        try:
            earlier_answered.wait()
            if self.has_ended:
                raise _NotReached
            result = self._read_answer(time_limit)
        finally:
            answered.set()
        if isinstance(result, Exception):
            raise result
        return result

    def _read_answer(self, time_limit: float) -> PreparedFeed | Exception | None:
        timer = threading.Timer(time_limit, self.process.kill)
        timer.start()
        try:
            result: PreparedFeed | Exception | None = pickle.load(cast(IO[bytes], self.process.stdout))
        except (EOFError, OSError, pickle.UnpicklingError):
            self.has_ended = True
            self.process.kill()
            if timer.finished.wait(1):
                return BlogmapError(f"It takes more than {time_limit:g} s to read, the limit.")
            return BlogmapError(f"The process that read it ended with status {self.process.wait()}.")
        finally:
            timer.cancel()
        self.has_ended = self.process.poll() is not None
        return result
