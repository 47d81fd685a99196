"""Reading a post's HTML in time that its size bounds."""

import re

from blogmap.pages.links import plain_text

MAX_NESTED_TAGS = 20_000  # an HTML parser's work is the number of tags times their depth
_LAYOUT_TAG = re.compile(
    r"</?(?!(?:a|area|base|img|script|style|template|textarea)[\s/>])[a-z][^\s/<>]*", re.IGNORECASE
)


def flattened(html: str) -> str:
    """HTML with the same links and text, but, if it is very long, no nesting."""
    return _LAYOUT_TAG.sub("<br", html) if html.count("<") > MAX_NESTED_TAGS else html


def title_of(html: str) -> str:
    return plain_text(flattened(html))
