"""Which of the links in an element is its title, if any is."""

import re
from collections import Counter

from selectolax.lexbor import LexborNode

from blogmap.html.pagers.pager_words import Says, read_label
from blogmap.listings.rows.blocks import HEADINGS, Block, LinkKind, Measured, blocks_in
from blogmap.urls.vocabulary import TOPIC_FOLDER, TOPIC_PARAMETER

SHARED_LABEL = 3  # links of a page with one label, which is then no title. A title may stand on it twice
SENTENCE = 80  # characters beside a link that make it part of a sentence; a byline has fewer
LEAD_IN = 40  # characters before a link that do the same; a date has fewer
CARD = 25  # characters of a link in several parts that is a whole card; an icon and its count have fewer
PHRASE = 3  # words; a name or a category has fewer

_TITLE = re.compile(r"title|headline|subject|heading|(?<!user)(?<!author)(?<!author-)name\b")
_ASIDE_LINK = re.compile(
    r"(?<![a-z])(?:tags?|categor(?:y|ies)|author|comments?|reply|avatar|share|badge)(?![a-z])"
)
_ASIDE_ADDRESS = re.compile(
    rf"/{TOPIC_FOLDER}/|_archive\.html|#(?:comment|respond|disqus)|[?&](?:{TOPIC_PARAMETER}|m|sort|order)="
)
_PERIOD = re.compile(r"(?:^|/)(?P<year>(?:19|20)\d\d)(?P<month>/\d\d?)?/?(?:index\.html)?$")
_PERMALINK = re.compile(r"perma(?:nent )?link|bookmark|\bu-url\b")
_OVERLAY = re.compile(r"overlay|stretched|(?:entry|card|post|cover)[_-]*link")


def measure(root: LexborNode) -> Measured:
    """Every block, with what it holds and its best link."""
    page = blocks_in(root)
    labels = Counter(block.label for block in page.blocks if block.href)
    for block in reversed(page.blocks):  # children first, and of two equal links the earlier last
        block.text += block.own_text
        if block.tag in HEADINGS and block.text:
            block.heading = block
        if block.href:
            block.link, block.link_kind = block, _kind_of(block, labels[block.label] >= SHARED_LABEL)
            block.titles = int(block.link_kind >= LinkKind.TITLE)
        if block.parent:
            _add_to(block.parent, block)
    return page


def _add_to(parent: Block, child: Block) -> None:
    parent.text += child.text
    parent.parts += child.parts
    parent.titles += child.titles
    parent.dated |= child.dated
    parent.pictured |= child.pictured
    parent.heading = child.heading or parent.heading
    if child.link_kind >= parent.link_kind:
        parent.link, parent.link_kind = child.link, child.link_kind


def _kind_of(anchor: Block, is_shared: bool) -> LinkKind:
    label = anchor.label
    if label and (anchor.in_heading or anchor.heading):
        return _kind_in_heading(anchor)
    if _leads_aside(anchor) or (_is_of_a_pager(label) and not is_shared):
        return LinkKind.ASIDE
    is_generic = is_shared or len(label) <= 1 or label.isdecimal() or anchor.dated
    if not is_generic and _is_named_title(anchor):
        return LinkKind.TITLE
    if _is_permalink(anchor):
        return LinkKind.PERMALINK
    if anchor.parts > 1 and anchor.text > CARD and not is_shared:
        return LinkKind.PHRASE
    if is_generic:
        return LinkKind.GENERIC if label else LinkKind.PICTURE
    if anchor.before > LEAD_IN or (anchor.before and _is_beside_a_sentence(anchor)):
        return LinkKind.IN_PROSE
    return LinkKind.PHRASE if len(label.split()) >= PHRASE else LinkKind.WORD


def _kind_in_heading(anchor: Block) -> LinkKind:
    if _leads_aside(anchor):
        return LinkKind.WORD
    # A minor heading may be a category above the title.
    return LinkKind.TITLE if anchor.in_heading in ("h5", "h6") else LinkKind.HEADING


def _leads_aside(anchor: Block) -> bool:
    return bool(
        _ASIDE_LINK.search(anchor.names) or _ASIDE_ADDRESS.search(anchor.href) or _is_to_a_period(anchor)
    )


def _is_of_a_pager(label: str) -> bool:
    said = read_label(label)
    return said.plain and said.says is not Says.NOTHING


def _is_to_a_period(anchor: Block) -> bool:
    """An id may look like a year, so the label must say so too."""
    if not (period := _PERIOD.search(anchor.href)):
        return False
    return period["year"] in anchor.label if period["month"] else period["year"] == anchor.label


def _is_named_title(anchor: Block) -> bool:
    names = f"{anchor.names} {anchor.parent and anchor.parent.names}"
    return bool(_TITLE.search(names)) and not _is_beside_a_sentence(anchor)


def _is_beside_a_sentence(anchor: Block) -> bool:
    return anchor.parent is not None and anchor.parent.own_text > SENTENCE


def _is_permalink(anchor: Block) -> bool:
    """It says so, or is empty and laid over a card."""
    said = f"{anchor.names} {anchor.label} {anchor.attributes.get('title')}".lower()
    is_empty = not (anchor.label or anchor.pictured)
    return bool(_PERMALINK.search(said) or (is_empty and _OVERLAY.search(anchor.names)))
