"""Following a blog's notice to the place that it names, and on from there if its writer has moved again."""

import asyncio
import time
from dataclasses import replace

from blogmap.answer.matching.matcher import Matcher
from blogmap.dates import DAY, iso_day
from blogmap.homes.notices import Notice, notices_in_last_posts, notices_on_page, speaks_of_moving
from blogmap.homes.same_writer import Writer, is_the_same_blog, writer_of
from blogmap.items.looked_up import NewHome, Preview
from blogmap.items.observations import Visit
from blogmap.items.parsed_feeds import Entry, Feed
from blogmap.replies.reply import Reply
from blogmap.replies.verdicts import Obstacle
from blogmap.stages.link_checks.wayback_machine import WaybackRefused, last_good_capture
from blogmap.stages.look_ups.previews import (
    Seen,
    fetch_on_site,
    front_page_of,
    remember_visit,
    seen,
    seen_in,
    visit_stranger,
)
from blogmap.stages.run import Run
from blogmap.stages.visits.feed_leads import is_refusal
from blogmap.urls import address_key, host_of

QUIET_AFTER = 30 * DAY  # its last posts are then read for a notice, which asks nobody
LONG_SILENT_AFTER = 365 * DAY  # and its front page is asked for
MOST_CAPTURES = 20  # blogs in one run; the archive takes some seconds over each
PLACES_TRIED = 3  # of those that one blog's notices name
MOST_STOPS = 4  # blogs whose notices are read on one trail


def is_silent(last_posted: str, seconds: float) -> bool:
    return "" < last_posted < iso_day(time.time() - seconds)


class Captures:
    """One run's share of the Wayback Machine, which ends at its first refusal."""

    def __init__(self, run: Run) -> None:
        self.run, self.left, self._turn = run, MOST_CAPTURES, asyncio.Lock()

    async def notices_of(self, old: Feed, day: str) -> list[Notice] | None:
        """On the front page as it last was, of the blog that stood there on that day. None if not known."""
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


class Trail:
    """One writer's. In each Feed here the entries are newest first, and the site is the blog's root."""

    def __init__(self, run: Run, matcher: Matcher, captures: Captures) -> None:
        self.run, self.matcher, self.captures = run, matcher, captures
        self.is_unsure = False  # something was refused, so another day may tell more
        self._stops: set[str] = set()  # so that a circle of notices ends

    async def fetch(self, url: str) -> Reply:
        reply = await fetch_on_site(self.run, url)
        self.is_unsure |= is_refusal(reply) and not reply.led_away and reply.obstacle != Obstacle.PARKED
        return reply

    async def home_after(
        self, old: Feed, since: str, front: Reply | None, *, may_ask_archive: bool = False
    ) -> NewHome | None:
        """Where the writer of `old` writes now. `since` is the last day when it is known to have lived."""
        self._stops.add(address_key(old.site))
        if len(self._stops) > MOST_STOPS:
            return None
        notices = notices_in_last_posts(old)
        if front and front.led_away:
            notices.append(Notice(front.url, "", front.asked, 0))
        elif front and front.answered:
            notices += await self._notices_on_site(old, front, has_read_the_post=bool(notices))
        home = await self._best_place(notices, old, since)
        if not home and may_ask_archive:
            captured = await self.captures.notices_of(old, since)
            self.is_unsure |= captured is None
            home = await self._best_place(captured or [], old, since)
        return home

    async def _notices_on_site(self, old: Feed, front: Reply, *, has_read_the_post: bool) -> list[Notice]:
        """A feed may give only the opening of the post that says it all."""
        pages, last = [front], next(iter(old.entries), Entry())
        is_cut = not (has_read_the_post or last.content) and speaks_of_moving(last.title)
        if is_cut and host_of(last.link) == host_of(old.site):
            pages.append(await self.fetch(last.link))
        return [
            notice
            for page in pages
            if page.answered and page.is_html
            for notice in notices_on_page(page.text, page.url, old.site, old.entries[1:])
        ]

    async def _best_place(self, notices: list[Notice], old: Feed, since: str) -> NewHome | None:
        """One that is known to be the same writer's beats one of which nothing is known."""
        by_blog: dict[str, Notice] = {}
        for notice in sorted(notices, key=lambda notice: (not notice.is_a_redirect, -notice.weight)):
            root = self.matcher.root_of(self.matcher.table.clean(notice.url))
            if root.kind not in ("not-a-blog", "feed-proxy"):
                by_blog.setdefault(address_key(root.url), notice)
        best = None
        for notice in list(by_blog.values())[:PLACES_TRIED]:
            if found := await self._end_of_trail(notice, old, since):
                place, writer = found
                home = NewHome(place, notice.quote, notice.source)
                if writer is Writer.SAME:
                    return home
                best = best or home
        return best

    async def _end_of_trail(self, notice: Notice, old: Feed, since: str) -> tuple[Preview, Writer] | None:
        if not (outcome := await visit_stranger(self.run, self.matcher, notice.url)):
            return None
        if not (found := seen_in(outcome)):
            self.is_unsure |= not outcome.is_an_answer
            further = notice.is_plain and await self._home_beyond(outcome.visit, old, since)
            return (further.blog, Writer.UNKNOWN) if further else None
        writer, last_posted = writer_of(found.feed, old), found.preview.last_posted
        has_lived_on = last_posted >= since if notice.is_a_redirect else last_posted > since
        if address_key(found.feed.site) in self._stops or not (
            has_lived_on and _is_theirs(found, writer, notice, old)
        ):
            return None
        if is_silent(last_posted, QUIET_AFTER):
            is_long = is_silent(last_posted, LONG_SILENT_AFTER)
            front = await self.fetch(front_page_of(found.feed.site)) if is_long else None
            if further := await self.home_after(found.feed, last_posted, front):
                return further.blog, writer
        await remember_visit(self.run, self.matcher, outcome)
        return found.preview, writer

    async def _home_beyond(self, visit: Visit, old: Feed, since: str) -> NewHome | None:
        """The place that a notice names may be gone in its turn, or be no more than another notice."""
        root, is_gone = self.matcher.root_of(visit.url).url, bool(visit.failure) and not visit.is_turned_away
        if address_key(root) in self._stops or not (is_gone or visit.has_a_notice):
            return None
        stop = replace(old, site=root, entries=[Entry(author=post.author) for post in old.entries])
        front = None if is_gone else await self.fetch(front_page_of(root))
        return await self.home_after(stop, since, front, may_ask_archive=is_gone)


def _is_theirs(found: Seen, writer: Writer, notice: Notice, old: Feed) -> bool:
    """Plain words will do for a blog that names no author, if it is a person's or of the old one's kind."""
    if notice.is_a_redirect:  # as a lapsed domain's is too
        return writer is Writer.SAME or (bool(old.title) and is_the_same_blog(found.feed, old))
    if writer is not Writer.UNKNOWN:
        return writer is Writer.SAME
    return notice.is_plain and found.preview.kind in (
        "person",
        "unknown",
        seen(old, "", old.site, []).preview.kind,
    )
