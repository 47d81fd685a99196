"""A page reduced to what judging needs: its boxes, its headings, and its links with where they sit."""

import re
from collections.abc import Iterator
from functools import lru_cache
from sys import intern
from zlib import crc32

from selectolax.lexbor import LexborHTMLParser, LexborNode

from blogmap.html.links import LINK_TEXT_LENGTH, base_of, link_of
from blogmap.html.written_dates import find_date, marked_date
from blogmap.items.pages import Anchor, Box, Heading, Page
from blogmap.posts.detect.claims import TITLE_LENGTH, claims_of
from blogmap.text import one_line
from blogmap.urls import absolute, address, host_of

OPENING_LENGTH, BYLINE_LENGTH, PLACE_LENGTH = 60, 250, 300
MOST_HEADINGS, MOST_DEPTH = 60, 100

_BOXES = (
    "div, section, article, main, aside, nav, header, td, form, center, :not(blockquote, figure) > footer, "
    ":is(ul, ol, dl, table):is([class], [id]), [itemprop=articleBody], .e-content, .entry-content"
)
# These name a post's topics or state, so they are no part of the template.
_PASSING_NAME = re.compile(
    r"(?:tag|category|author|format|status|has|no|with|is)-(?!bio|box|info|links|list)"
)
_UNSEEN = ["script", "style", "svg", "template", "textarea", "button", "iframe"]
_HEADINGS = "h1, h2, h3, h4, [class*=title]:not(a, span)"
_DATES = "time[datetime], abbr.published[title], [itemprop~=datePublished][content]"


def outline(document: LexborHTMLParser, url: str, selector: str = "") -> Page:
    """Takes `document` apart, so read all else from it first."""
    base = base_of(document, url)
    page = claims_of(document, url, base)
    if body := document.body:
        selected = {node.mem_id for node in document.css(selector)} if selector else set()
        body.strip_tags(_UNSEEN, recursive=True)
        tree = _Tree(body, body.css(f"{_BOXES}, {selector}" if selector else _BOXES))
        page.selected = [number for number, node in enumerate(tree.nodes) if node.mem_id in selected]
        page.anchors = list(_anchors(tree, base, host_of(url)))
        page.headings = [
            Heading(tree.locate(node)[0], intern(text))
            for node in body.css(_HEADINGS)[:MOST_HEADINGS]
            if 0 < len(text := one_line(node.text())) <= TITLE_LENGTH
        ]
        page.boxes = _boxes(tree, page.anchors)
    page.selector = selector
    return page


def _anchors(tree: "_Tree", base: str, host: str) -> Iterator[Anchor]:
    origin = "/".join(base.split("/", 3)[:3])  # all that most links need, and the same for every page
    for node in tree.nodes[0].css(
        "a[href], area[href], option[value*='/']"
    ):  # months may be a drop-down list
        href = (node.attrs.get("href") or node.attrs.sget("value")).strip()
        url, to = _resolve(origin if href.startswith(("/", "http:", "https:")) else base, href, host)
        if to or (url and node.tag != "option"):
            yield _anchor(*tree.locate(node), url, to, _link_text(node.text()) or link_of(node).text)


def _boxes(tree: "_Tree", anchors: list[Anchor]) -> list[Box]:
    linked, marked, boxes = [0] * len(tree.nodes), dict[int, str](), []
    for one in anchors:
        linked[one.box] += len(one.text) if one.to else 0
    for node in tree.nodes[0].css(_DATES):
        number, place = tree.locate(node)
        if number not in marked and ("published" in place or not re.search("modified|updated", place)):
            get = node.attrs.sget
            marked[number] = marked_date(get("datetime") or get("content") or get("title"))
    # From the inside out, so that each box is left with its own text.
    for number, node in reversed(list(enumerate(tree.nodes))):
        text = " ".join(node.text(separator=" ").split())
        ends = text if len(text) < 2 * BYLINE_LENGTH else f"{text[:BYLINE_LENGTH]} {text[-BYLINE_LENGTH:]}"
        prose, digest = max(0, len(text) - linked[number]), crc32(text.encode(errors="replace"))
        date = marked.get(number) or _find_date(ends)
        boxes.append(
            _box(tree.parents[number], tree.labels[number], prose, digest, text[:OPENING_LENGTH], date)
        )
        if number:
            node.decompose(recursive=False)
    return boxes[::-1]


class _Tree:
    """The boxes of a page, and which of them any other element is in."""

    def __init__(self, body: LexborNode, boxes: list[LexborNode]) -> None:
        self.nodes, self.parents, self.labels = [body], [-1], ["body"]
        self.places = {body.mem_id: (0, "")}
        depths = [0]
        for node in boxes:
            if node.mem_id not in self.places and depths[parent := self.locate(node.parent)[0]] < MOST_DEPTH:
                self.places[node.mem_id] = (len(self.nodes), "")
                self.nodes.append(node)
                self.parents.append(parent)
                self.labels.append(_label(node))
                depths.append(depths[parent] + 1)

    def locate(self, node: LexborNode | None) -> tuple[int, str]:
        """The box that holds `node`, and the path down from there."""
        unplaced = []
        while node is not None and node.mem_id not in self.places:
            unplaced.append(node)
            node = node.parent
        box, place = (0, "") if node is None else self.places[node.mem_id]
        for one in reversed(unplaced):
            place = f"{place}/{_label(one, is_box=False)}"[-PLACE_LENGTH:]
            self.places[one.mem_id] = (box, place)
        return box, place


def _label(node: LexborNode, *, is_box: bool = True) -> str:
    """Within a box, ids are the author's, and a style does the work of a class."""
    get = node.attributes.get
    classes = get("class") or (None if is_box else (get("style") or "").replace(" ", ""))
    return _named(
        node.tag, get("id") if is_box else None, classes, get("rel") or get("itemprop") or get("role")
    )


@lru_cache(maxsize=4096)
def _named(tag: str, id: str | None, classes: str | None, roles: str | None) -> str:
    names = [
        mark + re.sub(r"[\d/]+", "", name)
        for mark, value in (("#", id), (".", classes), ("@", roles))
        for name in (value or "").lower().split()
        if not _PASSING_NAME.match(name)
    ]
    return intern(" ".join([tag, *dict.fromkeys(names)]))


@lru_cache(maxsize=8192)
def _resolve(base: str, href: str, host: str) -> tuple[str, str]:
    url = "" if href.startswith("#") else absolute(base, href) or ""
    return url, address(url) if host in url.lower() and host_of(url) == host else ""


# A template repeats these on every page. Remembering them saves the time, and shares the memory.
_box = lru_cache(maxsize=4096)(Box)
_anchor = lru_cache(maxsize=8192)(Anchor)
_link_text = lru_cache(maxsize=2048)(lambda text: one_line(text)[:LINK_TEXT_LENGTH])
_find_date = lru_cache(maxsize=1024)(find_date)
