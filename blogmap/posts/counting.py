"""What the user says with `post = true` or `false`: which pages of their blog count as posts."""

from collections.abc import Collection, Iterable, Mapping

from blogmap.config import Correction, Url
from blogmap.urls import address, origin_of, prefixes


class PostChoices:
    """Each is for a page and all below it. The nearest wins."""

    def __init__(self, corrections: Mapping[Url, Correction]) -> None:
        self.lines = {url: said.post for url, said in corrections.items() if said.post is not None}
        self._said = {_key(url): counts for url, counts in self.lines.items()}

    @property
    def counted_in(self) -> list[Url]:
        return [url for url, counts in self.lines.items() if counts]

    def said_of(self, url: str) -> bool | None:
        """`url` may be an `address`."""
        return _nearest(self._said, url) if self._said else None

    def counts(self, url: str, *, by_itself: bool = True) -> bool:
        return by_itself if (said := self.said_of(url)) is None else said

    def without_pages(self, urls: Iterable[str]) -> list[Url]:
        """The lines that bear on none of these."""
        known = {above for url in urls for above in prefixes(_key(url))} if self.lines else set()
        return [url for url in self.lines if _key(url) not in known]

    def changes_for(
        self, chosen: Collection[str], counts: bool, pages: Mapping[str, bool]
    ) -> dict[str, bool | None]:
        """The fewest lines that say this of the `chosen` pages, and leave the other `pages` as they count.

        A line that is no longer needed has None.
        """
        others = {url: is_counted for url, is_counted in pages.items() if url not in chosen}
        shared = {above for url in others for above in prefixes(_key(url))}
        lines = dict[str, str]()  # by key
        for url in sorted(chosen, key=_key):
            own = [above for above in prefixes(address(url)) if "/" in above and above.lower() not in shared]
            is_alone = len(chosen) == 1 or not own or own[-1] == address(url)
            line = url if is_alone else f"{origin_of(url)}/{own[-1].partition('/')[2]}/"
            lines.setdefault(_key(line), line)
        new = dict.fromkeys(lines, counts)
        changes: dict[str, bool | None] = {
            url: None
            for url in self.lines
            if _key(url) in new or (_key(url) not in shared and _nearest(new, url) is not None)
        }
        changes |= dict.fromkeys(lines.values(), counts)
        said = self._said | new
        for url in sorted(others, key=_key):  # a page may have others below it
            if _nearest(said, url) not in (self.said_of(url), others[url]):
                changes[url] = said[_key(url)] = others[url]
        return changes


def _nearest(said: dict[str, bool], url: str) -> bool | None:
    return next((said[above] for above in prefixes(_key(url)) if above in said), None)


def _key(url: str) -> str:
    return address(url).lower()
