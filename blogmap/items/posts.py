"""The user's own posts."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(slots=True)
class Link:
    url: str  # as written; the pipelines make it absolute
    text: str = ""
    target: str = ""  # set by the pipelines: without wrappers and tracking parameters
    root: str = ""  # set by the pipelines


@dataclass(slots=True)
class Post:
    url: str  # the permalink, or any lasting name where the source has no addresses
    title: str = ""  # plain text
    published: str = ""  # ISO 8601, or empty
    links: list[Link] = field(default_factory=list)
    source: str = ""  # the `start` that it was read from
    base: str = ""  # what relative links start from, if not `url`
    members_only: bool = False  # its links count, and lead to nothing that is published


@dataclass(slots=True)
class SourceRead:
    """Follows the posts of one source."""

    source: str
    how: str  # completes "120 posts from ...": "the WordPress API", "its sitemap and archive pages"
    home: str = ""  # links below this address do not leave the blog
    only: list[str] | None = None  # if these are all its posts, any other stored for it is withdrawn
    warnings: list[str] = field(default_factory=list)
    notes: dict[str, Any] = field(default_factory=dict)  # JSON, for the reader's next run
