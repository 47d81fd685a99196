"""Fetching the pages of the user's blog, and recording an outline of each."""

import asyncio
from collections.abc import Iterable
from dataclasses import replace

from blogmap.config import Source
from blogmap.errors import BlogmapError
from blogmap.items.crawled_pages import Page
from blogmap.items.posts import Post
from blogmap.posts.crawl.bounds import worth_reading
from blogmap.posts.crawl.frontier import Frontier, QueuedUrl
from blogmap.posts.crawl.page_reading import read_html, read_list
from blogmap.posts.crawl.template import Template
from blogmap.posts.detect.paths import is_index
from blogmap.replies.reply import Reply
from blogmap.replies.verdicts import Finding, Obstacle, refusal, stand_in
from blogmap.stages.run import Run, together
from blogmap.urls import address, is_under, route_of, without_fragment

MOST_PAGES = 100_000
MOST_FAILURES_IN_A_ROW = 50


class PageCrawl:
    def __init__(
        self, run: Run, source: Source, frontier: Frontier, stored_posts: list[Post], *, full: bool
    ) -> None:
        self.run, self.source, self.frontier, self.full = run, source, frontier, full
        self.seen, self.stored_posts = frontier.seen, stored_posts
        self.template = Template(self.seen, frontier.home)
        self.refused: dict[str, Reply] = {}  # by URL; the next run asks again
        self.skipped: dict[str, Finding] = {}  # by URL: what blogmap would not read, or can do without
        # What the store holds at the addresses where `seen` now has no page, or quite another one.
        # It stays in the store until the crawl has ended and the change is believed.
        self.displaced: dict[str, Page] = {}
        self.diverted: set[str] = set()  # addresses that redirect, and say that it is for the time being
        corrections = run.workspace.config.corrections
        self._ignored = [
            url for url in corrections if corrections[url].ignore and not is_under(source.start, url)
        ]
        self._failures_in_a_row = self._busy = 0

    @property
    def meets_only_refusals(self) -> bool:
        return self._failures_in_a_row >= MOST_FAILURES_IN_A_ROW

    @property
    def gave_up(self) -> bool:
        return self.meets_only_refusals or len(self.frontier.asked) - len(self.frontier.queue) >= MOST_PAGES

    async def drain(self, *, follow: bool = True) -> None:
        """Read all that has been asked for, and all that it leads to."""
        queue, progress = self.frontier.queue, asyncio.Event()

        async def work() -> None:
            while (queue or self._busy) and not self.gave_up:
                if not queue:
                    progress.clear()
                    await progress.wait()
                    continue
                self._busy += 1
                if (page := await self._read(queue.popleft())) and follow:
                    self.frontier.follow(page)
                self._busy -= 1
                self.run.done["pages"] += 1
                self.run.expected["pages"] = self.run.done["pages"] + len(queue) + self._busy
                progress.set()

        workers = self.run.crawler.settings.getint("CONCURRENT_REQUESTS_PER_DOMAIN")
        await together(*(work() for _ in range(workers)))

    async def read_again(self, addresses: Iterable[str]) -> None:
        for here in addresses:
            self.frontier.ask_again(self.seen[here])
        await self.drain()

    async def take_in(self, page: Page, *, is_listing: bool) -> None:
        """Keep a page that has just been read, unless it displaces quite another one."""
        here = address(page.url)
        old = self.displaced.get(here) or self.seen.get(here)
        is_unlike = self.template.has_lost_its_list if is_listing else self.template.is_another_page
        if old and old.boxes and (not page.boxes or is_unlike(old, page)):
            await self._store(replace(old, due=True))
            self.displaced[here], self.seen[here] = old, page
        elif page != old:
            await self.keep(page)

    async def keep(self, page: Page) -> None:
        """What `page` outdates is marked first, so that a kill between the two loses nothing."""
        for outdated in self.frontier.outdated_by(page):
            await self._store(replace(outdated, due=True))
            self.frontier.ask_again(outdated)
        if page.kind == "feed" and (old := self.seen.get(address(page.url))):
            page.mentions = list({entry.url: entry for entry in [*old.mentions, *page.mentions]}.values())
        await self._store(page)

    async def _store(self, page: Page) -> None:
        page.source = self.source.start
        self.seen[address(page.url)] = page
        await self.run.record(page)

    async def believe_displacements(self) -> None:
        for here in self.displaced:
            await self._store(self.seen[here])
        self.displaced.clear()

    async def forget(self, here: str) -> None:
        """Go back to what was known of an address before it gave a stand-in, and ask for it next run."""
        known = self.displaced.pop(here, None) or Page(self.seen[here].url, "absent")
        await self._store(replace(known, due=True))

    async def _read(self, queued: QueuedUrl) -> Page | None:
        if any(is_under(queued.url, ignored) for ignored in self._ignored):
            return None
        here = address(queued.url)
        old = self.displaced.get(here) or self.seen.get(here)
        page = await self._fetch(queued, old)
        if isinstance(page, Reply):
            await self._note_refusal(queued, old, page)
            return None
        self._failures_in_a_row = 0
        if address(page.url) != here:
            page.url = queued.url
        await self.take_in(page, is_listing=queued.role == "listing" or is_index(here))
        return page

    async def _note_refusal(self, queued: QueuedUrl, old: Page | None, reply: Reply) -> None:
        # A feed or a sitemap that has never worked is no sign that the blog is down.
        is_optional = queued.role == "list" and not (old and old.mentions)
        if reply.obstacle == Obstacle.FORBIDDEN or is_optional:
            is_over_limit = reply.status == 200 and reply.obstacle == Obstacle.FORBIDDEN
            if (
                queued.role != "list"
                or reply.obstacle == Obstacle.DOWN
                or reply.status >= 500
                or is_over_limit
            ):
                self.skipped[queued.url] = reply.finding
            return
        self.refused[queued.url] = reply.without_body()
        self._failures_in_a_row += 1
        if old:
            await self._store(replace(old, due=True))

    async def _fetch(self, queued: QueuedUrl, old: Page | None) -> Page | Reply:
        """What is at the address, or else the reply from which nothing is learnt."""
        here, selector = address(queued.url), self.source.body
        if route_of(queued.url) and not self.source.render:  # only a browser can tell it from its document
            return Page(queued.url, "moved", next=without_fragment(queued.url))
        usable = old if old and not self.full and not old.is_outdated(selector) else None
        reply = await self.run.fetch(
            queued.url,
            headers={"If-None-Match": usable.etag, "If-Modified-Since": usable.modified} if usable else {},
            stay=lambda url: address(worth_reading(url, True) or url) == here,
        )
        if reply.led_away:
            return self._as_redirect(queued, reply)
        if usable and (reply.status == 304 or (reply.absent and usable.mentions)):
            return replace(usable, due=False)  # a list that has gone is still right about the past
        if reply.absent and reply.status:
            return Page(queued.url, "absent")
        if not reply.answered:
            return reply
        try:
            page = self._outline(queued, reply)
        except BlogmapError as over_limit:
            return reply.found(refusal(str(over_limit), Obstacle.FORBIDDEN))
        if usable and usable.mentions and page.kind == "absent":
            return reply.found(stand_in("it is no longer a feed or a sitemap"))
        page.etag, page.modified = reply.header("ETag"), reply.header("Last-Modified")
        return page

    def _as_redirect(self, queued: QueuedUrl, reply: Reply) -> Page:
        if queued.role == "list" and self.frontier.bounds.holds_list(address(reply.url)):
            self.frontier.ask(reply.url, "list", again=True)
        if reply.was_diverted:
            self.diverted.add(address(queued.url))
        return Page(queued.url, "moved", next=reply.url)

    def _outline(self, queued: QueuedUrl, reply: Reply) -> Page:
        if queued.role == "list":
            return read_list(reply.body, reply.url, self.frontier.bounds)
        if not reply.is_html:
            return Page(queued.url, "absent")
        page = read_html(reply.text, reply.url, self.source.body, is_listing=queued.role == "listing")
        page.dead_end = self.frontier.is_one_too_many(page)
        return page
