"""What other people's sites answered, and the list that names them."""

from dataclasses import dataclass, field

from blogmap.items.parsed_feeds import Feed


@dataclass(slots=True)
class Poll:
    """One request for a feed."""

    url: str  # as subscribed to or discovered
    at: float
    status: int = 0  # 0 when nothing answered
    failure: str = ""  # the reason, unless it answered
    absent: bool = False  # the failure is of the kind that, if it lasts, means that the feed is gone
    obstacle: str = ""
    feed: Feed | None = None  # None when it failed or had not changed
    moved_to: str = ""  # where permanent redirects led; `url` itself if a move proved mistaken
    etag: str = ""
    modified: str = ""
    fresh_for: float = 0  # seconds, by max-age or Expires
    retry_after: float = 0  # seconds
    home: str = ""  # these three are described in blogs/ownership.py
    permalinks: list[str] = field(default_factory=list)
    members: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Visit:
    """One look at a blog, starting from a link to it."""

    key: str  # the address that it speaks for, with all below; or the one link, if it only leads elsewhere
    url: str
    at: float
    landed: str = ""  # where the link ended, if that is a move
    root: str = ""  # the blog that it turned out to be
    title: str = ""
    feed_url: str = ""
    advertised: list[str] = field(default_factory=list)  # every feed address that its pages name
    marks: list[str] = field(default_factory=list)  # what its pages' markup says of its kind
    post_survives: bool = False
    has_a_notice: bool = False  # it has no feed, and its front page says that it has moved
    failure: str = ""
    is_turned_away: bool = False  # from its pages, which may well be served to a person
    is_out_of_order: bool = False  # its server is there and answers with an error, as on a bad day
    failing_since: float = 0
    due: float = 0  # when to look again
    members_only: bool = False  # it began at a link that only members see, so nothing of it is published


@dataclass(slots=True)
class WithdrawnVisit:
    """A visit that a later one, kept under another key, has proved out of date."""

    key: str


@dataclass(slots=True)
class SubscriptionsRead:
    """The user's subscription list, kept for a day on which it cannot be had."""

    source: str  # its address or path
    content: bytes
    folders: dict[str, list[tuple[str, ...]]]  # by feed; none for a list that applies to one run
    ended: list[str] = field(default_factory=list)  # dropped or replaced feeds that it is without


@dataclass(slots=True)
class ReaderAsked:
    """What the user's feed reader says of a feed that blogmap cannot find."""

    url: str
    at: float
    last_entry: float  # when the reader last got one; 0 if it does not say


@dataclass(slots=True)
class JobDone:
    """A job that `update` repeats, such as reading the user's blog, has ended without a failure."""

    job: str
    at: float
