"""The title, address, date and summary of one record."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, islice, takewhile

from selectolax.lexbor import LexborHTMLParser, LexborNode

from blogmap.dates import iso_date
from blogmap.html.links import link_of
from blogmap.items.rows import Row
from blogmap.listings.rows.blocks import (
    PHRASE_RANK,
    PICTURE_RANK,
    PLAIN_RANK,
    TITLE_RANK,
    UNSEEN,
    Block,
    measure,
)
from blogmap.listings.rows.dates import day_in, is_date
from blogmap.text import one_line
from blogmap.urls import absolute

FIELDS = ("title", "url", "date", "summary")
TITLE_LENGTH, SUMMARY_LENGTH = 200, 500
INLINE = {"a", "b", "i", "em", "strong", "span", "code", "small", "sub", "sup", "u", "mark", "abbr", "font"}

_TITLES = "[class*=title i], [class*=name i], [class*=headline i], [itemprop=name]"
_SUMMARIES = "[class*=summary i], [class*=excerpt i], [class*=desc i], [class*=teaser i], [class*=snippet i]"
_MOMENTS = "time[datetime], [itemprop=datePublished][content], .published[title]"
_NO_TITLE = re.compile(r"[\W\d]*|permalink|read more", re.IGNORECASE)
_BREAK = "\u2028"  # white space that stands for a new line or cell
_EDGES = " \t|·•–—-:,»"


@dataclass(slots=True)
class Record:
    blocks: list[Block]  # one element, or a heading and what follows it
    dateline: Block | None = None  # a heading above it that gives the day of one record or several
    end: Block | None = None  # the first child that holds another record

    @property
    def best(self) -> Block:
        return max(self.blocks, key=lambda block: block.rank)

    def nodes(self) -> list[LexborNode]:
        """Its elements and the loose text between them. A bare link has the text of its own line."""
        first, last = self.blocks[0].node, self.blocks[-1].node
        if end := self.end:
            return list(takewhile(lambda node: node.mem_id != end.node.mem_id, first.iter(include_text=True)))
        nodes = [first]
        while nodes[-1].mem_id != last.mem_id and (node := nodes[-1].next):
            nodes.append(node)
        if (after := last.next) and after.is_text_node:
            nodes.append(after)
        before = first.prev
        if before and before.is_text_node and (not before.prev or before.prev.tag == "br"):
            nodes.insert(0, before)
        return nodes


def row_of(record: Record, base: str) -> Row:
    nodes, link = record.nodes(), record.best.link
    title, runs = _title(record, nodes), [run for node in nodes for run in _runs(node)]
    rest = one_line("".join(runs)).replace(title, "", 1)
    texts = [text for text in map(one_line, runs) if text not in title or is_date(title)]
    date, written = _date(nodes, [*texts, rest, text_of(record.dateline.node) if record.dateline else ""])
    summary = one_line(_summary(nodes, title) or rest.replace(written, "", 1)).strip(_EDGES)
    values = title, (link and absolute(base, link.href)) or "", date, shortened(summary)
    links = [link_of(anchor) for anchor in _within(nodes, "a[href]")]
    return Row(
        dict(zip(FIELDS, values, strict=True)), base, "".join(node.html or "" for node in nodes), links
    )


def row_from(html: str, base: str) -> Row:
    """The row of an element that the user chose."""
    page = LexborHTMLParser(f"<table>{html}</table>" if re.match(r"<t(?:[rdh]|body)\b", html) else html)
    row = row_of(Record(measure(page.body)[:1]), base) if page.body else Row(dict.fromkeys(FIELDS, ""), base)
    row.html = html
    return row


def text_of(node: LexborNode) -> str:
    return one_line("".join(_runs(node)))


def _runs(root: LexborNode) -> Iterator[str]:
    """The visible texts, with a break wherever a browser starts a new line or cell."""
    stack: list[LexborNode | str] = [root]
    while stack:
        if isinstance(node := stack.pop(), str):
            yield node
        elif node.is_text_node:
            yield node.text_content or ""
        elif node.is_element_node and node.tag not in UNSEEN:
            gap = [] if node.tag in INLINE and not (node.next and node.next.tag == node.tag) else [_BREAK]
            stack += [
                *gap,
                *reversed(list(node.iter(include_text=True))),
                *([] if node.tag in INLINE else gap),
            ]


def _within(nodes: Iterable[LexborNode], selector: str) -> Iterator[LexborNode]:
    return (found for node in nodes if node.is_element_node for found in node.css(selector))


def _title(record: Record, nodes: list[LexborNode]) -> str:
    link, rank = record.best.link, record.best.rank
    heading = next((block.heading for block in record.blocks if block.heading), None)
    heading = None if heading and heading.is_dateline else heading
    if link and link.parts > 1 and not link.in_heading:  # a whole card, or a title and its date
        if named := (link.heading and link.heading.node) or link.node.css_first(f":not(a):is({_TITLES})"):
            return text_of(named)
        if link.dated or link.node.css_first("div, p"):
            return _first_line([link.node])
    is_plain = rank in (PLAIN_RANK, PHRASE_RANK) and link and (link.in_heading or not heading)
    if link and (rank >= TITLE_RANK or is_plain):
        text, whole = text_of(link.node), one_line(link.node.attrs.sget("title"))
        return whole if text.endswith(("...", "…")) and whole.startswith(text.rstrip(".… ")) else text
    if heading:
        return text_of(heading.node)
    named_texts = (text_of(node) for node in islice(_within(nodes, _TITLES), 5))
    described = link_of(link.node).text if link and rank == PICTURE_RANK else ""
    return next(
        (text for text in named_texts if 0 < len(text) < TITLE_LENGTH), described or _first_line(nodes)
    )


def _first_line(nodes: list[LexborNode]) -> str:
    """The first that is more than a date or a row's number, if there is one."""
    runs = (run for node in nodes for run in _runs(node))
    lines = [one_line("".join(line)) for is_break, line in groupby(runs, _BREAK.__eq__) if not is_break]
    wordy = (line for line in lines if not (is_date(line) or _NO_TITLE.fullmatch(line)))
    return shortened(next(wordy, next(filter(None, lines), "")), TITLE_LENGTH)


def _date(nodes: list[LexborNode], texts: list[str]) -> tuple[str, str]:
    """In ISO 8601 where possible, and the text that says only that."""
    for node in _within(nodes, _MOMENTS):
        stated = node.attrs.get("datetime") or node.attrs.get("content") or node.attrs.sget("title")
        if moment := iso_date(stated):
            return moment, text_of(node)
    found = ((day, text if is_date(text) else "") for text in texts if (day := day_in(text)))
    return next(found, ("", ""))


def _summary(nodes: list[LexborNode], title: str) -> str:
    for selector, shortest in ((_SUMMARIES, 1), ("p", 40)):
        for text in map(text_of, islice(_within(nodes, selector), 5)):
            if len(text) >= shortest and not text.startswith(title) and not day_in(text):
                return text
    return ""


def shortened(text: str, length: int = SUMMARY_LENGTH) -> str:
    return text if len(text) <= length else text[: length - 1].rsplit(" ", 1)[0] + "…"
