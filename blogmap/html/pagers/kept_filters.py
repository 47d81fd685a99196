"""The search or filter of a listing's address, which a pager's links must keep."""

import re
from collections.abc import Mapping
from urllib.parse import parse_qsl

from blogmap.html.pagers.page_numbers import is_cursor_key, is_offset_key, is_page_key, position_of
from blogmap.urls import host_of, is_tracking, without_fragment
from blogmap.urls.vocabulary import TOPIC_FOLDER

_SEARCH_KEY = re.compile(
    r"[qs]|query|search\w*|keywords?|terms?|text|find|tags?|cat|categor(?:y|ies)\w*|author|filter.*",
    re.IGNORECASE,
)
_FILTER_IN_PATH = re.compile(rf"/(?:search|{TOPIC_FOLDER})/([^/]+)")
_DIGEST = re.compile(r"[\da-f]{24,}")
_NO_FILTER = ("", "0", "1", "all", "any")
_SHORTEST_TOKEN = 6  # characters of a value in which a site may have packed the whole search


def dropped_parameters(url: str, link: str) -> dict[str, str]:
    """The parameters of `url` that may narrow its rows, and of which `link` has no trace."""
    if host_of(url) != host_of(link):
        return {}
    here, there = position_of(url), position_of(link)
    if any(
        key not in here.query and (is_cursor_key(key) or len(value) >= _SHORTEST_TOKEN)
        for key, value in there.query.items()
    ):
        return {}
    traces = _words(" ".join([there.path, *there.query.values()]))
    return {
        key: value
        for key, value in parse_qsl(without_fragment(url).partition("?")[2])
        if _may_narrow(key, value) and not there.query.get(key.lower()) and not _words(value) <= traces
    }


def drops_path(url: str, link: str) -> bool:
    """As from /tag/bees/ to /page/2/."""
    here, there = position_of(url), position_of(link)
    found = _FILTER_IN_PATH.search(here.path)
    leads_up = here.path.startswith(f"{there.path}/") and not there.query
    return found is not None and leads_up and len(there.path) < found.end()


def has_search(parameters: Mapping[str, str]) -> bool:
    """Whether any of them is plainly a search or a filter. Some forums call their session id `s`."""
    return any(
        _SEARCH_KEY.fullmatch(key) and not _DIGEST.fullmatch(value) for key, value in parameters.items()
    )


def drops_search(url: str, link: str) -> bool:
    """Whether `link` lacks what is plainly the search or the filter of `url`."""
    return drops_path(url, link) or has_search(dropped_parameters(url, link))


def _may_narrow(key: str, value: str) -> bool:
    is_paging = is_page_key(key) or is_cursor_key(key) or (is_offset_key(key) and value.isdecimal())
    is_default = value.lower() in _NO_FILTER and not (value.isdecimal() and _SEARCH_KEY.fullmatch(key))
    return not (is_paging or is_default or is_tracking(f"{key}={value}"))


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", text.lower()))
