"""Pausing a kind of address while all of its pages are missing, as after a change of permalinks."""

from collections import Counter

from blogmap.posts.crawl.deferred import in_random_order

# After so many in a row, as many are tried at random. If those are missing too, the rest wait for the next
# run. A blog that still serves one post in fifty is read whole.
MOST_MISSING_IN_A_ROW = 200


class MissingPages:
    def __init__(self) -> None:
        self.in_a_row = Counter[str]()  # by kind
        self.paused: dict[str, dict[str, str]] = {}  # URLs, by kind and address

    def note_missing(self, kind: str) -> bool:
        """Says whether that pauses the kind."""
        self.in_a_row[kind] += 1
        if self.in_a_row[kind] == MOST_MISSING_IN_A_ROW:
            self.paused[kind] = {}
        return self.in_a_row[kind] == MOST_MISSING_IN_A_ROW

    def note_served(self, kind: str) -> list[str]:
        """Gives the URLs that no longer have to wait."""
        self.in_a_row[kind] = 0
        return list(self.paused.pop(kind, {}).values())

    def take_sample(self) -> list[str]:
        return [
            paused.pop(address)
            for kind, paused in self.paused.items()
            for address in in_random_order(paused)[: max(0, 2 * MOST_MISSING_IN_A_ROW - self.in_a_row[kind])]
        ]

    @property
    def warnings(self) -> list[str]:
        return [
            f"{self.in_a_row[kind]:,} linked pages in a row were not served, so later runs will ask for "
            f"{len(paused):,} more of their kind, such as {min(paused.values())}."
            for kind, paused in self.paused.items()
            if paused
        ]
