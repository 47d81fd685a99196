"""The rows of a listing, and what one run leaves for the next."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from blogmap.items.posts import Link

Fields = dict[str, Any]  # text; or, from JSON, also numbers and truth values
ADDRESS_FIELDS = ("url", "link")
BLOG_FIELDS = ("root", "status", "feed_url")  # of the blog that a row points to; a pipeline adds them


class Arrival(Enum):
    """How a row came into this run."""

    READ = auto()  # from a page
    RECALLED = auto()  # from the store, since the pages before it had nothing new
    UNREACHED = auto()  # from the store, only so that changed pipelines may see it


@dataclass(slots=True)
class Details:
    """What a row's own page gave."""

    selectors: str  # a digest of those that were applied
    fields: Fields
    content: str = ""  # HTML for the feed
    base: str = ""  # what the relative links in it start from
    has_title: bool = False  # the page bore the row's title
    missing_since: float = 0  # since when the page has given nothing
    due: float = 0  # and when to ask for it again


class Row(Fields):
    """A dict of its fields, which is what -o receives. All else that is known of it is in attributes."""

    __slots__ = ("arrival", "as_read", "base", "context", "details", "html", "kept", "key", "links")

    def __init__(self, fields: Fields, base: str, html: str = "", links: list[Link] | None = None) -> None:
        super().__init__(fields)
        self.base = base  # what its relative links start from
        self.html = html  # the part of the page that it was read from
        self.links = links or []
        self.context = ""  # what tells it from a row with equal fields, if it has no HTML
        self.key = ""  # the same for this row in every run
        self.arrival = Arrival.READ
        self.details: Details | None = None
        self.as_read: Fields = {}  # its fields before the pipelines
        self.kept = False  # the pipelines passed it, and a query took it

    @property
    def url(self) -> str:
        url = self.get("url") or self.get("link")
        return url if isinstance(url, str) else ""

    def __missing__(self, name: str) -> list[Link]:
        """Lets `ItemAdapter(item)["links"]` serve a row as it does a post."""
        if name != "links":
            raise KeyError(name)
        return self.links


@dataclass(slots=True)
class ListingNotes:
    """What is known of a listing between runs."""

    template: dict[str, Any] = field(default_factory=dict)  # of its first page: see paging/false_pages.py
    recipe: str = ""  # the digest of the one under which it was last read whole
    rows: int = 0  # that it had then
    doubted: str = ""  # the address of a page whose reply is believed only if it holds
    doubted_since: float = 0
    shrank_at: float = 0  # when it last lost many rows
    whole_read_due: float = 0  # when to read every page again, whatever is new
    newest_first: bool | None = None  # whether new rows come at its front; None until something shows it
    ran_at: float = 0
    failing_since: float = 0


@dataclass(slots=True)
class ListingRead:
    """Follows a listing's rows, unless the run was interrupted."""

    notes: ListingNotes
    finished_as: str = ""  # a digest of the recipe, if it was carried through. Other rows are then withdrawn
