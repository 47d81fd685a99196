"""Which addresses belong to the blog."""

import re
from collections import defaultdict

from blogmap.items.pages import Anchor, Page
from blogmap.pages.furniture import depths_in_furniture, is_headline
from blogmap.pages.paths import above_listing, date_in, is_index, shape
from blogmap.urls import address, prefixes


def teasers(page: Page) -> set[str]:
    """The addresses that a listing presents as posts: by a headline, or else in its longest list of links."""
    depths, lists = depths_in_furniture(page), defaultdict[tuple[int, str, str], list[Anchor]](list)
    for one in page.anchors:
        lists[depths[one.box], page.boxes[one.box].label, one.place].append(one)

    def rank(slot: tuple[int, str, str]) -> tuple[bool, int, int]:
        links = lists[slot]
        headlined = is_headline(links[0]) or all(date_in(one.to) for one in links)
        return (headlined and len(links) > 1, -slot[0], len({one.to for one in links}))

    inward = [
        slot
        for slot, links in lists.items()
        if sum(bool(one.to) and (is_headline(one) or not is_index(one.to)) for one in links)
        > 0.8 * len(links)
    ]
    return {one.to for one in lists[max(inward, key=rank)] if one.to} if inward else set()


class Bounds:
    """The start page's folder; and, if that page lists its posts elsewhere on the host, addresses like theirs."""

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
        # A list of neighbours may be longer than the list of posts, so any post at home outweighs it.
        at_home = {one.to for one in home.anchors if self.is_below(one.to) and not is_index(one.to)} - above
        shown = teasers(home)
        headlined = {one.to for one in home.anchors if is_headline(one) or date_in(one.to)}
        if any(map(self.is_below, fed)):
            shown = set()
        for listed in (fed, shown & headlined if at_home else shown):
            outside = {
                place for place in listed - above if self._is_on_host(place) and not self.is_below(place)
            }
            if len(outside) > len(listed) / 2 and not self.is_shared:
                self.shapes |= set(map(shape, outside))

    def _is_on_host(self, place: str) -> bool:
        return place.startswith((f"{self.host}/", f"{self.host}?"))

    def may_list(self, place: str) -> bool:
        """Whether an index page can name this as a post: it is in no folder that may be a neighbour's."""
        in_no_folder = date_in(place) and above_listing(place) == self.host
        return not self.is_shared and self._is_on_host(place) and bool(self.shapes or in_no_folder)

    def is_below(self, place: str) -> bool:
        place, root = place.lower(), self.root.lower()
        return place == root or place.startswith((f"{root}/", f"{root}?", f"{root}&"))

    def holds(self, place: str) -> bool:
        if self.is_below(place):
            return True
        is_own_index = is_index(place) and above_listing(place) == self.host
        return bool(self.shapes) and self._is_on_host(place) and (shape(place) in self.shapes or is_own_index)

    def holds_list(self, place: str) -> bool:
        """A feed or a sitemap may also lie above the blog, though not in a neighbour's folder."""
        folder = re.sub(r"/[^/]*$", "", place.partition("?")[0])
        return self.holds(place) or (not self.is_shared and folder in prefixes(self.root))

    def at_home(self, url: str) -> str:
        """The same path on the blog's own origin."""
        return re.sub(r"^\w+://[^/?#]*", lambda _: self.origin, url)
