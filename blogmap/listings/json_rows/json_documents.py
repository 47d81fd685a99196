"""Reading other people's JSON within limits, and finding it inside a page."""

import json
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from selectolax.lexbor import LexborHTMLParser

MOST_LEVELS = 100
MOST_CONTAINERS = 1_000_000  # objects and arrays, each of which takes far more memory than its two bytes
MOST_ASSIGNMENTS = 20  # that are tried in one script

_OPENING = re.compile(r"""\ufeff?\s*(?:\)\]\}',?\s*)?(?=\{\s*["}]|\[\s*[\[\]{"\dtfn-])""")
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_ASSIGNMENT = re.compile(r'=\s*(?=\{\s*"|\[\s*\{\s*")|(?P<quoted>JSON\.parse\(\s*(?="))')
_STREAMED = "self.__next_f.push("  # Next.js sends its data in pieces, which join into lines of ID:JSON
_STATE_ATTRIBUTES = ("data-page", "data-props", "data-react-props")
_KEY_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W\d_A-Za-z]+")
_MARKUP = re.compile(r"\s*<(?:[a-zA-Z][^<>]*>|!--)")


class UnreadableJson(ValueError):
    """Its message completes "Cannot read the page: "."""


def _finite(written: str) -> float | None:
    return number if math.isfinite(number := float(written)) else None


_DECODER = json.JSONDecoder(parse_float=_finite, parse_constant=_finite, strict=False)


def json_in(text: str) -> Any:
    """The object or array that a reply is, or None if it does not begin as one."""
    if not (opening := _OPENING.match(text)):
        return None
    document, end = _decode(text, opening.end())
    if text[end:].strip():
        raise UnreadableJson("it is not valid JSON: more follows its end")
    return document


def _decode(text: str, start: int) -> tuple[Any, int]:
    if _containers_in(text) > MOST_CONTAINERS and _containers_in(_STRING.sub("", text)) > MOST_CONTAINERS:
        raise UnreadableJson(f"its JSON has more than {MOST_CONTAINERS:,} objects and arrays, the limit")
    too_deep = UnreadableJson(f"its JSON is nested more than {MOST_LEVELS} deep, the limit")
    try:
        document, end = _DECODER.raw_decode(text, start)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise UnreadableJson(f"it is not valid JSON: {error}") from None
    level = [document] if isinstance(document, dict | list) else []
    for _ in range(MOST_LEVELS):
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, dict | list)
        ]
        if not level:
            return document, end
    raise too_deep


def _containers_in(text: str) -> int:
    return text.count("{") + text.count("[")


def embedded_json(page: LexborHTMLParser) -> Iterator[Any]:
    """Each document that a page carries. All its JSON-LD is one array, since each block may be one row."""
    linked_data, pieces = [], []
    for script in page.css("script:not([src])"):
        kind, text = script.attrs.sget("type").lower(), script.text().strip()
        with suppress(UnreadableJson):
            if "ld+json" in kind:
                linked_data.append(json_in(text))
            elif "json" in kind:
                yield from _unless_a_search_index(script.attrs.sget("id"), json_in(text))
            elif text.startswith(_STREAMED):
                piece, _ = _decode(text, len(_STREAMED))
                pieces += [part for part in piece if isinstance(part, str)] if isinstance(piece, list) else []
            else:
                yield from _assigned_in(text)
    yield from [linked_data] if linked_data else ()
    streamed = []
    for line in "".join(pieces).split("\n"):
        with suppress(UnreadableJson):
            streamed.append(json_in(line.partition(":")[2]))
    yield from [streamed] if any(streamed) else ()
    for name in _STATE_ATTRIBUTES:
        for node in page.css(f'[{name}^="{{"]'):
            with suppress(UnreadableJson):
                yield json_in(node.attrs.sget(name))


def _assigned_in(script: str) -> Iterator[Any]:
    """As in `window.STATE = {...}`. A value that is JavaScript and not JSON is passed over."""
    position = 0
    for _ in range(MOST_ASSIGNMENTS):
        if not (found := _ASSIGNMENT.search(script, position)):
            return
        position = found.end()
        with suppress(UnreadableJson):
            value, position = _decode(script, position)
            name = re.split(r"[;\n]", script[max(0, found.start() - 40) : found.start()])[-1]
            yield from _unless_a_search_index(name, json_in(value) if found["quoted"] else value)


def _unless_a_search_index(name: str, document: Any) -> list[Any]:
    """A site's own search carries every page of the site, on every page."""
    is_index = re.search(r"(?i)search[_-]?(?:index|data|store)|lunr|fuse", name)
    return [] if document is None or is_index else [document]


def markup_in(value: Any, levels: int = 3) -> str:
    """The HTML that a reply to "load more" wraps in JSON."""
    if isinstance(value, str):
        return value if _MARKUP.match(value) else ""
    if isinstance(value, list) and levels:
        return "".join(markup_in(part, 0) for part in value)
    if isinstance(value, dict) and levels:
        return "".join(markup_in(part, levels - 1) for part in value.values())
    return ""


@lru_cache(maxsize=4096)
def words_of_key(key: str) -> tuple[str, ...]:
    """("next", "page") for next_page, nextPage and next-page alike."""
    return tuple(word.lower() for word in _KEY_WORD.findall(key[:80]))
