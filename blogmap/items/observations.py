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
    wait: float = 0  # seconds that the server asks to be left alone


@dataclass(slots=True)
class Visit:
    """One look at a blog, starting from a link to it."""

    key: str  # the blog's root as an address, or the link itself where only following it tells the blog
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
