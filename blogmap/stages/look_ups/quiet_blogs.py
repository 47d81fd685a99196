"""Which blogs have gone quiet or are lost, and so are to be traced."""

from collections.abc import Iterator
from dataclasses import dataclass
from sqlite3 import Connection

from blogmap.answer.feed_facts import ENTRIES_READ
from blogmap.answer.matching.matcher import Matcher
from blogmap.answer.model import Answer, Blog, KnownSubscription, best_first
from blogmap.answer.public import is_public_site
from blogmap.answer.traces import trace_key
from blogmap.blogs.subscription_lists import Subscription
from blogmap.feeds.state import FeedState
from blogmap.items.parsed_feeds import Feed
from blogmap.store.caches.measures import newest_entries
from blogmap.urls import host_of, without_password


@dataclass
class KnownBlog:
    """A cited or subscribed blog, as far as tracing it needs."""

    db: Connection
    key: str  # of its Trace
    root: str
    state: FeedState  # of the feed that it has or had; blank if none is known
    last_posted: str  # the day
    first_cited: str = ""  # the day
    subscription: Subscription | None = None
    is_public: bool = False  # the Wayback Machine may be told its address
    is_lost: bool = False  # its feed or its whole site is missing, or has passed to another
    is_gone: bool = False  # its site is, so that asking it is of no use

    @property
    def feed(self) -> Feed:
        """Read anew each time, since thousands of blogs are held at once."""
        entries = [kept.entry for kept in newest_entries(self.db, self.state.url, ENTRIES_READ)]
        listed = self.subscription.title if self.subscription else ""
        title = self.state.title or ("" if host_of(listed) else listed)
        return Feed(title, self.root, entries, authors=self.state.authors, description=self.state.description)


def known_blogs(answer: Answer, matcher: Matcher) -> Iterator[KnownBlog]:
    """Those whose writers the user may want to find, the dearest first."""
    for known in sorted(answer.subscriptions, key=lambda known: -known.posts):
        is_decided = known.ignored or known.dropped or known.said.keep
        if known.site and matcher.root_of(known.site).may_be_a_blog and not (is_decided or known.aggregate):
            yield _subscribed(known, matcher)
    for blog in best_first(blog for blog in answer.blogs if not (blog.subscription or blog.dropped)):
        is_wanted = blog.followed or not blog.kind or blog.kind in answer.config.kinds
        if blog.is_a_neighbour and blog.status != "unvisited" and is_wanted and not blog.said.keep:
            yield _cited(blog, matcher)


def _subscribed(known: KnownSubscription, matcher: Matcher) -> KnownBlog:
    state, root = matcher.subscribed.state(known.subscription), without_password(known.site).rstrip("/")
    has_changed_hands = known.health == "changed hands"
    return KnownBlog(
        matcher.db,
        known.subscription.feed_url,
        root,
        state,
        known.activity.last_posted,
        subscription=known.subscription,
        is_public=is_public_site(matcher, root),
        is_lost=state.gone or state.seems_lost or has_changed_hands,
        is_gone=has_changed_hands,
    )


def _cited(blog: Blog, matcher: Matcher) -> KnownBlog:
    visit = matcher.visit_for(blog.root, matcher.root_of(blog.root))
    state = matcher.states.get(blog.feed_url or (visit.feed_url if visit else "")) or FeedState("")
    is_there = visit and (visit.is_turned_away or (visit.is_out_of_order and blog.health != "gone"))
    is_gone = blog.health == "changed hands" or (blog.status == "unreachable" and not is_there)
    return KnownBlog(
        matcher.db,
        trace_key(blog),
        blog.root,
        state,
        blog.activity.last_posted,
        first_cited=min(blog.dates, default=""),
        is_public=is_public_site(matcher, blog.root)
        or any(not cited.post.members_only for cited in blog.citations),
        is_lost=is_gone or state.gone or bool(visit and visit.has_a_notice),
        is_gone=is_gone,
    )
