"""Following a blog that has no feed: its index is read daily, and what is new there makes a poll."""

import time
from dataclasses import replace
from itertools import filterfalse

from blogmap.answer.decisions import posts_linking_to
from blogmap.answer.matching.matcher import Matcher
from blogmap.dates import DAILY
from blogmap.feeds.state import FeedState
from blogmap.html.advertised import advertised_feeds
from blogmap.items.listing_rows import Row
from blogmap.items.observations import Poll
from blogmap.items.parsed_feeds import Entry, Feed
from blogmap.listings.blog_index import BlogIndex, entry_in_full, entry_of_post
from blogmap.listings.detail_fields import DetailStandIns
from blogmap.listings.listing_page import ListingPage, UnreadablePage, page_of, rows_page_of
from blogmap.listings.main_text import main_text
from blogmap.posts.detect.shares import MOST
from blogmap.replies.reply import Reply
from blogmap.replies.verdicts import Obstacle, stand_in
from blogmap.stages.entry_work import record_links_of_feed
from blogmap.stages.run import Run
from blogmap.stages.visits.rounds import visit_blogs
from blogmap.store.polls import feeds_carrying, pages_key, state_of
from blogmap.urls import address, without_tracking
from blogmap.urls.sites import site_of

MOST_POSTS = 20  # of one page of an index that are read in a day, as many as a feed has; the rest wait
MOST_INDEX_PAGES = 5  # that are read to catch up after a long sleep


async def read_feedless_blogs(run: Run, roots: list[str], *, force: bool = False) -> None:
    """Read those that are due. Failures are held until `record_held_failures`."""
    readers, now = [FeedlessBlog(run, root) for root in roots], time.time()
    due = [
        blog
        for blog in readers
        if blog.state.is_due(now, force=force) and (force or abs(now - blog.state.polled) >= DAILY)
    ]
    await run.for_each("feeds", due, lambda blog: blog.root, FeedlessBlog.read)
    if hopeful := [blog for blog in due if blog.named_feeds]:
        await _look_for_feeds(run, hopeful)


async def _look_for_feeds(run: Run, blogs: list["FeedlessBlog"]) -> None:
    """A blog whose index names a feed that its last visit did not see is visited now, and not in a month."""
    matcher, roots = Matcher(run.workspace), []
    for blog in blogs:
        visit = matcher.match_url(blog.root).visit
        if visit and not set(map(address, blog.named_feeds)) <= set(map(address, visit.advertised)):
            await run.record(replace(visit, due=0))
            roots.append(blog.root)
    await visit_blogs(run, posts_linking_to(roots, run.workspace))


class FeedlessBlog:
    def __init__(self, run: Run, root: str) -> None:
        self.run, self.root = run, root
        self.state = state_of(run.workspace.db, pages_key(root)) or FeedState(pages_key(root))
        self.named_feeds: list[str] = []
        self._poll = Poll(self.state.url, time.time(), home=root)
        self._stand_ins = DetailStandIns()
        self._has_more_to_read = False

    async def read(self) -> None:
        run, state, poll = self.run, self.state, self._poll
        reply = await self._fetch(self.root, state.conditions(poll.at))
        if reply.status != 304:
            reply = await self._read_index(reply)
        poll.status, poll.failure, poll.obstacle = reply.status, reply.reason, reply.obstacle
        if not reply.answered:
            poll.retry_after, used_to_answer = reply.wait, not state.failures if state.polled else None
            run.network.hold_failure(poll, self.root, used_to_answer=used_to_answer)
            return
        run.network.note_working(self.root)
        if not self._has_more_to_read:  # or a 304 would hide it tomorrow
            poll.etag, poll.modified = reply.header("ETag"), reply.header("Last-Modified")
        await run.record(poll)
        await record_links_of_feed(run, state.url)

    async def _read_index(self, front: Reply) -> Reply:
        """Give the poll its feed. Gives the front page's reply, with its verdict corrected if need be."""
        try:
            index = BlogIndex(self.root, page := page_of(front))
        except UnreadablePage as problem:
            return front.found(stand_in(str(problem))) if front.answered else front
        self._note_feeds(page)
        if link := index.blog_link:
            reply = await self._fetch(link)
            if not _is_final(reply):
                return reply
            if (blog_page := _page_in(reply)) and (its_index := BlogIndex(self.root, blog_page)).has_posts:
                index, self._has_more_to_read = its_index, True
                self._note_feeds(blog_page)
        if not index.has_posts:
            return front.found(stand_in("its front page shows no list of posts"))
        self._poll.feed = Feed(page.title, self.root, await self._new_entries(index))
        return front

    def _note_feeds(self, page: ListingPage) -> None:
        self.named_feeds += advertised_feeds(page.html, page.url, page.headers.get("link", ""))

    async def _new_entries(self, index: BlogIndex) -> list[Entry]:
        """Older pages are read while new posts run off the page, but not at first, when all are new."""
        entries = [entry_in_full(row, index.page.url) for row in index.posts_in_full]
        for number in range(1, MOST_INDEX_PAGES + 1):
            new = list(filterfalse(self._is_kept, index.posts))
            self._has_more_to_read |= len(new) > MOST_POSTS
            entries += await self._entries_of(new[:MOST_POSTS])
            is_behind = (
                self.state.has_entries and index.last_post in new and len(new) > MOST * len(index.posts)
            )
            link = index.older_link if is_behind and number < MOST_INDEX_PAGES else ""
            if not (page := link and _page_in(await self._fetch(link))):
                break
            index.turn_to(page)
        return entries

    def _is_kept(self, row: Row) -> bool:
        link = without_tracking(row.url)
        return self.state.url in feeds_carrying(self.run.workspace.db, link) or link in self._poll.permalinks

    async def _entries_of(self, rows: list[Row]) -> list[Entry]:
        """A post whose page fails is kept as the index shows it. Unless that is final, its text follows."""
        entries, settled = list[Entry](), set[str]()
        for row in rows:  # one at a time
            reply = await self._fetch(row.url)
            if page := _page_in(reply):
                self._stand_ins.add(row.url, page, row["title"], {})
                entries.append(entry_of_post(row, main_text(page.markup, page.url), page.base))
            else:
                entries.append(entry_of_post(row, None))
            if _is_final(reply):
                settled.add(row.url)
        for number, row in enumerate(rows):
            if self._stand_ins.evidence_against(row.url):
                entries[number] = entry_of_post(row, None)
                settled.discard(row.url)
        self._poll.permalinks += map(without_tracking, settled)
        self._has_more_to_read |= len(settled) < len(rows)
        return entries

    async def _fetch(self, url: str, headers: dict[str, str] | None = None) -> Reply:
        return await self.run.fetch(url, headers=headers, stay=lambda to: site_of(to) == site_of(self.root))


def _is_final(reply: Reply) -> bool:
    """Whether asking again tomorrow would be idle."""
    return reply.answered or reply.absent or reply.obstacle == Obstacle.FORBIDDEN


def _page_in(reply: Reply) -> ListingPage | None:
    try:
        return rows_page_of(reply)
    except UnreadablePage:
        return None
