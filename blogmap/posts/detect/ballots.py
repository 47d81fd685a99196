"""Which box of each post holds its prose, as far as that one post can tell."""

import re
from collections import Counter
from statistics import median_low

from blogmap.items.pages import Box
from blogmap.posts.detect.furniture import lineage
from blogmap.posts.detect.site import Site


class Ballots:
    """For posts of one template."""

    def __init__(self, site: Site, places: list[str]) -> None:
        self.site, self.places = site, places
        filled = [[box for box in site.pages[place].boxes if box.prose] for place in places]
        self.copies = Counter(digest for boxes in filled for digest in {box.digest for box in boxes})
        self.uses = Counter(
            name for boxes in filled for name in {one for box in boxes for one in _names(box)}
        )

    def cast(self) -> dict[str, int]:
        """A post of few words would vote for its comments, so votes for what posts may lack are dropped."""
        site = self.site
        votes = {place: box for place in self.places if (box := self._vote(place)) is not None}
        if not votes:
            return {}
        usual_depth = median_low(site.depths[place][box] for place, box in votes.items())
        votes = {place: box for place, box in votes.items() if site.depths[place][box] <= usual_depth}
        steady = {one: box for one, box in votes.items() if self._presence(site.pages[one].boxes[box]) > 0.85}
        return steady if 3 * len(steady) >= len(votes) else votes

    def _presence(self, box: Box) -> float:
        """The share of posts with text in such a box. A name that only one of many uses is the author's."""
        uses = max(self.uses[name] for name in _names(box))
        return 1 if uses == 1 and len(self.places) > 5 else uses / len(self.places)

    def _vote(self, place: str) -> int | None:
        """The first box with much text that other pages lack, favouring the one that the feed quotes."""
        page, depths = self.site.pages[place], self.site.depths[place]
        quoted = _letters(self.site.fed[place].opening)[:30] if place in self.site.fed else ""
        outward = Counter(one.box for one in page.anchors if not one.to)
        endorsed = {
            one.box for one in page.anchors if not (one.to or re.search("@nofollow|@ugc", one.tag_path))
        }
        prose = [box.prose - 40 * bool(box.date) for box in page.boxes]
        for heading in page.headings:
            prose[heading.box] -= len(heading.text)

        weights, before, first_parent = dict[int, float](), Counter[int](), dict[str, int]()
        for number, box in enumerate(page.boxes):
            words = max(0, prose[number])
            size = words + 20 * min(outward[number], 1 + words // 10)
            if not size or self.copies[box.digest] >= max(2, 0.3 * len(self.places)):
                continue
            weight = (
                size * self._presence(box) ** 2 / max(1, self.copies[box.digest]) * 0.03 ** depths[number]
            )
            weight /= (1 + before[depths[number]] / 300) ** 2  # comments come after the post
            before[depths[number]] += words
            kind = box.label if " " in box.label else f"{page.boxes[box.parent].label} > {box.label}"
            if first_parent.setdefault(kind, box.parent) != box.parent:
                weight /= 10  # a further comment, or another post's teaser
            if outward[number] and number not in endorsed:
                weight /= 4  # engines mark the links of visitors
            if len(quoted) > 15 and quoted in _letters(box.opening):
                weight *= 3
            weights[number] = weight
        if not weights:
            return None
        # A recipe or a table may be the longest part of a post, and still only a part.
        best, *around = lineage(page, max(weights, key=weights.__getitem__))
        return min(
            [best, *(box for box in around if box in weights and box in endorsed and prose[box] > 150)]
        )


def _names(box: Box) -> list[str]:
    """Its id and classes, of which some may be the post's topics; or else its tag."""
    return box.label.split()[1:] or [box.label]


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text)
