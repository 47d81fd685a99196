"""A page's elements, each measured once for what it holds, so that repeated records can be told."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from selectolax.lexbor import LexborNode

from blogmap.pages.pager_words import read_label
from blogmap.pages.row_dates import looks_dated

HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
UNSEEN = {"script", "style", "template", "noscript", "svg", "select", "button", "textarea", "iframe"}
TITLE_RANK, PLAIN_RANK = 2.0, 1.0  # of a link that is marked up as a title, and of any other with a text

_FURNITURE_TAGS = {"nav", "aside", "footer", "header"}
_FURNITURE = re.compile(
    r"(?<!has-)(?<!with-)(?<!no-)(?<![a-z])(?:(?:sub|top|main|mega)?(?:nav|menu)(?:bar|igation)?|side-?bar|footer"
    r"|masthead|breadcrumbs?|pagination|pager|dropdown|related|popular|share|social|cookies?|facets?|filters?"
    r"|tagcloud|toc|banner|complementary|contentinfo|calendar|modal|carousel|slider)(?![a-z])"
)
_TITLE = re.compile(r"title|headline|subject|heading|bookmark|(?<!user)(?<!author)(?<!author-)name\b")
_ASIDE_LINK = re.compile(r"(?<![a-z])(?:tags?|categor(?:y|ies)|author|comments?|reply|avatar|share)(?![a-z])")
_ASIDE_ADDRESS = re.compile(
    r"/(?:tags?|categor(?:y|ies)|labels?|authors?)/|(?:^|/)\d{4}(?:/\d\d?)?/?(?:index\.html)?$|_archive\.html"
    r"|#(?:comment|respond|disqus)|[?&](?:tag|cat|m|sort|order)="
)
_STATE = re.compile(r"odd|even|first|last|alt|active|current|selected|sticky|featured|clearfix|(?:is|has)-.*")
_PROSE = 80  # characters beside a link that make it part of a sentence


@dataclass(slots=True, eq=False)
class Block:
    node: LexborNode
    tag: str
    parent: "Block | None" = None
    kind: str = ""  # its first class that says what it is
    path: int = 0  # equal for elements of one kind under the same kinds of element
    names: str = ""
    furniture: "Block | None" = None  # the menu, sidebar or footer that it is in
    in_heading: bool = False
    in_record: bool = False
    before: int = 0  # its parent's own text that precedes it
    following: "Block | None" = None
    own_text: int = 0
    text: int = 0  # this and the rest count what is inside it too
    parts: int = 0  # runs of text
    titles: int = 0
    heading: "Block | None" = None
    dated: bool = False
    pictured: bool = False
    link: "Block | None" = None  # the anchor that is most like a title
    rank: float = 0
    href: str = ""
    label: str = ""


def measure(root: LexborNode) -> list[Block]:
    """Every visible element from `root` down, in page order."""
    blocks, stack = [], [Block(root, root.tag or "")]
    while stack:
        blocks.append(block := stack.pop())
        children: list[Block] = []
        for node in block.node.iter(include_text=True):
            if node.is_text_node:
                if text := (node.text_content or "").strip():
                    block.own_text += len(text)
                    block.parts += 1
                    block.dated = block.dated or looks_dated(text)
            elif node.is_element_node and node.tag not in UNSEEN:
                children.append(_child(block, node))
        following = None
        for child in reversed(children):
            child.following, following = following, child
            stack.append(child)
    anchors = [block for block in blocks if block.href]
    labels = Counter(anchor.label for anchor in anchors)
    for block in reversed(blocks):
        _sum_up(block, labels)
    return blocks


def _child(parent: Block, node: LexborNode) -> Block:
    tag, attributes = node.tag or "", node.attributes
    classes = attributes.get("class") or ""
    names = " ".join(filter(None, map(attributes.get, ("class", "id", "role", "rel", "itemprop")))).lower()
    block = Block(node, tag, parent, _kind(classes), names=names, before=parent.own_text)
    block.path = hash((parent.path, tag, block.kind))
    block.in_heading = parent.in_heading or tag in HEADINGS
    block.in_record = parent.in_record or tag == "article"
    if tag != "main":
        is_furniture = tag in _FURNITURE_TAGS or _is_furniture(names)
        block.furniture = (
            block if is_furniture and not (block.in_record and tag == "header") else parent.furniture
        )
    block.dated, block.pictured = tag == "time", tag == "img"
    href = (attributes.get("href") or "").strip() if tag == "a" else ""
    if href and not href.lower().startswith(("#", "javascript:", "mailto:", "tel:")):
        block.href, block.label = href, node.text(strip=True, separator=" ").strip()[:200]
    return block


@lru_cache(maxsize=4096)
def _kind(classes: str) -> str:
    names = (re.sub(r"\d+", "", name) for name in classes.split())
    return next((name for name in names if not _STATE.fullmatch(name)), "")


@lru_cache(maxsize=4096)
def _is_furniture(names: str) -> bool:
    """A post's tags and categories are often among its classes, and say nothing of its place."""
    return bool(_FURNITURE.search(re.sub(r"\b(?:tag|category)-\S+", "", names)))


def _sum_up(block: Block, labels: Counter[str]) -> None:
    """Finish a block whose children are done, and add it to its parent. Earlier siblings come later."""
    block.text += block.own_text
    if block.tag in HEADINGS and block.text:
        block.heading = block
    if block.href:
        block.link, block.rank = block, _rank(block, labels)
        block.titles = int(block.rank >= TITLE_RANK)
    if parent := block.parent:
        parent.text += block.text
        parent.parts += block.parts
        parent.titles += block.titles
        parent.dated |= block.dated
        parent.pictured |= block.pictured
        parent.heading = block.heading or parent.heading
        if block.link and block.rank >= parent.rank:
            parent.link, parent.rank = block.link, block.rank


def _rank(anchor: Block, labels: Counter[str]) -> float:
    """How much a link is like the title of a record."""
    parent = anchor.parent or anchor
    aside = _ASIDE_LINK.search(anchor.names) or _ASIDE_ADDRESS.search(anchor.href)
    if not anchor.label:
        return 0.2 if aside else 0.7
    if anchor.in_heading or anchor.heading:
        return 1.5 if aside else 3
    if aside or (labels[anchor.label] < 3 and read_label(anchor.label).plain):
        return 0.3
    if labels[anchor.label] > 2 or len(anchor.label) < 2 or anchor.label.isdecimal():
        return 2 if "bookmark" in anchor.names else 0.6  # "Read more", or the category of many rows
    if _TITLE.search(f"{anchor.names} {parent.names}"):
        return 2.5 if parent.own_text < _PROSE else PLAIN_RANK
    if anchor.before > _PROSE / 2 or (anchor.before and parent.own_text > _PROSE):
        return 0.4
    return PLAIN_RANK + 0.3 * (anchor.label.count(" ") > 1 and not anchor.dated)
