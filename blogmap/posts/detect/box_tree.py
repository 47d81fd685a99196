"""The nested boxes of a parsed page, numbered in document order, and finding one's way among them."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from sys import intern

from selectolax.lexbor import LexborNode

from blogmap.items.crawled_pages import Page

MOST_DEPTH = 100  # boxes; deeper ones are part of the box around them
TAG_PATH_LENGTH = 300

_BOXES = (
    "div, section, article, main, aside, nav, header, td, form, center, :not(blockquote, figure) > footer, "
    ":is(ul, ol, dl, table):is([class], [id]), [itemprop=articleBody], .e-content, .entry-content"
)
# These name a post's topics or state, so they are no part of the template.
_PASSING_NAME = re.compile(
    r"(?:tag|category|author|format|status|has|no|with|is)-(?!bio|box|info|links|list)"
)


class BoxTree:
    """Whatever `selector` matches is a box too."""

    def __init__(self, body: LexborNode, selector: str) -> None:
        self.nodes, self.parents, self.labels = [body], [-1], ["body"]
        self.selector = selector
        self._located = {body.mem_id: (0, "")}
        depths = [0]
        for node in body.css(f"{_BOXES}, {selector}" if selector else _BOXES):
            if (
                node.mem_id not in self._located
                and depths[parent := self.locate(node.parent)[0]] < MOST_DEPTH
            ):
                self._located[node.mem_id] = (len(self.nodes), "")
                self.nodes.append(node)
                self.parents.append(parent)
                self.labels.append(_label(node, is_box=True))
                depths.append(depths[parent] + 1)

    def locate(self, node: LexborNode | None) -> tuple[int, str]:
        """The box that holds `node`, and the tag path down from there."""
        between = []
        while node is not None and not (found := self._located.get(node.mem_id)):
            between.append(node)
            node = node.parent
        box, tag_path = found if node is not None and found else (0, "")
        for element in reversed(between):
            tag_path = f"{tag_path}/{_label(element, is_box=False)}"[-TAG_PATH_LENGTH:]
            self._located[element.mem_id] = (box, tag_path)
        return box, tag_path


def _label(node: LexborNode, *, is_box: bool) -> str:
    """Within a box, ids are the author's, and a style does the work of a class."""
    if not (attributes := node.attributes):
        return node.tag or ""
    get = attributes.get
    classes = get("class") or (None if is_box else (get("style") or "").replace(" ", ""))
    roles = get("rel") or get("itemprop") or get("role")
    return _label_from(node.tag, get("id") if is_box else None, classes, roles)


@lru_cache(maxsize=4096)
def _label_from(tag: str, identifier: str | None, classes: str | None, roles: str | None) -> str:
    names = [
        mark + re.sub(r"[\d/]+", "", name)
        for mark, value in (("#", identifier), (".", classes), ("@", roles))
        for name in (value or "").lower().split()
        if not _PASSING_NAME.match(name)
    ]
    return intern(" ".join([tag, *dict.fromkeys(names)]))


def lineage(page: Page, number: int) -> Iterator[int]:
    """A box, then those around it."""
    while number >= 0:
        yield number
        number = page.boxes[number].parent


def descendants(page: Page, number: int) -> range:
    """The boxes inside one, at any depth."""
    end = number + 1
    while end < len(page.boxes) and page.boxes[end].parent >= number:
        end += 1
    return range(number + 1, end)


def with_descendants(page: Page, amounts: list[int]) -> list[int]:
    """For each box, its amount and those of all the boxes inside it."""
    totals = amounts.copy()
    for number in range(len(totals) - 1, 0, -1):
        totals[page.boxes[number].parent] += totals[number]
    return totals


def depths_in(page: Page, is_named: Callable[[str], bool]) -> list[int]:
    """For each box, how many of it and those around it have such a label.

    A wrapper may bear any name and still hold the post, so one that holds the title is not counted.
    """
    titles = " ".join(page.titles)
    titled = {heading.text: heading.box for heading in reversed(page.headings) if heading.text in titles}
    wrappers = set(lineage(page, titled[max(titled, key=len)])) if titled else set()
    depths = [0]
    for number, box in enumerate(page.boxes[1:], 1):
        depths.append(depths[box.parent] + (is_named(box.label) and number not in wrappers))
    return depths
