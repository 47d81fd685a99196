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


@dataclass(slots=True)
class DroppedPost:
    """A post that a pipeline dropped. It is in no output, and is offered again when the pipelines change."""

    post: Post


@dataclass(slots=True)
class SourceRead:
    """Follows the posts of one source."""

    source: str
    how: str  # completes "120 posts from ...": "the WordPress API", "its sitemap and archive pages"
    home: str = ""  # links below this address do not leave the blog
    only: list[str] | None = None  # if these are all its posts, any other stored for it is withdrawn
    warnings: list[str] = field(default_factory=list)
    notes: dict[str, Any] = field(default_factory=dict)  # JSON, for the reader's next run
