"""A page reduced to what judging needs: its boxes, its headings, and its links with where they sit."""

import re
from functools import lru_cache
from itertools import filterfalse
from sys import intern
from urllib.parse import unquote
from zlib import crc32

from selectolax.lexbor import LexborHTMLParser, LexborNode

from blogmap.html.comments import comment_section, heads_comments
from blogmap.html.embeds import embedded_links
from blogmap.html.furniture import FURNITURE_TAGS, UNSEEN_TAGS
from blogmap.html.hyperlinks import BETWEEN_RUNS, base_of, picture_of
from blogmap.html.written_dates import find_date, marked_date
from blogmap.items.crawled_pages import OUTLINE_VERSION, Box, Heading, Page, Picture, packed_texts
from blogmap.posts.detect.anchors import AnchorReader
from blogmap.posts.detect.box_tree import BoxTree
from blogmap.posts.detect.claims import TITLE_LENGTH, claims_of
from blogmap.posts.detect.labels import is_discussion
from blogmap.text import one_line
from blogmap.urls import absolute, address, host_of

OPENING_LENGTH, BYLINE_LENGTH = 60, 250  # characters
MOST_HEADINGS, MOST_PICTURES, MOST_PASSAGES = 60, 500, 500
# In bytes. Unrelated pages share shorter runs of text. Only the start is kept, so that an excerpt matches.
SHORTEST_PASSAGE, PASSAGE_LENGTH = 50, 100

_HEADINGS = "h1, h2, h3, h4, [class*=title]:not(a, span), a[name]:not([href])"
_DATES = "time[datetime], abbr.published[title], [itemprop~=datePublished][content]"


def outline(document: LexborHTMLParser, url: str, selector: str = "") -> Page:
    """Takes `document` apart, so read all else from it first."""
    base = base_of(document, url)
    page = claims_of(document, url, base)
    if body := document.body:
        selected = {node.mem_id for node in document.css(selector)} if selector else set()
        _put_links_before_embeds(document, url)
        body.strip_tags(list(UNSEEN_TAGS), recursive=True)
        headings = [(node, one_line(node.text())) for node in body.css(_HEADINGS)[:MOST_HEADINGS]]
        _name_pasted_comments([node for node, text in headings if heads_comments(text)])
        tree = BoxTree(body, selector)
        page.selected = [number for number, node in enumerate(tree.nodes) if node.mem_id in selected]
        page.anchors = AnchorReader(tree, base, host_of(url)).anchors()
        page.headings = [
            Heading(tree.locate(node)[0], intern(text))
            for node, text in headings
            if 0 < len(text) <= TITLE_LENGTH
        ]
        page.pictures = [
            Picture(tree.locate(node)[0], intern(written if base == url else absolute(base, written) or ""))
            for node in document.tags("img")[:MOST_PICTURES]
            if (written := picture_of(node))
        ]
        _read_boxes(page, tree)
    page.version, page.selector = OUTLINE_VERSION, selector
    return page


def _put_links_before_embeds(document: LexborHTMLParser, url: str) -> None:
    """Then an embed is judged as any link is, by where it stands and by how many posts have it."""
    host, _, path = unquote(address(url)).partition("/")
    names = [host, f"/{path}"] if path else [host]
    for node, link in list(embedded_links(document)):
        # The frame of a Like button or of the comments names the post, though the blog may have moved.
        if not any(name in unquote(link.url) for name in names):
            anchor, picture = document.create_node("a"), document.create_node("img")
            anchor.attrs["href"], anchor.attrs["rel"], picture.attrs["alt"] = link.url, "embed", link.text
            anchor.insert_child(picture)
            node.insert_before(anchor)


def _name_pasted_comments(headings: list[LexborNode]) -> None:
    """Those that follow the post in its own box get the name that a template would have given them."""
    for node in comment_section(headings):
        if (
            node.is_element_node
            and not node.attributes.keys() & {"id", "class"}
            and node.tag not in FURNITURE_TAGS
        ):
            node.attrs["class"] = "comments"


def _read_boxes(page: Page, tree: BoxTree) -> None:
    """Gives the page its boxes, passages and texts."""
    linked, marked, boxes = [0] * len(tree.nodes), _marked_dates(tree), []
    passages, titles, texts = list[int](), set[int](), [""] * len(tree.nodes)
    for number, _, _, to, text in page.anchors:
        if to:
            linked[number] += len(text)
            if not text.isascii() or len(text) >= SHORTEST_PASSAGE:
                titles.update(_passages(text))
    in_discussion = [False]
    for parent, label in zip(tree.parents[1:], tree.labels[1:], strict=True):
        in_discussion.append(in_discussion[parent] or is_discussion(label))
    # From the inside out, so that each box is left with its own text.
    for number in reversed(range(len(tree.nodes))):
        node = tree.nodes[number]
        length, digest, opening, date = _measure(written := node.text(separator=BETWEEN_RUNS))
        prose = max(0, length - linked[number])
        boxes.append(
            _box(
                tree.parents[number], tree.labels[number], prose, digest, opening, marked.get(number) or date
            )
        )
        if prose and not in_discussion[number]:
            passages[:0], texts[number] = _passages(written), written
        if number:
            node.decompose(recursive=False)
    page.boxes, page.texts = boxes[::-1], packed_texts(texts)
    page.passages = list(filterfalse(titles.__contains__, dict.fromkeys(passages)))[:MOST_PASSAGES]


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


@lru_cache(maxsize=256)
def _passages(written: str) -> list[int]:
    runs = map(bytes.strip, written.encode(errors="replace").split(BETWEEN_RUNS.encode()))
    return [crc32(run[:PASSAGE_LENGTH]) for run in runs if len(run) >= SHORTEST_PASSAGE]


# A template repeats its boxes on every page. Remembering them saves the time, and shares the memory.
_box = lru_cache(maxsize=4096)(Box)
