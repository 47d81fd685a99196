"""The pages of one blog, taken together."""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import TypeVar

from blogmap.items.pages import Mention, Page
from blogmap.posts.detect.furniture import depths_in_furniture
from blogmap.posts.detect.paths import date_in, is_index, shape
from blogmap.urls import address

Thing = TypeVar("Thing")
MOST_REDIRECTS = 10


def common(groups: Collection[Iterable[Thing]], share: float, least: int = 1) -> set[Thing]:
    """The things that are in at least this share of the groups, and in at least `least` of them."""
    counts = Counter[Thing]()
    for group in groups:
        counts.update(set(group))
    needed = max(least, share * len(groups))
    return {thing for thing, count in counts.items() if count >= needed}


class Site:
    def __init__(self, seen: dict[str, Page], home: str) -> None:
        self.seen, self.home = seen, address(home)
        self.pages = {place: seen[place] for place in sorted(seen) if seen[place].boxes}
        self.moves = {place: self._end_of(place) for place, page in seen.items() if page.kind == "moved"}
        self.depths = {place: depths_in_furniture(page) for place, page in self.pages.items()}

    def _end_of(self, place: str) -> str:
        for _ in range(MOST_REDIRECTS):
            if (page := self.seen.get(place)) and page.kind == "moved":
                place = address(page.next)
        return place

    def landing(self, place: str) -> str:
        """Where a link to this address ends."""
        return self.moves.get(place, place)

    def mentions(self, kind: str) -> dict[str, Mention]:
        lists = [self.seen[place] for place in sorted(self.seen) if self.seen[place].kind == kind]
        return {self.landing(address(one.url)): one for page in lists for one in page.mentions}

    @cached_property
    def fed(self) -> dict[str, Mention]:
        return self.mentions("feed")

    @cached_property
    def indexes(self) -> set[str]:
        """The pages that list posts: by their address, by following one that does, or by their look."""
        named = {place for place in self.pages if place == self.home or is_index(place)}
        unsure = {place for place in self.pages.keys() - named - self.fed.keys() if not date_in(place)}
        older = {self.landing(address(page.next)) for page in self.pages.values() if page.next}
        older = {place for place in older & unsure if not self.pages[place].says}
        return named | older | unsure & self._like_indexes(named)

    def _like_indexes(self, indexes: set[str]) -> set[str]:
        """Pages, such as /travel/, of a kind that repeats what an index repeats and a post has once."""
        counts = {place: Counter(box.label for box in page.boxes) for place, page in self.pages.items()}
        others = sorted(self.pages.keys() - indexes)
        of_an_entry = common([[one for one, n in counts[place].items() if n > 1] for place in indexes], 0.3)
        of_an_entry &= common([[one for one, n in counts[place].items() if n == 1] for place in others], 0.6)
        repeating = [
            one
            for one in others
            if 2 * sum(counts[one][label] > 1 for label in of_an_entry) > len(of_an_entry) > 1
        ]
        shapes = Counter(map(shape, others))
        kinds = {
            one
            for one, count in Counter(map(shape, repeating)).items()
            if 3 * count > shapes[one] and shapes[one] < len(others) / 2
        }
        return {place for place in others if shape(place) in kinds}
