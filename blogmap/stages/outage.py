"""The end of a stage: the failures that it held back are recorded, unless our own connection is to blame."""

import time
from collections.abc import Awaitable, Iterator
from itertools import islice

from blogmap.items.observations import Poll
from blogmap.stages.network_watch import WITNESSES
from blogmap.stages.poll import fetch_feed
from blogmap.stages.run import Run
from blogmap.store.polls import all_states
from blogmap.urls import host_of


async def record_held_failures(run: Run) -> None:
    for observation in await run.network.release_failures(islice(_polls_of_sound_feeds(run), WITNESSES)):
        await run.record(observation)


def _polls_of_sound_feeds(run: Run) -> Iterator[Awaitable[Poll]]:
    now, failed = time.time(), run.network.failed_hosts
    for state in all_states(run.workspace.db).values():
        host = host_of(state.address)  # empty for a state that is no feed's
        if host and host not in failed and not state.failures and state.not_before <= now:
            yield fetch_feed(run, state.address, state=state)
