from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from blogmap.urls import web_parts

Kind = Literal["platform", "general", "not-a-blog", "shortener", "feed-proxy"]


class Root(NamedTuple):
    url: str  # scheme and www. as given, no final slash
    kind: Kind
    rule: str  # names the row or the general rule, for people


class Table:
    fingerprint = "first draft"  # changes whenever a row or blogmap's version does

    def clean(self, url: str) -> str:
        """Without wrappers and tracking parameters."""
        return url

    def root(self, url: str) -> Root | None:
        """The blog of a cleaned link; None if it is no web address."""
        parts = web_parts(url)
        return Root(f"{parts.scheme}://{parts.netloc}", "general", "the host") if parts else None

    def is_shared(self, url: str) -> bool:
        """Whether a row says that this host holds many people's blogs, each under a path or query."""
        return False


def load_table(own_rows: Sequence[Mapping[str, Any]] = ()) -> Table:
    return Table()
