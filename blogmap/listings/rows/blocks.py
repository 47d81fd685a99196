"""A page's elements, each measured once for what it holds, so that repeated records can be told."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from blogmap.html.furniture import FURNITURE_TAGS, LAYOUT, SIGNPOSTS, UNSEEN_TAGS
from blogmap.html.pagers.pager_words import read_label
from blogmap.listings.rows.row_dates import LONGEST_DATELINE, day_in
from blogmap.text import one_line
from blogmap.urls.vocabulary import TOPIC_FOLDER, TOPIC_PARAMETER

HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
UNSEEN = UNSEEN_TAGS | {"noscript", "select"}
INLINE = {"a", "b", "i", "em", "strong", "span", "code", "small", "sub", "sup", "u", "mark", "abbr", "font"}
BREAK = "\u2028"  # white space that stands for a new line or cell

# How much each kind of link is like the title of a record.
HEADING_RANK, TITLE_RANK, PERMALINK_RANK, PHRASE_RANK, PLAIN_RANK = 3, 2.5, 2, 1.3, 1
PICTURE_RANK, GENERIC_RANK, PROSE_RANK, ASIDE_RANK = 0.7, 0.6, 0.4, 0.3

_FURNITURE = re.compile(rf"(?<!has-)(?<!with-)(?<!no-)(?<![a-z])(?:{LAYOUT}|{SIGNPOSTS})(?![a-z])")
_TITLE = re.compile(r"title|headline|subject|heading|(?<!user)(?<!author)(?<!author-)name\b")
_ASIDE_LINK = re.compile(
    r"(?<![a-z])(?:tags?|categor(?:y|ies)|author|comments?|reply|avatar|share|badge)(?![a-z])"
)
_ASIDE_ADDRESS = re.compile(
    rf"/{TOPIC_FOLDER}/|_archive\.html|#(?:comment|respond|disqus)|[?&](?:{TOPIC_PARAMETER}|m|sort|order)="
)
_PERIOD = re.compile(r"(?:^|/)((?:19|20)\d\d)(/\d\d?)?/?(?:index\.html)?$")
_PERMALINK = re.compile(r"perma(?:nent )?link|bookmark|\bu-url\b")
_OVERLAY = re.compile(r"overlay|stretched|(?:entry|card|post|cover)[_-]*link")
_CONTENT = re.compile(r"(?:container|wrap|content|layout)\S*|post(?:-\d+|-item)?|entry|product|item")
_POST = re.compile(r"(?:^| )(?:post|entry|h-?entry)(?: |$)")
_STATE = re.compile(r"odd|even|first|last|alt|active|current|selected|sticky|featured|clearfix|(?:is|has)-.*")
_NAMING_ATTRIBUTES = ("class", "id", "role", "rel", "itemprop")
_PROSE = 80  # characters beside a link that make it part of a sentence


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
    rank: float = 0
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


def measure(root: LexborNode) -> Measured:
    block, nodes = Block(root, root.tag or ""), root.iter(include_text=True)
    blocks, runs, above = [block], list[str](), list[tuple[Block, Iterator[LexborNode]]]()
    last_child = None
    while True:
        for node in nodes:
            if (tag := node.tag) == "-text":
                runs.append(run := node.text_content or "")
                if text := run.strip():
                    block.own_text += len(text)
                    block.parts += 1
                    block.dated = block.dated or bool(day_in(text))
            elif tag and tag not in UNSEEN and node.is_element_node:
                child = _child(block, node, tag)
                if last_child:
                    last_child.following = child
                    if last_child.tag == tag and last_child.end_run == len(runs):  # as in a row of tags
                        runs.append(BREAK)
                child.first, child.first_run = len(blocks), len(runs)
                block.children += 1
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
    labels = Counter(block.label for block in blocks if block.href)
    for block in reversed(blocks):
        _sum_up(block, labels)
    return Measured(blocks, runs)


def _child(parent: Block, node: LexborNode, tag: str) -> Block:
    block = Block(node, tag, parent, attributes := node.attributes)
    if attributes:
        block.kind = _kind(attributes.get("class") or attributes.get("id") or "")
        block.names = " ".join(filter(None, map(attributes.get, _NAMING_ATTRIBUTES))).lower()
    block.before = parent.own_text
    block.is_post = tag == "article" or bool(block.names and _POST.search(block.names))
    block.in_heading = tag if tag in HEADINGS else parent.in_heading
    block.post = parent if parent.is_post else parent.post
    if tag != "main":
        is_furniture = tag in FURNITURE_TAGS or _is_furniture(block.names)
        block.furniture = block if is_furniture and not (block.post and tag == "header") else parent.furniture
    block.path = hash((parent.path, tag, block.kind, not block.furniture))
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
    """Content has classes such as sidebar-right and tag-social, which say nothing of what it is."""
    words = [word for word in names.split() if not word.startswith(("tag-", "category-"))]
    matches = _FURNITURE.fullmatch if words and _CONTENT.fullmatch(words[0]) else _FURNITURE.search
    return any(map(matches, words))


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
    parent, label = anchor.parent or anchor, anchor.label
    to_period = (year := _PERIOD.search(anchor.href)) and (year[1] in label if year[2] else year[1] == label)
    aside = to_period or _ASIDE_LINK.search(anchor.names) or _ASIDE_ADDRESS.search(anchor.href)
    if label and (anchor.in_heading or anchor.heading):
        is_minor = anchor.in_heading in ("h5", "h6")  # it may be a category above the title
        return PLAIN_RANK if aside else TITLE_RANK if is_minor else HEADING_RANK
    if aside or (label and labels[label] < 3 and read_label(label).plain):
        return ASIDE_RANK
    # "Read more", or the category that many rows share.
    is_generic = labels[label] > 2 or len(label) < 2 or label.isdecimal() or anchor.dated
    if not is_generic and parent.own_text < _PROSE and _TITLE.search(f"{anchor.names} {parent.names}"):
        return TITLE_RANK
    if _PERMALINK.search(f"{anchor.names} {label} {anchor.attributes.get('title') or ''}".lower()):
        return PERMALINK_RANK
    if not (label or anchor.pictured) and _OVERLAY.search(anchor.names):
        return PERMALINK_RANK
    if anchor.parts > 1 and anchor.text > 25 and labels[label] < 3:  # a whole card
        return PHRASE_RANK
    if is_generic:
        return GENERIC_RANK if label else PICTURE_RANK
    if anchor.before > _PROSE / 2 or (anchor.before and parent.own_text > _PROSE):
        return PROSE_RANK
    return PHRASE_RANK if label.count(" ") > 1 else PLAIN_RANK
