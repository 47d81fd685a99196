"""Where a blog's template puts what the author wrote.

Each post votes for the box that holds its prose. The body is the narrowest box, by a name that nearly every
post of the template has, that takes in most of the votes.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from blogmap.items.pages import Page
from blogmap.posts.detect.ballots import Ballots
from blogmap.posts.detect.furniture import BODY_NAMES, lineage
from blogmap.posts.detect.site import Site, common

MOST_TEMPLATES = 8
SAMPLE = 200  # posts that vote, for each template


def find_bodies(site: Site, posts: set[str]) -> dict[str, int]:
    """The number of the box that is each post's body."""
    bodies = {}
    for places in _templates(site, sorted(posts)):
        names = _learn(site, places[:: len(places) // SAMPLE + 1])
        for place in places:
            boxes = _named_boxes(site.pages[place], site.depths[place])
            bodies[place] = next((boxes[name] for name in names if name in boxes), 0)
    return bodies


def _templates(site: Site, places: list[str]) -> Iterator[list[str]]:
    """Posts grouped by their theme, since old pages are not always rebuilt."""
    labels = {place: {box.label for box in site.pages[place].boxes} for place in places}
    frequent = common(labels.values(), 0.05, least=2)
    for _ in range(MOST_TEMPLATES - 1):
        usual = common([labels[place] for place in places], 0.3) & frequent
        if not (typical := max((labels[place] & usual for place in places), key=len, default=None)):
            break
        same = {place for place in places if len(labels[place] & typical) >= 0.4 * len(typical)}
        yield sorted(same)
        places = [place for place in places if place not in same]
    if places:
        yield places


def _learn(site: Site, places: list[str]) -> list[str]:
    """Names for the body, best first."""
    ballots = Ballots(site, places).cast()
    present, votes, depth = Counter[str](), Counter[str](), Counter[str]()
    for place in places:
        page = site.pages[place]
        named = _named_boxes(page, site.depths[place])
        present.update(named.keys())
        levels = {box: level for level, box in enumerate(reversed([*lineage(page, ballots.get(place, -1))]))}
        for name, box in named.items():
            if box in levels:
                votes[name] += 1
                depth[name] += levels[box]
    usual = {name for name in present if present[name] >= 0.9 * len(places)}
    known = [name for name in BODY_NAMES if name in usual and votes[name] >= 0.25 * len(ballots)]
    learnt = [name for name in usual if votes[name] >= max(1, 0.75 * len(ballots))]
    return known + sorted(learnt, key=lambda name: (-depth[name] / votes[name], -present[name], name))


def _named_boxes(page: Page, depths: list[int]) -> dict[str, int]:
    """The first box that each name fits, outside furniture if it can be. One of a row has no name."""
    named: dict[str, int] = {}
    twins = Counter((box.parent, box.label) for box in page.boxes)
    for number, box in enumerate(page.boxes):
        if twins[box.parent, box.label] == 1:
            for name in _names(page.boxes[box.parent].label if number else "", box.label):
                if name not in named or depths[number] < depths[named[name]]:
                    named[name] = number
    return named


@lru_cache(maxsize=4096)
def _names(parent: str, label: str) -> list[str]:
    own = [label, *label.split()] if label != "div" else []
    return [*(name for name in own if name != "div"), *(f"{one} > {label}" for one in parent.split())]
