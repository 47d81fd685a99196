"""Polling feeds as a well-mannered reader does."""

import time
from collections.abc import Awaitable, Iterable, Iterator
from dataclasses import replace
from itertools import islice

from blogmap.blogs.ownership import ownership_of
from blogmap.errors import BlogmapError
from blogmap.feeds.state import RECHECK_AFTER, FeedState
from blogmap.items.observations import Poll
from blogmap.items.parsed_feeds import Feed
from blogmap.replies.reply import Reply
from blogmap.replies.verdicts import SILENT, refusal, stand_in
from blogmap.replies.waits import fresh_for
from blogmap.stages.entry_work import record_entry_links, record_links_of_feed
from blogmap.stages.network_watch import WITNESSES
from blogmap.stages.run import BUSY_TASKS, LIGHT_TASKS, Run
from blogmap.store.polls import all_states
from blogmap.urls import host_of, origin_of, web_parts, with_password_of

ACCEPT = "application/atom+xml, application/rss+xml, application/feed+json, application/xml;q=0.9, */*;q=0.8"


async def poll_feeds(run: Run, urls: Iterable[str], *, force: bool = False) -> None:
    """Poll those of the feeds that are due. Failures are held until `record_held_failures`."""
    workspace, now = run.workspace, time.time()
    known = all_states(workspace.db)
    chosen = {subscription.feed_url for subscription in workspace.subscriptions}
    chosen |= {correction.feed for correction in workspace.config.corrections.values() if correction.feed}

    async def poll(state: FeedState) -> None:
        result = await _poll_either_address(run, state, is_chosen=state.url in chosen)
        if result.failure:
            used_to_answer = not state.failures if state.url in known else None
            run.network.hold_failure(result, state.address, used_to_answer=used_to_answer)
        else:
            await run.record(result)
            if result.feed:
                await record_links_of_feed(run, state.url)

    states = (known.get(url) or FeedState(url) for url in dict.fromkeys(urls) if web_parts(url))
    due = [state for state in states if state.is_due(now, force=force) and not run.ignores(state.address)]
    unconditional = sum(not state.conditions(now) for state in due)
    run.feed_workers.expect(unconditional)
    at_once = LIGHT_TASKS if unconditional <= len(due) * BUSY_TASKS / LIGHT_TASKS else BUSY_TASKS
    await run.for_each("feeds", sorted(due, key=_turn), lambda state: state.address, poll, at_once)
    await record_entry_links(run)  # also of the feeds that visits have found


async def record_held_failures(run: Run) -> None:
    """Ends a stage: the failures that it held back are recorded, unless our own connection is to blame."""
    for observation in await run.network.release_failures(islice(_polls_of_sound_feeds(run), WITNESSES)):
        await run.record(observation)


def _polls_of_sound_feeds(run: Run) -> Iterator[Awaitable[Poll]]:
    now, failed = time.time(), run.network.failed_hosts
    for state in all_states(run.workspace.db).values():
        host = host_of(state.address)  # empty for a state that is no feed's
        if (
            host
            and host not in failed
            and not state.failures
            and state.not_before <= now
            and not run.ignores(state.address)
        ):
            yield fetch_feed(run, state.address, state=state)


def _turn(state: FeedState) -> tuple[bool, float]:
    """A site may serve only a few feeds in a run. Those that waited longest go first, unless they hang."""
    return state.failure == SILENT.reason, state.answered


async def _poll_either_address(run: Run, state: FeedState, *, is_chosen: bool) -> Poll:
    """A 301 may be a mistake. The address that it left is asked now and then, and when the new one fails."""

    async def ask(url: str, known: FeedState) -> Poll:
        may_be_private = is_chosen and origin_of(url) == origin_of(state.url)
        return await fetch_feed(run, url, state=known, subscribed=may_be_private)

    if not state.moved_to:
        return await ask(state.url, state)
    at_new = None
    if abs(time.time() - state.move_seen) < RECHECK_AFTER:
        at_new = await ask(state.moved_to, state)
        if not at_new.failure or at_new.retry_after:
            return at_new
    at_old = await ask(state.url, FeedState(state.url))
    if not at_old.failure:
        return replace(at_old, moved_to=at_old.moved_to or state.url)
    at_new = at_new or await ask(state.moved_to, state)
    return replace(at_new, moved_to=at_new.moved_to or state.moved_to)


async def fetch_feed(
    run: Run, url: str, *, state: FeedState | None = None, subscribed: bool = False, robots: bool = False
) -> Poll:
    state, began = state or FeedState(url), time.time()
    conditions = state.conditions(began)
    headers = {"Accept": ACCEPT, **conditions}
    reply = await run.fetch(url, robots=robots, subscribed=subscribed, secret=not robots, headers=headers)
    secure = with_password_of(url, reply.url) if reply.status == 401 else reply.url
    if secure != reply.url and origin_of(secure) != origin_of(url):
        # Scrapy drops a password at any redirect to another origin, even from http:// to https://.
        return await fetch_feed(run, secure, state=state, subscribed=subscribed)
    if reply.status == 304 and reply.moved_to and conditions:
        # Only a body shows whether the new address is a feed.
        return await fetch_feed(run, url, state=FeedState(state.url), subscribed=subscribed)
    feed = None
    if reply.status != 304 or not conditions:
        feed, reply = await read_feed(run, reply)
    poll = Poll(state.url, began, reply.status, reply.reason, reply.absent, reply.obstacle, feed)
    if not reply.answered:
        poll.retry_after = reply.wait
        return poll
    run.network.note_working(url)
    poll.etag, poll.modified = reply.header("ETag"), reply.header("Last-Modified")
    poll.fresh_for, poll.moved_to = fresh_for(reply.headers), with_password_of(url, reply.moved_to)
    if feed:
        ownership = ownership_of(feed, reply.url, run.workspace.table)
        poll.home, poll.permalinks, poll.members = ownership.home, ownership.permalinks, ownership.members
    return poll


async def read_feed(run: Run, reply: Reply) -> tuple[Feed | None, Reply]:
    """The feed in a reply, and the reply with its verdict corrected if there is none."""
    if not reply.answered:
        return None, reply
    try:
        feed = await run.feed_workers.prepare(reply.body, reply.url, reply.header("Content-Type"))
    except BlogmapError as error:
        return None, reply.found(refusal(str(error).rstrip(".")))
    reason = "it redirects to a page that is not a feed" if reply.redirects else "it is not a feed"
    return feed, reply if feed else reply.found(stand_in(reason))
