"""How many of a blog's pages must agree. Real blogs always have exceptions, so nothing is asked of all."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import TypeVar

Thing = TypeVar("Thing")

NEARLY_ALL = 0.9  # what a template does: the rest are odd posts, such as a lone video
MOST = 0.5
FEWEST_TO_COMPARE = 3  # pages; what two have in common may be chance
# A template's habit of one period is in this many of so many posts in a row. An author's series is shorter,
# or has other posts between its parts.
RUN, RUN_WITH_GAPS = 8, 10


def common(groups: Collection[Iterable[Thing]], share: float, least: int = 1) -> set[Thing]:
    """The things that are in at least this share of the groups, and in at least `least` of them."""
    counts = Counter[Thing]()
    for group in groups:
        counts.update(set(group))
    needed = max(least, share * len(groups))
    return {thing for thing, count in counts.items() if count >= needed}


def common_for_a_time(groups: Sequence[Iterable[Thing]]) -> set[Thing]:
    """The things that are in a long run of the groups, which are in order of time."""
    places = defaultdict[Thing, list[int]](list)
    for place, group in enumerate(groups):
        for thing in set(group):
            places[thing].append(place)
    return {
        thing
        for thing, its in places.items()
        if len(its) >= RUN
        and any(last - first < RUN_WITH_GAPS for first, last in zip(its, its[RUN - 1 :], strict=False))
    }
