"""The end of a stage: the failures that it held back are recorded, unless our own connection is to blame."""

import time
from itertools import islice

from blogmap.errors import BlogmapError
from blogmap.stages.poll import fetch_feed
from blogmap.stages.run import Run
from blogmap.store.polls import all_states
from blogmap.text import counted
from blogmap.urls import host_of

FEEDS_TRIED = 3  # healthy ones, before the network is taken to be down


async def record_held_failures(run: Run) -> None:
    network = run.network
    trusted = run.crawler.settings.getbool("BLOGMAP_ONLINE")
    if network.seems_down and not (trusted or await _a_healthy_feed_answers(run)):
        raise BlogmapError(
            f"{counted(len(network.unreached_hosts), 'site')} failed and {len(network.working_hosts)} "
            "answered properly, so the network seems to be down. No failure was recorded. Check the "
            "connection; if it works, run again with -s BLOGMAP_ONLINE=1."
        )
    for observation in network.release_failures():
        await run.record(observation)


async def _a_healthy_feed_answers(run: Run) -> bool:
    now, failed = time.time(), run.network.failed_hosts
    healthy = (
        state
        for state in all_states(run.workspace.db).values()
        if not state.failures and state.not_before <= now and host_of(state.address) not in failed
    )
    for state in islice(healthy, FEEDS_TRIED):
        if not (await fetch_feed(run, state.address, state=state)).failure:
            return True
    return False
