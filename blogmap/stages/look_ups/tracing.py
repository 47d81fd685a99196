"""Tracing a quiet or lost blog: to another feed on its site, or by its notice to another site."""

import asyncio
import time
from collections.abc import Iterator
from functools import partial

from blogmap.answer.matching.matcher import Matcher
from blogmap.answer.model import Answer
from blogmap.blogs.feed_choice import is_narrow
from blogmap.dates import DAY, iso_day
from blogmap.homes.notices import Notice, notices_in_last_posts, notices_on_page, speaks_of_moving
from blogmap.homes.same_writer import Writer, is_the_same_blog, writer_of
from blogmap.items.looked_up import NewHome, Preview, Trace
from blogmap.items.parsed_feeds import Feed
from blogmap.items.posts import Root
from blogmap.link_health.wayback import ARCHIVE, may_hold_key
from blogmap.replies.reply import Reply
from blogmap.replies.verdicts import Obstacle
from blogmap.stages.link_checks.wayback_machine import WaybackRefused, last_good_capture
from blogmap.stages.look_ups.previews import (
    Seen,
    front_page_of,
    remember_visit,
    seen,
    seen_in,
    visit_stranger,
)
from blogmap.stages.look_ups.quiet_blogs import KnownBlog, known_blogs
from blogmap.stages.look_ups.turns import Turn, take_turns
from blogmap.stages.run import Run
from blogmap.stages.visits.discover import Discovery
from blogmap.stages.visits.feed_leads import Leads, is_refusal
from blogmap.stages.visits.visit_recording import Outcome
from blogmap.store.look_up_results import look_ups
from blogmap.urls import address_key, host_of

QUIET_AFTER = 30 * DAY  # its last posts are then read for a notice, which asks nobody
LONG_SILENT_AFTER = 365 * DAY  # and its front page is asked for
MOST_BLOGS, MOST_CAPTURES = 200, 20  # in one run; the archive takes some seconds over each
PLACES_TRIED = 3  # of those that one blog's notices name
LONGEST_CHAIN_OF_MOVES = 4
FINDING_HOLDS, NOTHING_HOLDS = 30 * DAY, 180 * DAY  # a finding shows latest posts, which grow old


async def trace_blogs(run: Run, answer: Answer, matcher: Matcher) -> None:
    await take_turns(run, _turns(run, answer, matcher), MOST_BLOGS)


def _turns(run: Run, answer: Answer, matcher: Matcher) -> Iterator[Turn]:
    """Those that were never traced come first."""
    traces, now, captures = look_ups(matcher.db, Trace), time.time(), Captures(run)
    quiet = (
        blog
        for blog in known_blogs(answer, matcher)
        if blog.is_lost or _is_silent(blog.last_posted, QUIET_AFTER)
    )
    gone = 0
    for blog in sorted(quiet, key=lambda blog: blog.key in traces):
        trace = traces.get(blog.key)
        if not trace or trace.last_posted != blog.last_posted:
            trace = Trace(blog.key, last_posted=blog.last_posted)
        if not (trace.is_due(now) or trace.was_lost != blog.is_lost):
            continue
        if not (
            blog.is_lost
            or _is_silent(blog.last_posted, LONG_SILENT_AFTER)
            or notices_in_last_posts(blog.feed)
        ):
            continue
        if blog.is_gone and (gone := gone + 1) > MOST_CAPTURES:
            continue
        if trace.was_lost != blog.is_lost:
            trace.was_lost, trace.tries, trace.new_feed = blog.is_lost, 0, None
        look = partial(Tracer(run, matcher, captures).trace, blog, trace)
        yield Turn(trace, ARCHIVE if blog.is_gone else blog.root, look)


def _is_silent(last_posted: str, seconds: float) -> bool:
    return "" < last_posted < iso_day(time.time() - seconds)


class Captures:
    """One run's share of the Wayback Machine, which ends at its first refusal."""

    def __init__(self, run: Run) -> None:
        self.run, self.left, self._turn = run, MOST_CAPTURES, asyncio.Lock()

    async def notices_of(self, old: Feed, day: str) -> list[Notice] | None:
        """On the front page as it last was, of the blog that stood there on that day. None if not asked."""
        async with self._turn:
            if self.left <= 0:
                return None
            self.left -= 1
            try:
                found = await last_good_capture(self.run, front_page_of(old.site), cited_on=day)
            except WaybackRefused:
                self.left = 0
                return None
        if not found:
            return []
        capture, page = found
        notices = notices_on_page(page.text, capture.original, old.site, old.entries[1:])
        return [notice._replace(source=capture.url) for notice in notices]


class Tracer:
    def __init__(self, run: Run, matcher: Matcher, captures: Captures) -> None:
        self.run, self.matcher, self.captures = run, matcher, captures
        self.is_unsure = False  # something was refused, so another day may tell more
        self._passed: set[str] = set()  # the blogs on the way, so that a circle of notices ends

    async def trace(self, blog: KnownBlog, trace: Trace) -> float | None:
        """A feed that has just gone missing may get its successor tomorrow, so that is never settled."""
        old, since = blog.feed, blog.last_posted or blog.first_cited
        front = None if blog.is_gone else await self._fetch(front_page_of(blog.root), blog.root)
        new_feed = await self._another_feed(blog, front) if front and front.answered else None
        home = None
        if not new_feed:
            may_ask = blog.is_public and (not front or front.absent or front.obstacle == Obstacle.PARKED)
            home = await self._home_after(old, since, front, may_ask_archive=may_ask)
        if home or new_feed or not self.is_unsure:
            trace.home, trace.new_feed = home, new_feed
        if home or new_feed:
            return FINDING_HOLDS
        return None if self.is_unsure or (blog.is_lost and front and front.answered) else NOTHING_HOLDS

    async def _another_feed(self, blog: KnownBlog, front: Reply) -> Preview | None:
        """One that goes on where this one stopped. The main feed is no heir to a tag's, or to a paid one."""
        url, root = blog.state.url, Root(blog.root, "platform", "")
        if not url or is_narrow(url) or "comment" in url.lower() or may_hold_key(url):
            return None
        leads = Leads(self.run, root, partial(self._fetch, root=blog.root), front)
        poll = await Discovery(self.run, root, leads, (), is_someones=True).search_for_another(
            {url, blog.state.address}
        )
        if not (poll and poll.feed and poll.feed.entries):
            return None
        found = seen(poll.feed, poll.url, blog.root, [])
        if blog.is_lost:
            is_as_fresh = not "" < found.preview.last_posted < blog.last_posted
        else:
            is_as_fresh = (
                found.preview.last_posted > blog.last_posted
                and not self.matcher.subscribed.with_feed(poll.url)
            )
        return found.preview if is_as_fresh and is_the_same_blog(found.feed, blog.feed) else None

    async def _home_after(
        self, old: Feed, since: str, front: Reply | None, *, may_ask_archive: bool = False
    ) -> NewHome | None:
        """Where the writer of `old`, which is not known to have lived after the day `since`, writes now."""
        self._passed.add(address_key(old.site))
        if len(self._passed) > LONGEST_CHAIN_OF_MOVES:
            return None
        notices = notices_in_last_posts(old)
        if front and front.led_away:
            notices.insert(0, Notice(front.url, "", front.asked, 0))
        elif front and front.answered:
            notices += await self._notices_on_site(old, front)
        home = await self._best_place(notices, old, since)
        if not home and may_ask_archive:
            captured = await self.captures.notices_of(old, since)
            self.is_unsure |= captured is None
            home = await self._best_place(captured or [], old, since)
        return home

    async def _notices_on_site(self, old: Feed, front: Reply) -> list[Notice]:
        """A feed may give only the opening of the post that says it all."""
        pages = [front]
        for last in old.entries[:1]:
            is_cut = not last.content and speaks_of_moving(last.title) and not notices_in_last_posts(old)
            if is_cut and host_of(last.link) == host_of(old.site):
                pages.append(await self._fetch(last.link, old.site))
        readable = (page for page in pages if page.answered and page.is_html)
        return [
            notice
            for page in readable
            for notice in notices_on_page(page.text, page.url, old.site, old.entries[1:])
        ]

    async def _best_place(self, notices: list[Notice], old: Feed, since: str) -> NewHome | None:
        """One that is known to be the same writer's beats one of which nothing is known."""
        by_blog: dict[str, Notice] = {}
        for notice in sorted(notices, key=lambda notice: (bool(notice.quote), -notice.weight)):
            root = self.matcher.root_of(self.matcher.table.clean(notice.url))
            if root.kind not in ("not-a-blog", "feed-proxy"):
                by_blog.setdefault(address_key(root.url), notice)
        best = None
        for notice in list(by_blog.values())[:PLACES_TRIED]:
            if found := await self._place_of(notice, old, since):
                home, writer = found
                if writer is Writer.SAME:
                    return home
                best = best or home
        return best

    async def _place_of(self, notice: Notice, old: Feed, since: str) -> tuple[NewHome, Writer] | None:
        if not (outcome := await visit_stranger(self.run, self.matcher, notice.url)):
            return None
        if not (found := seen_in(outcome)):
            self.is_unsure |= not outcome.is_an_answer
            further = await self._home_beyond_a_stop(notice, outcome, old, since) if notice.is_plain else None
            return (further, Writer.UNKNOWN) if further else None
        writer = writer_of(found.feed, old)
        if address_key(found.feed.site) in self._passed or found.preview.last_posted <= since:
            return None
        if not _is_theirs(found, writer, notice, old):
            return None
        if _is_silent(found.preview.last_posted, QUIET_AFTER):
            is_long = _is_silent(found.preview.last_posted, LONG_SILENT_AFTER)
            front = await self._fetch(front_page_of(found.feed.site), found.feed.site) if is_long else None
            if further := await self._home_after(found.feed, found.preview.last_posted, front):
                return NewHome(further.blog, notice.quote, notice.source), writer
        await remember_visit(self.run, self.matcher, outcome)
        return NewHome(found.preview, notice.quote, notice.source), writer

    async def _home_beyond_a_stop(
        self, notice: Notice, outcome: Outcome, old: Feed, since: str
    ) -> NewHome | None:
        """The place that a plain notice names may be gone in its turn, or be no more than a notice."""
        is_gone = bool(outcome.visit.failure) and not outcome.visit.is_turned_away
        if not (is_gone or outcome.visit.has_a_notice):
            return None
        stop = Feed(
            old.title,
            self.matcher.root_of(outcome.visit.url).url,
            authors=[*old.authors, *{post.author for post in old.entries} - {""}],
        )
        if address_key(stop.site) in self._passed:
            return None
        front = None if is_gone else await self._fetch(front_page_of(stop.site), stop.site)
        further = await self._home_after(stop, since, front, may_ask_archive=is_gone)
        return further and NewHome(further.blog, notice.quote, notice.source)

    async def _fetch(self, url: str, root: str) -> Reply:
        reply = await self.run.fetch(url, secret=True, stay=lambda to: host_of(to) == host_of(root))
        self.is_unsure |= is_refusal(reply) and not reply.led_away and reply.obstacle != Obstacle.PARKED
        return reply


def _is_theirs(found: Seen, writer: Writer, notice: Notice, old: Feed) -> bool:
    """Plain words will do for a blog that names no author, if it is a person's or of the old one's kind."""
    if not notice.quote:  # a lapsed domain redirects too
        return writer is Writer.SAME or (bool(old.title) and is_the_same_blog(found.feed, old))
    if writer is not Writer.UNKNOWN:
        return writer is Writer.SAME
    kinds = {"person", "unknown", seen(old, "", old.site, []).preview.kind if old.entries else ""}
    return notice.is_plain and found.preview.kind in kinds
