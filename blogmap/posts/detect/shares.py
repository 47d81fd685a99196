"""How many of a blog's pages must agree. Real blogs always have exceptions, so nothing is asked of all."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import TypeVar

Thing = TypeVar("Thing")

NEARLY_ALL = 0.9  # what a template does: the rest are odd posts, such as a lone video
MOST = 0.5
FEWEST_TO_COMPARE = 3  # pages; what two have in common may be chance


def common(groups: Collection[Iterable[Thing]], share: float, least: int = 1) -> set[Thing]:
    """The things that are in at least this share of the groups, and in at least `least` of them."""
    counts = Counter[Thing]()
    for group in groups:
        counts.update(set(group))
    needed = max(least, share * len(groups))
    return {thing for thing, count in counts.items() if count >= needed}
