"""Whether two feeds are one writer's, by their bylines, their posts and their names."""

import re
from enum import Enum, auto

from blogmap.feeds.state import name_words
from blogmap.items.parsed_feeds import Feed
from blogmap.kinds.clues import word_from
from blogmap.urls import address_key, host_of
from blogmap.urls.sites import site_of

FEWEST_CARRIED_OVER = 2  # posts; anyone may have one that is called "Hello world"
SHORTEST_NAME = 5  # letters, for it to be known inside a title or a host's name; "ann" is in "planning"

_NOBODY = {"admin", "administrator", "anonymous", "author", "unknown", "webmaster", "root", "me"}


class Writer(Enum):
    SAME = auto()
    UNKNOWN = auto()
    ANOTHER = auto()


def writer_of(new: Feed, old: Feed) -> Writer:
    """The `site` of each is its blog's root."""
    old_names, new_names = _bylines(old), _bylines(new)
    if (
        any(_is_one_name(first, second) for first in old_names for second in new_names)
        or _is_named_after(new, old_names)
        or _is_named_after(old, new_names)
        or _posts_carried_over(new, old) >= FEWEST_CARRIED_OVER
    ):
        return Writer.SAME
    if old_names and new_names:
        return Writer.ANOTHER
    has_same_title = bool(name_words(old.title)) and name_words(old.title) == name_words(new.title)
    return Writer.SAME if has_same_title or _share_a_name(new.site, old.site) else Writer.UNKNOWN


def is_the_same_blog(new: Feed, old: Feed) -> bool:
    """Of a feed on the old one's site. A domain's next owner has other bylines or another title."""
    if _posts_carried_over(new, old):
        return True
    old_words, new_words = name_words(old.title), name_words(new.title)
    if _bylines(old) and _bylines(new):
        return writer_of(new, old) is Writer.SAME
    return not (old_words and new_words and old_words.isdisjoint(new_words))


def _bylines(feed: Feed) -> set[tuple[str, ...]]:
    """The words of each person's name."""
    names = {
        name.lower() for name in (*feed.authors, *(name for post in feed.entries for name in post.authors))
    }
    people = (name.partition("@")[0] for name in names - _NOBODY if not word_from("staff", name))
    return {words for name in people if (words := tuple(re.findall(r"[^\W_]+", name)))}


def _is_one_name(first: tuple[str, ...], second: tuple[str, ...]) -> bool:
    """As "Kit", "Kit Marlow" and "kitmarlow" are, and "Ann Marlow" is not."""
    return "".join(first) == "".join(second) or set(first) <= set(second) or set(second) <= set(first)


def _is_named_after(feed: Feed, names: set[tuple[str, ...]]) -> bool:
    letters = re.sub(r"[\W_]", "", f"{feed.title} {address_key(feed.site)}".lower())
    return any(len(name) >= SHORTEST_NAME and name in letters for name in map("".join, names))


def _posts_carried_over(new: Feed, old: Feed) -> int:
    return len({post.title for post in new.entries} & {post.title for post in old.entries} - {""})


def _share_a_name(new: str, old: str) -> bool:
    """As kit-marlow.platform.example and kitmarlow.example do. One platform's blogs do not."""

    def own_name(url: str) -> str:
        return host_of(url).removeprefix("blog.").partition(".")[0].replace("-", "")

    is_elsewhere = site_of(new) != site_of(old)
    return is_elsewhere and len(own_name(old)) >= SHORTEST_NAME and own_name(old) == own_name(new)
