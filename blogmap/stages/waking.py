"""Waiting for a network that is just waking. A scheduled job often starts as the laptop's lid opens."""

import asyncio
import logging
import time
from collections.abc import Iterable
from itertools import cycle, islice

from blogmap.replies.verdicts import Obstacle
from blogmap.stages.poll import fetch_feed
from blogmap.stages.run import Run
from blogmap.store.polls import all_states
from blogmap.urls import host_of

HOSTS_TRIED = 3  # in turn, since any one may be down itself
ASK_AGAIN_AFTER = 2  # seconds

logger = logging.getLogger(__name__)


async def wait_for_network(run: Run, feeds: Iterable[str]) -> None:
    """Poll one of the feeds that are sound and due until anything answers, so waiting costs no request."""
    known, now = all_states(run.workspace.db), time.time()
    states = (state for url in feeds if (state := known.get(url)))
    sound = (one for one in states if not (one.failures or one.moved_to) and one.is_due(now, force=False))
    tried = list(islice({host_of(state.url): state for state in sound}.values(), HOSTS_TRIED))
    deadline = time.monotonic() + run.crawler.settings.getfloat("BLOGMAP_NETWORK_WAIT")
    for count, state in enumerate(cycle(tried), 1):
        poll = await fetch_feed(run, state.url, state=state)
        if not poll.failure:
            await run.record(poll)
        if poll.obstacle != Obstacle.DOWN or time.monotonic() > deadline:
            return
        if count == len(tried):
            logger.info("Waiting for the network.")
        if count >= len(tried):
            await asyncio.sleep(ASK_AGAIN_AFTER)
