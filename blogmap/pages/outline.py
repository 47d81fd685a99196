"""A page reduced to what judging needs: its boxes, its links and where they sit, and what it says of itself."""

import re
from functools import lru_cache
from sys import intern
from zlib import crc32

from selectolax.lexbor import LexborHTMLParser, LexborNode

from blogmap.dates import iso_date
from blogmap.items.pages import Anchor, Box, Heading, Page
from blogmap.pages.links import LINK_TEXT_LENGTH, base_of, link_of
from blogmap.pages.written_dates import find_date, settled
from blogmap.text import one_line
from blogmap.urls import absolute, address, host_of

OPENING_LENGTH, TITLE_LENGTH, BYLINE_LENGTH = 60, 300, 250
MOST_HEADINGS, MOST_DEPTH = 60, 100

_BOXES = (
    "div, section, article, main, aside, nav, header, footer, td, form, center, "
    ":is(ul, ol, dl, table):is([class], [id]), [itemprop=articleBody], .e-content, .entry-content"
)
_UNSEEN = ["script", "style", "svg", "template", "select", "textarea", "button", "iframe"]
_HEADINGS = "h1, h2, h3, h4, .p-name, .entry-title, .post-title, .title, [itemprop~=headline]"
_DATES = "time[datetime], abbr.published[title], [itemprop~=datePublished][content]"
_IS_POST = "body.single-post, body.post-template, body.node-type-blog, body.page-node-type-article"
_IS_OTHER = (
    "body:is(.attachment, .error404), body.page[class*=page-id-], body.page-template:not(.single), "
    "body:is(.node-type-page, .page-node-type-page), body:not(.blog, .home, .archive) .post-password-form"
)
_BLOG_POSTING = re.compile(r'"@type"\s*:\s*"(?:BlogPosting|(?:News|Tech)?Article)"')
_DATE_PUBLISHED = re.compile(r'"datePublished"\s*:\s*"([^"]{6,40})"')


def outline(document: LexborHTMLParser, url: str, selector: str = "") -> Page:
    """Takes `document` apart, so read all else from it first."""
    page, base = Page(url, selector=selector), base_of(document, url)
    _read_claims(document, page, base)
    if not (body := document.body):
        return page
    selected = {node.mem_id for node in document.css(selector)} if selector else set()
    body.strip_tags(_UNSEEN, recursive=True)
    tree = _Tree(body, body.css(f"{_BOXES}, {selector}" if selector else _BOXES))
    page.selected = [number for number, node in enumerate(tree.nodes) if node.mem_id in selected]

    origin, host = "/".join(base.split("/", 3)[:3]), host_of(url)
    own_links = [0] * len(tree.nodes)
    for node in body.css("a[href], area[href]"):
        href = node.attrs.sget("href").strip()
        if href.startswith("#"):
            continue
        target, to = _resolve(origin if href.startswith(("/", "http://", "https://")) else base, href, host)
        if target:
            box, place = tree.locate(node)
            text = _link_text(node.text()) or link_of(node).text
            page.anchors.append(_anchor(box, place, target, to, text))
            own_links[box] += len(text) if to else 0

    dates: dict[int, str] = {}
    for node in body.css(_DATES):
        written = node.attrs.sget("datetime") or node.attrs.sget("content") or node.attrs.sget("title")
        box, place = tree.locate(node)
        if box not in dates and not re.search(r"modified|updated", place.replace(".published .updated", "")):
            dates[box] = _iso_date(written)
    for node in body.css(_HEADINGS)[:MOST_HEADINGS]:
        if 0 < len(text := one_line(node.text())) <= TITLE_LENGTH:
            page.headings.append(Heading(tree.locate(node)[0], intern(text)))

    # From the inside out, so that each box is left with its own text.
    for number in reversed(range(len(tree.nodes))):
        node = tree.nodes[number]
        text = " ".join(node.text(separator=" ").split())
        ends = text if len(text) < 2 * BYLINE_LENGTH else f"{text[:BYLINE_LENGTH]} {text[-BYLINE_LENGTH:]}"
        page.boxes.append(
            Box(
                tree.parents[number],
                tree.labels[number],
                max(0, len(text) - own_links[number]),
                crc32(text.encode(errors="replace")),
                intern(text[:OPENING_LENGTH]),
                dates.get(number) or _find_date(ends),
            )
        )
        if number:
            node.decompose(recursive=False)
    page.boxes.reverse()
    return page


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
            place = f"{place}/{_label(one, is_box=False)}"[-TITLE_LENGTH:]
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
        # These name a post's topics or state, so they are no part of the template.
        if not re.match(
            r"(?:tag|category|author|format|status|has|no|with|is)-(?!bio|box|info|links|list)", name
        )
    ]
    return intern(" ".join([tag, *dict.fromkeys(names)]))


@lru_cache(maxsize=8192)
def _resolve(base: str, href: str, host: str) -> tuple[str, str]:
    url = absolute(base, href) or ""
    return url, address(url) if host in url.lower() and host_of(url) == host else ""


# A template repeats these on every page. Remembering them saves the time, and shares the memory.
_anchor = lru_cache(maxsize=8192)(Anchor)
_link_text = lru_cache(maxsize=2048)(lambda text: one_line(text)[:LINK_TEXT_LENGTH])
_find_date = lru_cache(maxsize=1024)(find_date)


def _iso_date(written: str) -> str:
    """With its time of day, if that can be read."""
    return (re.match(r"\d{4}-\d\d-\d\d.\d", written) and iso_date(written)) or settled(
        find_date(written), None
    )


def _read_claims(document: LexborHTMLParser, page: Page, base: str) -> None:
    meta = {
        node.attrs.sget("property") or node.attrs.sget("name"): node.attrs.sget("content")
        for node in document.css("meta[property^='og:t'], meta[property$=published_time], meta[name=date]")
    }
    data = " ".join(node.text() for node in document.css("script[type='application/ld+json']"))
    title, canonical = document.css_first("head > title"), document.css_first("link[rel=canonical][href]")
    page.titles = [
        one_line(text)[:TITLE_LENGTH] for text in (meta.get("og:title", ""), title.text() if title else "")
    ]
    page.canonical = (canonical and absolute(base, canonical.attrs.sget("href"))) or ""
    published = _DATE_PUBLISHED.search(data)
    page.published = _iso_date(
        meta.get("article:published_time") or (published[1] if published else meta.get("date", ""))
    )
    if document.css_first(_IS_OTHER):
        page.says = "other"
    elif document.css_first(_IS_POST):
        page.says = "post"
    elif meta.get("og:type") == "article" or _BLOG_POSTING.search(data):
        page.says = "article"
