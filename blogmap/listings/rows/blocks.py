"""A page's elements, each measured once for what it holds, so that repeated records can be told."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from blogmap.html.furniture import FURNITURE_TAGS, LAYOUT, SIGNPOSTS, UNSEEN_TAGS
from blogmap.listings.rows.row_dates import LONGEST_DATELINE, day_in
from blogmap.text import one_line

HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
UNSEEN = UNSEEN_TAGS | {"noscript", "select"}
INLINE = {"a", "b", "i", "em", "strong", "span", "code", "small", "sub", "sup", "u", "mark", "abbr", "font"}
BREAK = "\u2028"  # white space that stands for a new line or cell

_FURNITURE = re.compile(rf"(?<!has-)(?<!with-)(?<!no-)(?<![a-z])(?:{LAYOUT}|{SIGNPOSTS})(?![a-z])")
_CONTENT = re.compile(r"(?:container|wrap|content|layout)\S*|post(?:-\d+|-item)?|entry|product|item")
_POST = re.compile(r"(?:^| )(?:post|entry|h-?entry)(?: |$)")
_STATE = re.compile(r"odd|even|first|last|alt|active|current|selected|sticky|featured|clearfix|(?:is|has)-.*")
_remembered = lru_cache(maxsize=4096)
_NAMING_ATTRIBUTES = ("class", "id", "role", "rel", "itemprop")


class LinkKind(IntEnum):
    """From the least like the title of a record to the most. link_kinds.py tells them apart."""

    NONE = auto()
    ASIDE = auto()  # to a tag, an author, a month, the comments or the next page
    IN_PROSE = auto()
    GENERIC = auto()  # "Read more", a date, or the category that many rows share
    PICTURE = auto()
    WORD = auto()
    PHRASE = auto()  # several words, or a whole card
    PERMALINK = auto()
    TITLE = auto()  # by its class, or in a minor heading
    HEADING = auto()


@dataclass(slots=True, eq=False)
class Block:
    node: LexborNode
    tag: str
    parent: "Block | None" = None
    attributes: Mapping[str, str | None] = field(default_factory=dict)
    first: int = 0  # it and its descendants are these of the page's blocks
    end: int = 0
    first_run: int = 0  # and its text is these of the page's runs
    end_run: int = 0
    kind: str = ""  # its first class, or else its id, that says what it is
    path: int = 0  # equal for elements of one kind under the same kinds of element
    names: str = ""
    is_post: bool = False
    furniture: "Block | None" = None  # the menu, sidebar or footer that it is in
    in_heading: str = ""  # that heading's tag
    post: "Block | None" = None  # the article that it is in
    before: int = 0  # its parent's own text that precedes it
    following: "Block | None" = None
    children: int = 0
    own_text: int = 0
    text: int = 0  # this and the rest count what is inside it too
    parts: int = 0  # runs of text
    titles: int = 0
    heading: "Block | None" = None
    dated: bool = False
    pictured: bool = False
    link: "Block | None" = None  # the anchor that is most like a title
    link_kind: LinkKind = LinkKind.NONE
    href: str = ""
    label: str = ""

    @property
    def is_dateline(self) -> bool:
        is_header = self.tag in HEADINGS or self.tag == "dt" or "date" in self.names
        return is_header and self.dated and not self.link and self.text <= LONGEST_DATELINE


class Measured(NamedTuple):
    blocks: list[Block]  # every visible element, in page order
    runs: list[str]  # the visible texts, with a break wherever a browser starts a new line or cell

    def text_of(self, block: Block) -> str:
        return one_line("".join(self.runs[block.first_run : block.end_run]))

    def inside(self, block: Block) -> list[Block]:
        """With the block itself."""
        return self.blocks[block.first : block.end]


def blocks_in(root: LexborNode) -> Measured:
    """With what is each block's own, to which `measure` adds. Pages nest too deeply for recursion."""
    block, nodes = Block(root, root.tag or ""), root.iter(include_text=True)
    blocks, runs, above = [block], list[str](), list[tuple[Block, Iterator[LexborNode]]]()
    last_child = None
    while True:
        for node in nodes:
            if (tag := node.tag) == "-text":
                runs.append(run := node.text_content or "")
                _add_text(block, run.strip())
            elif tag and tag not in UNSEEN and node.is_element_node:
                child = _child(block, node, tag)
                if last_child:
                    last_child.following = child
                    if last_child.tag == tag and last_child.end_run == len(runs):  # as in a row of tags
                        runs.append(BREAK)
                child.first, child.first_run = len(blocks), len(runs)
                blocks.append(child)
                runs += () if tag in INLINE else BREAK
                above.append((block, nodes))
                block, nodes, last_child = child, node.iter(include_text=True), None
                break
        else:
            runs += () if block.tag in INLINE else BREAK
            block.end, block.end_run = len(blocks), len(runs)
            if not above:
                break
            last_child, (block, nodes) = block, above.pop()
    return Measured(blocks, runs)


def _add_text(block: Block, text: str) -> None:
    if text:
        block.own_text += len(text)
        block.parts += 1
        block.dated = block.dated or bool(day_in(text))


def _child(parent: Block, node: LexborNode, tag: str) -> Block:
    block = Block(node, tag, parent, attributes := node.attributes)
    if attributes:
        block.kind = _kind(attributes.get("class") or attributes.get("id") or "")
        block.names = " ".join(filter(None, map(attributes.get, _NAMING_ATTRIBUTES))).lower()
    block.before = parent.own_text
    parent.children += 1
    block.is_post = tag == "article" or bool(_POST.search(block.names))
    block.in_heading = tag if tag in HEADINGS else parent.in_heading
    block.post = parent if parent.is_post else parent.post
    if tag != "main":
        is_furniture = tag in FURNITURE_TAGS or _is_furniture(block.names)
        block.furniture = block if is_furniture and not (block.post and tag == "header") else parent.furniture
    block.path = hash((parent.path, tag, block.kind, not block.furniture))
    block.dated, block.pictured = tag == "time", tag == "img"
    href = (attributes.get("href") or "").strip() if tag == "a" else ""
    if href and not href.lower().startswith(("#", "javascript:", "mailto:", "tel:")):
        block.href, block.label = href, node.text(strip=True, separator=" ").strip()
    return block


@_remembered
def _kind(classes: str) -> str:
    names = (re.sub(r"\d+", "", name) for name in classes.split())
    return next((name for name in names if not _STATE.fullmatch(name)), "")


@_remembered
def _is_furniture(names: str) -> bool:
    """Content has classes such as sidebar-right and tag-social, which say nothing of what it is."""
    words = [word for word in names.split() if not word.startswith(("tag-", "category-"))]
    matches = _FURNITURE.fullmatch if words and _CONTENT.fullmatch(words[0]) else _FURNITURE.search
    return any(map(matches, words))
