"""Where an address stands in a paginated series, and how it lies from another."""

import re
from collections.abc import Mapping
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlencode

from blogmap import urls
from blogmap.urls import without_place

FIRST, SECOND = 1, 2  # pages; an address with no number is the first

_PAGE = (
    r"(?:cur(?:r|rent)?|list|results?|search|product)?"
    r"(?:pages?|paged|pag|pg|pagina|seite|strona|strana|stranka|sayfa|sida|side|sivu|oldal|halaman|trang)"
    r"[_-]?(?:n|no|nr|num|number|index|idx)?"
)
_OFFSET = r"(?:limit)?(?:start|offset|skip)[_-]?(?:at|row|index|from)?"
_PAGE_KEY = re.compile(rf"(?!.*per[_-]?page)(?:(?:.*[_-])?{_PAGE}|pn|pno|pagen_\d|.*\[page\]|page\[number\])")
_OFFSET_KEY = re.compile(rf"(?:.*[_-])?{_OFFSET}|from|first|st|page\[offset\]")
_CURSOR_KEY = re.compile(
    r"cursor|^(?:after|before|continue|next|older)|^(?:max|since|last)_?id|updated-max|page(?:from|_?token)"
)
_IN_PATH = re.compile(
    rf"[/_.,;-](?:(?P<offset>{_OFFSET})|{_PAGE})[/_=:,-]?(?P<number>\d{{1,9}})(?=$|[/_.,;-])", re.IGNORECASE
)
# A whole last segment, since /error-page-404 is no page 404. Some generators number their index files.
_LAST_SEGMENT = re.compile(
    rf"/(?:(?:{_PAGE}|{_OFFSET})[/_=:,-]?\d+(?:\.\w{{3,5}})?|index[_-]?\d+\.\w{{3,5}})$", re.IGNORECASE
)
_NUMBER = re.compile(r"(?<!\d)(\d{1,9})(?!\d)")
_ENDING = re.compile(r"(?:/index|/default)?(?:\.[a-z]{3,5})?$")
_APPENDED = re.compile(r"(?:/index|/default|/list)?[/_.,-]?(?:[a-z]{1,2}[/_-]?)?(\d{1,4})")
MAY_BE_NUMBERED = re.compile(r"(?:pag|pg|seite|str[ao]n|sayfa|start|offset|skip)[a-z_]{0,8}[=/:,-]?\d", re.I)


class Step(Enum):
    SAME = auto()
    NEXT = auto()  # a number called "page", or the like, goes up by one
    ONWARD = auto()  # an offset grows, or a number with no telling name goes up by one
    FARTHER = auto()
    BACK = auto()
    CURSOR = auto()  # the same path with another query
    ELSEWHERE = auto()


class Position(NamedTuple):
    host: str
    path: str  # without the page number
    query: dict[str, str]  # the other parameters
    number: int | None
    is_offset: bool

    @property
    def has_number_or_cursor(self) -> bool:
        """Looser than `is_paged`, for weighing beside a link's label and the page that it is on."""
        return self.number is not None or any(map(_CURSOR_KEY.search, self.query))


def is_paged(address: str) -> bool:
    """Whether an address alone says that it is page N of a series."""
    return without_paging(address) != address


@lru_cache(maxsize=65536)
def without_paging(address: str) -> str:
    """The series: `a.example/blog` for `a.example/blog/strona/2` or `a.example/blog?offset=9`."""
    path, _, query = address.partition("?")
    others = "&".join(pair for pair in query.split("&") if not _is_paging(pair))
    return _LAST_SEGMENT.sub("", path) + (f"?{others}" if others else "")


def _is_paging(pair: str) -> bool:
    key, _, value = unquote(pair).lower().partition("=")
    return value[:1].isdecimal() and bool(
        _PAGE_KEY.fullmatch(key) or _OFFSET_KEY.fullmatch(key) or _CURSOR_KEY.search(key)
    )


@lru_cache(maxsize=256)
def position_of(url: str) -> Position:
    path, _, query = urls.address(url).lower().partition("?")
    host, slash, path = path.partition("/")
    path = slash + path
    others, number, is_offset = {}, None, False
    for key, value in parse_qsl(query):
        counts = _NUMBER.fullmatch(value)
        if counts and _PAGE_KEY.fullmatch(key):
            number, is_offset = int(value), False
        elif counts and number is None and _OFFSET_KEY.fullmatch(key):
            number, is_offset = int(value), True
        else:
            others[key] = value
    if number is None and (found := _IN_PATH.search(path)):
        number, is_offset = int(found["number"]), bool(found["offset"])
        path = path[: found.start()] + path[found.end() :]
    return Position(host, _ENDING.sub("", path, 1), others, number, is_offset)


def step(here: Position, there: Position) -> Step:
    if here == there:
        return Step.SAME
    if here.path == there.path and here.number != there.number:
        return _step_by_number(here, there)
    if here.number is not None and there.number is not None and there.number < here.number:
        return Step.BACK
    return _step_by_query(here, there) if here.path == there.path else _step_by_path(here, there)


def _step_by_number(here: Position, there: Position) -> Step:
    """On one path, where either address has a page's number or an offset."""
    if there.number is None:
        return Step.BACK if there.query.items() <= here.query.items() else Step.CURSOR
    if any(here.query.get(key, value) != value for key, value in there.query.items()):
        return Step.CURSOR  # of another order or filter
    if there.is_offset:
        return Step.ONWARD if there.number > max(here.number or 0, FIRST) else Step.BACK
    if here.number is None and there.number == FIRST:
        return Step.CURSOR  # this very page, or the second where they count from 0
    return _by(there.number - (FIRST if here.number is None else here.number), Step.NEXT)


def _step_by_query(here: Position, there: Position) -> Step:
    """On one path, where a parameter with no telling name may count the pages."""
    changed = [(here.query.get(k, str(FIRST)), v) for k, v in there.query.items() if here.query.get(k) != v]
    way = _by_difference(changed) if changed else Step.BACK
    return way if way in (Step.ONWARD, Step.BACK) else Step.CURSOR


def _step_by_path(here: Position, there: Position) -> Step:
    """Where a number in the path may count the pages, as in /news-2 or /list_4_2.html."""
    if not (here.path or here.query or here.number) and there.number == SECOND:
        return Step.ONWARD  # a home page that shows the first page of /blog/
    if added := _number_added(here.path, there.path):
        return Step.ONWARD if int(added) == SECOND else Step.FARTHER
    if _number_added(there.path, here.path):
        return Step.BACK
    ours, theirs = _NUMBER.split(here.path), _NUMBER.split(there.path)
    if ours[::2] != theirs[::2]:  # the text between the numbers
        return Step.ELSEWHERE
    return _by_difference([(our, their) for our, their in zip(ours, theirs, strict=True) if our != their])


def _number_added(path: str, longer: str) -> str:
    added = _APPENDED.fullmatch(longer, len(path)) if longer.startswith(path) else None
    return added[1] if added else ""


def _by_difference(changed: list[tuple[str, str]]) -> Step:
    if len(changed) == 1 and all(map(_NUMBER.fullmatch, changed[0])):
        return _by(int(changed[0][1]) - int(changed[0][0]), Step.ONWARD)
    return Step.ELSEWHERE


def _by(difference: int, if_adjacent: Step) -> Step:
    return if_adjacent if difference == 1 else Step.FARTHER if difference > 1 else Step.BACK


def is_page_key(key: str) -> bool:
    return bool(_PAGE_KEY.fullmatch(key.lower()))


def is_offset_key(key: str) -> bool:
    return bool(_OFFSET_KEY.fullmatch(key.lower()))


def is_cursor_key(key: str) -> bool:
    return bool(_CURSOR_KEY.search(key.lower()))


def with_parameters(url: str, parameters: Mapping[str, str]) -> str:
    """The rest of the query stays exactly as written, since it may be signed or in another encoding."""
    page, _, query = without_place(url).partition("?")
    pairs = {number: pair for number, pair in enumerate(query.split("&")) if pair}
    for name, value in parameters.items():
        same = (number for number, pair in pairs.items() if unquote(pair.partition("=")[0]) == name)
        pairs[next(same, -1 - len(pairs))] = urlencode({name: value}, errors="replace")
    return f"{page}?{'&'.join(pairs.values())}" if pairs else page


def counted_on(url: str, rows: int, pages: int = 1) -> str | None:
    """The address after `url` by its own page number, or by its offset when its page has so many rows."""
    for found in reversed(list(re.finditer(r"(?<=[?&])([^=&#]+)=(\d{1,9})(?=$|[&#])", url))):
        key, number = unquote(found[1]).lower(), int(found[2])
        if is_page_key(key) or key == "p" or is_offset_key(key):
            number += rows if is_offset_key(key) else pages
            return f"{url[: found.start(2)]}{number:0{len(found[2])}}{url[found.end(2) :]}"
    if in_path := _IN_PATH.search(urls.without_query(url), url.find("/", len("https://"))):
        number = int(in_path["number"]) + (rows if in_path["offset"] else pages)
        start, end = in_path.span("number")
        return f"{url[:start]}{number:0{end - start}}{url[end:]}"
    return None
