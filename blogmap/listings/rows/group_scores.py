"""How much a group of records looks like a page's content, beside its menus, sidebars and prose.

The score is the worth of the usual record, times factors for how many there are and how alike they are.
tests/listings/rows/test_row_numbers.py has a page for each number here.
"""

from collections import Counter
from math import sqrt
from statistics import fmean

from blogmap.html.furniture import FURNITURE_TAGS
from blogmap.listings.rows.blocks import Block, LinkKind
from blogmap.listings.rows.records import Record, usual_shape

# A record's worth begins with that of its link, where one that is just a link has 1.
TITLED = 2.2
WEAKLY_LINKED = 0.4  # by "Read more", a tag or a picture; or not at all
# It grows with the root of its text.
TELLING_TEXT = 600  # characters; more does not make a record likelier
LEAST_TEXT = 10  # is added, so that a picture or a word is worth something
# The rest are factors.
DATED = 1.6
PICTURED = 1.2
BARE_LINK = 0.5  # as in a menu
PART_OF_A_LINE = 0.5  # a span, which is more often one field of a record
IN_A_POST = 0.25  # a list inside one of several posts
IN_FURNITURE = 0.08  # it may still be all that a page lists

WRAPPER_SHARE = 0.7  # of a page's text. What holds so much is content, whatever its name
# Twice the records are worth less than double, or a long archive would outweigh the few posts beside it.
GROWTH_WITH_NUMBER = 0.75


def score(records: list[Record], number: float, body: Block, peers: Counter[int]) -> float:
    """`records` speak for `number` of them. `peers` counts the page's blocks by their path."""
    worth = fmean(_worth(record) * _place(record, body, peers) for record in records)
    regularity = usual_shape(records)[1] / len(records)
    # Buttons that all lead to one place are no rows, but a row that is pinned above the rest costs little.
    variety = len({record.mark for record in records}) / len(records) if records[0].best.link else 1
    return float(worth * number**GROWTH_WITH_NUMBER * regularity * sqrt(variety))


def _worth(record: Record) -> float:
    blocks = record.blocks
    text = min(sum(block.text for block in blocks), TELLING_TEXT) + LEAST_TEXT
    titles = max(1, sum(block.titles for block in blocks))  # with several, it is a group of records
    worth = _worth_of_link(record) * sqrt(text / titles)
    worth *= DATED if record.is_dated else 1
    worth *= PICTURED if any(block.pictured for block in blocks) else 1
    return worth * (PART_OF_A_LINE if blocks[0].tag in ("span", "font") else 1)


def _worth_of_link(record: Record) -> float:
    best, tag = record.best, record.blocks[0].tag
    has_parts = sum(block.parts for block in record.blocks) > 1
    if not best.link:
        return WEAKLY_LINKED if (has_parts and tag != "p") or tag in ("li", "tr") else 0
    if best.link_kind >= LinkKind.PERMALINK:
        worth = TITLED
    elif best.link_kind >= LinkKind.WORD or any(block.heading for block in record.blocks):
        worth = 1
    else:
        worth = WEAKLY_LINKED
    return worth * (1 if has_parts or best.pictured else BARE_LINK)


def _place(record: Record, body: Block, peers: Counter[int]) -> float:
    first = record.blocks[0]
    factor = IN_A_POST if first.post and peers[first.post.path] > 1 else 1
    if not (furniture := first.furniture):
        return factor
    if furniture.tag in FURNITURE_TAGS and not (furniture.titles or record.is_dated):
        return 0  # a menu
    return factor * (1 if furniture.text >= WRAPPER_SHARE * body.text else IN_FURNITURE)
