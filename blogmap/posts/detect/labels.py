"""What the label of an element says: that it is the post, or that it is furniture around or inside it."""

import re
from functools import lru_cache

from blogmap.html.furniture import APPEALS, DISCUSSION, LAYOUT, POST_DETAILS, REACTIONS, SIGNPOSTS, WIDGETS
from blogmap.items.crawled_pages import Anchor, Box

# In order of trust.
BODY_NAMES = [
    ".entry-content", ".e-content", "@articlebody", ".post-content", ".post-body", ".entry-body",
    ".gh-content", ".post-full-content", ".article-content", ".article-body", ".article-entry",
    ".field--name-body", ".field-name-body", ".storycontent", ".entrytext", ".postbody",
]  # fmt: skip
CONTINUATION = re.compile(
    r"[.#](?:entry|post|asset|article)[_-]?(?:body[_-])?(?:more|extended)|[.#]extended\b"
)

_ADDED = "|".join([SIGNPOSTS, APPEALS, POST_DETAILS, DISCUSSION])  # by plug-ins and themes, even to a body
_AROUND = "|".join([LAYOUT, WIDGETS, REACTIONS])
_PARTS = r"posts|links|buttons|thread|block|wrap\w*|area|list|section|container"
# An id may be made from the author's own heading, so it must be the whole name.
_IN_BODY = re.compile(
    rf"\.(?:\S*[_-])?(?:{_ADDED})(?:[_-]|(?!\S))|#(?:jp-)?(?:{_ADDED})(?:[_-](?:{_PARTS}))?(?!\S)"
)
_AUTHORED = re.compile(r"\.(?:kg-|hljs|token|wp-block-(?!jetpack)|section\b|level\b)")
_BESIDE_BODY = re.compile(rf"^(?:aside|nav|footer|form)\b|[.#@_-](?:{_ADDED}|{_AROUND})(?![a-z])")
# Not "comments-open" or "post-with-comments", which describe a post.
_DISCUSSION = re.compile(
    rf"(?<!with)(?<!and)[.#_-](?:{DISCUSSION})(?:[_-](?:{_PARTS}|body|content|text)?)?(?!\S)"
    rf"|^[ou]l .*\.(?:{REACTIONS})(?!\S)"
)
_LAYOUT = re.compile(rf"^(?:aside|nav|footer)\b|[.#@](?:{LAYOUT}|{WIDGETS})(?![a-z])")
_EDGE = re.compile(r"(?:nav|footer|header)\b(?!.*footnote)")
_HEADLINE = re.compile(r"/h[1-4]\b|@bookmark|\.u-url")
_HIDDEN = re.compile(r"/a [^/]*(?:display:none|visibility:hidden)[^/]*$")
_TOPIC = re.compile(r"[.@_-](?:tags?|categor(?:y|ies)|taxonomy|terms?)(?![a-z])")
_HIGHLIGHTED = re.compile(r"/pre\b.*(?:/span|/a \.)|/pre [^/]*(?:code|highlight|hljs|lang|syntax)[^/]*/a\b")
_REVISION = re.compile(r"updat|modif|edit|revis", re.I)
_SHARING = re.compile(
    r"/(?:intent/(?:tweet|post|compose)|sharer?(?:\.php|Article|-offsite)?|submit(?:link)?(?:\.php)?|pin/create/\w+"
    r"|bookmark\.php|add_to/\w+|save)/?\?(?:.*&)?(?:\w*url|u|text)=|blogger\.com/(?:\w+-post|post-edit)\.g"
    r"|/edit/(?:main|master|gh-pages)/"
)
_SOURCE_FILE = re.compile(r"/(?:blob|raw)/.*\.(?:[qr]?md|mdx|rst)$", re.I)
_remembered = lru_cache(maxsize=4096)


@_remembered
def is_furniture(label: str) -> bool:
    return bool(_BESIDE_BODY.search(label))


@_remembered
def is_layout(label: str) -> bool:
    """A sidebar, a menu or a footer, which is likely to be the same on every page."""
    return bool(_LAYOUT.search(label))


@_remembered
def is_added(label: str) -> bool:
    """Whether an element inside the body is the template's or a plug-in's."""
    return bool(_IN_BODY.search(label)) and not _AUTHORED.search(label)


@_remembered
def is_discussion(label: str) -> bool:
    return bool(_DISCUSSION.search(label))


def is_edge(label: str) -> bool:
    """A header, a footer or a menu."""
    return bool(_EDGE.match(label))


def is_button(anchor: Anchor) -> bool:
    """A link that shares, tags or edits the post."""
    is_icon_for_source = not anchor.text and bool(_SOURCE_FILE.search(anchor.url))
    return is_icon_for_source or "@tag" in anchor.tag_path or bool(_SHARING.search(anchor.url))


def is_highlighters(anchor: Anchor) -> bool:
    """A name in a code sample that a syntax highlighter linked to its manual. An address is the author's."""
    return _has(_HIGHLIGHTED, anchor.tag_path) and not (" " in anchor.text or "://" in anchor.text)


def is_call(anchor: Anchor) -> bool:
    """A function's name in running text. Authors link those, and so do some highlighters."""
    return anchor.text.endswith("()") and "/code" in anchor.tag_path


def is_revision(box: Box) -> bool:
    """Whether its date is that of an edit."""
    return bool(_REVISION.search(f"{box.label} {box.opening}"))


def is_visitors(anchor: Anchor) -> bool:
    """Engines mark the links in comments, so that search engines give them no weight."""
    return "@nofollow" in anchor.tag_path or "@ugc" in anchor.tag_path


def is_hidden(anchor: Anchor) -> bool:
    """Only a robot would follow it, and some hosts ban those that do."""
    return _has(_HIDDEN, anchor.tag_path)


def is_headline(anchor: Anchor) -> bool:
    return _has(_HEADLINE, anchor.tag_path)


def is_topic(anchor: Anchor, box_label: str) -> bool:
    """Whether the markup calls it a tag or a category, in whatever language its address is."""
    return _has(_TOPIC, anchor.tag_path) or _has(_TOPIC, box_label)


@_remembered
def _has(pattern: re.Pattern[str], labels: str) -> bool:
    return bool(pattern.search(labels))
