"""What the user does in their reader after a decision has been carried out is the newer decision.

The older one is taken out of blogmap.toml. So that file stays all that My list rests on, and the same
decision can be made again.
"""

import logging
from dataclasses import replace
from typing import Any

from blogmap.answer.matching.matcher import Matcher
from blogmap.blogs.decided_feeds import DecidedFeeds
from blogmap.blogs.subscription_lists import SubscriptionList
from blogmap.config import Correction, Url
from blogmap.store.polls import polled_feeds
from blogmap.store.subscriptions import ended_feeds, ever_subscribed
from blogmap.store.visits import visited_roots
from blogmap.urls import address_key, host_of
from blogmap.workspace import Workspace

logger = logging.getLogger(__name__)


def take_list(workspace: Workspace, listed: SubscriptionList, *, reader_has_changed: bool) -> set[Url]:
    """Put `listed` in place of the stored list. Gives the dropped and replaced feeds that it is without."""
    follows = _follows_that_leave(workspace, listed) if reader_has_changed else []
    workspace.subscription_list = listed
    if follows:
        matcher = Matcher(workspace)  # the blog may still be there, under another feed
        follows = [url for url in follows if not matcher.match_url(url).subscription]
        _withdraw(workspace, follows, "unsubscribed from", follow=False)
    ended, listed_lines = _lines_that_end_feeds(workspace, listed)
    returned = listed_lines & ended_feeds(workspace.db, workspace.config.opml)
    _withdraw(workspace, sorted(returned), "subscribed again to", drop=False, feed=None)
    return ended


def _follows_that_leave(workspace: Workspace, listed: SubscriptionList) -> list[Url]:
    """An empty list is more likely the reader's fault than the user's wish."""
    follows = [url for url, said in workspace.config.corrections.items() if said.follow]
    staying = {subscription.feed_url for subscription in listed.subscriptions}
    if not (follows and staying):
        return []
    leaving = {
        subscription
        for subscription in workspace.subscriptions
        if staying.isdisjoint(each.feed_url for each in (subscription, *subscription.as_listed))
    }
    if not leaving:
        return []
    matcher = Matcher(workspace)
    matches = ((url, matcher.match_url(url)) for url in follows)
    return [
        url
        for url, match in matches
        if match.subscription in leaving and not matcher.decided.is_dropped(match.feed_url)
    ]


def _lines_that_end_feeds(workspace: Workspace, listed: SubscriptionList) -> tuple[set[Url], set[Url]]:
    """Those whose feed the list is without, and those whose feed it has.

    A line for an unknown address is neither, and waits for its feed. A dismissed site's is among the first,
    since a reader may take a site's own address for a feed's.
    """
    corrections = workspace.config.corrections
    lines = {url for url, said in corrections.items() if _ends_its_feed(url, said)}
    if not lines:
        return set(), set()
    once_listed = ever_subscribed(workspace.db)
    decided = DecidedFeeds(corrections, listed.subscriptions, once_listed)
    listed_lines = {url for each in listed.subscriptions for url in decided.lines_about(each.feed_url)}
    known = set(map(address_key, [*once_listed, *polled_feeds(workspace.db), *visited_roots(workspace.db)]))
    known |= set(map(host_of, lines))
    return {url for url in lines - listed_lines if address_key(url) in known}, lines & listed_lines


def _ends_its_feed(url: Url, said: Correction) -> bool:
    return said.drop or said.feed not in (None, url)


def _withdraw(workspace: Workspace, urls: list[Url], deed: str, **blank: Any) -> None:
    if not urls:
        return
    from blogmap.config.corrections_file import Corrections, save_change

    def without(corrections: Corrections) -> Corrections:
        return corrections | {url: replace(corrections[url], **blank) for url in urls if url in corrections}

    save_change(workspace.config_file, without)
    workspace.config = replace(workspace.config, corrections=without(workspace.config.corrections))
    for url in urls:
        logger.info("You have %s %s, so your older decision is out of blogmap.toml.", deed, host_of(url))
