"""Polling feeds as a well-mannered reader does."""

import re
import time
from collections.abc import Iterable
from itertools import takewhile

from scrapy.http import Response

from blogmap.blogs.carried import carried_by
from blogmap.dates import parse_date
from blogmap.errors import BlogmapError
from blogmap.feeds.parse import parse_feed
from blogmap.feeds.state import FeedState
from blogmap.items.observations import Poll
from blogmap.middlewares.failures import Postponed, Refused, Unreachable
from blogmap.middlewares.manners import retry_after
from blogmap.stages.run import Run, header
from blogmap.store.polls import all_states
from blogmap.urls import origin_of, web_parts, with_password_of

ACCEPT = "application/atom+xml, application/rss+xml, application/feed+json, application/xml;q=0.9, */*;q=0.8"


async def poll_feeds(run: Run, urls: Iterable[str], *, force: bool = False) -> None:
    """Poll those of the feeds that are due. Failures are held until `settle`."""
    workspace, now = run.workspace, time.time()
    known = all_states(workspace.db)
    chosen = {one.feed_url for one in workspace.subscriptions}
    chosen |= {said.feed for said in workspace.config.corrections.values() if said.feed}

    async def poll(state: FeedState) -> None:
        url = state.address
        private = state.url in chosen and origin_of(url) == origin_of(state.url)
        result = await fetch_feed(run, url, state=state, subscribed=private)
        if result.failure:
            run.connection.hold(
                result, url, used_to_answer=not state.failures if state.url in known else None
            )
        else:
            await run.record(result)

    states = (known.get(url) or FeedState(url) for url in dict.fromkeys(urls) if web_parts(url))
    due = [state for state in states if state.is_due(now, force=force)]
    await run.for_each("feeds", due, lambda state: state.address, poll)


async def fetch_feed(
    run: Run, url: str, *, state: FeedState | None = None, subscribed: bool = False, robots: bool = False
) -> Poll:
    state = state or FeedState(url)
    poll = Poll(state.url, time.time())
    conditions = {"Accept": ACCEPT, "If-None-Match": state.etag, "If-Modified-Since": state.modified}
    headers = {name: value.encode("latin-1") for name, value in conditions.items() if value}
    try:
        response = await run.fetch(url, robots=robots, subscribed=subscribed, headers=headers)
    except Unreachable as error:
        poll.failure, poll.missing = str(error), not isinstance(error, Refused | Postponed)
        if isinstance(error, Postponed):
            poll.status, poll.retry_after = 429, error.wait
        return poll
    secure = with_password_of(url, response.url) if response.status == 401 else response.url
    if secure != response.url and origin_of(secure) != origin_of(url):
        # Scrapy drops a password at any redirect to another origin, even from http:// to https://.
        return await fetch_feed(run, secure, state=state, subscribed=subscribed)
    poll.status = response.status
    if response.status in (200, 203):
        _read(poll, response, run)
    elif response.status != 304:
        poll.failure, poll.missing = f"it answers {response.status}", response.status in (404, 410)
        poll.retry_after = retry_after(response)
    if not poll.failure:
        run.connection.vouch_for(url)
        poll.etag, poll.modified = header(response, "ETag"), header(response, "Last-Modified")
        poll.fresh_for = _fresh_for(response)
        if (moved_to := _permanent_address(response)) and poll.feed:
            poll.moved_to = with_password_of(url, moved_to)
        elif moved_to:  # only a body shows whether the new address is a feed, so ask for one
            return await fetch_feed(run, url, state=FeedState(state.url), subscribed=subscribed)
    return poll


def _read(poll: Poll, response: Response, run: Run) -> None:
    try:
        poll.feed = parse_feed(response.body, response.url, header(response, "Content-Type"))
    except BlogmapError as refusal:
        poll.failure = str(refusal).rstrip(".")
        return
    if poll.feed:
        carried = carried_by(poll.feed, response.url, run.workspace.table)
        poll.home, poll.permalinks, poll.members = carried.home, carried.permalinks, carried.members
    else:
        redirected = "redirect_urls" in response.meta
        poll.failure = "it redirects to a page that is not a feed" if redirected else "it is not a feed"
        poll.missing = True


def _permanent_address(response: Response) -> str:
    """The last address reached before any temporary redirect; empty if there is no such move."""
    hops = len(
        list(takewhile(lambda reason: reason in (301, 308), response.meta.get("redirect_reasons", [])))
    )
    return str([*response.meta["redirect_urls"], response.url][hops]) if hops else ""


def _fresh_for(response: Response) -> float:
    if max_age := re.search(
        r"(?<![\w-])max-age\s*=\s*\"?(\d{1,12})", header(response, "Cache-Control").lower()
    ):
        return float(max_age[1])
    expires = parse_date(header(response, "Expires")) if "Expires" in response.headers else None
    return expires.timestamp() - time.time() if expires and expires.tzinfo else 0
