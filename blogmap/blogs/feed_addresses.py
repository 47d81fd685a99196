"""What a feed's address says about the feed."""

import re

from blogmap.urls import origin_of, split

LONGEST_PATH = 500  # characters that are looked at, since _FEED_NAME is slow on a very long path

_FEED_NAME = re.compile(r"(?:/(?:feeds?|rss\d*|atom|posts/default|[^/]*\.\w+))*/?(?:[?#].*)?$", re.IGNORECASE)
_ACCOUNTS_FEED = re.compile(r"/@[^/?.]+(?=\.(?:rss|atom)\b)")
_NARROW = re.compile(
    r"/(?:categor(?:y|ies)|tags?|tagged|labels?|search|default/-)/|[?&](?:cat|category(?:_name)?|tag)=",
    re.IGNORECASE,
)


def folder_of(feed_url: str) -> str:
    """The folder that a feed would be the feed of: its address without the usual names of feeds."""
    if not (parts := split(feed_url)):
        return ""
    path = parts.rest[:LONGEST_PATH]
    account = _ACCOUNTS_FEED.match(path)
    return origin_of(feed_url) + (account[0] if account else _FEED_NAME.sub("", path))


def is_narrow(url: str) -> bool:
    """Whether this is the address of a tag, a category or a search, or of the feed of one."""
    return bool(_NARROW.search(url))
