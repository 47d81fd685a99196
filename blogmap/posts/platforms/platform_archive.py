"""What each platform's module fills in: when its archive is worth trying, and how to page through it."""

import re
from collections.abc import AsyncGenerator, Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Literal, NamedTuple, NoReturn, Protocol, TypeVar

from selectolax.lexbor import LexborHTMLParser
from w3lib.url import add_or_replace_parameters

from blogmap.errors import BlogmapError
from blogmap.html.advertised import advertised_feeds
from blogmap.posts.platforms.served import Served
from blogmap.replies.api_json import WRONG_SHAPE
from blogmap.replies.markers import is_challenge
from blogmap.replies.reply import Reply
from blogmap.replies.verdicts import Obstacle
from blogmap.urls import address_key, host_of, without_fragment, without_query

_PAGE_NUMBER = re.compile(r"(?<=/)page/\d+/?$|\?paged=\d+$")

Order = Literal["all", "newest", "edited"]
Pages = AsyncGenerator[list[Served], None]
Parsed = TypeVar("Parsed")


class Fetch(Protocol):
    """The stage's way to the web."""

    def __call__(self, url: str, *, robots: bool) -> Awaitable[Reply]: ...


class Unusable(BlogmapError):
    """This short cut does not give the archive of this blog. The message says why."""


class Interrupted(Unusable):
    """It was refused, or broke off, and may work another day."""


@dataclass
class FrontPage:
    """The page at the user's `start`. If it was refused, only that address is known."""

    url: str  # after any redirect
    html: LexborHTMLParser
    headers: Mapping[str, str]
    answered: bool = True

    @property
    def first_page_url(self) -> str:
        return _PAGE_NUMBER.sub("", without_fragment(self.url))

    @property
    def path(self) -> str:
        """Of the first page, without a final slash: empty at the root of a host."""
        _, slash, path = address_key(without_query(self.first_page_url)).partition("/")
        return slash + path

    @cached_property
    def generators(self) -> str:
        return " ".join(
            meta.attrs.sget("content") for meta in self.html.css("meta[name=generator i]")
        ).lower()

    @property
    def own_feed(self) -> str:
        feeds = advertised_feeds(self.html, self.url, self.headers.get("link", ""))
        return next((feed for feed in feeds if host_of(feed) == host_of(self.url)), "")


class Offer(NamedTuple):
    """A short cut that is worth trying."""

    kind: str  # of its Archive
    url: str
    site: str  # the blog whose archive it gives
    api_key: str = ""


class Archive:
    """A blog's posts as its platform hands them out. A subclass writes `offers` and `pages`."""

    kind: ClassVar[str]  # names it in the store
    how: ClassVar[str]  # completes "120 posts from ..."
    # The orders that put changed posts first. With none, every run lists them all.
    change_orders: ClassVar[tuple[Order, ...]] = ("newest", "edited")
    # A hosted platform's archive is never shut by the blog's owner, nor named by a static copy of the blog,
    # and its pages may not lead to every post.
    is_hosted: ClassVar[bool] = False
    has_every_post = True  # otherwise it withdraws none
    warning = ""  # for the summary

    def __init__(self, fetch: Fetch, offer: Offer, memory: dict[str, Any]) -> None:
        """`memory` is kept from one run to the next."""
        self.fetch, self.offer, self.memory = fetch, offer, memory
        self.total: int | None = None  # of posts, as the server counts them
        self.has_answered = False

    @classmethod
    def offers(cls, front: FrontPage) -> list[Offer]:
        """Where to ask, if the page is the front of a whole blog on this platform."""
        raise NotImplementedError

    def pages(self, order: Order) -> Pages:
        raise NotImplementedError

    async def with_body(self, served: Served) -> Served | None:
        """Called for each new or edited post, which may be listed without its body. None if it is missing."""
        return served

    async def has_size(self, size: int) -> bool:
        """Whether it has just so many posts, as it does unless some were withdrawn."""
        return size == self.total

    def identity_of(self, url: str) -> str:
        """What stays of a post's address when its author edits it."""
        return address_key(url)

    @property
    def obeys_robots(self) -> bool:
        return True

    async def get(self, url: str, **query: object) -> Reply:
        if query:
            url = add_or_replace_parameters(url, {name: str(value) for name, value in query.items()})
        return await self.fetch(url, robots=self.obeys_robots)

    def read(self, reply: Reply, parse: Callable[[Reply], Parsed], what: str = "a list of posts") -> Parsed:
        """What `parse` makes of an answer. A refusal, or an answer of another shape, ends the reading."""
        if not reply.answered:
            self.fail(reply)
        try:
            parsed = parse(reply)
        except WRONG_SHAPE:
            self.fail(reply, f"it is not itself, since its answer is not {what}")
        self.has_answered = True
        return parsed

    def fail(self, reply: Reply, reason: str = "") -> NoReturn:
        is_shut = not self.has_answered and self._seems_shut(reply)
        raise (Unusable if is_shut else Interrupted)(reply.reason or reason)

    def _seems_shut(self, reply: Reply) -> bool:
        if reply.absent or reply.status == 400 or reply.obstacle == Obstacle.FORBIDDEN:
            return True
        is_closed_by_owner = reply.status in (401, 403) and not self.is_hosted  # as by a plugin
        return is_closed_by_owner and not is_challenge(reply.headers, reply.body)
