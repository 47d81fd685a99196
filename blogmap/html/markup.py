"""Parsing other people's HTML in a time that its length bounds.

A parser's work is the number of tags times their depth, plus the square of the attributes in each tag.
"""

import re
from html import unescape
from html.entities import html5

from selectolax.lexbor import LexborHTMLParser

MAX_MEAN_DEPTH = 1000
MAX_TAG_PARTS = 2000  # names and values in one tag
# For each level of the allowed depth. HTML with fewer tags and characters than this is quick in any shape.
_FEW_TAGS, _FEW_CHARACTERS = 8, 800
TANGLED = f"its elements are nested more than {MAX_MEAN_DEPTH:,} deep on average, the limit"

_NEVER_NESTED = frozenset(
    "area br col hr img input li link meta option p path source td th tr wbr".split()  # noqa: SIM905
)
# By parent, the other elements that need no end tag: each ends at the next of them, or with that parent.
_SELF_ENDING = {
    "dl": {"dd", "dt"},
    "div": {"dd", "dt"},
    "ruby": {"rb", "rp", "rt"},
    "select": {"optgroup"},
    "table": {"caption", "colgroup", "tbody", "tfoot", "thead"},
}
_ANY_SELF_ENDING = frozenset().union(*_SELF_ENDING.values())
_TAG = re.compile(
    r"<!--.*?(?:-->|$)|<script[\s>].*?(?:</script|$)|<(/?)([a-z][^\s/>]*)"
    rf"""(?:[\s/]*+(?:=\s*"[^"]*"|=\s*'[^']*'|[^>][^\s/>=]*)){{0,{MAX_TAG_PARTS}}}+[\s/]*(>?)""",
    re.DOTALL,
)
_LAYOUT_TAG = re.compile(
    r"</?(?!(?:a|area|base|img|link|script|style|template|textarea|title)[\s/>])[a-z][^<>]*+>?", re.IGNORECASE
)

_REFERENCE = re.compile(r"&(#\d{1,8}|#[xX][\da-fA-F]{1,8}|\w++);")


def is_tangled(html: str, mean_depth: int = MAX_MEAN_DEPTH) -> bool:
    """Whether parsing it could take far longer than its length suggests."""
    tags = html.count("<")
    if tags < _FEW_TAGS * mean_depth and len(html) < _FEW_CHARACTERS * mean_depth:
        return False
    unclosed = [""]  # the document
    work = 0
    for match in _TAG.finditer(html.lower() + ">"):
        closing, name, end = match.groups()
        if unclosed[-1] in _ANY_SELF_ENDING and _ends_innermost(unclosed, name, bool(closing)):
            unclosed.pop()
        if closing:
            if unclosed[-1] == name:
                unclosed.pop()
        elif name and (name not in _NEVER_NESTED or (name == "li" and unclosed[-1] in ("dd", "dt"))):
            unclosed.append(name)  # a <dd> does not end one that has an open <li> in it
        work += len(unclosed)
        if (name and not end) or work > mean_depth * tags:
            return True
    return False


def _ends_innermost(unclosed: list[str], name: str, is_end_tag: bool) -> bool:
    """Whether a tag implies the end tag of the innermost open element."""
    parent, innermost = unclosed[-2:]
    siblings = _SELF_ENDING.get(parent, ())
    return innermost in siblings and (name == parent if is_end_tag else name in siblings)


def parse_html(html: str) -> LexborHTMLParser:
    """Tangled HTML keeps its links and its text, and loses its structure."""
    return LexborHTMLParser(_LAYOUT_TAG.sub("<br>", html) if is_tangled(html) else html)


def unescape_whole_references(text: str) -> str:
    """Unlike html.unescape, leaves the `&copy=2` of an address alone."""
    return _REFERENCE.sub(_character, text)


def _character(reference: re.Match[str]) -> str:
    whole, name = reference[0], reference[1]
    return unescape(whole) if name[0] == "#" else html5.get(f"{name};", whole)
