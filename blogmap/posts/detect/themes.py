"""The posts that share a theme, and which of their text is each post's own."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from blogmap.items.crawled_pages import Page
from blogmap.posts.detect.box_tree import depths_in, lineage, with_descendants
from blogmap.posts.detect.labels import is_discussion, is_furniture
from blogmap.posts.detect.shares import MOST, common
from blogmap.posts.detect.site import CrawledSite

# Two themes share plain labels such as "div" and "main", and within one theme a post may lack comments,
# pictures and much else. So posts are of one theme from this share of its labels.
SAME_THEME = 0.4
# Characters. Less is a byline, a caption or a notice, which is no reason to overrule a name.
PARAGRAPH = 120
DATE_LENGTH = 40  # characters that a date and the words around it take: "Posted on Monday, 3 May 2021 by"


class PostTemplate:
    """With `heeds_names` off, only a discussion is furniture by its name."""

    def __init__(self, site: CrawledSite, addresses: list[str], *, heeds_names: bool = True) -> None:
        self.site, self.heeds_names = site, heeds_names
        self.pages = {address: site.pages[address] for address in addresses}
        self.copies = Counter[int]()  # by digest, the posts that have a box with that text
        for page in self.pages.values():
            self.copies.update({box.digest for box in page.boxes})

    @cached_property
    def prose(self) -> dict[str, list[int]]:
        """For each box, the length of its text without headings, dates, or what most posts repeat."""
        return {address: self._prose_of(page) for address, page in self.pages.items()}

    def _prose_of(self, page: Page) -> list[int]:
        often = max(2, MOST * len(self.pages))
        lengths = [
            box.prose - DATE_LENGTH * bool(box.date) if self.copies[box.digest] < often else 0
            for box in page.boxes
        ]
        for heading in page.headings:
            lengths[heading.box] -= len(heading.text)
        return [max(0, length) for length in lengths]

    @cached_property
    def writing(self) -> dict[str, list[int]]:
        """For each box with all inside it, the prose that is no comment, no link and in no other post."""
        openings = [{box.opening for box in page.boxes} for page in self.pages.values()]
        stock_openings = common(openings, MOST, least=2)  # a sidebar may end in a random quotation
        writing = {}
        for address, page in self.pages.items():
            lengths = self.prose[address].copy()
            for anchor in page.anchors:
                if not anchor.to:
                    lengths[anchor.box] -= len(anchor.text)
            own = [
                0
                if depth or length < 0 or self.copies[box.digest] > 1 or box.opening in stock_openings
                else length
                for box, length, depth in zip(
                    page.boxes, lengths, depths_in(page, is_discussion), strict=True
                )
            ]
            writing[address] = with_descendants(page, own)
        return writing

    @cached_property
    def stock_urls(self) -> set[str]:
        """The outward links that most posts have."""
        urls = [[anchor.url for anchor in page.anchors if not anchor.to] for page in self.pages.values()]
        return common(urls, MOST, least=2)

    @cached_property
    def misnamed(self) -> set[str]:
        """The labels that name furniture, though most of what the author wrote is under them.

        Excerpts of related posts may be longer than the post too, but they cite nothing.
        """
        citing = set[str]()
        for page in self.pages.values():
            boxes = {link.box for link in page.anchors if not (link.to or link.url in self.stock_urls)}
            citing.update(page.boxes[number].label for box in boxes for number in lineage(page, box))
        if not (suspects := {label for label in citing if is_furniture(label) and not is_discussion(label)}):
            return set()
        held, total = Counter[str](), 0
        for address, page in self.pages.items():
            writing = self.writing[address]
            total += writing[0]
            outermost_last = zip(reversed(page.boxes), reversed(writing), strict=True)
            held.update(
                {box.label: length for box, length in outermost_last if length and box.label in suspects}
            )
        return {label for label in held if held[label] > max(MOST * total, PARAGRAPH * len(self.pages))}

    @cached_property
    def depths(self) -> dict[str, list[int]]:
        """For each box, how deep it is in furniture."""
        return {address: depths_in(page, self.is_furniture) for address, page in self.pages.items()}

    def is_furniture(self, label: str) -> bool:
        if not self.heeds_names:
            return is_discussion(label)
        return is_furniture(label) and label not in self.misnamed


def by_theme(site: CrawledSite, addresses: list[str]) -> Iterator[list[str]]:
    """Posts in groups, since old pages are not always rebuilt, or read again, when the theme changes."""
    labels = {address: {box.label for box in site.pages[address].boxes} for address in addresses}
    while labels:
        usual = common(labels.values(), SAME_THEME)
        typical = max((own & usual for own in labels.values()), key=len)
        same = {address for address, own in labels.items() if len(own & typical) >= SAME_THEME * len(typical)}
        yield sorted(same)
        labels = {address: own for address, own in labels.items() if address not in same}
