"""Every feed that has entries, with what the merged feeds choose it by.

The archive only grows: a feed that has moved or has left the list keeps the folders and the blog that it had.
"""

from collections.abc import Iterator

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


def stored_feeds(
    matcher: Matcher, facts: FeedFacts, answer: Answer, public: PublicFeeds
) -> Iterator[StoredFeed]:
    listed = {known.subscription.feed_url: known.subscription for known in answer.subscriptions}
    former_folders = ever_subscribed(matcher.db)
    by_feed = {blog.feed_url: blog for blog in answer.blogs if blog.feed_url}
    by_site = {address_key(root): blog for blog in answer.blogs for root in (*blog.moved_from, blog.root)}

    for url, state in matcher.states.items():
        subscription = listed.get(url) or _successor(matcher, state)
        if not state.has_entries or is_ignored(
            matcher, state.site, subscription.site if subscription else "", url
        ):
            continue
        blog = by_feed.get(url) or by_feed.get(subscription.feed_url if subscription else state.moved_to)
        if not blog and url not in listed:
            blog = by_site.get(address_key(state.home or state.site))
        is_or_was_listed = bool(subscription) or url in former_folders
        statuses: set[Status] = {"subscribed"} if is_or_was_listed else set()
        if not subscription and (blog or not statuses):
            statuses.add(blog.status if blog and (blog.feed_url or blog.status == "own") else "new")
        folders = subscription.folders if subscription else []
        left_out = not is_or_was_listed and _is_left_out(state, blog, facts, answer)
        is_known = is_or_was_listed or bool(blog and blog.confirmed)
        for key in shown_keys(state, matcher):
            yield StoredFeed(
                key,
                url,
                title=title_for(address(state.site or url).partition("/")[0], state.title),
                site=state.site,
                statuses=statuses,
                folders=folders if url in listed else [*folders, *former_folders.get(url, [])],
                posts=blog.posts if blog else 0,
                cited=not left_out and _is_cited(blog, answer),
                advertised=(url in public and is_known and not state.is_merged)
                or url.startswith(RESTORED_PUBLIC),
                left_out=left_out,
                first_polled=state.first_polled,
            )


def shown_keys(state: FeedState, matcher: Matcher) -> list[str]:
    """What a feed's entries are stored under, less those that are held as a new owner's."""
    shows_held = state.only_renamed or matcher.accepts_new_owner(state.url)
    return [state.url, held_key(state.url)] if shows_held else [state.url]


def _successor(matcher: Matcher, state: FeedState) -> Subscription | None:
    """The subscription that has taken the place of a feed which is not in the list."""
    same_site = matcher.subscribed.by_site.get(address_key(state.site), [])
    return matcher.subscribed.with_feed(state.address) or next(iter(same_site), None)


def _is_left_out(state: FeedState, blog: Blog | None, facts: FeedFacts, answer: Answer) -> bool:
    """A blog that has lost its feed, or its domain, keeps the entries that it had."""
    if blog and (blog.followed or blog.once_subscribed):
        return False
    if blog and blog.kind:
        is_unproven = not (blog.confirmed or blog.has_lapsed)
        return blog.dropped or is_unproven or blog.kind not in answer.config.kinds
    return (
        not state.url.startswith(RESTORED)
        and facts.kind(state.url, state.site).kind not in answer.config.kinds
    )


def _is_cited(blog: Blog | None, answer: Answer) -> bool:
    return bool(blog and blog.citations and blog.status != "own" and answer.is_cited_enough(blog))
