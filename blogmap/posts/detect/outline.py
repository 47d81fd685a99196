"""A page reduced to what judging needs: its boxes, its headings, and its links with where they sit."""

import re
from functools import lru_cache
from sys import intern
from zlib import crc32

from selectolax.lexbor import LexborHTMLParser

from blogmap.html.furniture import UNSEEN_TAGS
from blogmap.html.hyperlinks import base_of
from blogmap.html.written_dates import find_date, marked_date
from blogmap.items.crawled_pages import Anchor, Box, Heading, Page
from blogmap.posts.detect.anchors import AnchorReader
from blogmap.posts.detect.box_tree import BoxTree
from blogmap.posts.detect.claims import TITLE_LENGTH, claims_of
from blogmap.text import one_line
from blogmap.urls import host_of

OPENING_LENGTH, BYLINE_LENGTH = 60, 250  # characters
MOST_HEADINGS = 60

_HEADINGS = "h1, h2, h3, h4, [class*=title]:not(a, span)"
_DATES = "time[datetime], abbr.published[title], [itemprop~=datePublished][content]"


def outline(document: LexborHTMLParser, url: str, selector: str = "") -> Page:
    """Takes `document` apart, so read all else from it first."""
    base = base_of(document, url)
    page = claims_of(document, url, base)
    if body := document.body:
        selected = {node.mem_id for node in document.css(selector)} if selector else set()
        body.strip_tags(list(UNSEEN_TAGS), recursive=True)
        tree = BoxTree(body, selector)
        page.selected = [number for number, node in enumerate(tree.nodes) if node.mem_id in selected]
        page.anchors = AnchorReader(tree, base, host_of(url)).anchors()
        page.headings = [
            Heading(tree.locate(node)[0], intern(text))
            for node in body.css(_HEADINGS)[:MOST_HEADINGS]
            if 0 < len(text := one_line(node.text())) <= TITLE_LENGTH
        ]
        page.boxes = _boxes(tree, page.anchors)
    page.selector = selector
    return page


def _boxes(tree: BoxTree, anchors: list[Anchor]) -> list[Box]:
    linked, marked, boxes = [0] * len(tree.nodes), _marked_dates(tree), []
    for number, _, _, to, text in anchors:
        if to:
            linked[number] += len(text)
    # From the inside out, so that each box is left with its own text.
    for number in reversed(range(len(tree.nodes))):
        node = tree.nodes[number]
        length, digest, opening, date = _measure(node.text(separator=" "))
        prose = max(0, length - linked[number])
        boxes.append(
            _box(
                tree.parents[number], tree.labels[number], prose, digest, opening, marked.get(number) or date
            )
        )
        if number:
            node.decompose(recursive=False)
    return boxes[::-1]


def _marked_dates(tree: BoxTree) -> dict[int, str]:
    """By box, the first date that is marked up for machines and is not that of a revision."""
    marked = {}
    for node in tree.nodes[0].css(_DATES):
        number, tag_path = tree.locate(node)
        if number not in marked and ("published" in tag_path or not re.search("modified|updated", tag_path)):
            get = node.attrs.sget
            marked[number] = marked_date(get("datetime") or get("content") or get("title"))
    return marked


@lru_cache(maxsize=256)
def _measure(written: str) -> tuple[int, int, str, str]:
    """The length, digest and opening of a box's text, and any date near either end."""
    text = " ".join(written.split())
    ends = text if len(text) < 2 * BYLINE_LENGTH else f"{text[:BYLINE_LENGTH]} {text[-BYLINE_LENGTH:]}"
    return len(text), crc32(text.encode(errors="replace")), text[:OPENING_LENGTH], find_date(ends)


# A template repeats its boxes on every page. Remembering them saves the time, and shares the memory.
_box = lru_cache(maxsize=4096)(Box)
