"""How far a post reaches from the box that is its body: less what is added inside, more what spills out."""

from collections import Counter
from functools import cached_property, lru_cache
from statistics import median_low

from blogmap.items.crawled_pages import Anchor, Page
from blogmap.posts.detect.box_tree import descendants, lineage
from blogmap.posts.detect.labels import CONTINUATION, is_added, is_discussion, is_edge, is_visitors
from blogmap.posts.detect.shares import MOST, NEARLY_ALL, common
from blogmap.posts.detect.themes import PARAGRAPH, PostTemplate

# A link, after its spot: the classes between it and the body, which plain prose has none of.
Placed = tuple[str, Anchor]


class Extent:
    def __init__(self, template: PostTemplate, bodies: dict[str, int]) -> None:
        self.template, self.bodies = template, bodies
        self.start_page = template.site.pages.get(template.site.home, Page(""))
        self.label_uses = Counter[str]()
        self.uses_beside_body, self.labels_in_bodies = Counter[str](), {"div"}
        for address, body in bodies.items():
            page = template.pages[address]
            self.label_uses.update({box.label for box in page.boxes})
            self.uses_beside_body.update(
                {box.label for box in page.boxes if box.parent == page.boxes[body].parent}
            )
            self.labels_in_bodies.update(page.boxes[number].label for number in descendants(page, body))
        # The template itself may be unbalanced.
        counts = [page.stray_end_tags for page in template.pages.values() if page.stray_end_tags is not None]
        self.usual_stray_tags = median_low(counts or [0])

    def links(self, address: str) -> list[Placed]:
        page, body = self.template.pages[address], self.bodies[address]
        spots = {}
        for root in (body, *self._continuations(page, body), *self._further_entries(address)):
            spots[root] = ""
            for number in descendants(page, root):
                box = page.boxes[number]
                if box.parent in spots and not self._is_addition(address, number):
                    spots[number] = spots[box.parent] + _classes(box.label)
        spill = self._spill(page, body)
        menu = set() if body else self._loose_on_start_page(page)
        return [
            (spots.get(anchor.box, "") + _classes(anchor.tag_path.rpartition("/")[0]), anchor)
            for anchor in page.anchors
            if (anchor.box in spots or anchor in spill)
            and anchor not in menu
            and not any(
                map(is_added if self.template.heeds_names else is_discussion, anchor.tag_path.split("/"))
            )
        ]

    def _stray_tags(self, page: Page) -> int:
        return 0 if page.stray_end_tags is None else max(0, page.stray_end_tags - self.usual_stray_tags)

    def _continuations(self, page: Page, body: int) -> list[int]:
        """The part after a fold, and the author's boxes that a stray end tag has left after the body."""
        often = len(self.bodies) * (MOST if self._stray_tags(page) else 1 - NEARLY_ALL)
        parent, continuations, is_adjacent = page.boxes[body].parent, [], True
        for number in range(body + 1, len(page.boxes)):
            if (box := page.boxes[number]).parent == parent:
                is_authors = box.label in self.labels_in_bodies and self.uses_beside_body[box.label] <= often
                is_adjacent = is_adjacent and is_authors and not is_added(box.label)
                if is_adjacent or CONTINUATION.search(box.label):
                    continuations.append(number)
        return continuations

    def _further_entries(self, address: str) -> list[int]:
        """The page of a day or a topic has a body for each of its entries."""
        page, body = self.template.pages[address], self.bodies[address]
        if not body or address not in self.template.site.indexes:
            return []
        depths = self.template.depths[address]

        def place(number: int) -> list[str]:
            return [page.boxes[outer].label for outer in lineage(page, number)]

        label, place_of_body = page.boxes[body].label, place(body)
        return [
            number
            for number, box in enumerate(page.boxes)
            if box.label == label
            and number != body
            and depths[number] == depths[body]
            and place(number) == place_of_body
        ]

    def _spill(self, page: Page, body: int) -> set[Anchor]:
        """The links in paragraphs that stray end tags have left loose in the boxes around the body."""
        around = list(lineage(page, body))[1:][: self._stray_tags(page)]
        loose = {anchor for anchor in page.anchors if anchor.box in around} if around else set()
        return {
            anchor
            for anchor in loose
            if not is_visitors(anchor) and anchor.text not in self._usual_link_texts
        }

    @cached_property
    def _usual_link_texts(self) -> set[str]:
        """Those that the template puts outside the body."""
        texts = []
        for address, body in self.bodies.items():
            page = self.template.pages[address]
            within = {body, *descendants(page, body)}
            texts.append([anchor.text for anchor in page.anchors if anchor.box not in within])
        return common(texts, MOST, least=2)

    def _is_addition(self, address: str, number: int) -> bool:
        """Whether a box inside the body is the template's. A name alone never cuts most of the writing."""
        template, page, body = self.template, self.template.pages[address], self.bodies[address]
        box = page.boxes[number]
        if not template.heeds_names:
            return is_discussion(box.label)
        if not (is_added(box.label) or is_edge(box.label) or template.is_furniture(box.label)):
            return False
        writing = template.writing[address]
        if box.label in template.misnamed or writing[number] > max(PARAGRAPH, MOST * writing[body]):
            return False
        if is_added(box.label):
            return not self._is_named_after_its_heading(page, number)
        if is_edge(box.label) and (box.parent == body or writing[box.parent] > MOST * writing[body]):
            return True
        return not body or self._is_on_start_page(page, body, number)

    def _is_named_after_its_heading(self, page: Page, number: int) -> bool:
        """A section that the author called "Labels" stands among others with ids that no other post has."""
        box = page.boxes[number]
        return _is_plain_section(box.label) and any(
            other.parent == box.parent
            and _is_plain_section(other.label)
            and self.label_uses[other.label] == 1
            and not is_added(other.label)
            for other in page.boxes
        )

    def _loose_on_start_page(self, page: Page) -> set[Anchor]:
        """The links outside any box or paragraph on the start page, unless it may show posts in full."""
        loose = {anchor for anchor in self.start_page.anchors if anchor.tag_path == "/a" and not anchor.box}
        shows_posts = bool(self.start_page.boxes) and self.start_page.boxes[0].prose >= page.boxes[0].prose
        return set() if shows_posts else loose

    def _is_on_start_page(self, page: Page, body: int, number: int) -> bool:
        """A sidebar is, and an author's side note is only if the post is shown there in full."""
        shown = {box.digest for box in self.start_page.boxes if box.prose}
        within = [page.boxes[inner] for inner in (number, *descendants(page, number))]
        around = [page.boxes[outer] for outer in lineage(page, page.boxes[number].parent) if outer >= body]
        return any(box.digest in shown for box in within) and not any(box.digest in shown for box in around)


def _is_plain_section(label: str) -> bool:
    return label.startswith("section #") and "." not in label


@lru_cache(maxsize=4096)
def _classes(labels: str) -> str:
    return "".join(name for name in labels.replace("/", " ").split() if name.startswith("."))
