"""The end of a stage: the failures that it held back are recorded, unless our own connection is to blame."""

import time
from itertools import islice

from blogmap.errors import BlogmapError
from blogmap.stages.poll import fetch_feed
from blogmap.stages.run import Run
from blogmap.store.polls import all_states
from blogmap.text import counted
from blogmap.urls import host_of

WITNESSES = 3


async def record_held_failures(run: Run) -> None:
    connection = run.connection
    trusted = run.crawler.settings.getbool("BLOGMAP_ONLINE")
    if connection.seems_down and not (trusted or await _a_sound_feed_answers(run)):
        raise BlogmapError(
            f"{counted(len(connection.failed), 'site')} failed and {len(connection.sound_hosts)} answered "
            "properly, so the network seems to be down. No failure was recorded. Check the connection; "
            "if it works, run again with -s BLOGMAP_ONLINE=1."
        )
    for observation in connection.release():
        await run.record(observation)


async def _a_sound_feed_answers(run: Run) -> bool:
    now, doubted = time.time(), run.connection.doubted_hosts
    sound = (
        state
        for state in all_states(run.workspace.db).values()
        if not state.failures and state.not_before <= now and host_of(state.address) not in doubted
    )
    for state in islice(sound, WITNESSES):
        if not (await fetch_feed(run, state.address, state=state)).failure:
            return True
    return False
