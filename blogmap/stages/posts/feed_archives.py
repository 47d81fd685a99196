"""The feeds that hand out a whole archive, a page at a time."""

import re
from itertools import count
from typing import Any

from blogmap.items.feeds import Feed
from blogmap.posts.platforms.feed import feed_posts, has_full_text
from blogmap.posts.platforms.offers import Offer
from blogmap.posts.platforms.served import Served
from blogmap.stages.poll import read_feed
from blogmap.stages.posts.archives import Archive, Order, Pages, Unusable
from blogmap.stages.reply import Reply
from blogmap.stages.run import Run
from blogmap.urls import address, host_of, is_under


class FeedArchive(Archive):
    def feed_of(self, reply: Reply) -> Feed:
        feed, reply = read_feed(reply)
        if not feed:
            self.fail(reply, "its answer is not a feed")
        self.check(feed)
        self.has_answered = True
        return feed

    def check(self, feed: Feed) -> None:
        site = self.offer.site
        is_this_blogs = address(feed.site) == address(site) if feed.site else is_under(self.offer.url, site)
        if not (self.has_answered or is_this_blogs) or (feed.entries and not has_full_text(feed)):
            raise Unusable


class BloggerFeed(FeedArchive):
    how = "Blogger's feed"

    async def _pages(self, order: Order) -> Pages:
        query = {
            "redirect": "false",  # not to FeedBurner, which has the newest posts alone
            "orderby": "updated" if order == "edited" else "published",
            "max-results": 500 if order == "all" else 25,
        }
        served = 0
        while True:  # it sends as many as it likes, so a short page is not the last
            reply = await self.get(self.offer.url, **query, **{"start-index": served + 1})
            posts = feed_posts(self.feed_of(reply))
            total = re.search(rb":totalResults[^<>]*>\s*(\d{1,12})", reply.body)
            self.total = int(total[1]) if total else None
            if not posts:
                return
            yield posts
            if (served := served + len(posts)) == self.total:
                return

    async def holds(self, size: int) -> bool:
        return self.total in (None, size)


class PagedFeed(FeedArchive):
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
            raise Unusable  # a static copy has one page too, whatever the size of the blog
        self.total = served

    async def page(self, number: int, order: Order = "all") -> list[Served]:
        query = ({"orderby": "modified"} if order == "edited" else {}) | (
            {"paged": number} if number > 1 else {}
        )
        reply = await self.get(self.offer.url, **query)
        return [] if reply.absent and number > 1 else feed_posts(self.feed_of(reply))

    async def holds(self, size: int) -> bool:
        if self.total is not None:
            return size == self.total
        before, last = divmod(size - 1, self.page_size)
        return len(await self.page(before + 1)) == last + 1


class FeedChain(FeedArchive):
    """A feed whose documents each name an older one: RFC 5005, and JSON Feed's next_url."""

    how = "its feed's archive"
    changes = ("newest",)

    async def _pages(self, order: Order) -> Pages:
        archived = self.memory["archived"] = [] if order == "all" else self.memory.get("archived", [])
        reply = await self.first()
        feed = self.feed_of(reply)
        head = feed_posts(feed)
        self.compare([one.key for one in head])
        yield head
        while feed.older and feed.older not in archived:
            if not self.may_follow(feed.older):
                raise Unusable("its older pages are on another site")
            if b"prev-archive" in reply.body:  # such a document never changes
                archived.append(feed.older)
            feed = self.feed_of(reply := await self.get(feed.older))
            yield feed_posts(feed)

    async def first(self) -> Reply:
        return await self.get(self.offer.url)

    def may_follow(self, url: str) -> bool:
        return host_of(url) == host_of(self.offer.url)

    def check(self, feed: Feed) -> None:
        if not self.has_answered and not feed.older:
            raise Unusable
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

    def __init__(self, run: Run, reply: Reply, site: str, memory: dict[str, Any]) -> None:
        super().__init__(run, Offer("chain", reply.url, site), memory)
        self.reply = reply
        self.failure: Unusable | None = None

    async def pages(self, order: Order) -> Pages:
        try:
            async for page in super().pages(order):
                yield page
        except Unusable as failure:
            self.failure = failure

    async def first(self) -> Reply:
        return self.reply

    def may_follow(self, url: str) -> bool:
        return super().may_follow(url) or host_of(url) in (host_of(self.offer.site), "blogger.com")

    def check(self, feed: Feed) -> None:
        pass
