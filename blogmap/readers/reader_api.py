"""What blogmap asks of a feed reader. A module for one API fills in ReaderApi."""

from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, NoReturn, Protocol, TypeVar

from blogmap.blogs.opml import write_opml
from blogmap.blogs.subscription_lists import Subscription
from blogmap.config import Reader
from blogmap.errors import BlogmapError
from blogmap.replies.api_json import WRONG_SHAPE, list_at
from blogmap.replies.reply import Reply
from blogmap.replies.verdicts import SILENT
from blogmap.urls import absolute, host_of, origin_of

PASSWORD_VARIABLE = "BLOGMAP_READER_PASSWORD"
MAX_FEEDS = 100_000
MAX_MARKED = 200_000  # entries with a star, or with one label
MOST_COUNTED = 200  # of one feed's entries: as many as Tiny Tiny RSS gives in a call

Parsed = TypeVar("Parsed")


class Send(Protocol):
    """The stage's way to the reader. With no `method`, it is a POST if there is a body, or else a GET."""

    def __call__(
        self, url: str, headers: Mapping[str, str], body: bytes | None, method: str = ""
    ) -> Awaitable[Reply]: ...


class ReaderError(BlogmapError):
    """The reader cannot be used now. No message repeats its words, which might repeat the password."""


class LoginRefused(ReaderError):
    """It will stay so until the user mends something."""


class FeedRefused(BlogmapError):
    """The reader works, and would not add or remove this one feed. The message says why."""


class ReaderFolder(NamedTuple):
    id: str  # as the API names it
    path: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class ReaderFeed:
    id: str
    url: str
    title: str
    site: str
    folders: tuple[ReaderFolder, ...]  # only Feedbin has several


class ReaderApi:
    def __init__(self, send: Send, settings: Reader) -> None:
        self.send, self.settings = send, settings

    async def log_in(self, password: str) -> None:
        raise NotImplementedError

    async def log_out(self) -> None:
        pass

    async def feeds(self) -> list[ReaderFeed]:
        raise NotImplementedError

    async def export(self, feeds: list[ReaderFeed]) -> bytes:
        """The OPML that would undo a removal: the reader's own, where its API gives one."""
        return as_opml(feeds)

    async def with_stars(self, feeds: Collection[ReaderFeed]) -> set[ReaderFeed]:
        """Those of the feeds that have a starred entry now. Raises if that cannot be told for certain."""
        raise NotImplementedError

    async def with_labels(self, feeds: Collection[ReaderFeed]) -> set[ReaderFeed]:
        """Likewise for an entry with a label."""
        return set()

    async def entry_count(self, feed: ReaderFeed) -> int | None:
        """Up to MOST_COUNTED at least. None if the reader does not say."""
        raise NotImplementedError

    async def last_entry_time(self, feed: ReaderFeed) -> float:
        """When the reader last got an entry from this feed; 0 if it does not say."""
        raise NotImplementedError

    async def folder_named(self, name: str) -> ReaderFolder | None:
        """None if there is none of this name and the API cannot make one."""
        raise NotImplementedError

    async def subscribe(self, url: str, title: str, folders: Sequence[ReaderFolder]) -> None:
        """The reader may store another address than `url`."""
        raise NotImplementedError

    async def unsubscribe(self, feed: ReaderFeed) -> None:
        raise NotImplementedError

    def read(self, reply: Reply, parse: Callable[[str], Parsed]) -> Parsed:
        """What `parse` makes of the text of an answer."""
        if 300 <= reply.status < 400 and (
            target := absolute(reply.url, reply.header("Location") or "about:")
        ):
            self.fail(
                f"it redirects to {origin_of(target)}, and the password goes only to the url under [reader]"
            )
        if reply.status == 404:
            self.fail("it answers 404. Check the url under [reader]")
        if not reply.answered:
            self.fail(reply.reason)
        try:
            return parse(reply.api_text)
        except WRONG_SHAPE:
            self.fail(f'its answer is not that of api = "{self.settings.api}". Check the url under [reader]')

    def feed_rows(self, answer: Any, name: str = "") -> list[Any]:
        if len(rows := list_at(answer, name)) > MAX_FEEDS:
            self.fail(f"it has more than {MAX_FEEDS:,} feeds, which is the limit")
        return rows

    def check_marked(self, entries: Collection[object]) -> None:
        if len(entries) > MAX_MARKED:
            self.fail(f"it has more than {MAX_MARKED:,} starred or labelled entries, which is the limit")

    def check_in_time(self, reply: Reply) -> None:
        """A reader fetches a feed as it subscribes, so one slow feed makes it slow."""
        if reply.finding == SILENT or reply.status == 504:
            raise FeedRefused("the reader took too long over it")

    def fail(self, reason: str, kind: type[ReaderError] = ReaderError) -> NoReturn:
        raise kind(f"Cannot use your feed reader at {host_of(self.settings.url)}: {reason}.") from None

    def refuse_login(self, hint: str = "") -> NoReturn:
        self.fail(f"it refuses the user name or the password{hint}", LoginRefused)


def as_opml(feeds: list[ReaderFeed]) -> bytes:
    """In an order of its own, so that a list which has not changed gives the same bytes."""
    subscriptions = [
        Subscription(feed.url, feed.title, feed.site, sorted(folder.path for folder in feed.folders))
        for feed in feeds
    ]
    subscriptions.sort(key=lambda listed: (listed.folders, listed.title.casefold(), listed.feed_url))
    return write_opml("My feed reader's subscriptions", added=subscriptions)
