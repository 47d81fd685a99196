"""Where a blog's template puts what the author wrote.

Each post votes for the box that holds its prose. The body is the narrowest box, by a name that nearly every
post of the template has, that takes in most of the votes.
"""

from collections import Counter
from functools import lru_cache

from blogmap.items.pages import Page
from blogmap.posts.detect.body_votes import BodyVotes
from blogmap.posts.detect.boxes import lineage
from blogmap.posts.detect.furniture import BODY_NAMES
from blogmap.posts.detect.shares import NEARLY_ALL, common
from blogmap.posts.detect.templates import PostTemplate

# The share of the votes that the body takes in. The rest may have gone to a long comment.
QUORUM = 0.75
# A name that engines give to the body needs fewer, but some: a theme may give it to a summary.
QUORUM_FOR_A_USUAL_NAME = 0.25


def find_bodies(template: PostTemplate) -> dict[str, int]:
    """The box that is each post's body. A post that proves to be of another theme is left out."""
    votes = BodyVotes(template).cast()
    named = {
        address: _named_boxes(page, template.depths[address]) for address, page in template.pages.items()
    }
    names = _body_names(template, named, votes)
    bodies = {
        address: next((boxes[name] for name in names if name in boxes), 0) for address, boxes in named.items()
    }
    if unnamed := [address for address, boxes in named.items() if names and names[0] not in boxes]:
        labels = {box.label for address in named.keys() - unnamed for box in template.pages[address].boxes}
        for address in unnamed:
            page, vote = (
                template.pages[address],
                BodyVotes(PostTemplate(template.site, [address])).cast().get(address, -1),
            )
            if any(page.boxes[number].label not in labels for number in lineage(page, vote)):
                del bodies[address]
    return bodies


def _body_names(template: PostTemplate, named: dict[str, dict[str, int]], votes: dict[str, int]) -> list[str]:
    """Best first."""
    support, depth = Counter[str](), Counter[str]()
    for address, vote in votes.items():
        levels = {box: level for level, box in enumerate(reversed([*lineage(template.pages[address], vote)]))}
        for name, box in named[address].items():
            if box in levels:
                support[name] += 1
                depth[name] += levels[box]
    usual = common(named.values(), NEARLY_ALL)
    known = [
        name for name in BODY_NAMES if name in usual and support[name] >= QUORUM_FOR_A_USUAL_NAME * len(votes)
    ]
    learnt = [name for name in usual if support[name] and support[name] >= QUORUM * len(votes)]
    presence = {name: sum(name in boxes for boxes in named.values()) for name in learnt}
    return known + sorted(learnt, key=lambda name: (-depth[name] / support[name], -presence[name], name))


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
    """What a style sheet could call the box. A plain div is known only by its parent."""
    own = [name for name in (label, *label.split()) if name != "div"]
    return [*own, *(f"{name} > {label}" for name in parent.split())]
