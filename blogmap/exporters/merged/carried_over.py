"""Entries that a feed's files hold and its store would leave out, because it is new or older than they are.

They are stored for that one feed, which so goes on without shrinking.
"""

import time
from collections.abc import Iterable, Iterator
from dataclasses import replace

from blogmap.answer.matching.current import current_matcher
from blogmap.answer.model import Answer, StoredFeed
from blogmap.answer.subscription_rows import is_ignored
from blogmap.config import MergedFeed
from blogmap.exporters.merged.digests import listed_posts
from blogmap.feeds.atom import feeds_by_source
from blogmap.feeds.marks import key_of
from blogmap.feeds.parse import parse_feed
from blogmap.feeds.state import FeedState
from blogmap.items.parsed_feeds import Entry, Feed
from blogmap.store.entries import add_entries, names_of_entries
from blogmap.store.polls import RESTORED, RESTORED_PUBLIC, save_state, state_of
from blogmap.workspace import Workspace


def choice_of(definition: MergedFeed) -> str:
    """The feed's name, and what it chooses blogs by. Once the user changes that, it holds for all entries."""
    criteria = (definition.folders, definition.statuses, definition.min_posts)
    return f"{definition.name}/{key_of(repr(criteria))}"


def entries_in(pages: Iterable[bytes]) -> Iterator[Entry]:
    """Those of Atom files that blogmap wrote. A digest stands for the posts that it lists."""
    for page in pages:
        for entry in (parse_feed(page, "") or Feed()).entries:
            yield from listed_posts(entry) or [entry]


def own_feeds(entries: Iterable[Entry]) -> Iterator[Feed]:
    """The feeds that the entries of a merged feed came from, as their blogs served them."""
    for feed in feeds_by_source(entries):
        yield replace(
            feed, entries=[replace(entry, source_site="", source_title="") for entry in feed.entries]
        )


def carry_over(
    definition: MergedFeed,
    pages: Iterable[bytes],
    shown: list[StoredFeed],
    since: int,
    workspace: Workspace,
    answer: Answer,
) -> Iterator[StoredFeed]:
    """Store what `pages` have and the `shown` feeds lack from `since` on. Gives the feeds that hold it."""
    if not (entries := list(entries_in(pages))):
        return
    db, choice, matcher = workspace.db, choice_of(definition), current_matcher(workspace, answer.posts)
    known = names_of_entries(db, [feed.key for feed in shown], since)
    for feed in own_feeds(one for one in entries if (one.id or one.link or one.title) not in known):
        if is_ignored(matcher, feed.site):
            continue
        key = f"{RESTORED_PUBLIC if definition.publish else RESTORED}{choice} {feed.site or feed.title}"
        state = state_of(db, key) or FeedState(key, feed.title, feed.site, has_entries=True, kept_for=choice)
        if definition.digest:  # which begins with the first poll
            dates = [state.first_polled, *(entry.published for entry in feed.entries)]
            state = replace(state, first_polled=min(filter(None, dates), default=0))
        with db:
            add_entries(db, key, feed, time.time(), are_old=True)
            save_state(db, state)
        yield StoredFeed(
            key,
            key,
            state.title,
            state.site,
            set(),
            advertised=bool(definition.publish),
            first_polled=state.first_polled,
            kept_for=choice,
        )
