"""Every feed that has entries, with what the merged feeds choose it by.

The archive only grows: a feed that has moved or has left the list keeps the folders and the blog that it had.
"""

from collections.abc import Iterator

from blogmap.answer.matching import Matcher
from blogmap.answer.model import Answer, Blog, StoredFeed
from blogmap.answer.public import PublicFeeds
from blogmap.blogs.subscriptions import Subscription
from blogmap.config import Status
from blogmap.feeds.state import FeedState
from blogmap.store.polls import RESTORED_PUBLIC, held_key
from blogmap.store.subscriptions import ever_subscribed
from blogmap.urls import address, address_key


def stored_feeds(matcher: Matcher, answer: Answer, public: PublicFeeds) -> Iterator[StoredFeed]:
    listed = {followed.subscription.feed_url: followed.subscription for followed in answer.followed}
    former_folders, to_import = ever_subscribed(matcher.db), set(answer.to_import)
    by_feed = {blog.feed_url: blog for blog in answer.blogs if blog.feed_url}
    by_site = {address_key(root): blog for blog in answer.blogs for root in (*blog.moved_from, blog.root)}

    for url, state in matcher.states.items():
        subscription = listed.get(url) or _successor(matcher, state)
        if not state.has_entries or _is_ignored(matcher, state, subscription):
            continue
        blog = by_feed.get(url) or by_feed.get(subscription.feed_url if subscription else state.moved_to)
        if not blog and url not in listed:
            blog = by_site.get(address_key(state.home or state.site))
        is_or_was_listed = bool(subscription) or url in former_folders
        statuses: set[Status] = {"subscribed"} if is_or_was_listed else set()
        if not subscription and (blog or not statuses):
            statuses.add(blog.status if blog and blog.feed_url else "new")
        folders = subscription.folders if subscription else []
        is_wanted = is_or_was_listed or bool(blog and blog.confirmed)
        shows_held = state.only_renamed or matcher.accepts_new_owner(url)
        for key in (url, held_key(url)) if shows_held else (url,):
            yield StoredFeed(
                key,
                url,
                title=state.title or address(state.site or url).partition("/")[0],
                site=state.site,
                statuses=statuses,
                folders=folders if url in listed else [*folders, *former_folders.get(url, [])],
                posts=blog.posts if blog else 0,
                cited=_is_cited(blog, answer, to_import),
                advertised=(url in public and is_wanted and not state.is_merged)
                or url.startswith(RESTORED_PUBLIC),
            )


def _successor(matcher: Matcher, state: FeedState) -> Subscription | None:
    """The subscription that has taken the place of a feed which is not in the list."""
    same_site = matcher.subscribed.by_site.get(address_key(state.site), [])
    return matcher.subscribed.with_feed(state.address) or next(iter(same_site), None)


def _is_ignored(matcher: Matcher, state: FeedState, subscription: Subscription | None) -> bool:
    sites = [state.site, subscription.site if subscription else "", state.url]
    return any((said := matcher.correction_for(site)) and said.ignore for site in sites if site)


def _is_cited(blog: Blog | None, answer: Answer, to_import: set[Blog]) -> bool:
    """A cited blog that has no feed any more keeps the entries that it had."""
    return blog is not None and (
        blog in to_import if blog.feed_url else blog.posts >= answer.config.min_posts
    )
