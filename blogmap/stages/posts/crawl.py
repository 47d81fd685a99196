"""Fetching the pages of the user's blog, and recording an outline of each."""

import asyncio
from dataclasses import replace

from scrapy.http import HtmlResponse

from blogmap.config import Source
from blogmap.errors import BlogmapError
from blogmap.items.pages import Page
from blogmap.middlewares.failures import LedAway, Refused, Unreachable
from blogmap.posts.crawl.frontier import Frontier, Lead
from blogmap.posts.crawl.reading import read_html, read_list
from blogmap.posts.crawl.unread import worth_reading
from blogmap.stages.run import Run, header, together
from blogmap.urls import address

MOST_PAGES = 100_000
MOST_FAILURES_IN_A_ROW = 50


class Crawl:
    def __init__(self, run: Run, source: Source, frontier: Frontier, *, full: bool) -> None:
        self.run, self.source, self.frontier, self.full = run, source, frontier, full
        self.seen = frontier.seen
        self.failed: dict[str, str] = {}  # why, by URL; a later run may do better
        self.skipped: dict[str, str] = {}
        self._failures_in_a_row = self._busy = 0

    @property
    def gave_up(self) -> bool:
        return (
            self._failures_in_a_row >= MOST_FAILURES_IN_A_ROW
            or len(self.frontier.asked) - len(self.frontier.queue) >= MOST_PAGES
        )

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

    async def keep(self, page: Page) -> None:
        """What `page` outdates is marked first, so that a kill between the two loses nothing."""
        for outdated in self.frontier.outdated_by(page):
            await self._store(replace(outdated, due=True))
            self.frontier.ask_again(outdated)
        if page.kind == "feed" and (old := self.seen.get(address(page.url))):
            page.mentions = list({one.url: one for one in [*old.mentions, *page.mentions]}.values())
        await self._store(page)

    async def _store(self, page: Page) -> None:
        page.source = self.source.start
        self.seen[address(page.url)] = page
        await self.run.record(page)

    async def _read(self, lead: Lead) -> Page | None:
        old = self.seen.get(place := address(lead.url))
        try:
            page = await self._fetch(lead, old)
        except LedAway as redirect:
            page = Page(lead.url, "moved", next=redirect.url)
            if lead.role == "list" and self.frontier.bounds.holds_list(address(redirect.url)):
                self.frontier.ask(redirect.url, "list", again=True)
        except (Refused, BlogmapError) as refusal:
            if lead.role != "list":
                self.skipped[lead.url] = str(refusal)
            return None
        except Unreachable as failure:
            # A feed or a sitemap that has never worked is no sign that the blog is down.
            is_optional = lead.role == "list" and not (old and old.mentions)
            (self.skipped if is_optional else self.failed)[lead.url] = str(failure)
            self._failures_in_a_row += 1
            if old:
                await self._store(replace(old, due=True))
            return None
        self._failures_in_a_row = 0
        if address(page.url) != place:
            page.url = lead.url
        if page != old:
            await self.keep(page)
        return page

    async def _fetch(self, lead: Lead, old: Page | None) -> Page:
        place, selector = address(lead.url), self.source.body
        usable = old if old and not self.full and (old.kind != "html" or old.selector == selector) else None
        known = {"If-None-Match": usable.etag, "If-Modified-Since": usable.modified} if usable else {}
        response = await self.run.fetch(
            lead.url,
            robots=not lead.url.endswith("/robots.txt"),
            headers={name: value for name, value in known.items() if value},
            stay=lambda url: address(worth_reading(url, True) or url) == place,
        )
        status = response.status
        if status == 304 and usable:
            return replace(usable, due=False)
        was_served = old is not None and old.kind == "html"
        if status >= 500 or status in (408, 429) or (status in (401, 403) and was_served):
            raise Unreachable(f"it answers with status {status}")
        if status == 200 and lead.role == "list":
            page = read_list(response.body, response.url, self.frontier.bounds)
        elif status == 200 and isinstance(response, HtmlResponse):
            page = read_html(response.text, response.url, selector, is_listing=lead.role == "listing")
            page.dead_end = self.frontier.is_one_too_many(page)
        else:
            return Page(lead.url, "absent")
        page.etag, page.modified = header(response, "ETag"), header(response, "Last-Modified")
        return page
