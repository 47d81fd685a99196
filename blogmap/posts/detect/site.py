"""The pages of one blog, taken together."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import chain, groupby
from operator import attrgetter
from typing import NamedTuple

from blogmap import urls
from blogmap.dates import resolved_day
from blogmap.items.crawled_pages import Anchor, ListedPage, Page
from blogmap.posts.detect.passages import Passages
from blogmap.posts.detect.paths import EARLIEST, date_in, is_index, is_period, period_of, shape
from blogmap.posts.detect.shares import FEWEST_TO_COMPARE, MOST, NEARLY_ALL, common

MOST_REDIRECTS = 10
# A page of one month or tag may list a single post, so few index pages need repeat a part of the template.
REPEATING_SHARE = 0.3


class LinkGroup(NamedTuple):
    """Links that follow each other in one position of the template."""

    parent_label: str
    box_label: str
    tag_path: str
    targets: frozenset[str]  # other pages of the host
    leads_out: bool


def _link_groups(address: str, page: Page) -> list[LinkGroup]:
    groups, boxes, no_targets = [], page.boxes, {"", address}
    for (number, tag_path), anchors in groupby(page.anchors, attrgetter("box", "tag_path")):
        targets, box = frozenset(map(attrgetter("to"), anchors)), boxes[number]
        groups.append(
            _link_group(
                boxes[max(0, box.parent)].label, box.label, tag_path, targets - no_targets, "" in targets
            )
        )
    return groups


_link_group = lru_cache(maxsize=4096)(LinkGroup)  # so that pages share their template's


class CrawledSite:
    """An `earlier` view of the same blog spares the work on the pages that it had."""

    def __init__(self, seen: dict[str, Page], home: str, earlier: "CrawledSite | None" = None) -> None:
        self.seen, self.home = seen, urls.address(home)
        self.pages = {address: seen[address] for address in sorted(seen) if seen[address].boxes}
        self.moves = {
            address: self._end_of(address) for address, page in seen.items() if page.kind == "moved"
        }

        self.link_groups: dict[str, list[LinkGroup]] = {
            address: earlier.link_groups[address]
            if earlier and earlier.pages.get(address) is page
            else _link_groups(address, page)
            for address, page in self.pages.items()
        }

    def _end_of(self, address: str) -> str:
        for _ in range(MOST_REDIRECTS):
            if (page := self.seen.get(address)) and page.kind == "moved":
                address = urls.address(page.next)
        return address

    def landing(self, address: str) -> str:
        """Where a link to this address ends."""
        return self.moves.get(address, address)

    def landings(self, addresses: set[str]) -> set[str]:
        moved = addresses & self.moves.keys()
        return (addresses - moved).union(map(self.landing, moved)) if moved else addresses

    def listed_in(self, kind: str) -> dict[str, ListedPage]:
        lists = [self.seen[address] for address in sorted(self.seen) if self.seen[address].kind == kind]
        return {self.landing(urls.address(entry.url)): entry for page in lists for entry in page.mentions}

    @cached_property
    def fed(self) -> dict[str, ListedPage]:
        return self.listed_in("feed")

    @cached_property
    def links(self) -> dict[str, set[str]]:
        """For each page, where its links to other pages of the host end."""
        return {
            address: self.landings(set[str]().union(*map(attrgetter("targets"), groups)))
            for address, groups in self.link_groups.items()
        }

    @cached_property
    def slashed(self) -> set[str]:
        """The addresses that some link spells with a final slash."""
        anchors = set[Anchor]().union(*(page.anchors for page in self.pages.values()))
        return {anchor.to for anchor in anchors if anchor.url.endswith("/")}

    @cached_property
    def mapped(self) -> dict[str, ListedPage]:
        return self.listed_in("sitemap")

    @cached_property
    def passages(self) -> Passages:
        return Passages(self.pages)

    @cached_property
    def days(self) -> dict[str, str]:
        """For each page that shows a date of its own, which a sidebar's is not, roughly that date.

        It is empty where day and month may be either way round.
        """
        dates = {
            address: [(box.label, box.date) for box in page.boxes if box.date]
            for address, page in self.pages.items()
        }
        everywhere, days = common(dates.values(), NEARLY_ALL, least=FEWEST_TO_COMPARE), {}
        for address, page in self.pages.items():
            written = [
                resolved_day(date, None) for label, date in dates[address] if (label, date) not in everywhere
            ]
            stated = page.published[:10] if page.published > EARLIEST else ""
            if (day := period_of(address) or date_in(address) or stated) or written:
                days[address] = day or written[0]
        return days

    def oldest_first(self, addresses: Iterable[str]) -> list[str]:
        return sorted(addresses, key=lambda address: (self.days.get(address, ""), address))

    @cached_property
    def indexes(self) -> set[str]:
        """The pages that list posts: by their address, by following one that does, or by what they show."""
        named = {address for address in self.pages if address == self.home or is_index(address)}
        unsure = {address for address in self.pages.keys() - named - self.fed.keys() if not date_in(address)}
        older = {self.landing(urls.address(page.next)) for page in self.pages.values() if page.next}
        older = {address for address in older & unsure if not self.pages[address].says}
        entries = self.pages.keys() - older - {address for address in named if not is_period(address)}
        collections = {
            address
            for address in unsure
            if self.pages[address].says != "post" and self.passages.is_a_collection(address, entries)
        }
        return named | older | collections | (unsure and unsure & self._like_indexes(named))

    @cached_property
    def index_anchors(self) -> Counter[Anchor]:
        return Counter(chain.from_iterable(self.pages[address].anchors for address in self.indexes))

    def _like_indexes(self, indexes: set[str]) -> set[str]:
        """Pages, such as /travel/, of a kind that repeats what an index repeats and a post has once."""
        single, repeated = dict[str, set[str]](), dict[str, set[str]]()
        for address, page in self.pages.items():
            counts = Counter([box.label for box in page.boxes])
            repeated[address] = {label for label, count in counts.items() if count > 1}
            single[address] = counts.keys() - repeated[address]
        others = self.pages.keys() - indexes
        entry_parts = common([repeated[address] for address in indexes], REPEATING_SHARE)
        entry_parts &= common([single[address] for address in others], MOST)
        repeating = Counter(
            shape(address)
            for address in others
            if len(entry_parts) > 1 and len(entry_parts & repeated[address]) > MOST * len(entry_parts)
        )
        index_shapes = {
            name
            for name, count in Counter(map(shape, others)).items()
            if repeating[name] > REPEATING_SHARE * count and count < MOST * len(others)
        }
        return {address for address in others if shape(address) in index_shapes}
