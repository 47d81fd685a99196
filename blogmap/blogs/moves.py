"""What one redirected post says about the rest of its blog."""

from typing import NamedTuple

from blogmap.urls import address, is_under


class Move(NamedTuple):
    old: str  # the start of the address that changed
    new: str

    def apply(self, url: str) -> str | None:
        """Where `url` is now, if it was below the old address."""
        return self.new + address(url)[len(address(self.old)) :] if is_under(url, self.old) else None


def move_between(url: str, landed: str) -> Move | None:
    """A blog that moves keeps its posts' names. None for any other redirect: it speaks for one link."""
    old, new = (link.partition("#")[0].rstrip("/").split("/") for link in (url, landed))
    if len(name := _stem(old[-1])) < 3 or name not in _stem(new[-1]):
        return None
    while len(old) > 3 and len(new) > 3 and _stem(old[-1]) in (name, _stem(new[-1])):
        old, new = old[:-1], new[:-1]
    return Move("/".join(old), "/".join(new))


def _stem(segment: str) -> str:
    return segment.lower().partition(".")[0]
