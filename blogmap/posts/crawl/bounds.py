"""Which addresses belong to the blog."""

import re
from collections import defaultdict

from blogmap.items.pages import Anchor, Page
from blogmap.posts.crawl.unread import worth_reading
from blogmap.posts.detect.furniture import depths_in_furniture, is_headline
from blogmap.posts.detect.paths import EXTENSION, above_listing, date_in, is_index, shape
from blogmap.urls import address, origin_of, prefixes, with_origin_of


def teasers(page: Page) -> set[str]:
    """The addresses that a listing presents as posts: by a headline, or else in its longest list of links."""
    depths, lists = depths_in_furniture(page), defaultdict[tuple[int, str, str], list[Anchor]](list)
    for one in page.anchors:
        lists[depths[one.box], page.boxes[one.box].label, one.tag_path].append(one)

    def rank(slot: tuple[int, str, str]) -> tuple[bool, int, int]:
        links = lists[slot]
        headlined = is_headline(links[0]) or all(date_in(one.to) for one in links)
        return (headlined and len(links) > 1, -slot[0], len({one.to for one in links}))

    def is_inward(depth: int, links: list[Anchor]) -> bool:
        fitting = [one for one in links if one.to and (is_headline(one) or not (depth or is_index(one.to)))]
        return len(fitting) > 0.8 * len(links)

    inward = [slot for slot, links in lists.items() if is_inward(slot[0], links)]
    return {one.to for one in lists[max(inward, key=rank)] if one.to} if inward else set()


class Bounds:
    """The start page's folder and, if its posts lie elsewhere on the host, addresses like theirs."""

    def __init__(self, home: str, *, shared_root: str = "") -> None:
        self.origin = origin_of(home)
        self.host = address(self.origin)
        folder = re.sub(rf"(?<!/)/[^/]*{EXTENSION}$", "", re.split("[?#]", home)[0])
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
        """Take in the posts that the feed, or else the start page, lists outside the folder."""
        fed = {address(one.url) for feed in feeds for one in feed.mentions}
        shown = set() if any(map(self.is_below, fed)) else teasers(home)
        above = set(prefixes(address(home.url)))
        pages = {one.to for one in home.anchors if worth_reading(one.url) and not is_index(one.to)} - above
        if any(map(self.is_below, pages)):  # then a plain list that leads outside is one of neighbours
            shown &= {one.to for one in home.anchors if is_headline(one)}
        for listed in (fed, shown):
            outside = {one for one in listed - above if self._is_on_host(one) and not self.is_below(one)}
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
        return with_origin_of(self.origin, url)
