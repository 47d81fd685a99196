"""What other people's sites answered."""

from dataclasses import dataclass, field

from blogmap.items.feeds import Feed


@dataclass(slots=True)
class Poll:
    """One request for a feed."""

    url: str  # as subscribed to or discovered
    at: float
    status: int = 0  # 0 when nothing answered
    failure: str = ""
    feed: Feed | None = None  # None when it failed or had not changed
    moved_to: str = ""  # where permanent redirects led
    etag: str = ""
    modified: str = ""
    fresh_for: float = 0  # seconds, by max-age or Expires
    retry_after: float = 0  # seconds
    missing: bool = False  # the failure is of a kind that, if it lasts, means that the feed is gone
    home: str = ""  # these three are described in blogs/carried.py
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
    post_survives: bool = False
    failure: str = ""
    failures: int = 0  # in a row
    due: float = 0  # when to look again


@dataclass(slots=True)
class Download:
    """A subscription list that lives on the web, kept so that exporting needs no network."""

    url: str
    content: bytes
