"""Which of a blog's pages are posts.

A post is a page that the blog lists as one, or that is like those in address and template. A list is the
feed or a slot: one place in a template, such as a teaser's heading, with all the pages that it ever links to.
"""

from collections import Counter, defaultdict
from functools import lru_cache
from typing import NamedTuple

from blogmap.html.pagers.page_numbers import is_paged
from blogmap.items.pages import Page
from blogmap.posts.detect.paths import date_in, is_front, is_period, shape
from blogmap.posts.detect.site import Site, common


class Slot(NamedTuple):
    on_index: bool
    parent: str
    box: str
    place: str


def find_posts(site: Site) -> tuple[set[str], set[str]]:
    """The addresses of the posts, and those of them that an index lists."""
    # A theme that was ported from another engine may say the same of every page.
    said = Counter(page.says for place, page in site.pages.items() if place not in site.indexes)
    is_wrong = not said["post"] and said["other"] > 0.8 * said.total() > 4
    eligible = {place for place, page in site.pages.items() if is_wrong or page.says != "other"} - {site.home}
    claimed = {place for place in eligible if site.pages[place].says == "post"}
    if 2 * len(claimed & site.indexes) > len(site.indexes) - 1:
        claimed = set()
    fed = {place for place in eligible & site.fed.keys() if not (is_front(place) or is_paged(place))}
    vouched = fed | claimed
    dated = _dated(site, eligible)
    singles = eligible - site.indexes | vouched
    singles |= _journal_pages(eligible, fed, singles & dated)
    slots, menu = _slots(site)
    unlisted_menu = menu.difference(*(targets for slot, targets in slots.items() if slot.on_index))
    lists = [(1 if slot.on_index else 0.3, targets) for slot, targets in sorted(slots.items())]
    posts = _seeds(site, [*lists, (0.7, fed), (0.7, claimed)], singles - unlisted_menu, vouched, dated)
    posts, listed = posts or singles - unlisted_menu or fed or singles, set[str]()
    # A sidebar may link to a post from every page, but a menu's pages lie right below the start page.
    candidates = singles - {place for place in menu - vouched if shape(place) == shape(f"{site.home}/a")}
    for _ in range(2):  # the feed has only the newest posts, so learn again from all that they lead to
        likeness = _Likeness(site, posts, dated)
        alike = {place for place in candidates if likeness.suffices(place, is_vouched=place in vouched)}
        known = alike | posts
        for slot, targets in slots.items():
            has_most_posts = len(targets & posts) > 0.6 * len(posts) > 1
            if slot.on_index and (has_most_posts or len(targets & known) >= 0.6 * len(targets)):
                listed |= {
                    one for one in targets & eligible if likeness.allows(one, is_single=one in singles)
                }
        posts = listed | alike or posts
    return posts, listed


def _journal_pages(eligible: set[str], fed: set[str], dated_singles: set[str]) -> set[str]:
    """Early blogs have no page for a post: their permalinks lead into the page of a day or a month."""
    periods = {place for place in eligible if is_period(place) and not is_paged(place)}
    if len(fed & periods) <= len(fed) / 2 and (fed or len(periods) <= 2 + 10 * len(dated_singles)):
        return set()
    finest = max(len(shape(place)) for place in periods)
    return {place for place in periods if len(shape(place)) == finest}


def _slots(site: Site) -> tuple[dict[Slot, set[str]], set[str]]:
    """The slots that stay within the blog, and the pages that a menu links to."""
    links, outward = defaultdict[Slot, list[str]](list), Counter[Slot]()
    for place, page in site.pages.items():
        on_index, boxes = place in site.indexes, page.boxes
        by_spot = defaultdict[tuple[int, str], set[str]](set)
        for one in page.anchors:
            by_spot[one.box, one.tag_path].add(one.to)
        for (number, path), targets in by_spot.items():
            slot = Slot(on_index, boxes[max(0, boxes[number].parent)].label, boxes[number].label, path)
            outward[slot] += "" in targets
            links[slot] += targets - {"", place}
    everywhere = common([[one.to for one in page.anchors] for page in site.pages.values()], 0.7, least=3)
    slots, menu = {}, set(map(site.landing, everywhere))
    for slot, linked in links.items():
        in_template = everywhere.intersection(links.get(slot._replace(on_index=False), []))
        targets = set(map(site.landing, set(linked) - in_template)) & site.pages.keys()
        if slot.on_index and slot.box.startswith("nav"):
            menu |= targets
        elif targets and outward[slot] <= 0.25 * len(linked):
            slots[slot] = targets
    return slots, menu


def _dated(site: Site, places: set[str]) -> set[str]:
    """The pages that show a date of their own, which a sidebar's is not."""
    dates = {
        place: {(box.label, box.date) for box in site.pages[place].boxes if box.date} for place in places
    }
    everywhere = common(dates.values(), 0.9, least=3)
    return {
        one for one in places if date_in(one) or dates[one] - everywhere or site.pages[one].published > "1980"
    }


def _seeds(
    site: Site, lists: list[tuple[float, set[str]]], singles: set[str], vouched: set[str], dated: set[str]
) -> set[str]:
    """Of lists, each with the trust that it has, the one that looks most like a list of posts."""
    worth = {
        one: 1 + 2 * (one in dated) + bool(site.pages[one].says) + bool(date_in(one)) + 20 * (one in vouched)
        for one in singles
    }
    lists = [*lists, (0.5, set(filter(date_in, singles))), (0.05, singles & dated)]
    _, best = max(lists, key=lambda one: one[0] * sum(worth.get(place, -1) for place in one[1]))
    return best & singles


class _Likeness:
    """What some posts have in common."""

    def __init__(self, site: Site, posts: set[str], dated: set[str]) -> None:
        self.site, self.dated = site, dated
        self.shapes = common([[shape(place)] for place in posts], 0.02, least=1 + (len(posts) > 9))
        self.marks = common([_marks(site.pages[place]) for place in posts], 0.9)
        self.byline = {mark for mark in self.marks if mark.startswith("date")}
        self.all_dated = len(posts & dated) >= 0.9 * len(posts)

    def fit(self, place: str) -> float:
        """How much of their template a page has."""
        return len(self.marks & _marks(self.site.pages[place])) / max(1, len(self.marks))

    def suffices(self, place: str, *, is_vouched: bool) -> bool:
        """Whether a page is a post though no index may list it."""
        known_shape = shape(place) in self.shapes
        if known_shape and "9" in shape(place):
            return place in self.dated or (not self.all_dated and self.fit(place) >= 0.3)
        if self.all_dated and place not in self.dated:
            return False
        if is_vouched:
            return known_shape or self.fit(place) >= 0.85
        has_byline = self.byline <= _marks(self.site.pages[place])
        return (known_shape or bool(date_in(place))) and has_byline and self.fit(place) >= 0.85

    def allows(self, place: str, *, is_single: bool) -> bool:
        """Whether a page that an index lists among posts is one."""
        known_shape, is_dated = shape(place) in self.shapes, place in self.dated
        if not is_single:  # /archives/2010 may be post 2010, and /tags a post about tags
            is_numbered = not is_period(place) or "9" in shape(place)
            return known_shape and is_numbered and is_dated and not is_paged(place) and self.fit(place) == 1
        if known_shape:
            return is_dated or self.fit(place) >= 0.3
        return self.fit(place) >= 0.7 and (is_dated or not self.all_dated)


def _marks(page: Page) -> set[str]:
    """The parts of its template."""
    bylines = {f"date in {box.label}" for box in page.boxes if box.date}
    return {f"says {page.says}", *bylines}.union(*map(_tokens, {box.label for box in page.boxes}))


@lru_cache(maxsize=4096)
def _tokens(label: str) -> list[str]:
    tag, *names = label.split()
    return [tag + name for name in names] or [tag]
