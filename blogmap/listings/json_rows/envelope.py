"""What the JSON around the records says of further pages."""

import re
from collections.abc import Iterator
from typing import Any

from blogmap.text import plain_key

# Objects that hold such facts. The patterns are for names in lower case, without separators.
_ABOUT_PAGES = re.compile(
    r".*(?:pag(?:e|ing|inat)|meta|link|cursor|info|next|continu).*|total|navigation|view"
)
_NOT_THIS_WAY = re.compile(r"prev|first|last(?!page)|self|newer|request")
_NEXT = re.compile(
    r"(?:odata|hydra|links?|pag(?:ing|ination))?(?:next|older|(?:load)?more(?=ur|link))(?:page)?(?:url|uri|link|href|path)?"
)
_NEXT_NUMBER = re.compile(r"next(?:page(?:num(?:ber)?)?)?|next(?P<offset>offset|start|skip|from)")
_CURSOR = re.compile(
    r"(?:next|end)(?:page)?(?:cursor|token|key|marker|id|maxid)(?:mark|str)?|cursor|after|continuation(?:token)?|continue|bookmark|scrollid|pagetoken"
)
_HAS_MORE = re.compile(r"has(?:more|next)[a-z]*|more(?:available|results)?")
_IS_LAST = re.compile(r"(?:is)?last(?:page)?")
_PAGE = re.compile(r"(?:current)?page(?:num(?:ber)?|no|index)?|number|current")
_PAGES = re.compile(r"(?:total|nb|num|max(?:num)?)pages|pages?(?:count|total)|pages|lastpage")
_OFFSET = re.compile(r"offset|start|skip")
_TOTAL = re.compile(
    r"total(?:count|results|items|records|elements|hits|entries|rows)?|(?:results?)?count|nbhits|numfound"
)
_FAILURE = re.compile(r"errors?|error(?:code|message)")
_SUCCESS = re.compile(r"success|ok")
_ADDRESS = re.compile(r"(?:https?://|[/?]|[\w./-]*\?\w)\S*")
_LEVELS = 3


class Envelope:
    """`holders` are the objects around the records, outermost first."""

    def __init__(self, holders: list[dict[str, Any]]) -> None:
        self._facts = [fact for holder in reversed(holders) for fact in _facts_in(holder)]

    @property
    def next_address(self) -> str:
        return next((value for _, value in self._named(_NEXT, str) if _ADDRESS.fullmatch(value)), "")

    @property
    def next_parameters(self) -> list[dict[str, str]]:
        """The ways in which a request may pass on the reply's cursor or next number, likeliest first."""
        for key, value in self._named(_CURSOR, dict):  # it names them itself
            if plain_key(key) == "continue":
                return [{name: str(part) for name, part in value.items()}]
        for key, number in self._named(_NEXT_NUMBER, int):
            names = [_without_next(key), "offset"] if _is_offset(key) else ["page"]
            names += ["offset", "cursor"] if plain_key(key) == "next" else []
            return [{name: str(number)} for name in dict.fromkeys(names) if number > 0]
        cursors = [*self._named(_NEXT, str), *self._named(_CURSOR, str), *self._named(_CURSOR, int)]
        for key, cursor in sorted(
            cursors, key=lambda fact: not plain_key(fact[0]).startswith(("next", "end"))
        ):
            if cursor:
                names = ["page"] if plain_key(key) == "nextpage" else []
                names += [_without_next(key), "cursor", "after", key]
                return [{name: str(cursor)} for name in dict.fromkeys(names) if name]
        return []

    @property
    def has_more(self) -> bool | None:
        """What it says outright, if anything."""
        for _, said in self._named(_HAS_MORE, bool):
            return bool(said)
        for _, said in self._named(_IS_LAST, bool):
            return not said
        ways = [value for key, value in self._facts if _is_way_on(plain_key(key))]
        if ways and not any(ways):
            return False
        page, pages = self.page, self._number(_PAGES)
        # Where pages count from 0, the one before this number is the last, so that one is left open.
        if page and pages and page[1] != pages[1] - 1:
            return page[1] < pages[1]
        return None

    @property
    def page(self) -> tuple[str, int] | None:
        """The key and the number of this page."""
        return self._number(_PAGE)

    @property
    def offset(self) -> tuple[str, int] | None:
        return self._number(_OFFSET)

    @property
    def pages(self) -> int:
        return found[1] if (found := self._number(_PAGES)) else 0

    @property
    def total(self) -> int:
        """The rows of all pages or, since some mean that by "count", of this one. 0 if it does not say."""
        return max((number for _, number in self._named(_TOTAL, int)), default=0)

    @property
    def is_about_pages(self) -> bool:
        return bool(self.has_more or self.pages or self.total)

    @property
    def reports_failure(self) -> bool:
        return any(
            (value and _FAILURE.fullmatch(plain_key(key)))
            or (value is False and _SUCCESS.fullmatch(plain_key(key)))
            for key, value in self._facts
        )

    def _named(self, pattern: re.Pattern[str], kind: type) -> Iterator[tuple[str, Any]]:
        return (
            fact for fact in self._facts if type(fact[1]) is kind and pattern.fullmatch(plain_key(fact[0]))
        )

    def _number(self, pattern: re.Pattern[str]) -> tuple[str, int] | None:
        return next(self._named(pattern, int), None)


def _is_offset(key: str) -> bool:
    return bool((found := _NEXT_NUMBER.fullmatch(plain_key(key))) and found["offset"])


def _is_way_on(name: str) -> bool:
    """A bare `cursor` may only echo the request, so that its being empty says nothing."""
    return name != "cursor" and bool(
        _NEXT.fullmatch(name) or _NEXT_NUMBER.fullmatch(name) or _CURSOR.fullmatch(name)
    )


def _without_next(key: str) -> str:
    """pageToken for nextPageToken, and cursor for end_cursor."""
    rest = re.sub(r"(?i)^(?:next|end)[_-]?", "", key)
    return rest[:1].lower() + rest[1:]


def _facts_in(holder: dict[str, Any], levels: int = _LEVELS) -> Iterator[tuple[str, Any]]:
    """Keys with their values. A link or a total that is an object stands under the object's own key."""
    for key, value in holder.items():
        name = plain_key(key)
        if isinstance(value, str) and value.isdecimal() and len(value) < 10 and not _CURSOR.fullmatch(name):
            yield key, int(value)
        elif isinstance(value, list) and name == "links":
            links = [link for link in value if isinstance(link, dict)]
            yield from ((str(link.get("rel")), link.get("href") or link.get("url")) for link in links)
        elif not isinstance(value, dict):
            yield key, value
        elif inner := [value[part] for part in ("href", "link", "url", "value") if part in value]:
            yield key, inner[0]
            yield from _facts_in(value, 0) if name in ("pagination", "paging", "meta") else ()
        else:
            yield key, value
            if levels and _ABOUT_PAGES.fullmatch(name) and not _NOT_THIS_WAY.search(name):
                prefix = "next_" if name == "next" else ""
                yield from ((prefix + inner_key, part) for inner_key, part in _facts_in(value, levels - 1))
