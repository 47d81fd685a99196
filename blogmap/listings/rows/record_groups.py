"""A page's repeated records, found without being told where they are.

Elements that are alike form a group, and the group that looks most like content gives the rows.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from operator import itemgetter
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from blogmap.items.listing_rows import Row
from blogmap.listings.rows.blocks import Block
from blogmap.listings.rows.group_scores import score
from blogmap.listings.rows.link_kinds import measure
from blogmap.listings.rows.records import (
    Record,
    Shape,
    add_datelines,
    end_nested,
    mark_of,
    records_of,
    usual_shape,
)
from blogmap.listings.rows.row_fields import row_of

Element = tuple[str, Mapping[Any, Any]]  # its tag and its attributes

KNOWN_LAYOUT = 8  # a factor, so that the one row of a last page outweighs a new list beside it
LEAST_SCORE = 1.5  # a few links in a sidebar have less, and are not taken for the rows of a page with none
SAMPLE = 1000  # members that speak for a larger group
# How many it takes to show that elements repeat, and are not just the parts of a page.
FEWEST_OF_A_KIND, FEWEST_ALIKE, FEWEST_OF_MANY_KINDS = 2, 3, 5

_NEVER_RECORDS = {"th", "thead", "label", "time", "em", "i", "code", "pre"}
_MADE_TO_REPEAT = ("li", "tr", "dt", "article")


class RowFinder:
    """Finds the rows of one listing's pages in turn.

    Earlier pages teach it the layout, so that a last page of one row is read, and an empty one is empty.
    """

    def __init__(self) -> None:
        self._layouts: dict[Hashable, Shape] = {}
        self._passed_over: set[str | int] = set()  # what else the first page had: menus, sidebars
        self.around_rows: list[Element] = []  # on the first page, outermost first
        self.found_known_layout = True  # on the last page

    def rows(self, page: LexborHTMLParser, base: str) -> list[Row]:
        if not page.body:
            return []
        measured = measure(page.body)
        blocks = measured.blocks
        records, layouts = self._best_group(blocks)
        self.found_known_layout = not self._layouts or not self._layouts.keys().isdisjoint(layouts)
        if records and not self._layouts:
            self.around_rows = _around(records)
            chosen = {record.best.link.href for record in records if record.best.link}
            self._passed_over = set(map(mark_of, blocks)) - chosen
        if records:
            self._layouts |= dict.fromkeys(layouts, usual_shape(records)[0])
        add_datelines(records, blocks)
        end_nested(records, blocks)
        return [row_of(record, measured, base) for record in records]

    def _best_group(self, blocks: list[Block]) -> tuple[list[Record], list[Hashable]]:
        """Its records, and the ways in which they are alike."""
        peers = Counter(block.path for block in blocks)
        best: tuple[float, tuple[Block, ...], list[Hashable]] = (LEAST_SCORE, (), [])
        for members, layouts in _groups(blocks).items():
            shapes = {self._layouts[layout] for layout in layouts if layout in self._layouts}
            if len(members) == 1 and not (shapes or _is_a_whole_post(members[0])):
                continue
            sample = list(members[:SAMPLE])
            if not (records := records_of(sample)):
                continue
            is_known = usual_shape(records)[0] in shapes
            if is_known or self._may_be_new_rows(records):
                its = score(records, len(records) * len(members) / len(sample), blocks[0], peers)
                best = max(
                    best, (its * (KNOWN_LAYOUT if is_known else 1), members, layouts), key=itemgetter(0)
                )
        _, members, layouts = best
        return records_of(list(members)), layouts

    def _may_be_new_rows(self, records: list[Record]) -> bool:
        """On a later page, rows of another layout must lead somewhere that the first page did not."""
        is_old = self._passed_over.issuperset(record.mark for record in records) or not records[0].best.link
        return not (self._layouts and is_old) and _are_enough(records)


def _around(records: list[Record]) -> list[Element]:
    first, last = (_ancestors(record.blocks[0]) for record in (records[0], records[-1]))
    return [(block.tag, block.attributes) for block in reversed(first) if block in last]


def _ancestors(block: Block) -> dict[Block, None]:
    """Innermost first."""
    found: dict[Block, None] = {}
    while block.parent:
        block = block.parent
        found[block] = None
    return found


def _groups(blocks: list[Block]) -> dict[tuple[Block, ...], list[Hashable]]:
    """Each group of like elements, and the ways in which they are alike."""
    groups = defaultdict[Hashable, list[Block]](list)
    for block in blocks:
        if block.parent and (block.text or block.link) and block.tag not in _NEVER_RECORDS:
            groups[block.path].append(block)
            groups[block.parent.path, block.tag, not block.furniture].append(block)
            if block.kind or block.tag == "article":  # wherever it is: a lead story stands apart
                groups[block.tag, block.kind, not block.furniture].append(block)
    layouts = defaultdict[tuple[Block, ...], list[Hashable]](list)
    for layout, members in groups.items():
        layouts[tuple(members)].append(layout)
    return layouts


def _is_a_whole_post(block: Block) -> bool:
    """A blog may have only one."""
    return block.is_post and block.titles == 1


def _are_enough(records: list[Record]) -> bool:
    first, best = records[0].blocks[0], records[0].best
    if _is_a_whole_post(first):
        return True
    is_one_kind = all(record.blocks[0].kind == first.kind for record in records)
    if best.titles or first.tag in _MADE_TO_REPEAT or (is_one_kind and (first.kind or best.link)):
        return len(records) >= FEWEST_OF_A_KIND
    # Boxes with a name each, such as head, text and foot, are the parts of a page unless they link alike.
    are_alike = is_one_kind or (best.link and usual_shape(records)[1] == len(records))
    return len(records) >= (FEWEST_ALIKE if are_alike else FEWEST_OF_MANY_KINDS)
