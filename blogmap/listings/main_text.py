"""What the author wrote on one page, found with no selector and with no other page to compare it to.

The page is seen as posts/detect/ sees the user's own: as boxes, some of which are furniture by their names.
"""

from typing import NamedTuple

from selectolax.lexbor import LexborNode

from blogmap.html.furniture import UNSEEN_TAGS
from blogmap.html.markup import parse_html
from blogmap.items.crawled_pages import Page
from blogmap.posts.detect.box_tree import BoxTree, depths_in, descendants, with_descendants
from blogmap.posts.detect.bylines import find_dates, find_titles
from blogmap.posts.detect.content import Content
from blogmap.posts.detect.labels import BODY_NAMES, is_added, is_discussion, is_edge, is_furniture, is_layout
from blogmap.posts.detect.outline import outline
from blogmap.posts.detect.shares import MOST
from blogmap.posts.detect.site import CrawledSite
from blogmap.posts.detect.themes import PARAGRAPH
from blogmap.text import one_line
from blogmap.urls import address

# Of the page's prose. The rest is a tagline, a byline or a notice, which no name marks as furniture.
SHARE_IN_THE_BODY = 0.8


class MainText(NamedTuple):
    html: str  # not yet sanitised, and with its links as written
    title: str
    published: str  # ISO 8601, or empty


def main_text(html: str, url: str) -> MainText:
    page, document = outline(parse_html(html), url), parse_html(html)
    if not (page.boxes and document.body):
        return MainText("", "", "")
    depths = depths_in(page, is_furniture)
    writing = with_descendants(page, _own_writing(page, depths))
    body = _named_body(page, depths) or _narrowest_body(page, writing)
    document.body.strip_tags([*UNSEEN_TAGS - {"iframe"}], recursive=True)  # so that the boxes are the same
    tree = BoxTree(document.body, "")
    nodes = tree.nodes
    lines = _added_lines(tree, body)
    boxes = [
        nodes[number]
        for number in descendants(page, body)
        if _is_addition(page.boxes[number].label) and writing[number] <= MOST * writing[body]
    ]
    for addition in lines + boxes:
        addition.decompose(recursive=False)
    site, contents = CrawledSite({address(url): page}, ""), {address(url): Content(body, [], depths)}
    [title], [published] = find_titles(site, contents).values(), find_dates(site, contents).values()
    _remove_heading(nodes[body], title)
    return MainText((nodes[body].inner_html or "").strip(), title, published)


def _own_writing(page: Page, depths: list[int]) -> list[int]:
    """For each box, its prose without its headings; none unless it is as far out of furniture as any.

    A theme may call the post's own box "meta" or "share", but comments and sidebars are never the post.
    """
    lengths = [box.prose for box in page.boxes]
    for heading in page.headings:
        lengths[heading.box] -= len(heading.text)
    beside = depths_in(page, lambda label: is_discussion(label) or is_layout(label))
    lengths = [0 if depth else max(0, length) for length, depth in zip(lengths, beside, strict=True)]
    least = min((depths[number] for number, length in enumerate(lengths) if length > PARAGRAPH), default=0)
    return [length * (depth <= least) for length, depth in zip(lengths, depths, strict=True)]


def _named_body(page: Page, depths: list[int]) -> int:
    """The box with a name that engines give to a post's body; 0 unless there is just one."""
    for name in BODY_NAMES:
        named = [number for number, box in enumerate(page.boxes) if name in box.label.split()]
        outermost = [number for number in named if depths[number] == min(depths[other] for other in named)]
        if len(outermost) == 1:
            return outermost[0]
    return 0


def _narrowest_body(page: Page, writing: list[int]) -> int:
    enough = SHARE_IN_THE_BODY * writing[0]
    return max(number for number, length in enumerate(writing) if length >= enough) if enough else 0


def _is_addition(label: str) -> bool:
    return is_added(label) or is_edge(label) or is_layout(label) or label.startswith("form")


def _added_lines(tree: BoxTree, body: int) -> list[LexborNode]:
    """Such as <p class="byline">. Within code, the same names are a highlighter's."""
    lines = tree.nodes[body].css(":is(p, span, small)[class]:not(pre *, code *)")
    return [
        line
        for line in lines
        if is_added(tree.locate(line)[1].rpartition("/")[2]) and len(line.text()) <= PARAGRAPH
    ]


def _remove_heading(body: LexborNode, title: str) -> None:
    """An entry has its title apart from its text."""
    heading = body.css_first("h1, h2, h3")
    if heading and one_line(heading.text()) == title:
        heading.decompose()
