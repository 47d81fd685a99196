"""A page's repeated records, found without being told where they are.

Elements that are alike form a group, and the group that looks most like content gives the rows.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from math import sqrt
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from blogmap.html.furniture import FURNITURE_TAGS
from blogmap.items.listing_rows import Row
from blogmap.listings.rows.blocks import GENERIC_RANK, PHRASE_RANK, Block, measure
from blogmap.listings.rows.records import Record, Shape, add_datelines, end_nested, records_of, shape_of
from blogmap.listings.rows.row_fields import row_of

Element = tuple[str, Mapping[Any, Any]]  # its tag and its attributes

_NEVER_RECORDS = {"br", "hr", "img", "th", "thead", "input", "label", "time", "em", "i", "code", "pre"}
_BY_TAG = {"article": 1.3, "tr": 1.3, "td": 0.3, "span": 0.5, "p": 0.7, "font": 0.5}
_TELLING_TEXT = 600  # characters; more does not make a record likelier
_KNOWN_LAYOUT, _DATED, _PICTURED, _IN_A_POST, _FURNITURE = 8, 1.6, 1.2, 0.25, 0.08
_ENOUGH = 1.5
_SAMPLE = 1000  # members that speak for a larger group


class RowFinder:
    """Finds the rows of one listing's pages in turn.

    Earlier pages teach it the layout, so that a last page of one row is read, and an empty one is empty.
    """

    def __init__(self) -> None:
        self._layouts: dict[Hashable, Shape] = {}
        self._passed_over: set[tuple[str, int]] = set()  # what else the first page had: menus, sidebars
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
            chosen = {_mark(record.best)[0] for record in records} - {""}
            self._passed_over = {mark for mark in map(_mark, blocks) if mark[0] not in chosen}
        self._layouts |= dict.fromkeys(layouts, _usual_shape(records)[0]) if records else {}
        add_datelines(records, blocks)
        end_nested(records, blocks)
        return [row_of(record, measured, base) for record in records]

    def _best_group(self, blocks: list[Block]) -> tuple[list[Record], list[Hashable]]:
        """Its records, and the ways in which they are alike."""
        peers = Counter(block.path for block in blocks)
        best: tuple[float, tuple[Block, ...], list[Hashable]] = (_ENOUGH, (), [])
        for members, layouts in _groups(blocks).items():
            known = {self._layouts[layout] for layout in layouts if layout in self._layouts}
            if len(members) > 1 or known or members[0].titles == 1:
                records = records_of(list(members[:_SAMPLE]))
                fit = self._fit(records, known)
                score = fit and fit * sum(_worth(record, blocks[0], peers) for record in records)
                score *= max(1, len(members) / _SAMPLE) ** 0.75  # as the score grows with like records
                if score > best[0]:
                    best = score, members, layouts
        _, members, layouts = best
        return records_of(list(members)) if members else [], layouts

    def _fit(self, records: list[Record], known_shapes: set[Shape]) -> float:
        """How much these records are like a listing, whatever each of them is worth."""
        if not records:
            return 0
        first, marks = records[0], [_mark(record.best) for record in records]
        shape, alike = _usual_shape(records)
        if not (known := shape in known_shapes):
            if self._layouts and (self._passed_over.issuperset(marks) or not first.best.link):
                return 0
            if len(records) < _fewest(records):
                return 0
        variety = len(set(marks)) / len(marks) if first.best.link else 1
        return sqrt(variety / sqrt(len(records))) * alike / len(records) * (_KNOWN_LAYOUT if known else 1)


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


def _fewest(records: list[Record]) -> int:
    """How many it takes to show that such elements repeat, and are not just the parts of a page."""
    first, best = records[0].blocks[0], records[0].best
    if best.titles == 1 and first.is_post:
        return 1
    one_kind = all(record.blocks[0].kind == first.kind for record in records)
    if best.titles or first.tag in ("li", "tr", "dt", "article") or (one_kind and (first.kind or best.link)):
        return 2
    return 3 if one_kind or (best.link and _usual_shape(records)[1] == len(records)) else 5


def _usual_shape(records: list[Record]) -> tuple[Shape, int]:
    return Counter(map(shape_of, records)).most_common(1)[0]


def _mark(block: Block) -> tuple[str, int]:
    return (block.link.href, 0) if block.link else ("", block.text)


def _worth(record: Record, body: Block, peers: Counter[int]) -> float:
    first, best, blocks = record.blocks[0], record.best, record.blocks
    text, parts = sum(block.text for block in blocks), sum(block.parts for block in blocks)
    dated = any(block.dated for block in blocks)
    if best.link:
        headed = any(block.heading for block in blocks)
        worth = max(best.rank, PHRASE_RANK if headed else GENERIC_RANK if parts > 2 else 0)
        worth *= 0.5 if parts == 1 and not best.pictured else 1  # as in a menu
    else:
        worth = 0.5 if parts > 1 and first.tag != "p" else 0.3 if first.tag in ("li", "tr") else 0.02
    worth *= sqrt((min(text, _TELLING_TEXT) + 10) / max(1, sum(block.titles for block in blocks)))
    worth *= _BY_TAG.get(first.tag, 1) * (_DATED if dated else 1)
    worth *= _PICTURED if any(block.pictured for block in blocks) else 1
    if first.post and peers[first.post.path] > 1:
        worth *= _IN_A_POST
    if around := first.furniture:
        is_certain = around.tag in FURNITURE_TAGS and not (around.titles or dated)
        if is_certain or around.text < 0.7 * body.text:  # a wrapper around most of the page is content
            worth *= 0 if is_certain else _FURNITURE
    return worth
