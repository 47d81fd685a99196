"""Which cited blogs to visit, and when to visit them again."""

import re
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from blogmap.answer.matching import Match, Matcher, one_link_key
from blogmap.answer.posts import chosen_posts
from blogmap.answer.public import PublicFeeds, members_only_targets
from blogmap.dates import DAY, HOUR, iso_moment
from blogmap.items.observations import Visit
from blogmap.items.posts import Post
from blogmap.replies.verdicts import Obstacle
from blogmap.replies.waits import back_off
from blogmap.stages.outage import record_held_failures
from blogmap.stages.run import Run
from blogmap.stages.visits.visitor import Visitor
from blogmap.urls import address_key, prefixes
from blogmap.workspace import Workspace

MONTH = 30 * DAY
LONGEST_BACK_OFF = 3 * MONTH
MOST_ROUNDS = 6  # a shortener may lead to a blog that has moved, and that move to a host with several blogs
_PLAIN_SITE = re.compile(r"https?://[^/@?]+(?:/(?:(?:we)?blog|journal|posts|notes|~\w{1,20}))?/?")

RECHECK_A_MOVE_AFTER = 6 * MONTH


class Wanted(NamedTuple):
    """A link from which to visit a blog."""

    url: str
    cited_on: str = ""  # the day
    again: bool = False  # whatever an earlier run's visit found
    members_only: bool = False


async def visit_blogs(run: Run, posts: list[Post], *, keep_entries: bool = True) -> None:
    """Visit each blog that the posts cite and that nothing known explains."""

    def unexplained(matcher: Matcher) -> Iterator[Wanted]:
        secret = members_only_targets(matcher, posts)
        for match, day in _matches(matcher, posts):
            if match.open_to_visit:
                yield Wanted(match.target, day, members_only=match.target in secret)
            if match.redirect and _is_time(match.redirect, time.time()):
                yield Wanted(match.redirect.url, day, True, match.redirect.members_only)
        # A subscription whose feed is missing may have moved to an address that is cited.
        for subscription in run.workspace.subscriptions if keep_entries else ():
            site = matcher.subscribed.site(subscription)
            if site and matcher.subscribed.state(subscription).seems_lost:
                yield Wanted(site, members_only=not _is_public_site(matcher, site))

    await _in_rounds(run, run.workspace, posts, unexplained, keep_entries=keep_entries)


async def learn_what_is_public(run: Run, chosen: list[Post]) -> None:
    """See which feeds the blogs advertise, since nothing else may be published.

    Each visit starts from an address that is public already: one that a public post cites, or a site's front
    page. A subscription's own addresses may hold a key, and a page reached with a key advertises it.
    """
    workspace = run.workspace.as_saved()
    publishes_feeds = any(feed.publish for feed in workspace.config.feed)
    if not (publishes_feeds or run.workspace.config.blogroll):
        return
    posts = chosen if workspace is run.workspace else chosen_posts(workspace)

    def with_feeds(matcher: Matcher) -> Iterator[Wanted]:
        public = PublicFeeds(matcher, posts)

        def wanted(url: str, day: str, feed_url: str) -> Wanted:
            """Again if the last visit was not public, or may have missed an address that the feed now has."""
            visit, state = matcher.visit_for(url, matcher.root_of(url)), matcher.states.get(feed_url)
            if not visit or not public.is_public_visit(visit):
                return Wanted(url, day, again=True)
            is_outdated = (state and visit.at < state.first_polled) or _is_time(visit, time.time())
            return Wanted(url, day, again=bool(is_outdated) and feed_url not in public)

        public_posts = [post for post in posts if not post.members_only]
        cited = [(match, day) for match, day in _matches(matcher, public_posts) if match.feed_url]
        yield from (wanted(match.target, day, match.feed_url) for match, day in cited)
        seen = {match.subscription for match, _ in cited}
        for subscription in workspace.subscriptions if publishes_feeds else ():
            site = matcher.subscribed.site(subscription)
            root = matcher.root_of(site)
            front = root.url if root.kind == "platform" else site
            if subscription not in seen and _is_public_site(matcher, front):
                yield wanted(front, "", subscription.feed_url)

    await _in_rounds(run, workspace, posts, with_feeds, keep_entries=False)


def _is_public_site(matcher: Matcher, site: str) -> bool:
    """A host, a platform's blog or a usual folder. Any other folder might be a key."""
    root = matcher.root_of(site)
    return (root.kind == "platform" and address_key(root.url) == address_key(site)) or bool(
        _PLAIN_SITE.fullmatch(site)
    )


def _matches(matcher: Matcher, posts: list[Post]) -> Iterator[tuple[Match, str]]:
    return ((matcher.match(link), post.published[:10]) for post in posts for link in post.links)


async def _in_rounds(
    run: Run,
    workspace: Workspace,
    posts: list[Post],
    wanted: Callable[[Matcher], Iterable[Wanted]],
    *,
    keep_entries: bool,
) -> None:
    started, tried = time.time(), set[tuple[str, str]]()
    for _ in range(MOST_ROUNDS):
        matcher = Matcher(workspace)
        if not (groups := _left_to_visit(matcher, wanted(matcher), started, tried)):
            break
        await run.for_each(
            "blogs", groups, lambda group: group[0].url, _Round(run, matcher, posts, keep_entries).visit
        )
        await record_held_failures(run)


def _left_to_visit(
    matcher: Matcher, wanted: Iterable[Wanted], started: float, tried: set[tuple[str, str]]
) -> list[list[Wanted]]:
    """The links to each blog. Where some are public, the visit starts from those alone."""
    groups = defaultdict[str, dict[str, Wanted]](dict)
    for link in wanted:
        root = matcher.root_of(link.url)
        visit = matcher.visit_for(link.url, root)
        key = one_link_key(link.url) if root.kind in ("shortener", "feed-proxy") else address_key(root.url)
        is_open = root.kind != "not-a-blog" and (key, link.url) not in tried
        if is_open and (not visit or _is_due(matcher, visit, started, link)):
            groups[key].setdefault(link.url, link)
    chosen = {
        key: [link for link in group.values() if not link.members_only] or list(group.values())
        for key, group in groups.items()
    }
    tried |= {(key, link.url) for key, group in chosen.items() for link in group}
    return list(chosen.values())


def _is_due(matcher: Matcher, visit: Visit, started: float, link: Wanted) -> bool:
    if started <= visit.at <= time.time():
        return False
    state = matcher.states.get(visit.feed_url)
    is_settled = visit.landed or (visit.post_survives and not (state and (state.gone or state.seems_lost)))
    is_cited_anew = link.cited_on > iso_moment(visit.at)[:10]
    return link.again or (not is_settled and (is_cited_anew or _is_time(visit, started)))


def _is_time(visit: Visit, now: float) -> bool:
    """A visit that lies in the future was made under a wrong clock."""
    return visit.due <= now or visit.at > now + HOUR


class _Round:
    def __init__(self, run: Run, matcher: Matcher, posts: list[Post], keep_entries: bool) -> None:
        self.run, self.matcher, self.keep_entries = run, matcher, keep_entries
        self.secret = members_only_targets(matcher, posts)

    async def visit(self, group: list[Wanted]) -> None:
        """One visit usually speaks for the whole group. The links that it does not are a group again."""
        while group:
            visitor = Visitor(self.run, self.matcher, {link.url: link.cited_on for link in group})
            visit, whole_group = visitor.visit, visitor.visit.key
            visit.members_only = group[0].members_only
            await visitor.visit_blog()
            await self._record(visitor)
            if visit.key == whole_group:
                return
            group = [
                link
                for link in group
                if link.url != visit.url and visit.key not in prefixes(address_key(link.url))
            ]

    async def _record(self, visitor: Visitor) -> None:
        visit, before = visitor.visit, self.matcher.visits.get(visitor.visit.key)
        _schedule(visit, before, is_unsure=visitor.is_unsure)
        if before and visit.members_only == (before.members_only or before.url in self.secret):
            visit = self._with_what_is_known(visit, before, visitor)
        if not visitor.poll:
            used_to_answer = not (before.failure or before.failing_since) if before else None
            self.run.connection.hold(visit, visit.url, used_to_answer=used_to_answer)
            return
        if self.keep_entries and not self.matcher.subscribed.with_feed(visitor.poll.url):
            await self.run.record(visitor.poll)  # the fetch that found the feed is its first poll
        await self.run.record(visit)

    def _with_what_is_known(self, visit: Visit, before: Visit, visitor: Visitor) -> Visit:
        """Only an answer replaces what an earlier visit found. A feed that is gone is told by its polls."""
        visit.advertised = list(dict.fromkeys([*visit.advertised, *before.advertised]))
        visit.post_survives |= (
            visitor.is_unsure and before.post_survives and visit.feed_url == before.feed_url
        )
        state = self.matcher.states.get(before.feed_url)
        if visit.feed_url or visit.landed or before.failure or (state and state.gone):
            return visit
        is_brief = (
            visit.failure and visit.at - visit.failing_since < MONTH and visitor.obstacle != Obstacle.PARKED
        )
        if before.feed_url or (before.landed and visit.failure) or is_brief:
            return replace(before, at=visit.at, due=visit.due, failing_since=visit.failing_since)
        return visit


def _schedule(visit: Visit, before: Visit | None, *, is_unsure: bool) -> None:
    if visit.failure or is_unsure:
        visit.failing_since = min((before and before.failing_since) or visit.at, visit.at)
        visit.due = max(visit.due, visit.at + back_off(visit.at - visit.failing_since, LONGEST_BACK_OFF))
    else:
        visit.due = visit.at + (RECHECK_A_MOVE_AFTER if visit.landed else MONTH)
