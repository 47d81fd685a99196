"""Tracing a quiet or lost blog: to another feed on its site, or else by its notice to another site."""

import time
from collections.abc import Iterator
from functools import partial

from blogmap.answer.matching.matcher import Matcher
from blogmap.answer.model import Answer
from blogmap.blogs.feed_choice import is_narrow
from blogmap.dates import DAY
from blogmap.homes.notices import notices_in_last_posts, speaks_of_moving
from blogmap.homes.same_writer import is_the_same_blog
from blogmap.items.looked_up import Preview, Trace
from blogmap.items.posts import Root
from blogmap.link_health.wayback import ARCHIVE, may_hold_key
from blogmap.replies.reply import Reply
from blogmap.replies.verdicts import Obstacle
from blogmap.stages.look_ups.notice_trail import (
    LONG_SILENT_AFTER,
    MOST_CAPTURES,
    QUIET_AFTER,
    Captures,
    Trail,
    is_silent,
)
from blogmap.stages.look_ups.previews import front_page_of, seen
from blogmap.stages.look_ups.quiet_blogs import KnownBlog, known_blogs
from blogmap.stages.look_ups.turns import Turn, take_turns
from blogmap.stages.run import Run
from blogmap.stages.visits.discover import Discovery
from blogmap.stages.visits.feed_leads import Leads
from blogmap.store.look_up_results import look_ups

MOST_BLOGS = 200  # at a time; most take one request
FINDING_HOLDS, NOTHING_HOLDS = 30 * DAY, 180 * DAY  # a finding shows latest posts, which grow old


async def trace_blogs(run: Run, answer: Answer, matcher: Matcher) -> None:
    captures = Captures(run)
    turns = (
        Turn(
            trace,
            ARCHIVE if blog.is_gone else blog.root,
            partial(_trace, Trail(run, matcher, captures), blog, trace),
        )
        for blog, trace in _due(answer, matcher)
    )
    await take_turns(run, turns, MOST_BLOGS)


def _due(answer: Answer, matcher: Matcher) -> Iterator[tuple[KnownBlog, Trace]]:
    """Those that were never traced come first."""
    traces, now, gone = look_ups(matcher.db, Trace), time.time(), 0
    for blog in sorted(known_blogs(answer, matcher), key=lambda blog: blog.key in traces):
        trace = traces.get(blog.key)
        if not trace or trace.last_posted != blog.last_posted:
            trace = Trace(blog.key, last_posted=blog.last_posted, was_lost=blog.is_lost)
        elif trace.was_lost != blog.is_lost:
            trace = Trace(blog.key, last_posted=blog.last_posted, was_lost=blog.is_lost, home=trace.home)
        if trace.is_due(now) and (_needs_its_front_page(blog) or _has_a_notice(blog)):
            gone += blog.is_gone
            if not blog.is_gone or gone <= MOST_CAPTURES:
                yield blog, trace


def _needs_its_front_page(blog: KnownBlog) -> bool:
    return blog.is_lost or is_silent(blog.last_posted, LONG_SILENT_AFTER)


def _has_a_notice(blog: KnownBlog) -> bool:
    if not is_silent(blog.last_posted, QUIET_AFTER):
        return False
    feed = blog.feed
    return bool(notices_in_last_posts(feed)) or speaks_of_moving(feed.entries[0].title)


async def _trace(trail: Trail, blog: KnownBlog, trace: Trace) -> float | None:
    """A missing feed on a living site may get its successor tomorrow, so that is never settled."""
    front = None if blog.is_gone else await trail.fetch(front_page_of(blog.root))
    home, new_feed = None, await _another_feed(trail, blog, front) if front and front.answered else None
    if not new_feed:
        is_gone = not front or front.absent or front.obstacle == Obstacle.PARKED
        since = blog.last_posted or blog.first_cited
        home = await trail.home_after(blog.feed, since, front, may_ask_archive=is_gone and blog.is_public)
    if home or new_feed or not trail.is_unsure:
        trace.home, trace.new_feed = home, new_feed
    if home or new_feed:
        return FINDING_HOLDS
    return None if trail.is_unsure or (blog.is_lost and front and front.answered) else NOTHING_HOLDS


async def _another_feed(trail: Trail, blog: KnownBlog, front: Reply) -> Preview | None:
    """One that goes on where this one stopped. The main feed is no heir to a tag's, or to a paid one."""
    run, url, root = trail.run, blog.state.url, Root(blog.root, "platform", "")
    if (
        not (url and _needs_its_front_page(blog))
        or is_narrow(url)
        or "comment" in url.lower()
        or may_hold_key(url)
    ):
        return None
    discovery = Discovery(run, root, Leads(run, root, trail.fetch, front), (), is_someones=True)
    poll = await discovery.search_for_another({url, blog.state.address})
    trail.is_unsure |= discovery.leads.was_refused
    if not (poll and poll.feed and poll.feed.entries):
        return None
    found = seen(poll.feed, poll.url, blog.root, [])
    last_posted = found.preview.last_posted
    if blog.is_lost:
        goes_on = not last_posted or last_posted >= blog.last_posted
    else:  # a site may have a podcast that has stopped beside a blog that has not
        goes_on = last_posted > blog.last_posted and not trail.matcher.subscribed.with_feed(poll.url)
    return found.preview if goes_on and is_the_same_blog(found.feed, blog.feed) else None
