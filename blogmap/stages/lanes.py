"""Doing tasks on many sites at once, so arranged that a platform's long queue holds up no other site."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable, Iterable, Iterator
from typing import TypeVar

from blogmap.middlewares.pacing import OTHERS_CONCURRENCY
from blogmap.urls.sites import site_of

LOOK_FOR_ROOM_EVERY = 0.5  # seconds
LONG_QUEUE = 8  # tasks on one site; a shorter queue does not make the whole wait, wherever it starts

Task = TypeVar("Task")


async def in_lanes(
    tasks: Iterable[Task],
    url_of: Callable[[Task], str],
    do: Callable[[Task], Awaitable[None]],
    room: Callable[[], int],
) -> None:
    """A lane does one site's tasks in turn, and `room` says how many lanes may run now.

    Tasks start in the order given, but for long queues, which go first since they take longest.
    The first task to fail stops the others, and its error is raised as it is.
    """
    by_site = defaultdict[str, list[Task]](list)
    for task in tasks:
        by_site[site_of(url_of(task))].append(task)
    waiting = deque[Iterator[Task]]()
    for queue in sorted(by_site.values(), key=lambda queue: -len(queue) * (len(queue) >= LONG_QUEUE)):
        waiting += [iter(queue)] * min(len(queue), OTHERS_CONCURRENCY)

    async def work(lane: Iterator[Task]) -> None:
        for task in lane:
            await do(task)

    running, ended = set[asyncio.Task[None]](), asyncio.Queue[asyncio.Task[None]]()
    try:
        while waiting or running:
            for _ in range(min(len(waiting), room() - len(running))):
                running.add(started := asyncio.ensure_future(work(waiting.popleft())))
                started.add_done_callback(ended.put_nowait)
            try:
                async with asyncio.timeout(LOOK_FOR_ROOM_EVERY):
                    finished = await ended.get()
            except TimeoutError:
                continue
            running.remove(finished)
            finished.result()
    finally:
        for lane in running:
            lane.cancel()
