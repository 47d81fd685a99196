"""What was learnt by looking beyond a blog's feed: where it went, who it is, whom it reads, what it wrote."""

from dataclasses import dataclass, field

from blogmap.items.parsed_feeds import Feed


@dataclass(slots=True)
class LookUp:
    """The latest of its kind about one thing."""

    key: str
    at: float = 0
    due: float = 0  # when to look again
    tries: int = 0  # since the last one that settled the matter

    def is_due(self, now: float) -> bool:
        """One that lies in the future was made under a wrong clock."""
        return not self.at <= now < self.due


@dataclass(slots=True)
class Preview:
    """Enough of a blog to decide by. Its entries are not kept, since the user has not chosen to read it."""

    root: str
    title: str
    description: str
    feed_url: str
    latest: list[tuple[str, str, str]]  # each a title, an address and a day; newest first
    posts_a_day: float
    kind: str  # "unknown" if no clue speaks
    kind_reason: str

    @property
    def last_posted(self) -> str:
        """The day; empty if its posts have no dates."""
        return self.latest[0][2] if self.latest else ""


@dataclass(slots=True)
class NewHome:
    blog: Preview
    notice: str  # in its writer's words; empty if the old front page only redirects
    notice_url: str


@dataclass(slots=True)
class Trace(LookUp):
    """Where a quiet or lost blog goes on. The key is its subscription's feed, or else its root's key."""

    last_posted: str = ""  # the day; what was found holds only until the blog posts again
    was_lost: bool = False
    home: NewHome | None = None
    new_feed: Preview | None = None


@dataclass(slots=True)
class Introduction(LookUp):
    """A first look at a blog that the user's people read, by its `blog_key`."""

    blog: Preview | None = None  # None if it has no feed, or could not be reached


@dataclass(slots=True)
class BlogrollRead(LookUp):
    """The blogroll of one of the user's people, by their feed."""

    sites: list[str] = field(default_factory=list)  # their roots


@dataclass(slots=True)
class HistoryRead(LookUp):
    """The reading of a blog's back catalogue, by its feed."""

    posts: int = 0  # that its platform listed
    failure: str = ""


@dataclass(slots=True)
class OlderEntries:
    """Part of a back catalogue. It changes no entry that is kept already."""

    feed_url: str
    feed: Feed
