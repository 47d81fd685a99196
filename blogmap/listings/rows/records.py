"""From a group of like elements to records: what each takes with it, and which are odd ones out."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from operator import attrgetter
from typing import NamedTuple

from blogmap.listings.rows.blocks import HEADINGS, Block, LinkKind, Measured
from blogmap.posts.detect.shares import MOST

LONGEST_TAIL = 30  # elements that a heading takes with it; one with more is the title of an article's part
DATELINE_LEVELS = 4  # from a record up to the element that holds its day's heading; a sidebar's is farther
PAGER_PLACES = 2  # at each end of the rows, where a pager stands beside a head or a foot
BESIDE_A_LINK = 40  # characters of a line that is little but its link: a date, or the rest of a pager

Shape = tuple[str | int, ...]


class Contents(NamedTuple):
    html: str
    runs: list[str]
    blocks: list[Block]


@dataclass(eq=False)
class Record:
    blocks: list[Block]  # one element, or a heading and what follows it
    dateline: Block | None = None  # a heading above it that gives the day of one record or several
    end: Block | None = None  # the first child that holds another record

    @cached_property
    def shape(self) -> Shape:
        """The tags from its link up to itself, and the cells of a table's row."""
        best, tags = self.best, list[str]()
        block = best.link
        while block and block is not best:
            tags.append(block.tag)
            block = block.parent
        return (*tags, best.tag, best.children if best.tag == "tr" else 0, bool(best.link))

    @cached_property
    def best(self) -> Block:
        return max(self.blocks, key=attrgetter("link_kind"))

    @property
    def mark(self) -> str | int:
        return mark_of(self.best)

    @property
    def is_dated(self) -> bool:
        return any(block.dated for block in self.blocks)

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


def mark_of(block: Block) -> str | int:
    """What tells it from others: where it leads, or else the length of its text."""
    return block.link.href if block.link else block.text


def records_of(members: list[Block]) -> list[Record]:
    """The members as records, without a table's head, an advert or the pager."""
    records = _with_tails(members) or [Record([member]) for member in members if not _is_table_head(member)]
    if not records:
        return []
    shape = usual_shape(records)[0]
    alike = [record for record in records if record.shape == shape]
    usual = alike[len(alike) // 2]  # the first may be the pager
    records = [record for record in records if record.shape == shape or _is_kin(record, usual)]
    ends = records[:PAGER_PLACES] + records[-PAGER_PLACES:]
    pagers = [record for record in ends if _is_pager(record.best, usual.best)]
    return [record for record in records if record not in pagers]


def _with_tails(members: list[Block]) -> list[Record]:
    """For a layout that has no element around each record; empty for any other."""
    among = set(members)
    tails = [_tail(member, among) for member in members]
    closed = [tail for member, tail in zip(members, tails, strict=True) if _is_closed(tail, member, among)]
    if not closed or len(closed) < MOST * (len(members) - 1):  # a few are adverts between the rows
        return []
    # The last tail runs on into whatever follows the list.
    tags, longest = {block.tag for tail in closed for block in tail}, max(map(len, closed))
    return [
        Record([member, *(block for block in tail[:longest] if block.tag in tags)])
        for member, tail in zip(members, tails, strict=True)
    ]


def usual_shape(records: list[Record]) -> tuple[Shape, int]:
    """With how many have it."""
    return Counter(record.shape for record in records).most_common(1)[0]


def add_datelines(records: list[Record], blocks: list[Block]) -> None:
    """Give each record the last heading before it that is a date, if that heads it and not another."""
    by_block, dateline = {record.blocks[0]: record for record in records}, None
    for block in blocks:
        if (record := by_block.get(block)) and dateline:
            around: Block | None = block
            for _ in range(DATELINE_LEVELS):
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
    """Whether a record of another shape still belongs: it has a title too, or is of a kind and as full."""
    best, model = record.best, usual.best
    if best.titles == 1 and model.titles:
        return True
    if record.blocks[0].kind != usual.blocks[0].kind:
        return False
    if best.link:
        return bool(best.kind) or best.parts > MOST * model.parts
    return best.parts > 1 and best.parts >= model.parts - 1  # it lacks only the link


def _is_pager(block: Block, usual: Block) -> bool:
    is_aside = block.link_kind is LinkKind.ASIDE and usual.link_kind >= LinkKind.WORD
    return is_aside and _is_little_but_its_link(block)


def _is_little_but_its_link(block: Block) -> bool:
    return block.link is not None and block.text - len(block.link.label) < BESIDE_A_LINK


def _is_table_head(block: Block) -> bool:
    in_head = block.parent is not None and block.parent.tag in ("thead", "tfoot")
    return block.tag == "tr" and (in_head or not any(cell.tag == "td" for cell in block.node.iter()))


def _tail(member: Block, among: set[Block]) -> list[Block]:
    """What follows a title up to the next."""
    is_heading = _is_heading(member) and not member.is_dateline
    if not (is_heading or _is_little_but_its_link(member)):
        return []
    tail, block = list[Block](), member.following
    while block and block not in among and len(tail) < LONGEST_TAIL:
        if block.link_kind > member.link_kind and (block.titles or not is_heading):
            return []  # the title is there, and not here
        if _begins_next_record(block, member, among):
            break
        tail.append(block)
        block = block.following
    return tail


def _is_closed(tail: list[Block], member: Block, among: set[Block]) -> bool:
    after = tail[-1].following if tail else None
    return after is not None and (after in among or _begins_next_record(after, member, among))


def _is_heading(block: Block) -> bool:
    return block.tag in HEADINGS or block.tag == "dt"


def _begins_next_record(block: Block, member: Block, among: set[Block]) -> bool:
    """The heading of another day does, and so does the end of a bare link's line."""
    if block.tag == "br" and member.tag == "a" and (after := block.following):
        return after in among or after.is_dateline
    return block.is_dateline and _is_heading(block)
