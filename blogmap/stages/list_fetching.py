"""Getting hold of the user's subscription list: a file, an address, or their feed reader's."""

import logging
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from blogmap.blogs.subscription_lists import read_subscriptions
from blogmap.config import Reader
from blogmap.config.editing import save_subscriptions
from blogmap.errors import BlogmapError
from blogmap.items.observations import ReaderAsked, SubscriptionsRead
from blogmap.readers.reader_api import LoginRefused, ReaderApi, ReaderError, ReaderFeed, as_opml
from blogmap.stages.newer_decisions import take_list
from blogmap.stages.reader_session import logged_in
from blogmap.stages.run import Run
from blogmap.store.polls import missing_feeds
from blogmap.store.subscriptions import ended_feeds, ever_subscribed, stored_list
from blogmap.urls import Location, web_address
from blogmap.workspace import list_name, read_list_file

logger = logging.getLogger(__name__)


async def use_subscriptions(run: Run, given: str | None, *, offline: bool = False) -> None:
    """Read the list that was given, or else the configured one. The first one given is saved."""
    workspace = run.workspace
    configured = workspace.config.opml
    source = Location.of_a_list(given) if given else configured
    workspace.config = replace(workspace.config, opml=source)
    if not source or (offline and source.is_web):
        return
    is_saved = source == (configured or source)
    try:
        await adopt_list(run, await _content_of(run, source), is_saved=is_saved)
    except BlogmapError as failure:
        is_bad_file = not source.is_web and Path(source).is_file()  # which is the user's to mend
        if is_bad_file or stored_list(workspace.db, source) is None:
            raise
        # A wrong password does not pass as an outage does. The polls go on, so that no entry is missed.
        report = run.fail_at_end if isinstance(failure, LoginRefused) else run.warn
        report(f"{failure} The copy from the last run is used.")
        return
    if not configured:
        save_subscriptions(workspace.config_file, source)
    elif not is_saved:
        remedy = "put it in place of [reader]" if workspace.config.reader else "set opml"
        logger.info(
            "This list applies to this run alone. To keep it, %s in %s.", remedy, workspace.config_file
        )


async def adopt_list(run: Run, content: bytes, *, is_saved: bool = True) -> None:
    """Make this the run's list, and store it for a day on which its source cannot be read."""
    workspace, source, is_readers = run.workspace, run.workspace.config.opml, bool(_reader_in_use(run))
    listed = read_subscriptions(content, list_name(source), may_be_empty=is_readers)
    stored = stored_list(workspace.db, source)
    if listed.is_cut_short and source.is_web and stored not in (None, content):
        raise BlogmapError(f"The subscription list from {list_name(source)} is cut short.")
    ended: set[str] = set()
    if is_saved:
        ended |= take_list(workspace, listed, reader_has_changed=is_readers and stored not in (None, content))
    else:
        workspace.subscription_list = listed
    run.secrets.add_listed(subscription.feed_url for subscription in listed.subscriptions)
    for warning in () if is_readers else listed.warnings:  # they name lines, and a reader has none
        run.warn(warning)
    folders = {
        subscription.feed_url: subscription.folders for subscription in listed.subscriptions if is_saved
    }
    is_as_stored = content == stored and ended == ended_feeds(workspace.db, source)
    if not (is_as_stored and folders.keys() <= ever_subscribed(workspace.db).keys()):
        await run.record(SubscriptionsRead(source, content, folders, sorted(ended)))


async def read_readers_list(run: Run, reader: ReaderApi) -> list[ReaderFeed]:
    """It is also asked about the feeds that blogmap cannot find, since it sees the web from elsewhere."""
    feeds, now = await reader.feeds(), time.time()
    doubts = {state.url for state in missing_feeds(run.workspace.db) if state.is_for_the_reader_to_say(now)}
    for feed in feeds if doubts else ():
        if (url := web_address(feed.url)) in doubts:
            last_entry = 0.0
            with suppress(ReaderError):
                last_entry = await reader.last_entry_time(feed)
            await run.record(ReaderAsked(url, now, last_entry))
    return feeds


def _reader_in_use(run: Run) -> Reader | None:
    config = run.workspace.config
    return config.reader if config.reader and config.opml == config.reader.list_url else None


async def _content_of(run: Run, source: Location) -> bytes:
    if settings := _reader_in_use(run):
        async with logged_in(run, settings) as reader:
            return as_opml(await read_readers_list(run, reader))
    if not source.is_web:
        return read_list_file(source)
    run.typed(source)
    reply = await run.fetch(source, robots=False)
    if not reply.answered:
        raise BlogmapError(f"Cannot download the subscription list from {list_name(source)}: {reply.reason}.")
    return reply.body
