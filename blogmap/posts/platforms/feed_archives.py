"""Feeds that hand out a whole archive, on no platform in particular."""

from blogmap.errors import BlogmapError
from blogmap.feeds.parse import parse_feed
from blogmap.items.parsed_feeds import Feed
from blogmap.posts.platforms.own_feed import feed_posts, has_full_text
from blogmap.posts.platforms.platform_archive import Archive, FrontPage, Offer, Order, Pages, Unusable
from blogmap.replies.reply import Reply
from blogmap.urls import address_key, host_of, is_under


class FeedArchive(Archive):
    """An archive whose pages are feeds."""

    def read_feed(self, reply: Reply) -> Feed:
        is_first = not self.has_answered
        feed = self.read(reply, _feed_of, "a feed")
        if is_first:
            self.check_first_page(feed)
        if self.has_excerpts(feed):
            raise Unusable("it has excerpts")
        return feed

    def check_first_page(self, feed: Feed) -> None:
        site = self.offer.site
        if not (address_key(feed.site) == address_key(site) if feed.site else is_under(self.offer.url, site)):
            raise Unusable("it is another site's")

    def has_excerpts(self, feed: Feed) -> bool:
        return bool(feed.entries) and not has_full_text(feed)


class FeedChain(FeedArchive):
    """A feed whose documents each name an older one: RFC 5005, and JSON Feed's next_url."""

    kind, how = "feed-chain", "its feed's archive"
    change_orders = ("newest",)

    @classmethod
    def offers(cls, front: FrontPage) -> list[Offer]:
        return [Offer(cls.kind, front.own_feed, front.first_page_url)] if front.own_feed else []

    async def pages(self, order: Order) -> Pages:
        archived = self.memory["archived"] = [] if order == "all" else self.memory.get("archived", [])
        feed = self.read_feed(reply := await self.get(self.offer.url))
        newest = feed_posts(feed)
        self._note_newest([served.key for served in newest])
        yield newest
        while feed.older and feed.older not in archived:
            if not self.may_follow(feed.older):
                raise Unusable("its older pages are on another site")
            if b"prev-archive" in reply.body:  # such a document never changes
                archived.append(feed.older)
            feed = self.read_feed(reply := await self.get(feed.older))
            yield feed_posts(feed)

    async def has_size(self, size: int) -> bool:
        return not self._has_gap

    def may_follow(self, url: str) -> bool:
        return host_of(url) == host_of(self.offer.url)

    def check_first_page(self, feed: Feed) -> None:
        if not feed.older:
            raise Unusable("it names no older page")
        super().check_first_page(feed)

    def _note_newest(self, keys: list[str]) -> None:
        """Entries leave the first document oldest first. One that leaves out of turn was withdrawn."""
        present = set(keys)
        stayed = [key in present for key in self.memory.get("head", [])]
        self._has_gap, self.memory["head"] = stayed != sorted(stayed, reverse=True), keys


class TypedFeed(FeedChain):
    """A feed that the user gave as `start`. It is taken as it is, excerpts and all."""

    kind, how = "typed-feed", "a feed"
    has_every_post = False
    failure: Unusable | None = None  # of an older page; the pages before it count

    async def pages(self, order: Order) -> Pages:
        try:
            async for page in super().pages(order):
                yield page
        except Unusable as failure:
            self.failure = failure

    def may_follow(self, url: str) -> bool:
        return super().may_follow(url) or host_of(url) in (host_of(self.offer.site), "blogger.com")

    def check_first_page(self, feed: Feed) -> None:
        pass

    def has_excerpts(self, feed: Feed) -> bool:
        return False


def _feed_of(reply: Reply) -> Feed:
    try:
        feed = parse_feed(reply.body, reply.url, reply.headers.get("content-type", ""))
    except BlogmapError:
        feed = None
    if not feed:
        raise ValueError("not a feed")
    return feed
