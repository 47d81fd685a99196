"""Character references in text that may hold an address."""

import re
from html import unescape
from html.entities import html5

_REFERENCE = re.compile(r"&(#\d{1,8}|#[xX][\da-fA-F]{1,8}|\w++);")


def unescape_whole_references(text: str) -> str:
    """Unlike html.unescape, leaves the `&copy=2` of an address alone."""
    return _REFERENCE.sub(_character, text)


def _character(reference: re.Match[str]) -> str:
    whole, name = reference[0], reference[1]
    return unescape(whole) if name[0] == "#" else html5.get(f"{name};", whole)
