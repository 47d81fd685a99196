"""Visiting in rounds, since what one visit finds may call for another."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Iterator
from functools import partial

from blogmap.answer.blogroll_rows import subscriptions_to_look_at
from blogmap.answer.counted_posts import chosen_posts
from blogmap.answer.matching.current import current_matcher
from blogmap.answer.matching.matcher import Matcher
from blogmap.answer.public import members_only_targets
from blogmap.answer.ranking import worth_of_posts
from blogmap.items.observations import Visit
from blogmap.items.posts import Post
from blogmap.stages.poll import record_held_failures
from blogmap.stages.run import Run
from blogmap.stages.visits.one_link import follow_short_link, look_up_owner
from blogmap.stages.visits.visit_recording import Recorder
from blogmap.stages.visits.wanted import Wanted, lost_subscriptions, not_known_to_be_public, unexplained_links
from blogmap.store.visits import one_link_key
from blogmap.urls import address_key, prefixes
from blogmap.workspace import Workspace

MOST_ROUNDS = 6  # a shortener may lead to a blog that has moved, and that move to a host with several blogs
# Seconds between looks at what a round has found so far. They grow, since each look may match every link.
SHORTEST_PAUSE, LONGEST_PAUSE = 2, 30

_SHORT_LINKS = ("shortener", "feed-proxy")


async def visit_blogs(
    run: Run, posts: list[Post], *, keep_entries: bool = True, beside: Awaitable[None] | None = None
) -> None:
    """Visit each blog that the posts cite and that nothing known explains, the most cited first.

    `beside` is work that is still going on, and on which all rounds but the first depend.
    """
    subscriptions = run.workspace.subscriptions if keep_entries else []

    def wanted(matcher: Matcher, now: float) -> Iterator[Wanted]:
        yield from unexplained_links(matcher, posts, now)
        yield from lost_subscriptions(matcher, subscriptions, now)

    await _in_rounds(run, run.workspace, posts, wanted, keep_entries=keep_entries, beside=beside)


async def learn_what_is_public(run: Run, chosen: list[Post]) -> None:
    """See which feeds the blogs advertise, since nothing else may be published."""
    workspace = run.workspace.as_saved()
    publishes_feeds = any(feed.publish for feed in workspace.config.feed)
    blogroll = run.workspace.config.blogroll
    if not (publishes_feeds or blogroll):
        return
    posts = chosen if workspace is run.workspace else chosen_posts(workspace)
    named = [url for url, said in workspace.config.corrections.items() if blogroll and said.blogroll]

    def wanted(matcher: Matcher, now: float) -> Iterator[Wanted]:
        subscriptions = workspace.subscriptions
        if blogroll and not publishes_feeds:
            subscriptions = list(subscriptions_to_look_at(workspace.config, blogroll, matcher))
        return not_known_to_be_public(matcher, posts, subscriptions, named, now)

    await _in_rounds(run, workspace, posts, wanted, keep_entries=False)


async def _in_rounds(
    run: Run,
    workspace: Workspace,
    posts: list[Post],
    wanted: Callable[[Matcher, float], Iterable[Wanted]],
    *,
    keep_entries: bool,
    beside: Awaitable[None] | None = None,
) -> None:
    started, tried = time.time(), set[tuple[str, str]]()

    def next_visits(under_way: set[str]) -> Coroutine[None, None, None] | None:
        """To all that is now wanted, but for the blogs with those keys, to which it adds."""
        matcher, now = current_matcher(workspace, posts), time.time()
        left = (
            link for link in wanted(matcher, now) if not (link.earlier and started <= link.earlier.at <= now)
        )
        if not (groups := _by_blog(matcher, left, tried, under_way)):
            return None
        _put_most_cited_first(groups, matcher, posts)
        recorder = Recorder(run, matcher, members_only_targets(matcher, posts), keep_entries=keep_entries)
        return run.for_each(
            "sites", groups, lambda group: group[0].url, partial(_visit, run, matcher, recorder)
        )

    for _ in range(MOST_ROUNDS):
        if not (await _one_round(run, partial(next_visits, set())) or beside):
            break
        if beside:
            await beside
            beside = None
        await record_held_failures(run)


async def _one_round(run: Run, next_visits: Callable[[], Coroutine[None, None, None] | None]) -> bool:
    """Says whether there was anyone to visit.

    An old blog's round waits minutes for dead sites. Meanwhile what is known is stored, so that a stopped run
    keeps it, and blogs that have moved are sought at their new addresses.
    """
    if not (visits := next_visits()):
        return False
    began, running = time.monotonic(), {asyncio.ensure_future(visits)}
    try:
        while True:
            pause = min(max((time.monotonic() - began) / 2, SHORTEST_PAUSE), LONGEST_PAUSE)
            ended, running = await asyncio.wait(running, timeout=pause, return_when=asyncio.FIRST_EXCEPTION)
            for task in ended:
                task.result()
            if not running:
                return True
            for observation in (proven := run.network.release_proven_failures()):
                await run.record(observation)
            if any(isinstance(one, Visit) and one.landed for one in proven) and (visits := next_visits()):
                running.add(asyncio.ensure_future(visits))
    finally:
        for task in running:
            task.cancel()


def _put_most_cited_first(groups: list[list[Wanted]], matcher: Matcher, posts: list[Post]) -> None:
    """By the worth that will rank them, so that the best can be decided on while the rest are awaited."""
    if len(groups) < 2:  # as in most hourly runs
        return
    worth, citing = worth_of_posts(posts, time.time()), defaultdict[str, set[str]](set)
    for post in posts:
        for link in post.links:
            citing[matcher.match(link).target].add(post.url)

    def score(group: list[Wanted]) -> float:
        return sum(worth[url] for url in sorted({url for link in group for url in citing[link.url]}))

    groups.sort(key=score, reverse=True)


def _by_blog(
    matcher: Matcher, wanted: Iterable[Wanted], tried: set[tuple[str, str]], under_way: set[str]
) -> list[list[Wanted]]:
    """The untried links to each blog. Where some are public, the visit starts from those alone."""
    groups = defaultdict[str, dict[str, Wanted]](dict)
    for link in wanted:
        root = matcher.root_of(link.url)
        if link.channel or root.kind in _SHORT_LINKS:
            key = one_link_key(link.url)
        else:
            key = link.earlier.key if link.earlier else address_key(root.url)
        if (
            (link.channel or root.kind != "not-a-blog")
            and (key, link.url) not in tried
            and key not in under_way
        ):
            groups[key].setdefault(link.url, link)
    chosen = {
        key: [link for link in group.values() if not link.members_only] or list(group.values())
        for key, group in groups.items()
    }
    tried |= {(key, link.url) for key, group in chosen.items() for link in group}
    under_way |= chosen.keys()
    return list(chosen.values())


async def _visit(run: Run, matcher: Matcher, recorder: Recorder, group: list[Wanted]) -> None:
    """One visit usually speaks for the whole group. The links that it does not are a group again."""
    from blogmap.stages.visits.visitor import Visitor  # an hourly poll seldom visits

    while group:
        first = group[0]
        root = matcher.root_of(first.url)
        if first.channel:
            outcome = await look_up_owner(run, first.channel)
        elif root.kind in _SHORT_LINKS:
            outcome = await follow_short_link(run, first.url)
        else:
            outcome = await Visitor(run, matcher, {link.url: link.cited_on for link in group}).visit_blog()
        visit = outcome.visit
        visit.members_only = first.members_only
        await recorder.record(outcome, first.earlier)
        if visit.key == address_key(root.url):
            return
        group = [
            link
            for link in group
            if link.url != visit.url and visit.key not in prefixes(address_key(link.url))
        ]
