"""Waiting for a network that is just waking. A scheduled job often starts as the laptop's lid opens."""

import asyncio
import logging
import time
from collections.abc import Iterable
from functools import partial
from urllib.parse import urljoin

from blogmap.feeds.state import FeedState
from blogmap.replies.verdicts import Obstacle
from blogmap.stages.poll import fetch_feed
from blogmap.stages.run import Run
from blogmap.store.polls import all_states
from blogmap.urls import host_of

HOSTS_TRIED = 3  # in turn, since any one may be down itself
PAUSES = (1, 2, 2, 5, 5, 5, 10, 30, 60)  # seconds between tries, for as long as BLOGMAP_NETWORK_WAIT allows

logger = logging.getLogger(__name__)


async def wait_for_network(run: Run, feeds: Iterable[str], pages: Iterable[str]) -> None:
    """Poll feeds that are sound and due until one answers, so that waiting costs no request.

    If there are none, it tries the hosts of `pages`, which the user has typed and the run is about to read.
    """
    known, now = all_states(run.workspace.db), time.time()
    states = (state for url in feeds if (state := known.get(url)) and not run.ignores(url))
    sound = (one for one in states if not (one.failures or one.moved_to) and one.is_due(now, force=False))
    probes = [partial(_poll, run, state) for state in {host_of(one.url): one for one in sound}.values()]
    probes = (probes or [partial(_ask_for, run, url) for url in pages])[:HOSTS_TRIED]
    deadline = time.monotonic() + run.crawler.settings.getfloat("BLOGMAP_NETWORK_WAIT")
    for pause in PAUSES if probes else ():
        for probe in probes:
            if await probe() != Obstacle.DOWN or time.monotonic() > deadline:
                return
        if pause == PAUSES[0]:
            logger.info("Waiting for the network.")
        await asyncio.sleep(min(pause, deadline - time.monotonic()))


async def _poll(run: Run, state: FeedState) -> str | None:
    poll = await fetch_feed(run, state.url, state=state)
    if not poll.failure:
        await run.record(poll)
        run.done["feeds"] += 1
        run.expected["feeds"] += 1
    return poll.obstacle


async def _ask_for(run: Run, url: str) -> str | None:
    run.typed(url)
    return (await run.fetch(urljoin(url, "/robots.txt"), robots=False)).obstacle
