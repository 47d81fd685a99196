"""Which box of each post holds its prose, as far as that one post can tell."""

import re
from collections import Counter
from statistics import median_low

from blogmap.items.pages import Box
from blogmap.posts.detect.boxes import lineage
from blogmap.posts.detect.furniture import is_button, is_visitors
from blogmap.posts.detect.shares import FEWEST_TO_COMPARE, MOST, NEARLY_ALL
from blogmap.posts.detect.templates import PARAGRAPH, PostTemplate

# Characters that a linked picture is worth: more than an author's name, less than a sentence.
PICTURE_LENGTH = 20
# Comments follow the post, and a summary precedes it. After this much prose a weight is quartered.
SUMMARY_LENGTH = 300
# What each sign of a comment divides a box's weight by. None is proof: authors use nofollow too.
COMMENT_PENALTY = 5


class BodyVotes:
    def __init__(self, template: PostTemplate) -> None:
        self.template = template
        self.uses = Counter[str]()  # by name, the posts that have text in such a box
        for page in template.pages.values():
            self.uses.update({name for box in page.boxes if box.prose for name in _names(box)})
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
        uses = max(self.uses[name] for name in _names(box))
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


def _names(box: Box) -> list[str]:
    """Its id and classes, of which some may be the post's topics; or else its tag."""
    return box.label.split()[1:] or [box.label]
