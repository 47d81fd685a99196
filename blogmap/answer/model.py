"""The answer: everything that the exporters write, as plain data."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from blogmap.answer.titles import site_to_show
from blogmap.blogs.subscription_lists import Subscription, SubscriptionList
from blogmap.config import Config, Correction, Kind, Status
from blogmap.feeds.activity import Activity, Headline
from blogmap.feeds.state import RECHECK_AFTER
from blogmap.items.looked_up import HistoryRead, NewHome, Preview
from blogmap.items.posts import JudgedPage, Link, Post, SourceRead
from blogmap.urls import loses_a_key

Health = Literal["ok", "dormant", "moved", "gone", "failing", "blocked", "changed hands", "unpolled"]
NOTHING = Correction()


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
    citations: list[Citation] = field(default_factory=list)  # newest first; none if it is only followed
    posts: int = field(init=False)  # how many of the user's posts cite it
    confirmed: bool = True  # False for a new blog where no cited post survives
    dormant: bool = False
    kind: Kind | None = None  # None for a site with no feed
    kind_reason: str = ""
    is_kind_known: bool = True  # if not, it is offered as a person, after those with evidence
    score: float = 0  # how much it is worth following
    no_longer_cited: bool = False
    description: str = ""
    activity: Activity = field(default_factory=Activity)
    health: Health | None = None  # None for a site that has no feed, and is not known to be unreachable
    health_reason: str = ""
    polled: float = 0
    followed: bool = False  # the user said `follow = true`
    dropped: bool = False  # the user said `drop = true`
    said: Correction = NOTHING  # all that they said of it
    once_subscribed: bool = False
    links_back: bool = False  # one of its entries mentions one of the user's posts
    moved_from: list[str] = field(default_factory=list)  # roots that it is cited under and that lead here
    now_at: NewHome | None = None  # where its writer seems to write now

    def __post_init__(self) -> None:
        self.posts = len({citation.post.url for citation in self.citations})

    @property
    def feed_to_add(self) -> str:
        return self.new_feed or self.feed_url

    @property
    def addresses(self) -> list[str]:
        """Of its site and its feed, past and present. Those that are not known are empty."""
        return [self.root, self.feed_url, self.new_feed, *self.moved_from]

    @property
    def shown_kind(self) -> str:
        return (self.kind or "") if self.is_kind_known else "unknown"

    @property
    def is_a_neighbour(self) -> bool:
        """Whether it is, or may be, someone else's blog."""
        return self.status not in ("not-a-blog", "own", "ignored")

    @property
    def is_read_from_pages(self) -> bool:
        """Whether it is followed, and its index must do for a feed."""
        return self.followed and not self.feed_url and self.status in ("no-feed", "aggregated")

    @property
    def has_lapsed(self) -> bool:
        return self.health in ("gone", "changed hands")

    @property
    def dates(self) -> list[str]:
        """The days on which it was cited, oldest first."""
        return sorted(citation.post.published[:10] for citation in self.citations if citation.post.published)


@dataclass(slots=True)
class KnownSubscription:
    """A subscription, with its health and its citations."""

    subscription: Subscription
    health: Health
    reason: str = ""
    title: str = ""
    description: str = ""
    activity: Activity = field(default_factory=Activity)
    site: str = ""
    moved_to: str = ""  # its feed's new address
    now_at: NewHome | None = None  # where its writer seems to write now
    found_feed: Preview | None = None  # on its own site, and going on where this one has stopped
    newest: str = ""  # the day of its newest entry
    aggregate: bool = False
    links: int = 0  # citations of its blog or, for an aggregate, of the blogs that it carries
    posts: int = 0
    last_cited: str = ""  # the day
    dropped: bool = False  # the user said `drop = true` of this very feed
    said: Correction = NOTHING  # all that they said of it
    ignored: bool = False
    links_back: bool = False

    @property
    def awaits_a_decision(self) -> bool:
        has_ended = self.health in ("gone", "moved") or bool(self.new_feed)
        return has_ended and not (self.dropped or self.said.keep)

    @property
    def new_feed(self) -> str:
        """One that could take its place, though nothing redirects there."""
        found = self.found_feed or (self.now_at and self.now_at.blog)
        return found.feed_url if found else self.moved_to if self.health == "gone" else ""

    @property
    def has_plainly_moved(self) -> bool:
        """A redirect that leaves a key behind may be a lapsed card, and the key is not to be had again."""
        is_move = self.awaits_a_decision and self.health == "moved"
        return is_move and not loses_a_key(self.subscription.feed_url, self.moved_to)

    @property
    def present_feed(self) -> str:
        """Its address in My list."""
        return self.moved_to if self.has_plainly_moved else self.subscription.feed_url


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
    left_out: bool = False  # its blog is in others.opml, or would be; only all.atom shows its entries
    first_polled: float = 0
    kept_for: str = ""  # the one merged feed that shows it, if it was carried over from that feed's files

    @property
    def shown_site(self) -> str:
        return site_to_show(self.site, self.url)


@dataclass(slots=True)
class Mention:
    """An entry that links to one of the user's posts."""

    post: Post  # which the filters may leave out of the answer's posts
    link: str  # the address by which it does, without wrappers
    entry_url: str  # empty if the entry has none
    entry_title: str
    published: str
    blog: str
    blog_url: str
    feed_url: str  # private
    number: int  # in the store, of the first copy of the entry that was seen
    is_old: bool = False  # it came with a back catalogue, and so is no news


@dataclass(slots=True)
class Recommender:
    """One of the user's people, and where they cite a recommended blog."""

    title: str
    site: str
    link: str  # the page of that blog which they cited last
    entries: list[Headline]  # newest first; none if many others have cited the blog since
    in_blogroll: bool = False


@dataclass(slots=True)
class Recommendation:
    blog: Preview
    score: float  # each person adds 1 for a citation of today, and less for an older one
    people: list[Recommender]  # whoever cited it last comes first

    @property
    def last_cited(self) -> str:
        """The day; empty if the entries have no dates."""
        return max((entry.day for person in self.people for entry in person.entries), default="")

    @property
    def root(self) -> str:
        return self.blog.root


@dataclass(slots=True)
class OwnPage:
    """A page of the user's blog, or a post that was read by other means."""

    url: str
    title: str
    reason: str  # why it counts or does not
    links: int  # that leave the blog
    group: str = ""  # if blogmap or the user has left it out, whether it counts now or not
    judged: JudgedPage | None = None  # if blogmap has left it out
    counted: bool = False
    said: bool | None = None  # the user's `post`


@dataclass(slots=True)
class PageGroup:
    """Pages of like address and template that were left out."""

    name: str
    place: str
    reason: str
    pages: list[OwnPage]
    own_links: int = 0  # to pages that no post cites
    unread: int = 0  # how many more it seems to have
    may_be_posts: bool = False  # it has much prose and many links of its own, and the user has not decided


@dataclass(slots=True)
class Answer:
    config: Config
    sources: list[SourceRead]
    posts: list[Post]  # newest first, after the filters; their links are those that leave the blog
    blogs: list[Blog]  # most cited first
    subscription_list: SubscriptionList | None
    subscriptions: list[KnownSubscription]  # in the list's order, each feed once
    feeds: list[StoredFeed]
    other_feeds: list[str] = field(
        default_factory=list
    )  # that the user's decisions call for, to be polled too
    warnings: list[str] = field(default_factory=list)  # of corrections that cannot be applied
    pages: list[OwnPage] = field(default_factory=list)  # by address
    page_groups: list[PageGroup] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)  # newest first
    recommendations: list[Recommendation] = field(default_factory=list)  # best first
    history_reads: dict[str, HistoryRead] = field(default_factory=dict)  # by the key of the blog's entries

    def is_cited_enough(self, blog: Blog) -> bool:
        """By min_posts and skip_dormant, which do not apply to a blog that the user follows."""
        config = self.config
        return blog.followed or (
            blog.posts >= config.min_posts and not (blog.dormant and config.skip_dormant)
        )

    def is_wanted(self, blog: Blog) -> bool:
        """Whether it has a feed, and is either the user's own choice or a confirmed blog of a chosen kind."""
        if not blog.feed_url or blog.dropped:
            return False
        is_of_a_chosen_kind = blog.once_subscribed or (blog.kind or "person") in self.config.kinds
        return bool(blog.subscription) or blog.followed or (blog.confirmed and is_of_a_chosen_kind)

    @property
    def to_import(self) -> list[Blog]:
        """The blogs of cited.opml, best first."""
        return [blog for blog in self._offered if blog.citations]

    @property
    def to_add(self) -> list[Blog]:
        """The blogs of new.opml, best first."""
        return [blog for blog in self._offered if blog.status != "subscribed"]

    @property
    def others(self) -> list[Blog]:
        """The blogs of others.opml, best first."""
        return best_first(blog for blog in self._left_out if self.is_cited_enough(blog))

    @property
    def no_longer_cited(self) -> list[Blog]:
        """Those that the user has stopped citing, most cited first."""
        return [blog for blog in self.blogs if blog.no_longer_cited and blog.is_a_neighbour]

    @property
    def uncited(self) -> list[KnownSubscription]:
        return [known for known in self.subscriptions if not (known.links or known.ignored)]

    def feeds_to_poll(self, now: float) -> list[str]:
        """Beside the subscriptions. A blog that is left out is polled only to look at its kind again."""
        wanted = [blog for blog in self.blogs if not blog.subscription and self.is_wanted(blog)]
        due = [blog for blog in self._left_out if abs(now - blog.polled) >= RECHECK_AFTER]
        return [blog.feed_url for blog in wanted + due] + self.other_feeds

    @property
    def _offered(self) -> list[Blog]:
        return best_first(blog for blog in self.blogs if self.is_wanted(blog) and self.is_cited_enough(blog))

    @property
    def _left_out(self) -> list[Blog]:
        return [blog for blog in self.blogs if blog.feed_url and not (blog.dropped or self.is_wanted(blog))]


def best_first(blogs: Iterable[Blog]) -> list[Blog]:
    return sorted(blogs, key=lambda blog: (not blog.followed, not blog.is_kind_known, -blog.score))
