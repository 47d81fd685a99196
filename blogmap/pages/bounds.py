"""Which addresses belong to the blog."""

import re

from blogmap.items.pages import Page
from blogmap.pages.furniture import depths_in_furniture, is_headline
from blogmap.pages.paths import above_listing, date_in, is_index, shape
from blogmap.urls import address, prefixes


def teasers(page: Page) -> set[str]:
    """The addresses that a page presents as posts. An empty one stands for all on other hosts."""
    depths = depths_in_furniture(page)
    shown = [one for one in page.anchors if is_headline(one) or (date_in(one.to) and "/p" not in one.place)]
    least = min((depths[one.box] for one in shown), default=0)
    return {one.to for one in shown if depths[one.box] == least and not is_index(one.to)}


class Bounds:
    """The folder of the start page; and, if that lists its posts elsewhere on the host, addresses like theirs."""

    def __init__(self, home: str, *, shared_root: str = "") -> None:
        self.origin = "/".join(home.split("/", 3)[:3])
        self.host = address(self.origin)
        folder = re.sub(r"(?<!/)/[^/]*\.\w{2,5}$", "", home.partition("?")[0].partition("#")[0])
        self.is_shared = bool(shared_root)
        self.root = address(shared_root) if shared_root else above_listing(address(folder))
        self.shapes: set[str] = set()

    @property
    def folder(self) -> str:
        return self.origin + self.root.removeprefix(self.host).partition("?")[0] + "/"

    @property
    def home(self) -> str:
        """Links below this address do not leave the blog."""
        return f"{self.origin}/" if self.shapes else self.folder

    def widen(self, home: Page, feeds: list[Page]) -> None:
        fed = {address(one.url) for feed in feeds for one in feed.mentions}
        above = set(prefixes(address(home.url)))
        for listed in (fed, teasers(home)):
            listed = {
                place for place in listed - above if place.startswith((f"{self.host}/", f"{self.host}?"))
            }
            outside = {place for place in listed if not self.is_below(place)}
            if len(outside) > len(listed) / 2 and not self.is_shared:
                self.shapes |= set(map(shape, outside))

    def is_below(self, place: str) -> bool:
        place, root = place.lower(), self.root.lower()
        return place == root or place.startswith((f"{root}/", f"{root}?", f"{root}&"))

    def holds(self, place: str) -> bool:
        if self.is_below(place):
            return True
        on_host = self.shapes and place.startswith((f"{self.host}/", f"{self.host}?"))
        return bool(on_host) and (shape(place) in self.shapes or self._is_own_index(place))

    def _is_own_index(self, place: str) -> bool:
        return is_index(place) and above_listing(place) == self.host

    def holds_list(self, place: str) -> bool:
        """A feed or a sitemap may also lie above the blog, though not in a neighbour's folder."""
        folder = re.sub(r"/[^/]*$", "", place.partition("?")[0])
        return self.holds(place) or (not self.is_shared and folder in prefixes(self.root))

    def at_home(self, url: str) -> str:
        """The same path on the blog's own origin."""
        return re.sub(r"^\w+://[^/?#]*", lambda _: self.origin, url)
