"""Blogger: its feed, which pages through every post."""

import re

from blogmap.items.parsed_feeds import Feed
from blogmap.posts.platforms.feed_archives import FeedArchive
from blogmap.posts.platforms.own_feed import feed_posts, is_cut_at_fold
from blogmap.posts.platforms.platform_archive import FrontPage, Offer, Order, Pages
from blogmap.urls import host_of, origin_of

_MOST_A_PAGE, _FEW_A_PAGE = 500, 25

_TOTAL = re.compile(rb":totalResults[^<>]*>\s*(\d{1,12})")


class BloggerFeed(FeedArchive):
    kind, how = "blogger", "Blogger's feed"

    @classmethod
    def offers(cls, front: FrontPage) -> list[Offer]:
        is_blogger = "blogger" in front.generators.split() or host_of(front.url).endswith(".blogspot.com")
        if not is_blogger or front.path:  # a label, a month or a post
            return []
        site = f"{origin_of(front.url)}/"
        return [Offer(cls.kind, f"{site}feeds/posts/default", site)]

    async def pages(self, order: Order) -> Pages:
        query = {
            "redirect": "false",  # not to FeedBurner, which has the newest posts alone
            "orderby": "updated" if order == "edited" else "published",
            "max-results": _MOST_A_PAGE if order == "all" else _FEW_A_PAGE,
        }
        received = 0
        while received != self.total:  # it sends as many as it likes, so a short page is not the last
            reply = await self.get(self.offer.url, **query, **{"start-index": received + 1})
            posts = feed_posts(self.read_feed(reply))
            self.total = int(total[1]) if (total := _TOTAL.search(reply.body)) else None
            if not posts:
                return
            received += len(posts)
            yield posts

    async def has_size(self, size: int) -> bool:
        return self.total in (None, size)

    def has_excerpts(self, feed: Feed) -> bool:
        """Blogger shortens posts in two ways, and marks both. An ellipsis is the author's own."""
        return any((entry.summary and not entry.content) or is_cut_at_fold(entry) for entry in feed.entries)
