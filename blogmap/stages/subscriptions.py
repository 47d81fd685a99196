"""Getting hold of the user's subscription list."""

import logging
from dataclasses import replace
from pathlib import Path

from blogmap.blogs.subscriptions import SubscriptionList, read_subscriptions
from blogmap.errors import BlogmapError
from blogmap.items.observations import SubscriptionsRead
from blogmap.stages.run import Run
from blogmap.store.subscriptions import ever_subscribed, stored_list
from blogmap.urls import web_parts
from blogmap.workspace import list_name, located, read_list_file

logger = logging.getLogger(__name__)


async def use_subscriptions(run: Run, given: str | None, *, offline: bool = False) -> None:
    """Read the list that was given, or else the configured one. The first one given is saved."""
    workspace = run.workspace
    configured = workspace.config.opml
    opml = located(given) if given else configured
    workspace.config = replace(workspace.config, opml=opml)
    if not opml or (offline and web_parts(opml)):
        return
    stored = stored_list(workspace.db, opml)
    try:
        content = await _download(run, opml) if web_parts(opml) else read_list_file(opml)
        listed = read_subscriptions(content, list_name(opml))
    except BlogmapError as failure:
        if stored is None or (
            not web_parts(opml) and Path(opml).is_file()
        ):  # a bad file is the user's to mend
            raise
        run.warn(f"{failure} The copy from the last run is used.")
        return
    workspace.subscription_list = listed
    for warning in listed.warnings:
        run.warn(warning)
    is_saved = opml == (configured or opml)
    await _record(run, SubscriptionsRead(opml, content, _folders(listed) if is_saved else {}), stored)
    if not configured:
        workspace.remember(opml=opml)
    elif not is_saved:
        logger.info("This list applies to this run alone. To keep it, set opml in %s.", workspace.config_file)


async def _download(run: Run, url: str) -> bytes:
    run.typed(url)
    reply = await run.fetch(url, robots=False)
    if not reply.answered:
        raise BlogmapError(f"Cannot download the subscription list from {list_name(url)}: {reply.reason}.")
    return reply.body


def _folders(listed: SubscriptionList) -> dict[str, list[tuple[str, ...]]]:
    return {subscription.feed_url: subscription.folders for subscription in listed.subscriptions}


async def _record(run: Run, read: SubscriptionsRead, stored: bytes | None) -> None:
    if read.content != stored or not read.folders.keys() <= ever_subscribed(run.workspace.db).keys():
        await run.record(read)
