"""A page's repeated records, found without being told where they are.

Elements that are alike form a group, and the group that looks most like content gives the rows.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable
from math import sqrt

from selectolax.lexbor import LexborHTMLParser

from blogmap.items.rows import Row
from blogmap.pages.blocks import HEADINGS, TITLE_RANK, Block, measure
from blogmap.pages.links import base_of
from blogmap.pages.row_fields import Record, row_of

_NEVER_RECORDS = {"br", "hr", "img", "th", "thead", "input", "label", "time", "em", "i", "code", "pre"}
_LONGEST_RECORD = 30  # elements that a heading takes with it
_TELLING_TEXT = 600  # characters; more does not make a record likelier
_KNOWN_LAYOUT, _FURNITURE, _ENOUGH = 4, 0.08, 1.5


class RowFinder:
    """Finds the rows of one listing's pages in turn.

    Earlier pages teach it the layout, so that a last page of one row is read, and an empty one is empty.
    """

    def __init__(self) -> None:
        self._layouts: set[Hashable] = set()
        self._passed_over: set[tuple[str, int]] = set()  # what else the first page had: menus, sidebars

    def rows(self, page: LexborHTMLParser, url: str) -> list[Row]:
        if not page.body:
            return []
        blocks = measure(page.body)
        groups = {layout: _records(members) for layout, members in self._groups(blocks).items()}
        scores = {layout: self._score(layout, records, blocks[0]) for layout, records in groups.items()}
        best = max(scores, key=scores.__getitem__, default=None)
        if best is None or scores[best] < _ENOUGH:
            return []
        if not self._layouts:
            chosen = {_mark(record.best)[0] for record in groups[best]} - {""}
            self._passed_over = {mark for mark in map(_mark, blocks) if mark[0] not in chosen}
        self._layouts.add(best)
        base = base_of(page, url)
        return [row_of(record, base) for record in groups[best]]

    def _groups(self, blocks: list[Block]) -> dict[Hashable, list[Block]]:
        groups = defaultdict[Hashable, list[Block]](list)
        for block in blocks:
            if block.parent and (block.text or block.link) and block.tag not in _NEVER_RECORDS:
                groups[block.path].append(block)
                groups[block.parent.path, block.tag].append(block)
                if block.kind or block.tag == "article":  # wherever it is: a lead story stands apart
                    groups[block.tag, block.kind, not block.furniture].append(block)
        return {
            layout: members
            for layout, members in groups.items()
            if len(members) > 1
            or layout in self._layouts
            or (members[0].tag == "article" and members[0].titles)
        }

    def _score(self, layout: Hashable, records: list[Record], body: Block) -> float:
        if not records:
            return 0
        known, marks = layout in self._layouts, [_mark(record.best) for record in records]
        if self._layouts and not known and (self._passed_over.issuperset(marks) or not marks[0][0]):
            return 0
        variety = len(set(marks)) / len(marks) if marks[0][0] else 1
        shapes = Counter(map(_shape, records))
        regularity = max(shapes.values()) / len(records)
        total = sum(_worth(record, body) for record in records)
        return total / sqrt(sqrt(len(records))) * sqrt(variety) * regularity * (_KNOWN_LAYOUT if known else 1)


def _mark(block: Block) -> tuple[str, int]:
    return (block.link.href, 0) if block.link else ("", block.text)


def _records(members: list[Block]) -> list[Record]:
    """The members as records, without the odd ones out: a table's head, an advert, the pager."""
    among = set(members)
    tails = [_tail(member, among) for member in members]
    closed = [tail for tail in tails if tail and tail[-1].following in among]
    if closed and len(closed) * 2 >= len(members) - 1:
        tags, longest = {block.tag for tail in closed for block in tail}, max(map(len, closed))
        records = [
            Record([member, *(block for block in tail[:longest] if block.tag in tags)])
            for member, tail in zip(members, tails, strict=True)
        ]
    else:
        records = [Record([member]) for member in members if not _is_table_head(member)]
    if not records:
        return []
    shapes = [_shape(record) for record in records]
    [(shape, _)] = Counter(shapes).most_common(1)
    [(kind, _)] = Counter(record.blocks[0].kind for record in records).most_common(1)
    usual = records[shapes.index(shape)].blocks[0]
    return [
        record
        for record, its_shape in zip(records, shapes, strict=True)
        if its_shape == shape or (record.blocks[0].kind == kind and _is_kin(record, usual))
    ]


def _is_kin(record: Record, usual: Block) -> bool:
    """Whether a record of another shape still belongs: one with no link must be as full as the others."""
    best = record.best
    return (
        best.rank >= min(usual.rank, TITLE_RANK) / 2 if best.link else best.parts >= max(usual.parts - 1, 2)
    )


def _is_table_head(block: Block) -> bool:
    in_head = block.parent is not None and block.parent.tag in ("thead", "tfoot")
    return block.tag == "tr" and (in_head or not any(cell.tag == "td" for cell in block.node.iter()))


def _tail(member: Block, among: set[Block]) -> list[Block]:
    """What follows a title up to the next, in a layout that has no element around each record."""
    tail: list[Block] = []
    leads = member.tag in HEADINGS or member.tag == "dt"
    if leads or (member.link and member.text < 2 * len(member.link.label) + 40):
        block = member.following
        while block and block not in among and len(tail) < _LONGEST_RECORD:
            if not leads and block.rank > member.rank:
                return []
            if member.tag == "a" and block.tag == "br" and block.following in among:
                break
            tail.append(block)
            block = block.following
    return tail


def _shape(record: Record) -> tuple[str, ...]:
    """The tags from a record's link up to the record."""
    best, tags = record.best, list[str]()
    block = best.link
    while block and block is not best and len(tags) < 12:
        tags.append(block.tag)
        block = block.parent
    return (*tags, best.tag) if best.link else ()


def _worth(record: Record, body: Block) -> float:
    first, best, blocks = record.blocks[0], record.best, record.blocks
    text, parts = sum(block.text for block in blocks), sum(block.parts for block in blocks)
    headed = any(block.heading for block in blocks)
    if best.link:
        worth = max(best.rank, 1.5 if headed else 0.6 if parts > 2 else 0)
        worth *= 0.5 if text <= len(best.link.label) and not best.pictured else 1  # as in a menu
    else:
        worth = 0.5 if parts > 1 and first.tag != "p" else 0.3 if first.tag in ("li", "tr") else 0.02
    worth *= sqrt(min(text, _TELLING_TEXT) + 10) / sqrt(max(1, sum(block.titles for block in blocks)))
    worth *= 1.6 if any(block.dated for block in blocks) else 1
    worth *= 1.2 if any(block.pictured for block in blocks) else 1
    worth *= {"article": 1.3, "tr": 1.3, "td": 0.3, "span": 0.5, "p": 0.7}.get(first.tag, 1)
    # A wrapper around most of the page is not furniture, whatever it is called.
    if (around := first.furniture) and (around.tag == "nav" or around.text < 0.7 * body.text):
        worth *= _FURNITURE
    return worth
