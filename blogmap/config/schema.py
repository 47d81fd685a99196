"""What blogmap.toml may hold. Each dataclass is a table, and each field a key."""

import re
from dataclasses import dataclass, field
from typing import Any, Literal

from blogmap.config.typed_values import Day, Url
from blogmap.urls import Location, without_password

Status = Literal[
    "subscribed", "aggregated", "new", "no-feed", "unreachable", "not-a-blog", "own", "ignored", "unvisited"
]
Kind = Literal["person", "publication", "organisation"]
DigestFormat = Literal["markdown", "html"]
FEEDBIN_API = Url("https://api.feedbin.com/v2")
MOST_NEWEST = 10_000  # entries in one file; more than readers will download


@dataclass(frozen=True)
class Source:
    start: Location  # absolute
    base: str = ""
    body: str = ""
    render: bool = False  # it is read in a browser


@dataclass(frozen=True)
class Correction:
    """What the user says of an address and of its pages."""

    ignore: bool = False
    own: bool = False
    accept: bool = False  # a feed that changed hands is still wanted
    root: Url | None = None
    feed: Url | None = None  # at a subscription's feed, it replaces that subscription
    same_as: Url | None = None
    mend: bool = True  # if not, links to it are left as they are
    post: bool | None = None  # whether the pages of the user's own blog at and below it are posts
    # These are about one blog or subscription, and not about others below its address.
    follow: bool = False
    drop: bool = False  # at a feed's address it unsubscribes; at a site's it only dismisses the suggestion
    keep: bool = False  # this subscription or blog stays as it is, though it seems gone or moved
    history: bool = False  # also fetch its older posts
    blogroll: bool | None = None
    note: str = ""  # shown in the blogroll
    kind: Kind | None = None
    title: str = ""

    def __post_init__(self) -> None:
        if self.follow and (opposite := "drop" if self.drop else "ignore" if self.ignore else ""):
            raise ValueError(f"has both follow and {opposite}. Keep one of them.")
        if self.keep and self.drop:
            raise ValueError("has both keep and drop. Take one of them out.")

    @property
    def steers_matching(self) -> bool:
        """One that does not must not hide a correction to an address above it."""
        return any((self.ignore, self.own, self.accept, self.root, self.feed, self.same_as, self.follow))


@dataclass(frozen=True)
class MergedFeed:
    name: str
    title: str = ""
    folders: list[str] = field(default_factory=list)
    statuses: list[Status] = field(default_factory=list)
    min_posts: int = 0
    keywords: list[str] = field(default_factory=list)
    sort: Literal["date", "blog", "title"] = "date"
    digest: Literal["daily", "weekly"] | None = None
    group: Literal["blog", "folder"] = "blog"
    since: Day | None = None  # where digests begin, if not at the first poll
    formats: list[DigestFormat] = field(default_factory=list)  # in which each digest is also written
    content: Literal["full", "excerpt"] = "full"
    newest: int | None = None  # only so many entries, and no archive pages
    publish: Location = field(default_factory=Location)  # a folder, or s3://bucket/prefix

    def __post_init__(self) -> None:
        if self.newest is not None and not 1 <= self.newest <= MOST_NEWEST:
            raise ValueError(
                f"has newest = {self.newest}. Give 1 to {MOST_NEWEST:,}, or leave it out for all."
            )
        if not self.digest and (key := "formats" if self.formats else "since" if self.since else ""):
            raise ValueError(f'has {key}, which only a digest takes. Add digest = "weekly" or "daily".')


@dataclass(frozen=True)
class Blogroll:
    title: str = "Blogroll"
    url: str = "/blogroll.opml"
    min_posts: int = 1
    since: Day | None = None
    until: Day | None = None
    folders: list[str] = field(default_factory=list)  # all the subscriptions in them, cited or not
    suggestions: bool = False  # also the people who are cited and not decided on
    publish: Location = field(default_factory=Location)
    data: Location = field(default_factory=Location)  # where a site's templates read blogroll.json


@dataclass(frozen=True)
class Reader:
    """The user's feed reader. Its password is in the environment, so that no file holds it."""

    api: Literal["greader", "ttrss", "feedbin"]
    url: Url = FEEDBIN_API
    user: str = ""
    sync: bool = False  # `update` carries out the user's decisions

    def __post_init__(self) -> None:
        if self.url == FEEDBIN_API and self.api != "feedbin":
            raise ValueError("needs the url of your own reader's API.")
        if not self.user:
            raise ValueError("needs the user that you sign in as.")

    @property
    def list_url(self) -> Location:
        """What stands in for `opml`, and names this account's list in the store."""
        return Location(f"{without_password(self.url).rstrip('/')}#{self.user}")


@dataclass(frozen=True)
class Config:
    source: list[Source] = field(default_factory=list)
    opml: Location = field(default_factory=Location)
    reader: Reader | None = None
    title: re.Pattern[str] | None = None
    since: Day | None = None
    until: Day | None = None
    min_posts: int = 1
    skip_dormant: bool = False
    kinds: list[Kind] = field(default_factory=lambda: ["person"])
    blogroll: Blogroll | None = None
    feed: list[MergedFeed] = field(default_factory=list)
    rule: list[dict[str, Any]] = field(default_factory=list)  # checked by the table
    corrections: dict[Url, Correction] = field(default_factory=dict)
