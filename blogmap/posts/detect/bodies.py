"""Where a blog's template puts what the author wrote.

Each post votes for the box that holds its prose. The body is the narrowest box, by a name that nearly every
post of the template has, that takes in most of the votes.
"""

import re
from collections import Counter
from functools import lru_cache
from statistics import median_low

from blogmap.items.crawled_pages import Box, Page
from blogmap.posts.detect.box_tree import lineage
from blogmap.posts.detect.labels import BODY_NAMES, is_button, is_visitors
from blogmap.posts.detect.shares import FEWEST_TO_COMPARE, MOST, NEARLY_ALL, common
from blogmap.posts.detect.themes import PARAGRAPH, PostTemplate

# Characters that a linked picture is worth: more than an author's name, less than a sentence.
PICTURE_LENGTH = 20
# Comments follow the post, and a summary precedes it. After this much prose a weight is quartered.
SUMMARY_LENGTH = 300
# What each sign of a comment divides a box's weight by. None is proof: authors use nofollow too.
COMMENT_PENALTY = 5

# The share of the votes that the body takes in. The rest may have gone to a long comment.
QUORUM = 0.75
# A name that engines give to the body needs fewer, but some: a theme may give it to a summary.
QUORUM_FOR_A_USUAL_NAME = 0.25


class BodyVotes:
    def __init__(self, template: PostTemplate) -> None:
        self.template = template
        self.uses = Counter[str]()  # by name, the posts that have text in such a box
        for page in template.pages.values():
            self.uses.update({name for box in page.boxes if box.prose for name in _own_names(box)})
        # Some generators name each section after its heading. One such name alone may be the comments'.
        self.has_authors_names = list(self.uses.values()).count(1) >= len(template.pages) >= FEWEST_TO_COMPARE

    def cast(self) -> dict[str, int]:
        """A post of few words would vote for its comments, so votes for what posts may lack are dropped."""
        pages, depths = self.template.pages, self.template.depths
        votes = {address: box for address in pages if (box := self._vote(address)) is not None}
        if not votes:
            return {}
        usual_depth = median_low(depths[address][box] for address, box in votes.items())
        votes = {address: box for address, box in votes.items() if depths[address][box] <= usual_depth}
        steady = {
            address: box
            for address, box in votes.items()
            if self._presence(pages[address].boxes[box]) >= NEARLY_ALL
        }
        return steady if len(steady) >= MOST * len(votes) else votes

    def _presence(self, box: Box) -> float:
        """The share of posts with text in such a box."""
        uses = max(self.uses[name] for name in _own_names(box))
        return 1 if not uses or (uses == 1 and self.has_authors_names) else uses / len(self.template.pages)

    def _vote(self, address: str) -> int | None:
        """The first box with much text that other posts lack, as far out of furniture as there is any."""
        template = self.template
        page, depths, prose = template.pages[address], template.depths[address], template.prose[address]
        outward = [anchor for anchor in page.anchors if not anchor.to]
        linking = {anchor.box for anchor in outward}
        endorsing = {anchor.box for anchor in outward if not is_visitors(anchor)}
        pictures = {
            anchor.box
            for anchor in outward
            if not (page.boxes[anchor.box].prose or anchor.url in template.stock_urls or is_button(anchor))
        }
        candidates = sorted({number for number, length in enumerate(prose) if length} | pictures)
        if not candidates:
            return None
        least_depth = min(depths[number] for number in candidates)

        weights, prose_before, first_parents = dict[int, float](), 0, dict[str, int]()
        for number in candidates:
            if depths[number] != least_depth:
                continue
            box = page.boxes[number]
            weight = (prose[number] or PICTURE_LENGTH) * self._presence(box)
            if not self._is_quoted_by_feed(address, box):
                weight /= (1 + prose_before / SUMMARY_LENGTH) ** 2
            prose_before += prose[number]
            kind = box.label if " " in box.label else f"{page.boxes[box.parent].label} > {box.label}"
            is_in_a_row = first_parents.setdefault(kind, box.parent) != box.parent
            is_by_a_visitor = number in linking and number not in endorsing
            weights[number] = weight / COMMENT_PENALTY ** (is_in_a_row + is_by_a_visitor)
        # A recipe or a table may be the longest part of a post, and still only a part.
        best, *around = lineage(page, max(weights, key=weights.__getitem__))
        return min(
            [best, *(number for number in around if number in endorsing and prose[number] > PARAGRAPH)]
        )

    def _is_quoted_by_feed(self, address: str, box: Box) -> bool:
        entry = self.template.site.fed.get(address)
        if not entry:
            return False
        shorter, longer = sorted((re.sub(r"\W", "", text) for text in (entry.opening, box.opening)), key=len)
        return bool(shorter) and longer.startswith(shorter)


def _own_names(box: Box) -> list[str]:
    """Its id and classes, of which some may be the post's topics; or else its tag."""
    return box.label.split()[1:] or [box.label]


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
