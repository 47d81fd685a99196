"""From a group of like elements to records: what each takes with it, and which are odd ones out."""

from collections import Counter
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from blogmap.listings.rows.blocks import ASIDE_RANK, HEADINGS, PLAIN_RANK, TITLE_RANK, Block, Measured

_LONGEST_RECORD = 30  # elements that a heading takes with it
Shape = tuple[str | int, ...]


class Contents(NamedTuple):
    html: str
    runs: list[str]
    blocks: list[Block]


@dataclass(slots=True)
class Record:
    blocks: list[Block]  # one element, or a heading and what follows it
    dateline: Block | None = None  # a heading above it that gives the day of one record or several
    end: Block | None = None  # the first child that holds another record

    @property
    def best(self) -> Block:
        return max(self.blocks, key=lambda block: block.rank) if len(self.blocks) > 1 else self.blocks[0]

    def contents(self, page: Measured) -> Contents:
        """Its elements and the loose text between them. A bare link has the text of its own line."""
        first, last = self.blocks[0], self.blocks[-1]
        if end := self.end:
            nodes = takewhile(lambda node: node.mem_id != end.node.mem_id, first.node.iter(include_text=True))
            html = "".join(node.html or "" for node in nodes)
            return Contents(
                html, page.runs[first.first_run : end.first_run], page.blocks[first.first + 1 : end.first]
            )
        spanned, start, stop = [first.node], first.first_run, last.end_run
        while spanned[-1].mem_id != last.node.mem_id and (node := spanned[-1].next):
            spanned.append(node)
        if (after := last.node.next) and after.is_text_node:
            spanned, stop = [*spanned, after], stop + 1
        before = first.node.prev
        if before and before.is_text_node and (not before.prev or before.prev.tag == "br"):
            spanned, start = [before, *spanned], start - 1
        html = "".join([node.html or "" for node in spanned])
        return Contents(html, page.runs[start:stop], page.blocks[first.first : last.end])


def records_of(members: list[Block]) -> list[Record]:
    """The members as records, without a table's head, an advert or the pager."""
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
    shapes = [shape_of(record) for record in records]
    [(shape, _)] = Counter(shapes).most_common(1)
    usual = records[shapes.index(shape)]
    records = [
        record for record, own in zip(records, shapes, strict=True) if own == shape or _is_kin(record, usual)
    ]
    ends = (0, 1, len(records) - 2, len(records) - 1)
    return [
        record for n, record in enumerate(records) if not (n in ends and _is_pager(record.best, usual.best))
    ]


def shape_of(record: Record) -> Shape:
    """The tags from a record's link up to the record, and the cells of a table's row."""
    best, tags = record.best, list[str]()
    block = best.link
    while block and block is not best and len(tags) < 12:
        tags.append(block.tag)
        block = block.parent
    return (*tags, best.tag, best.children if best.tag == "tr" else 0, "link" if best.link else "")


def add_datelines(records: list[Record], blocks: list[Block]) -> None:
    """Give each record the last heading before it that is a date, if that heads it and not another."""
    by_block, dateline = {record.blocks[0]: record for record in records}, None
    for block in blocks:
        if (record := by_block.get(block)) and dateline:
            around: Block | None = block
            for _ in range(4):
                around = around and around.parent
                record.dateline = dateline if around is dateline.parent else record.dateline
        elif block.is_dateline:
            dateline = block


def end_nested(records: list[Record], blocks: list[Block]) -> None:
    """A record ends where one inside it begins, as in a thread, or where a template leaves a tag open."""
    by_block, inside = {record.blocks[0]: record for record in records}, dict[Block, tuple[Record, Block]]()
    for block in blocks:
        if block.parent in by_block:
            inside[block] = by_block[block.parent], block
        elif block.parent in inside:
            inside[block] = inside[block.parent]
        if block in by_block and block in inside:
            record, child = inside[block]
            record.end = record.end or child


def _is_kin(record: Record, usual: Record) -> bool:
    """Whether a record of another shape still belongs: it is of the same kind, and about as full."""
    best, model = record.best, usual.best
    if best.rank >= TITLE_RANK and best.titles == 1 and model.rank >= TITLE_RANK:
        return True
    is_full = best.parts * 2 > model.parts if best.link else best.parts >= max(model.parts - 1, 2)
    same_kind = record.blocks[0].kind == usual.blocks[0].kind
    return same_kind and (is_full or bool(best.kind and best.link))


def _is_pager(block: Block, usual: Block) -> bool:
    only_links = block.link is not None and block.text < 3 * len(block.link.label) + 10
    return only_links and block.rank <= ASIDE_RANK and usual.rank >= PLAIN_RANK


def _is_table_head(block: Block) -> bool:
    in_head = block.parent is not None and block.parent.tag in ("thead", "tfoot")
    return block.tag == "tr" and (in_head or not any(cell.tag == "td" for cell in block.node.iter()))


def _tail(member: Block, among: set[Block]) -> list[Block]:
    """What follows a title up to the next, in a layout that has no element around each record."""
    tail: list[Block] = []
    leads = (member.tag in HEADINGS or member.tag == "dt") and not member.is_dateline
    if leads or (member.link and member.text < 2 * len(member.link.label) + 40):
        block = member.following
        while block and block not in among and len(tail) < _LONGEST_RECORD:
            if block.rank > member.rank and (not leads or block.rank >= TITLE_RANK):
                return []
            after = block.following
            ends_line = (
                member.tag == "a" and block.tag == "br" and (after in among or (after and after.is_dateline))
            )
            if ends_line or (block.is_dateline and block.tag in (*HEADINGS, "dt")):
                break  # the rest belongs to the next record
            tail.append(block)
            block = block.following
    return tail
