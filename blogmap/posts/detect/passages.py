"""Which pages have text of their own, and which only repeat entries that stand elsewhere."""

from collections import Counter, defaultdict
from collections.abc import Container
from itertools import chain

from blogmap.items.crawled_pages import Page
from blogmap.posts.detect.shares import MOST, NEARLY_ALL

# An entry may be on the pages of its day, month, year and tags. Text on more pages is the template's.
MOST_PLACES = 20
# Of a page's passages. The rest may be its introduction, or entries whose own page is lost.
REPEATED_SHARE = 0.75


class Passages:
    def __init__(self, pages: dict[str, Page]) -> None:
        # Where no text is long, or the outline is an older one, whole boxes stand for passages.
        written = {
            address: page.passages or {box.digest for box in page.boxes if box.prose}
            for address, page in pages.items()
        }
        counts = Counter(chain.from_iterable(written.values()))
        most_places = min(MOST_PLACES, max(2, NEARLY_ALL * len(pages)))
        repeated = {passage for passage, count in counts.items() if count > 1}
        stock = {passage for passage in repeated if counts[passage] > most_places}
        repeated -= stock
        self.count = {address: len(own) - len(stock.intersection(own)) for address, own in written.items()}
        self._shared = {address: repeated.intersection(own) for address, own in written.items()}
        self._places = defaultdict[int, list[str]](list)
        for address, shared in self._shared.items():
            for passage in shared:
                self._places[passage].append(address)

    def repeated_from(self, address: str, originals: Container[str]) -> list[str]:
        """Those of the `originals` that a page shows in full, if that leaves it little of its own."""
        shared, needed = self._shared[address], max(1, REPEATED_SHARE * self.count[address])
        if len(shared) < needed:
            return []
        hits = Counter(chain.from_iterable(map(self._places.__getitem__, shared)))
        entries = [
            other
            for other, count in hits.items()
            if other != address and other in originals and self._is_shown_in_full(other, count)
        ]
        covered = shared.intersection(chain.from_iterable(map(self._shared.__getitem__, entries)))
        return entries if len(covered) >= needed else []

    def may_be_from(self, address: str, original: str) -> bool:
        """Whether a page has a passage of the `original`, or else none of its own."""
        shared = self._shared[address]
        return len(shared) == self.count[address] or not shared.isdisjoint(self._shared[original])

    def is_a_collection(self, address: str, originals: Container[str]) -> bool:
        """Whether it is made of several of the `originals`, and is longer than each."""
        entries, shared = self.repeated_from(address, originals), self._shared[address]
        return bool(entries) and not any(
            shared <= self._shared[entry] or self.count[entry] >= self.count[address] for entry in entries
        )

    def _is_shown_in_full(self, address: str, hits: int) -> bool:
        """Its comments are not shown elsewhere, and one passage of several is an excerpt."""
        return hits > MOST * len(self._shared[address]) and (hits > 1 or self.count[address] == 1)
