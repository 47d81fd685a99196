"""What the crawl saw at an address of the user's own blog, before anything is judged."""

import zlib
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

PageKind = Literal["html", "feed", "sitemap", "sitemaps", "moved", "absent"]
OUTLINE_VERSION = 1  # raise it when an outline gains something, and each stored page is read once more


class Box(NamedTuple):
    """A container, such as a div. Its text is its own paragraphs', without that of inner boxes."""

    parent: int  # boxes are numbered in document order, and <body> is 0
    label: str  # tag, #id and .classes, without digits: "article #post- .hentry"
    prose: int  # characters, apart from links within the site
    digest: int
    opening: str
    date: str  # as written


class Anchor(NamedTuple):
    box: int
    tag_path: str  # the labels from its box down to itself: "h2 .title/a @bookmark"
    url: str
    to: str  # the address that it leads to, if that is on the page's own host; empty for an outward link
    text: str


class Heading(NamedTuple):
    box: int
    text: str


class Picture(NamedTuple):
    box: int
    url: str  # may be relative to the page


class ListedPage(NamedTuple):
    """A page as a feed or a sitemap lists it."""

    url: str
    stamp: str = ""  # changes when the page does
    title: str = ""
    published: str = ""
    opening: str = ""


@dataclass(slots=True)
class Page:
    url: str
    kind: PageKind = "html"
    source: str = ""
    due: bool = False  # to be read again
    dead_end: bool = False  # one of an endless series, so its links are not followed
    etag: str = ""
    modified: str = ""
    next: str = ""  # the older page of a listing, or where a redirect leads
    # What the page says of itself.
    says: Literal["post", "article", "other", ""] = ""
    canonical: str = ""
    titles: list[str] = field(default_factory=list)
    published: str = ""
    feeds: list[str] = field(default_factory=list)  # the feeds that it advertises
    # What it holds.
    boxes: list[Box] = field(default_factory=list)
    anchors: list[Anchor] = field(default_factory=list)
    headings: list[Heading] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    passages: list[int] = field(default_factory=list)  # a digest of each longer run of text, but for comments
    texts: bytes = b""  # of its boxes, compressed, since all pages are held at once
    mentions: list[ListedPage] = field(default_factory=list)  # what a feed or a sitemap lists
    stray_end_tags: int | None = None  # how many more boxes its markup closes than it opens, if counted
    version: int = 0  # of the outline
    selector: str = ""  # the user's `body`
    selected: list[int] = field(default_factory=list)  # the boxes that it matches

    def box_texts(self) -> list[str]:
        """For each box. That of a comment is empty, and so is that of a box with only links."""
        return zlib.decompress(self.texts).decode().split("\0") if self.texts else []

    def is_outdated(self, selector: str) -> bool:
        """Whether the same HTML would now give another outline."""
        return self.kind == "html" and (self.version, self.selector) != (OUTLINE_VERSION, selector)


def packed_texts(texts: list[str]) -> bytes:
    """A parsed page holds no NUL, so that can part them."""
    return zlib.compress("\0".join(texts).encode(errors="replace"), 1)
