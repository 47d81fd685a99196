"""Which links call for a visit, and when a blog is visited again."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from blogmap.answer.matching.match import Match
from blogmap.answer.matching.matcher import Matcher
from blogmap.answer.public import PublicFeeds, is_public_site, members_only_targets, public_front
from blogmap.blogs.feed_choice import is_of_a_tag
from blogmap.blogs.subscription_lists import Subscription
from blogmap.blogs.table import Channel
from blogmap.config import Url
from blogmap.dates import DAY, HOUR, iso_day
from blogmap.feeds.state import FeedState
from blogmap.items.observations import Visit
from blogmap.items.posts import Post
from blogmap.replies.waits import back_off
from blogmap.store.visits import one_link_key

MONTH = 30 * DAY  # between looks at a blog with no feed, which may get one
RECHECK_A_MOVE_AFTER = 6 * MONTH  # a 301 may be a mistake, but seldom is
LONGEST_BACK_OFF = 3 * MONTH  # so an old blog's thousands of dead links cost a few requests a day


def set_next_visit(visit: Visit, before: Visit | None, *, is_unsure: bool) -> None:
    """A first failure is asked again on the very next run, unless the site itself named a time."""
    if visit.failure or is_unsure:
        visit.failing_since = min((before and before.failing_since) or visit.at, visit.at)
        visit.due = max(visit.due, visit.at + back_off(visit.at - visit.failing_since, LONGEST_BACK_OFF))
    else:
        visit.due = visit.at + (RECHECK_A_MOVE_AFTER if visit.landed else MONTH)


def is_time(visit: Visit, now: float) -> bool:
    """A visit that lies in the future was made under a wrong clock."""
    return visit.due <= now or visit.at > now + HOUR


def is_due(visit: Visit, state: FeedState | None, cited_on: str, now: float) -> bool:
    """`state` is that of the feed that it found. From then on the polls tell how the blog is doing."""
    is_lost = bool(state and (state.gone or state.seems_lost))
    is_in_doubt = visit.failing_since or is_lost or is_of_a_tag(visit.feed_url, visit.root)
    if (visit.landed or visit.post_survives) and not is_in_doubt:
        return False
    return is_time(visit, now) or cited_on > iso_day(visit.at)


class Wanted(NamedTuple):
    """A link from which to visit a blog."""

    url: str
    earlier: Visit | None  # the visit that speaks for it now
    cited_on: str = ""  # the day
    members_only: bool = False
    channel: Channel | None = None  # if it is no blog, and only its owner is to be looked up


def unexplained_links(matcher: Matcher, posts: list[Post], now: float) -> Iterator[Wanted]:
    """The links that nothing known explains, and the redirects that are to be tried again."""
    secret = members_only_targets(matcher, posts)
    for match, day in _matches(matcher, posts):
        if match.open_to_visit and _needs_a_visit(matcher, match.visit, day, now):
            yield Wanted(match.target, match.visit, day, match.target in secret)
        if match.status == "not-a-blog" and (channel := matcher.evidence.channels.to_look_up(match.target)):
            visit = matcher.visits.get(one_link_key(channel.url))
            if _needs_a_visit(matcher, visit, day, now):
                yield Wanted(channel.url, visit, day, match.target in secret, channel)
        if redirect := match.redirect:
            leads_nowhere = match.visit and match.visit.failure and is_time(match.visit, now)
            if leads_nowhere or is_time(redirect, now):
                yield Wanted(redirect.url, redirect, day, redirect.members_only)


def lost_subscriptions(
    matcher: Matcher, subscriptions: Iterable[Subscription], now: float
) -> Iterator[Wanted]:
    """A subscription whose feed is missing may have moved to an address that is cited."""
    for subscription in subscriptions:
        if matcher.subscribed.state(subscription).seems_lost and (
            site := matcher.subscribed.site(subscription)
        ):
            visit = _visit_for(matcher, site)
            if _needs_a_visit(matcher, visit, "", now):
                yield Wanted(site, visit, members_only=not is_public_site(matcher, site))


def not_known_to_be_public(
    matcher: Matcher, posts: list[Post], subscriptions: Iterable[Subscription], named: list[Url], now: float
) -> Iterator[Wanted]:
    """Public addresses of the blogs whose feeds no public page has been seen to advertise.

    Such an address is one that a public post cites, a site's front page, or one that the user has `named` for
    the blogroll. A subscription's own may hold a key, and a page that is reached with a key advertises it.
    """
    public = PublicFeeds(matcher, posts)

    def if_wanted(url: str, day: str, feed_url: str) -> Iterator[Wanted]:
        visit, state = _visit_for(matcher, url), matcher.states.get(feed_url)
        if not visit:
            is_wanted = True
        elif not public.is_public_visit(visit):
            is_wanted = not visit.failing_since or is_time(visit, now)
        else:  # it may have missed an address that the feed has now
            is_outdated = bool(state and visit.at < state.first_polled) or is_time(visit, now)
            is_wanted = (is_outdated and feed_url not in public) or _needs_a_visit(matcher, visit, day, now)
        if is_wanted:
            yield Wanted(url, visit, day)

    cited = set[Subscription | None]()
    for match, day in _matches(matcher, [post for post in posts if not post.members_only]):
        if match.feed_url:
            cited.add(match.subscription)
            yield from if_wanted(match.target, day, match.feed_url)
    for subscription in subscriptions:
        is_seen = subscription in cited and not subscription.former_feeds  # or the links lead to its old home
        if not is_seen and (front := public_front(matcher, subscription)):
            yield from if_wanted(front, "", subscription.feed_url)
    for url in named:
        match = matcher.match_url(url)
        if not (matcher.subscribed.with_feed(url) or match.status in ("ignored", "own")):
            yield from if_wanted(url, "", match.feed_url)


def _matches(matcher: Matcher, posts: list[Post]) -> Iterator[tuple[Match, str]]:
    return ((matcher.match(link), post.published[:10]) for post in posts for link in post.links)


def _visit_for(matcher: Matcher, url: str) -> Visit | None:
    return matcher.visit_for(url, matcher.root_of(url))


def _needs_a_visit(matcher: Matcher, visit: Visit | None, cited_on: str, now: float) -> bool:
    return not visit or is_due(visit, matcher.states.get(visit.feed_url), cited_on, now)
