"""Doing a bounded number of look-ups, each of which is put off if it is refused or cut short."""

import time
from collections.abc import Awaitable, Callable, Iterable
from copy import copy
from itertools import islice
from typing import NamedTuple

from blogmap.dates import DAY, HOUR
from blogmap.items.looked_up import LookUp
from blogmap.stages.run import Run

FIRST_WAIT = DAY - HOUR  # after one that settled nothing, so that a daily run just finds it due; it doubles
LONGEST_WAIT = 90 * DAY


class Turn(NamedTuple):
    result: LookUp  # what was known before, which `look` brings up to date
    url: str  # on the site that it asks most of
    look: Callable[[], Awaitable[float | None]]  # gives the seconds for which the result holds, if it settles


async def take_turns(run: Run, turns: Iterable[Turn], most: int | None) -> None:
    async def take(turn: Turn) -> None:
        result, now = turn.result, time.time()
        result.at, result.due = now, now + min(FIRST_WAIT * 2**result.tries, LONGEST_WAIT)
        result.tries += 1
        await run.record(copy(result))
        if holds_for := await turn.look():
            result.due, result.tries = now + holds_for, 0
        await run.record(result)

    unqueued = (turn for turn in turns if not run.has_long_queue(turn.url))  # the others can wait a day
    await run.for_each("look-ups", islice(unqueued, most), lambda turn: turn.url, take)
