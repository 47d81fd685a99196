"""Where a blog's template puts what the author wrote.

Each post votes for the box that holds its prose. The body is the narrowest box, by a name that nearly every
post of the template has, that takes in most of the votes.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from statistics import median_low

from blogmap.items.pages import Page
from blogmap.pages.furniture import BODY_NAMES
from blogmap.pages.site import Site, common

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
    pages = [site.pages[place] for place in places]
    repeats = Counter(digest for page in pages for digest in {box.digest for box in page.boxes})
    presence = _presence(pages)
    ballots = {
        place: box
        for place in places
        if (box := _vote(site, place, repeats, presence, len(pages))) is not None
    }
    if ballots:  # a post without words must not vote for its comments
        usual_depth = median_low(site.depths[place][box] for place, box in ballots.items())
        ballots = {place: box for place, box in ballots.items() if site.depths[place][box] <= usual_depth}
    present, votes, depth, voters = Counter[str](), Counter[str](), Counter[str](), len(ballots)
    for place, page in zip(places, pages, strict=True):
        named = _named_boxes(page, site.depths[place])
        present.update(named.keys())
        levels = {box: level for level, box in enumerate(reversed([*lineage(page, ballots.get(place, -1))]))}
        for name, box in named.items():
            if box in levels:
                votes[name] += 1
                depth[name] += levels[box]
    usual = {name for name in present if present[name] >= 0.9 * len(pages)}
    known = [name for name in BODY_NAMES if name in usual and votes[name] >= 0.4 * voters]
    learnt = [name for name in usual if votes[name] >= max(1, 0.75 * voters)]
    return known + sorted(learnt, key=lambda name: (-depth[name] / votes[name], -present[name], name))


def _presence(pages: list[Page]) -> dict[str, float]:
    """The share of posts that have a box, by its label. Comments and extras are on only some of them."""
    labels = [{box.label for box in page.boxes} for page in pages]
    counts = Counter(name for some in labels for name in {name for label in some for name in label.split()})
    # By its most usual name, since it may also have topics for classes. A name used once is the author's.
    most = {
        label: max(counts[name] for name in label.split()[1:] or [label]) for some in labels for label in some
    }
    return {label: count / len(pages) if count > 1 else 1 for label, count in most.items()}


def _vote(
    site: Site, place: str, repeats: Counter[int], presence: dict[str, float], posts: int
) -> int | None:
    """The box that the feed quotes, or else the first with much text that no other page has."""
    page, depths = site.pages[place], site.depths[place]
    quoted = _letters(site.fed[place].opening)[:30] if place in site.fed else ""
    outward = Counter(one.box for one in page.anchors if not one.to)
    endorsed = {one.box for one in page.anchors if not (one.to or re.search("@nofollow|@ugc", one.place))}
    headings = Counter[int]()
    for heading in page.headings:
        headings[heading.box] += len(heading.text)
    best, most, first_under = None, 0.0, dict[tuple[str, str], int]()
    before = defaultdict[int, int](int)  # comments come after the post, so earlier prose counts against a box
    for number, box in enumerate(page.boxes):
        prose = max(0, box.prose - headings[number] - 40 * bool(box.date))
        size = prose + 20 * min(outward[number], 1 + prose // 20)
        if not size or repeats[box.digest] >= max(2, 0.3 * posts):
            continue
        weight = size * presence[box.label] ** 2 / repeats[box.digest]
        weight *= 0.03 ** depths[number] / (1 + before[depths[number]] / 300) ** 2
        if first_under.setdefault((page.boxes[box.parent].label, box.label), box.parent) != box.parent:
            weight /= 10  # a further comment, or another post's teaser
        if outward[number] and number not in endorsed:
            weight /= 4  # engines mark the links of visitors
        if len(quoted) > 15 and quoted in _letters(box.opening):
            weight *= 3
        before[depths[number]] += prose
        if weight > most:
            best, most = number, weight
    return best


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text)


def lineage(page: Page, number: int) -> Iterator[int]:
    """A box, then those around it."""
    while number >= 0:
        yield number
        number = page.boxes[number].parent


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
