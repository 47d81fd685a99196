"""The ways in which platforms hand out a whole archive, a page at a time."""

import re
from collections.abc import AsyncGenerator
from itertools import count
from typing import Any, ClassVar, Literal, NoReturn

from scrapy.http import Response
from w3lib.url import add_or_replace_parameters

from blogmap.errors import BlogmapError
from blogmap.feeds.parse import parse_feed
from blogmap.items.feeds import Feed
from blogmap.middlewares.failures import Refused, Unreachable
from blogmap.sources.feed import feed_posts, has_full_text
from blogmap.sources.offers import WORDPRESS_COM, Offer
from blogmap.sources.served import Served
from blogmap.sources.wordpress_api import FIELDS, api_posts
from blogmap.stages.run import Run, header
from blogmap.urls import address, host_of

MAX_ARCHIVE_PAGES = 20_000

Order = Literal["all", "newest", "edited"]
Pages = AsyncGenerator[list[Served], None]


class Unfit(Exception):
    """This way does not give the whole archive of this blog."""


class Broken(Unfit):
    """It may again, another day. The message says what happened."""


class Archive:
    how: ClassVar[str]  # for the summary
    changes: ClassVar[tuple[Order, ...]] = ("newest", "edited")  # the orders that put changed posts first

    def __init__(self, run: Run, offer: Offer, memory: dict[str, Any]) -> None:
        """`memory` is kept from one run to the next."""
        self.run, self.offer, self.memory = run, offer, memory
        self.total: int | None = None  # as the server counts
        self.has_answered = False

    async def pages(self, order: Order) -> Pages:
        seen: set[int] = set()
        async for page in self._pages(order):
            if (keys := hash(tuple(one.key for one in page) or len(seen))) in seen:
                raise Unfit("it repeats a page")
            if len(seen) == MAX_ARCHIVE_PAGES:
                raise Unfit(f"it has more than {MAX_ARCHIVE_PAGES:,} pages, which is the limit")
            seen.add(keys)
            yield page

    def _pages(self, order: Order) -> Pages:
        raise NotImplementedError

    async def holds(self, size: int) -> bool:
        """Whether the archive has just so many posts, as it does unless some were withdrawn."""
        return size == self.total

    async def get(self, url: str, **query: object) -> Response:
        url = add_or_replace_parameters(url, {k: str(v) for k, v in query.items()}) if query else url
        try:
            return await self.run.fetch(
                url,
                robots=not url.startswith(WORDPRESS_COM),  # made for programs, and not the blog's own host
                stay=lambda to: host_of(to) == host_of(url),
            )
        except Refused as failure:
            self.fail(str(failure))
        except Unreachable as failure:
            raise Broken(failure) from None

    def fail(self, reason: str, status: int = 200) -> NoReturn:
        """A plain refusal of the first request means that this way is shut; anything else is a breakdown."""
        is_breakdown = self.has_answered or status in (408, 429) or status >= 500
        raise (Broken if is_breakdown else Unfit)(
            reason if status == 200 else f"it answers with status {status}"
        )

    def feed_of(self, response: Response) -> Feed:
        try:
            feed = parse_feed(response.body, response.url, header(response, "Content-Type"))
        except BlogmapError:
            feed = None
        if response.status != 200 or not feed:
            self.fail("its answer is not a feed", response.status)
        self.check(feed)
        self.has_answered = True
        return feed

    def check(self, feed: Feed) -> None:
        is_another_blogs = not self.has_answered and address(feed.site) != address(self.offer.site)
        if is_another_blogs or (feed.entries and not has_full_text(feed)):
            raise Unfit


class WordPressApi(Archive):
    how = "the WordPress API"

    async def _pages(self, order: Order) -> Pages:
        # By number for the whole archive, so that a post published meanwhile shifts no page.
        by, direction, size = {
            "all": ("id", "asc", 100),
            "newest": ("date", "desc", 20),
            "edited": ("modified", "desc", 20),
        }[order]
        served = 0
        for number in count(1):
            response = await self.get(
                self.offer.url, orderby=by, order=direction, per_page=size, page=number, _fields=FIELDS
            )
            posts, total = api_posts(response.body), header(response, "X-WP-Total")[:12]
            if response.status != 200 or not posts or not total.isdecimal():
                self.fail("its answer is not a list of posts", response.status)
            self.total, self.has_answered = int(total), True
            yield posts
            if (served := served + len(posts)) >= self.total:
                return


class BloggerFeed(Archive):
    how = "Blogger's feed"

    async def _pages(self, order: Order) -> Pages:
        query = {
            "redirect": "false",  # not to FeedBurner, which has the newest posts alone
            "orderby": "updated" if order == "edited" else "published",
            "max-results": 500 if order == "all" else 25,
        }
        served = 0
        while True:  # it sends as many as it likes, so a short page is not the last
            response = await self.get(self.offer.url, **query, **{"start-index": served + 1})
            posts = feed_posts(self.feed_of(response))
            total = re.search(rb":totalResults>\s*(\d{1,12})", response.body)
            self.total = int(total[1]) if total else None
            if not posts:
                return
            yield posts
            if (served := served + len(posts)) == self.total:
                return

    async def holds(self, size: int) -> bool:
        return self.total in (None, size)


class PagedFeed(Archive):
    """WordPress's feed, which takes the same ?paged= and ?orderby= as its pages."""

    how = "its paged feed"

    async def _pages(self, order: Order) -> Pages:
        served = 0
        for number in count(1):
            if not (posts := await self.page(number, order)):
                break
            if number == 1:
                self.page_size = len(posts)
            served += len(posts)
            yield posts
        if number <= 2:
            raise Unfit  # a static copy has one page too, whatever the size of the blog
        self.total = served

    async def page(self, number: int, order: Order = "all") -> list[Served]:
        query = ({"orderby": "modified"} if order == "edited" else {}) | (
            {"paged": number} if number > 1 else {}
        )
        response = await self.get(self.offer.url, **query)
        return [] if response.status == 404 and number > 1 else feed_posts(self.feed_of(response))

    async def holds(self, size: int) -> bool:
        if self.total is not None:
            return size == self.total
        before, last = divmod(size - 1, self.page_size)
        return len(await self.page(before + 1)) == last + 1


class FeedChain(Archive):
    """A feed whose documents each name an older one: RFC 5005, and JSON Feed's next_url."""

    how = "its feed's archive"
    changes = ("newest",)

    async def _pages(self, order: Order) -> Pages:
        archived = self.memory["archived"] = [] if order == "all" else self.memory.get("archived", [])
        response = await self.first()
        feed = self.feed_of(response)
        self.compare([one.key for one in feed_posts(feed)])
        yield feed_posts(feed)
        while feed.older and feed.older not in archived:
            if not self.may_follow(feed.older):
                raise Unfit("its older pages are on another site")
            if b"prev-archive" in response.body:  # such a document never changes
                archived.append(feed.older)
            feed = self.feed_of(response := await self.get(feed.older))
            yield feed_posts(feed)

    async def first(self) -> Response:
        return await self.get(self.offer.url)

    def may_follow(self, url: str) -> bool:
        return host_of(url) == host_of(self.offer.url)

    def check(self, feed: Feed) -> None:
        if not self.has_answered and not feed.older:
            raise Unfit
        super().check(feed)

    def compare(self, head: list[str]) -> None:
        """Entries leave the first document oldest first. One that leaves out of turn was withdrawn."""
        present = set(head)
        stayed = [key in present for key in self.memory.get("head", [])]
        self.has_gap, self.memory["head"] = stayed != sorted(stayed, reverse=True), head

    async def holds(self, size: int) -> bool:
        return not self.has_gap


class TypedFeed(FeedChain):
    """A feed that the user gave as `start`. It is taken as it is, excerpts and all."""

    how = "a feed"

    def __init__(self, run: Run, response: Response, site: str, memory: dict[str, Any]) -> None:
        super().__init__(run, Offer("chain", response.url, site), memory)
        self.response = response
        self.failure: Unfit | None = None

    async def pages(self, order: Order) -> Pages:
        try:
            async for page in super().pages(order):
                yield page
        except Unfit as failure:
            self.failure = failure

    async def first(self) -> Response:
        return self.response

    def may_follow(self, url: str) -> bool:
        return super().may_follow(url) or host_of(url) in (host_of(self.offer.site), "blogger.com")

    def check(self, feed: Feed) -> None:
        pass


ARCHIVES = {"api": WordPressApi, "blogger": BloggerFeed, "paged": PagedFeed, "chain": FeedChain}
