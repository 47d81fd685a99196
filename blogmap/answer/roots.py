"""The best guess at a link's blog before any visit: the table's, improved by the blogs already known."""

import re
from collections import Counter
from collections.abc import Iterable

from blogmap.items.posts import Root
from blogmap.urls import address_key, origin_of, split

_A_NAME = re.compile(r"(?!\d+$)[^.]+")


class Roots:
    def __init__(self, known: Iterable[str]) -> None:
        """Where two `known` blogs sit side by side, such as host/people/a and host/people/b, so do others."""
        parents = Counter(key.rpartition("/")[0] for key in known if "?" not in key)
        self.parents = {parent for parent, children in parents.items() if parent and children > 1}

    def has_neighbours(self, root: str) -> bool:
        return address_key(root).rpartition("/")[0] in self.parents

    def refined(self, target: str, root: Root) -> Root:
        if root.kind != "general" or not (parts := split(target)):
            return root
        origin, segments = origin_of(target), re.split("[?#]", parts.rest)[0].split("/")[1:]
        for depth in (
            range(address_key(root.url).count("/") + 1, min(4, len(segments))) if self.parents else ()
        ):
            url = "/".join([origin, *segments[:depth]])
            if _A_NAME.fullmatch(segments[depth - 1]) and self.has_neighbours(url):
                return Root(url, "general", "like its neighbours on that host")
        return root
