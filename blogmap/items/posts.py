"""The user's own posts."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

RootKind = Literal["platform", "general", "not-a-blog", "shortener", "feed-proxy"]


class Root(NamedTuple):
    url: str  # scheme and www. as given, no final slash
    kind: RootKind
    rule: str  # names the row or the general rule, for people

    @property
    def only_redirects(self) -> bool:
        return self.kind in ("shortener", "feed-proxy")

    @property
    def may_be_a_blog(self) -> bool:
        return self.kind in ("platform", "general")


@dataclass(slots=True)
class Link:
    url: str  # as written; CleanLinks makes it absolute
    text: str = ""
    target: str = ""  # set by CleanLinks: without wrappers and tracking parameters
    root: str = ""  # set by ReduceToRoots: its blog. A later pipeline may overrule it
    by_table: Root | None = None  # set by ReduceToRoots: the table's root, with its kind and its rule


@dataclass(slots=True)
class Post:
    url: str  # the permalink, or any lasting name where the source has no addresses
    title: str = ""  # plain text
    published: str = ""  # ISO 8601, or empty
    links: list[Link] = field(default_factory=list)
    source: str = ""  # the `start` that it was read from
    base: str = ""  # what relative links start from, if not `url`
    members_only: bool = False  # its links count, and lead to nothing that is published
    other_urls: list[str] = field(default_factory=list, compare=False)  # that lead to it, such as ?p=12
    inner_links: list[Link] = field(default_factory=list, compare=False)  # parted from `links` once it counts
    pictures: list[str] = field(default_factory=list)  # as written; CleanLinks makes them absolute
    text: str | None = field(default=None, compare=False)  # plain, for search; None if not read this time
    html: str = field(default="", compare=False, repr=False)  # its body, if a platform served it; not stored


@dataclass(slots=True)
class DroppedPost:
    """A post that a pipeline dropped. It is in no output, and is offered again when the pipelines change."""

    post: Post


PostReason = Literal["listed", "fed", "journal", "alike"]
OtherReason = Literal[
    "start", "list", "copy", "part", "unselected", "says_other", "menu", "undated", "unlike"
]


@dataclass(slots=True)
class JudgedPage:
    """A page of the user's blog, and why it was taken for a post or left out."""

    url: str
    reason: PostReason | OtherReason
    # Of one that was left out.
    title: str = ""
    group: str = ""  # the same for those of like address and template
    links: int = 0  # to other sites
    own_links: int = 0  # of those, to pages that neither a post nor an earlier page of its group cites
    prose: int = 0  # characters that no other page of its group has
    unread: int = 0  # how many more pages its group seems to have
    post: Post | None = None  # what it is if the user counts it in


class Judged(NamedTuple):
    """The stored posts are those of these very pages, until a doubtful one is due to be read again."""

    pages: str  # a fingerprint
    since: float
    until: float


@dataclass(slots=True)
class SourceNotes:
    """What the reading of a source leaves for the next. A time of 0 means never."""

    post_count: int | None = None  # as last believed
    missing_since: float = 0  # when it began to lack many of those
    is_a_file: bool = False  # a feed or an export, so a web page at its address is a stand-in
    stamp: str = ""  # of a local copy, which is not read again while this stays the same
    # Of a platform's archive.
    short_cut: str = ""  # its url
    offer: tuple[str, ...] = ()  # all that is needed to ask it again
    posts: dict[str, list[str]] = field(default_factory=dict)  # by key: the version, and the url if public
    read_whole: float = 0
    memory: dict[str, Any] = field(default_factory=dict)  # the platform's own
    failing_since: float = 0
    # Of a crawl.
    short_cuts_due: float = 0  # none worked, and they are tried again then
    fronts: list[str] = field(default_factory=list)  # the indexes on which a new post would appear
    rechecked: dict[str, float] = field(default_factory=dict)  # when each doubtful page was confirmed
    refusals: dict[str, float] = field(default_factory=dict)  # by a reply's code: since when each run met it
    judged: Judged | None = None


@dataclass(slots=True)
class SourceRead:
    """Follows the posts of one source."""

    source: str
    how: str  # completes "120 posts from ...": "the WordPress API", "its sitemap and archive pages"
    home: str = ""  # links below this address do not leave the blog
    only: list[str] | None = None  # if these are all its posts, any other stored for it is withdrawn
    warnings: list[str] = field(default_factory=list)
    notes: SourceNotes = field(default_factory=SourceNotes)
    pages: list[JudgedPage] | None = field(default_factory=list)  # None leaves them as they are stored
