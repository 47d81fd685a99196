"""Which of a blog's pages are posts.

A post is a page that the blog lists as one, or that is like those in address and template. A list is the feed,
or a slot: one place in a template, such as the heading of a teaser, with all the pages that it ever links to.
"""

from collections import Counter, defaultdict
from functools import lru_cache

from blogmap.items.pages import Page
from blogmap.pages.paths import date_in, is_index, shape
from blogmap.pages.site import Site, common

Slot = tuple[
    bool, str, str, str
]  # whether on an index; the labels of the box's parent and the box; the place


def find_posts(site: Site) -> tuple[set[str], set[str]]:
    """The addresses of the posts, and those of them that an index lists."""
    eligible = {place for place, page in site.pages.items() if page.says != "other" and place != site.home}
    fed = eligible & site.fed.keys()
    certain = {place for place in eligible if site.pages[place].says == "post"}
    singles = eligible - site.indexes | certain | {place for place in fed if date_in(place + "/.")}
    slots, menu = _slots(site)
    dated = _dated(site, singles)
    posts = _seeds(site, slots, singles - menu, fed, certain, dated) or singles - menu or fed
    listed = set[str]()
    for _ in range(2):
        likeness = _Likeness(site, posts, dated)
        alike = {place for place in singles - menu | fed & singles if likeness.holds(place, place in fed)}
        known = alike | posts
        for (on_index, *_), targets in slots.items():
            hits = len(targets & known)
            if on_index and (hits >= 0.6 * len(targets) or len(targets & posts) > 0.6 * len(posts) > 1):
                listed |= {place for place in targets & eligible if likeness.allows(place, place in singles)}
        posts = listed | alike | certain or posts
    return posts, listed


def _slots(site: Site) -> tuple[dict[Slot, set[str]], set[str]]:
    """The slots that stay within the blog, and the pages that are only linked as a menu links them."""
    links, outward = defaultdict[Slot, Counter[str]](Counter), Counter[Slot]()
    for place, page in site.pages.items():
        on_index, boxes = place in site.indexes, page.boxes
        for number, path, to in {(one.box, one.place, one.to) for one in page.anchors}:
            slot = (on_index, boxes[boxes[number].parent].label if number else "", boxes[number].label, path)
            if not to:
                outward[slot] += 1
            elif to != place:
                links[slot][to] += 1
    everywhere = common([[one.to for one in page.anchors] for page in site.pages.values()], 0.7, least=3)
    slots = {}
    for slot, counts in links.items():
        _, *where = slot
        elsewhere = links.get((False, *where), Counter())  # type: ignore[arg-type]
        targets = {site.landing(to) for to in counts if not (to in everywhere and to in elsewhere)}
        if outward[slot] <= 0.25 * counts.total() and (targets := targets & site.pages.keys()):
            slots[slot] = targets
    in_slots = set[str]().union(*(targets for slot, targets in slots.items() if slot[0]))
    return slots, {site.landing(to) for to in everywhere} - in_slots


def _dated(site: Site, singles: set[str]) -> set[str]:
    """The pages that show a date of their own, which a sidebar's is not."""
    dates = {
        place: {(box.label, box.date) for box in site.pages[place].boxes if box.date}
        | ({("", site.pages[place].published)} if site.pages[place].published > "1980" else set())
        for place in singles
    }
    everywhere = common(dates.values(), 0.9, least=3)
    return {place for place in singles if date_in(place) or dates[place] - everywhere}


def _seeds(
    site: Site,
    slots: dict[Slot, set[str]],
    singles: set[str],
    fed: set[str],
    certain: set[str],
    dated: set[str],
) -> set[str]:
    """The list that looks most like a list of posts."""

    def worth(place: str) -> float:
        if place not in singles:
            return -1
        said = bool(site.pages[place].says) + bool(date_in(place))
        return 1 + 2 * (place in dated) + said + 20 * (place in fed or place in certain)

    lists = [(1 if slot[0] else 0.3, targets) for slot, targets in sorted(slots.items())]
    lists += [(0.7, fed), (0.7, certain), (0.5, {place for place in singles if date_in(place)})]
    lists += [(0.05, singles & dated)]
    return singles & max(lists, key=lambda one: one[0] * sum(map(worth, one[1])))[1]


class _Likeness:
    """What some posts have in common."""

    def __init__(self, site: Site, posts: set[str], dated: set[str]) -> None:
        self.site, self.dated = site, dated
        self.shapes = common([[shape(place)] for place in posts], 0.02, least=1 + (len(posts) > 9))
        self.marks = common([_marks(site.pages[place]) for place in posts], 0.9)
        self.all_dated = len(posts & dated) >= 0.9 * len(posts)

    def fit(self, place: str) -> float:
        return len(self.marks & _marks(self.site.pages[place])) / max(1, len(self.marks))

    def holds(self, place: str, is_fed: bool) -> bool:
        """For a page that no index lists."""
        known_shape = shape(place) in self.shapes
        if known_shape and "9" in shape(place):
            return place in self.dated or (not self.all_dated and self.fit(place) >= 0.3)
        if self.all_dated and place not in self.dated:
            return is_fed and known_shape and self.fit(place) >= 0.95
        if is_fed:
            return known_shape or self.fit(place) >= 0.85
        return (known_shape or bool(date_in(place))) and self.fit(place) >= 0.85

    def allows(self, place: str, is_single: bool) -> bool:
        """For a page that an index lists among posts."""
        if not is_single:  # /archives/2010 may be post 2010
            return (
                shape(place) in self.shapes
                and is_index(place)
                and self.fit(place) == 1
                and "9" in shape(place)
            )
        if shape(place) in self.shapes:
            return place in self.dated or self.fit(place) >= 0.3
        return self.fit(place) >= 0.7 and (place in self.dated or not self.all_dated)


def _marks(page: Page) -> set[str]:
    """The parts of its template."""
    return {f"says {page.says}"}.union(*map(_tokens, {box.label for box in page.boxes}))


@lru_cache(maxsize=4096)
def _tokens(label: str) -> list[str]:
    tag, *names = label.split()
    return [tag + name for name in names] or [tag]
