"""A whole archive that a platform hands out a page at a time, as WordPress's API does."""

from collections.abc import AsyncGenerator
from itertools import count
from typing import Any, ClassVar, Literal, NoReturn

from w3lib.url import add_or_replace_parameters

from blogmap.posts.platforms.offers import WORDPRESS_COM, Offer
from blogmap.posts.platforms.served import Served
from blogmap.posts.platforms.wordpress_api import FIELDS, api_posts
from blogmap.replies.verdicts import Obstacle
from blogmap.stages.reply import Reply
from blogmap.stages.run import Run
from blogmap.urls import host_of

MAX_ARCHIVE_PAGES = 20_000

Order = Literal["all", "newest", "edited"]
Pages = AsyncGenerator[list[Served], None]


class Unusable(Exception):
    """This way does not give the whole archive of this blog."""


class Interrupted(Unusable):
    """It was refused, or broke off, and may work another day. The message says what happened."""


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
                raise Unusable("it repeats a page")
            if len(seen) == MAX_ARCHIVE_PAGES:
                raise Unusable(f"it has more than {MAX_ARCHIVE_PAGES:,} pages, which is the limit")
            seen.add(keys)
            yield page

    def _pages(self, order: Order) -> Pages:
        raise NotImplementedError

    async def holds(self, size: int) -> bool:
        """Whether the archive has just so many posts, as it does unless some were withdrawn."""
        return size == self.total

    async def get(self, url: str, **query: object) -> Reply:
        url = add_or_replace_parameters(url, {k: str(v) for k, v in query.items()}) if query else url
        return await self.run.fetch(
            url,
            robots=not url.startswith(WORDPRESS_COM),  # made for programs, and not the blog's own host
            stay=lambda to: host_of(to) == host_of(url),
        )

    def fail(self, reply: Reply, reason: str) -> NoReturn:
        """`reason` is for an answer that is not what was asked for.

        A way is shut if its first request is absent or forbidden, as when a plugin closes the API.
        """
        is_shut = reply.absent or reply.obstacle == Obstacle.FORBIDDEN or reply.status in (400, 401, 403)
        raise (Unusable if is_shut and not self.has_answered else Interrupted)(reply.reason or reason)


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
            reply = await self.get(
                self.offer.url, orderby=by, order=direction, per_page=size, page=number, _fields=FIELDS
            )
            posts, total = api_posts(reply.body), reply.header("X-WP-Total")[:12]
            if not reply.answered or not posts or not total.isdecimal():
                self.fail(reply, "its answer is not a list of posts")
            self.total, self.has_answered = int(total), True
            yield posts
            if (served := served + len(posts)) >= self.total:
                return
