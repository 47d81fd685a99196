"""What one redirected post says about the rest of its blog."""

from typing import NamedTuple

from blogmap.urls import address, is_under, without_fragment, without_query

SHORTEST_NAME = 3  # characters; a shorter one, such as "12", turns up in other names by chance
_ORIGIN = 3  # parts of an address that is split at its slashes: the scheme, nothing and the host


class Move(NamedTuple):
    old: str  # the start of the address that changed
    new: str

    def apply(self, url: str) -> str | None:
        """Where `url` is now, if it was below the old address."""
        return self.new + address(url)[len(address(self.old)) :] if is_under(url, self.old) else None


def move_between(url: str, landed: str) -> Move | None:
    """A blog that moves keeps its posts' names. None for any other redirect: it speaks for one link."""
    old, new = (without_fragment(link).rstrip("/").split("/") for link in (url, landed))
    if "?" in landed and "?" not in url:  # a login page names in its query the page that was asked for
        new = without_query(landed).rstrip("/").split("/")
    if len(name := _stem(old[-1])) < SHORTEST_NAME or name not in _stem(new[-1]):
        return None
    while len(old) > _ORIGIN and len(new) > _ORIGIN and _stem(old[-1]) in (name, _stem(new[-1])):
        old, new = old[:-1], new[:-1]
    return Move("/".join(old), "/".join(new))


def _stem(segment: str) -> str:
    return segment.lower().partition(".")[0]
