"""The names that templates give to all that is not the post, and to the post."""

import re
from collections.abc import Iterator
from functools import lru_cache

from blogmap.html.furniture import APPEALS, DISCUSSION, LAYOUT, POST_DETAILS, REACTIONS, SIGNPOSTS, WIDGETS
from blogmap.items.pages import Anchor, Page

# In order of trust.
BODY_NAMES = [
    ".entry-content", ".e-content", "@articlebody", ".post-content", ".post-body", ".entry-body",
    ".gh-content", ".post-full-content", ".article-content", ".article-body", ".article-entry",
    ".field--name-body", ".field-name-body", ".storycontent", ".entrytext", ".postbody",
]  # fmt: skip
CONTINUATION = re.compile(
    r"[.#](?:entry|post|asset|article)[_-]?(?:body[_-])?(?:more|extended)|[.#]extended\b"
)

# Added to a post by plug-ins and themes, even inside its body.
_ADDED = "|".join([SIGNPOSTS, APPEALS, POST_DETAILS, DISCUSSION])
_AROUND = "|".join([LAYOUT, WIDGETS, REACTIONS])
_PARTS = r"posts|links|buttons|thread|block|wrap\w*|area|list|section|container"
# An id may be made from the author's own heading, so it must be the whole name.
_IN_BODY = re.compile(
    rf"\.(?:\S*[_-])?(?:{_ADDED})(?:[_-]|(?!\S))|#(?:jp-)?(?:{_ADDED})(?:[_-](?:{_PARTS}))?(?!\S)"
)
_AUTHORED = re.compile(r"\.(?:kg-|hljs|token|wp-block-(?!jetpack)|section\b|level\b)")
_BESIDE_BODY = re.compile(rf"^(?:aside|nav|footer|form)\b|[.#@_-](?:{_ADDED}|{_AROUND})(?![a-z])")
_EDGE = re.compile(r"(?:nav|footer|header)\b(?!.*footnote)")
_headline_in = lru_cache(maxsize=4096)(re.compile(r"/h[1-4]\b|@bookmark|\.u-url").search)
_SHARING = re.compile(
    r"/(?:intent/(?:tweet|post|compose)|sharer?(?:\.php|Article|-offsite)?|submit(?:link)?(?:\.php)?|pin/create/\w+"
    r"|bookmark\.php|add_to/\w+|save)/?\?(?:.*&)?(?:\w*url|u|text)=|blogger\.com/(?:\w+-post|post-edit)\.g"
    r"|/edit/(?:main|master|gh-pages)/"
)


@lru_cache(maxsize=4096)
def is_furniture(label: str) -> bool:
    return bool(_BESIDE_BODY.search(label))


def depths_in_furniture(page: Page) -> list[int]:
    """For each box, how many of it and those around it are named as furniture.

    A wrapper may bear such a name and still hold the post. So one that holds the title is not counted,
    and boxes are compared by this and never ruled out.
    """
    titled = {one.text: one.box for one in reversed(page.headings) if one.text in " ".join(page.titles)}
    spared = set(lineage(page, titled[max(titled, key=len)])) if titled else set()
    depths: list[int] = []
    for number, box in enumerate(page.boxes):
        depths.append(
            depths[box.parent] + (is_furniture(box.label) and number not in spared) if depths else 0
        )
    return depths


def lineage(page: Page, number: int) -> Iterator[int]:
    """A box, then those around it."""
    while number >= 0:
        yield number
        number = page.boxes[number].parent


@lru_cache(maxsize=4096)
def is_added(label: str) -> bool:
    """Whether an element inside the body is the template's or a plug-in's."""
    return bool(_IN_BODY.search(label)) and not _AUTHORED.search(label)


def is_edge(label: str) -> bool:
    return bool(_EDGE.match(label))


def is_button(anchor: Anchor) -> bool:
    """A link that shares, tags or edits the post."""
    return "@tag" in anchor.tag_path or bool(_SHARING.search(anchor.url))


def is_headline(anchor: Anchor) -> bool:
    return bool(_headline_in(anchor.tag_path))
