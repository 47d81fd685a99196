"""The answer: everything that the exporters write, as plain data."""

from dataclasses import dataclass, field
from typing import Literal

from blogmap.blogs.subscriptions import Subscription, SubscriptionList
from blogmap.config import Config, Kind, Status
from blogmap.items.posts import Link, Post, SourceRead

Health = Literal["ok", "dormant", "moved", "gone", "failing", "blocked", "changed hands", "unpolled"]


@dataclass(slots=True)
class Citation:
    post: Post
    link: Link
    why: str  # the evidence that ties this link to its blog


@dataclass(slots=True, eq=False)
class Blog:
    root: str
    status: Status
    title: str = ""
    reason: str = ""  # why it has this status
    feed_url: str = ""  # private: a subscription's may hold a password or a key
    new_feed: str = ""  # where that feed has moved, or the feed that has taken the place of a gone one
    subscription: Subscription | None = None
    citations: list[Citation] = field(default_factory=list)  # newest first
    confirmed: bool = True  # False for a new blog where no cited post survives
    dormant: bool = False
    kind: Kind | None = None  # None for a site with no feed
    kind_reason: str = ""
    followed: bool = False  # the user said `follow = true`
    moved_from: list[str] = field(default_factory=list)  # roots that it is cited under and that lead here
    public_root: str = ""  # these three are what the blog tells any visitor, and so may be published
    public_title: str = ""
    public_feed: str = ""

    @property
    def feed_to_add(self) -> str:
        return self.new_feed or self.feed_url

    @property
    def posts(self) -> int:
        return len({citation.post.url for citation in self.citations})

    @property
    def dates(self) -> list[str]:
        """The days on which it was cited, oldest first."""
        return sorted(one.post.published[:10] for one in self.citations if one.post.published)


@dataclass(slots=True)
class Followed:
    """A subscription, and what is known of it."""

    subscription: Subscription
    health: Health
    reason: str = ""
    site: str = ""
    moved_to: str = ""  # its feed's new address
    newest: str = ""  # the day of its newest entry
    aggregate: bool = False
    links: int = 0  # citations of its blog or, for an aggregate, of the blogs that it carries
    posts: int = 0
    dropped: bool = False  # the user said `drop = true`


@dataclass(slots=True)
class StoredFeed:
    """A feed whose entries may be merged."""

    key: str  # what its entries are stored under
    url: str  # private
    title: str
    site: str
    statuses: set[Status]  # its blog's; a feed that was once subscribed to stays so here
    folders: list[tuple[str, ...]] = field(default_factory=list)  # each a path in the user's list
    posts: int = 0  # how many of the user's posts cite its blog
    cited: bool = False  # it is in cited.opml
    advertised: bool = False  # its blog names this very address, so its entries may be published


@dataclass(slots=True)
class Answer:
    config: Config
    sources: list[SourceRead]
    posts: list[Post]  # newest first, after the filters; their links are those that leave the blog
    blogs: list[Blog]  # most cited first
    subscription_list: SubscriptionList | None
    followed: list[Followed]  # in the list's order, each feed once
    feeds: list[StoredFeed]

    @property
    def to_import(self) -> list[Blog]:
        """The blogs of cited.opml."""
        return [blog for blog in self.blogs if blog.feed_url and (blog.followed or self._qualifies(blog))]

    def _qualifies(self, blog: Blog) -> bool:
        return blog.posts >= self.config.min_posts and not (blog.dormant and self.config.skip_dormant)

    @property
    def to_add(self) -> list[Blog]:
        """The blogs of new.opml, best first."""
        return [blog for blog in self.to_import if blog.status != "subscribed"]

    @property
    def found_feeds(self) -> list[str]:
        """The feeds of cited blogs that are polled beside the subscriptions."""
        return [blog.feed_url for blog in self.blogs if blog.feed_url and not blog.subscription]

    @property
    def uncited(self) -> list[Followed]:
        return [one for one in self.followed if not one.links]
