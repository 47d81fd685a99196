"""Which cited blogs to visit, and when to visit them again."""

import re
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from blogmap.answer.matching import Match, Matcher, one_link_key
from blogmap.answer.subscribed import key_of
from blogmap.dates import DAY, iso_moment
from blogmap.items.observations import Visit
from blogmap.items.posts import Post
from blogmap.stages.run import Run
from blogmap.stages.settle import settle
from blogmap.stages.visits.look import Look
from blogmap.urls import prefixes

MONTH = 30 * DAY
LONGEST_BACK_OFF = 3 * MONTH
MOST_ROUNDS = 6  # a shortener may lead to a blog that has moved, and that move to a host with several blogs
_PLAIN_SITE = re.compile(r"https?://[^/@?]+(?:/(?:(?:we)?blog|journal|posts|notes|~\w{1,20}))?/?")

Wanted = Iterable[tuple[str, str]]  # a link, and the day on which it was cited


async def visit_blogs(run: Run, posts: list[Post], *, keep_entries: bool = True) -> None:
    """Visit each blog that the posts cite and that nothing known explains."""

    def unexplained(matcher: Matcher) -> Wanted:
        yield from ((match.target, day) for match, day in _matches(matcher, posts) if match.open_to_visit)
        # A subscription whose feed is missing may have moved to an address that is cited.
        for subscription in run.workspace.subscriptions if keep_entries else ():
            site = matcher.subscribed.site(subscription)
            if site and matcher.subscribed.state(subscription).missing_polls:
                yield site, ""

    await _in_rounds(run, unexplained, keep_entries=keep_entries)


async def learn_what_is_public(run: Run, posts: list[Post], *, uncited_too: bool) -> None:
    """See which feeds the subscribed blogs advertise, since nothing else may be published.

    Each visit starts from an address that is public already: one that the user cites, or a site's front
    page. A subscription's own addresses may hold a key, and a page reached with a key advertises it.
    """

    def subscribed(matcher: Matcher) -> Wanted:
        cited = [(match, day) for match, day in _matches(matcher, posts) if match.feed_url]
        yield from ((match.target, day) for match, day in cited)
        seen = {match.subscription for match, _ in cited}
        for subscription in run.workspace.subscriptions if uncited_too else ():
            site = matcher.subscribed.site(subscription)
            root = matcher.root_of(site)
            if subscription not in seen and (root.kind == "platform" or _PLAIN_SITE.fullmatch(site)):
                yield root.url if root.kind == "platform" else site, ""

    await _in_rounds(run, subscribed, keep_entries=False)


def _matches(matcher: Matcher, posts: list[Post]) -> Iterator[tuple[Match, str]]:
    return ((matcher.match(link), post.published[:10]) for post in posts for link in post.links)


async def _in_rounds(run: Run, wanted: Callable[[Matcher], Wanted], *, keep_entries: bool) -> None:
    started, tried = time.time(), set[tuple[str, str]]()
    for _ in range(MOST_ROUNDS):
        matcher = Matcher(run.workspace)
        if not (groups := _left_to_visit(matcher, wanted(matcher), started, tried)):
            break
        await _Round(run, matcher, keep_entries).visit(groups)


def _left_to_visit(
    matcher: Matcher, wanted: Wanted, started: float, tried: set[tuple[str, str]]
) -> list[dict[str, str]]:
    groups = defaultdict[str, dict[str, str]](dict)
    for url, day in wanted:
        root = matcher.root_of(url)
        visit = matcher.visit_for(url, root)
        key = one_link_key(url) if root.kind in ("shortener", "feed-proxy") else key_of(root.url)
        is_open = root.kind != "not-a-blog" and (key, url) not in tried
        if is_open and (not visit or _is_due(matcher, visit, started, day)):
            groups[key].setdefault(url, day)
    tried |= {(key, url) for key, cited in groups.items() for url in cited}
    return list(groups.values())


def _is_due(matcher: Matcher, visit: Visit, started: float, cited_on: str) -> bool:
    state = matcher.states.get(visit.feed_url)
    feed_is_sound = not (state and state.gone) and visit.post_survives
    is_cited_anew = cited_on > iso_moment(visit.at)[:10]
    return (
        not (visit.landed or feed_is_sound) and visit.at < started and (visit.due <= started or is_cited_anew)
    )


class _Round:
    def __init__(self, run: Run, matcher: Matcher, keep_entries: bool) -> None:
        self.run, self.matcher, self.keep_entries = run, matcher, keep_entries

    async def visit(self, groups: list[dict[str, str]]) -> None:
        await self.run.for_each("blogs", groups, lambda cited: next(iter(cited)), self._visit_group)
        await settle(self.run)

    async def _visit_group(self, cited: dict[str, str]) -> None:
        """One visit usually speaks for the whole group. The links that it does not are a group again."""
        while cited:
            look = Look(self.run, self.matcher, cited)
            whole_group = look.visit.key
            await look.around()
            await self._record(look)
            visit = look.visit
            if visit.key == whole_group:
                return
            cited = {
                url: day
                for url, day in cited.items()
                if url != visit.url and visit.key not in prefixes(key_of(url))
            }

    async def _record(self, look: Look) -> None:
        visit, before = look.visit, self.matcher.visits.get(look.visit.key)
        if visit.failure:  # again on the next run, then after 1, 3, 7... days
            visit.failures = 1 + (before.failures if before else 0)
            visit.due = max(
                visit.due, visit.at + min(DAY * (2 ** (visit.failures - 1) - 1), LONGEST_BACK_OFF)
            )
        else:
            visit.due = visit.at + (DAY if look.try_again_soon else MONTH)
        if not look.poll:
            self.run.connection.hold(visit, visit.url, used_to_answer=not before.failure if before else None)
            return
        if self.keep_entries and not self.matcher.subscribed.with_feed(look.poll.url):
            await self.run.record(look.poll)  # the fetch that found the feed is its first poll
        await self.run.record(visit)
