"""Every feed that has entries, with what the merged feeds choose it by.

The archive only grows: a feed that has moved or has left the list keeps the folders and the blog that it had.
"""

from collections.abc import Iterator
from dataclasses import replace

from blogmap.answer.feed_facts import FeedFacts
from blogmap.answer.matching.matcher import Matcher
from blogmap.answer.model import Answer, Blog, StoredFeed
from blogmap.answer.public import PublicFeeds
from blogmap.answer.subscription_rows import is_ignored
from blogmap.answer.titles import title_for
from blogmap.blogs.subscription_lists import Subscription
from blogmap.config import Status
from blogmap.feeds.state import FeedState
from blogmap.store.polls import RESTORED, RESTORED_PUBLIC, held_key
from blogmap.store.subscriptions import ever_subscribed
from blogmap.urls import address, address_key


class StoredFeeds:
    def __init__(self, matcher: Matcher, facts: FeedFacts, answer: Answer, public: PublicFeeds) -> None:
        self._matcher, self._facts, self._answer, self._public = matcher, facts, answer, public
        self._listed = {known.subscription.feed_url: known.subscription for known in answer.subscriptions}
        self._former_folders = ever_subscribed(matcher.db)
        self._by_feed = {blog.feed_url: blog for blog in answer.blogs if blog.feed_url}
        self._by_site = {
            address_key(root): blog for blog in answer.blogs for root in (*blog.moved_from, blog.root)
        }

    def __iter__(self) -> Iterator[StoredFeed]:
        for url, state in self._matcher.states.items():
            subscription = self._listed.get(url) or self._successor(state)
            listed_site = subscription.site if subscription else ""
            if state.has_entries and not is_ignored(self._matcher, state.site, listed_site, url):
                feed = self._describe(state, subscription)
                yield from (replace(feed, key=key) for key in shown_keys(state, self._matcher))

    def _describe(self, state: FeedState, subscription: Subscription | None) -> StoredFeed:
        url, blog = state.url, self._blog_of(state, subscription)
        was_listed = bool(subscription) or url in self._former_folders
        left_out = not was_listed and self._is_left_out(state, blog)
        return StoredFeed(
            url,
            url,
            title=title_for(address(state.site or url).partition("/")[0], state.title),
            site=state.site,
            statuses={"subscribed"} if subscription else _statuses(blog, was_listed=was_listed),
            folders=self._folders(url, subscription),
            posts=blog.posts if blog else 0,
            cited=not left_out and self._is_cited(blog),
            advertised=self._may_be_published(state, is_known=was_listed or bool(blog and blog.confirmed)),
            left_out=left_out,
            first_polled=state.first_polled,
            kept_for=state.kept_for,
        )

    def _may_be_published(self, state: FeedState, *, is_known: bool) -> bool:
        """If it has been published before, or a blog that is known to be itself shows it to any visitor."""
        if state.url.startswith(RESTORED_PUBLIC):
            return True
        return is_known and state.url in self._public and not state.is_merged

    def _successor(self, state: FeedState) -> Subscription | None:
        """The subscription that has taken the place of a feed which is not in the list."""
        subscribed = self._matcher.subscribed
        same_site = subscribed.by_site.get(address_key(state.site), [])
        return subscribed.with_feed(state.address) or next(iter(same_site), None)

    def _blog_of(self, state: FeedState, subscription: Subscription | None) -> Blog | None:
        present_url = subscription.feed_url if subscription else state.moved_to
        blog = self._by_feed.get(state.url) or self._by_feed.get(present_url)
        if blog or state.url in self._listed:
            return blog
        return self._by_site.get(address_key(state.home or state.site))

    def _folders(self, url: str, subscription: Subscription | None) -> list[tuple[str, ...]]:
        former = [] if url in self._listed else self._former_folders.get(url, [])
        return [*(subscription.folders if subscription else []), *former]

    def _is_left_out(self, state: FeedState, blog: Blog | None) -> bool:
        """A blog that has lost its feed, or its domain, keeps the entries that it had."""
        kinds = self._answer.config.kinds
        if blog and (blog.followed or blog.once_subscribed):
            return False
        if blog and blog.kind:
            is_unproven = not (blog.confirmed or blog.has_lapsed)
            return blog.dropped or is_unproven or blog.kind not in kinds
        return (
            not state.url.startswith(RESTORED) and self._facts.kind(state.url, state.site).kind not in kinds
        )

    def _is_cited(self, blog: Blog | None) -> bool:
        return bool(blog and blog.citations and blog.status != "own" and self._answer.is_cited_enough(blog))


def _statuses(blog: Blog | None, *, was_listed: bool) -> set[Status]:
    """Those of a feed that is not in the list now."""
    now: Status = blog.status if blog and (blog.feed_url or blog.status == "own") else "new"
    if not was_listed:
        return {now}
    return {"subscribed", now} if blog else {"subscribed"}


def shown_keys(state: FeedState, matcher: Matcher) -> list[str]:
    """What a feed's entries are stored under, less those that are held as a new owner's."""
    shows_held = state.only_renamed or matcher.accepts_new_owner(state.url)
    return [state.url, held_key(state.url)] if shows_held else [state.url]
