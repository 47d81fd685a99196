"""What the user says with `post = true` or `false`: which pages of their blog count as posts."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from blogmap.config import Correction, Url
from blogmap.urls import address, origin_of, prefixes

PAGES_FOR_AN_EXCEPTION = 2  # a folder gets one line if it has more chosen pages than this for each other one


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
        """Few lines that say this of the `chosen` pages, and leave the other `pages` as they count.

        A line that is no longer needed has None.
        """
        chosen_below = Counter(above for url in chosen for above in prefixes(_key(url)))
        others_below = Counter(above for url in pages if url not in chosen for above in prefixes(_key(url)))
        lines = dict[str, str]()  # by key
        for url in sorted(chosen, key=_key):
            folders = [
                folder
                for folder in prefixes(address(url))
                if "/" in folder
                and chosen_below[folder.lower()]
                > max(1, PAGES_FOR_AN_EXCEPTION * others_below[folder.lower()])
            ]
            is_alone = not folders or folders[-1] == address(url)
            line = url if is_alone else f"{origin_of(url)}/{folders[-1].partition('/')[2]}/"
            lines.setdefault(_key(line), line)
        new = dict.fromkeys(lines, counts)
        changes: dict[str, bool | None] = {
            url: None
            for url in self.lines
            if _key(url) in new or (not others_below[_key(url)] and _nearest(new, url) is not None)
        }
        needless = set(map(_key, changes))
        said = {key: value for key, value in self._said.items() if key not in needless} | new
        changes |= dict.fromkeys(lines.values(), counts)
        for url in sorted(pages, key=_key):  # the exceptions, each before the pages below it
            right = [counts] if url in chosen else [pages[url], self.said_of(url)]
            if _nearest(said, url) not in right:
                changes |= {line: None for line in self.lines if _key(line) == _key(url)}
                changes[url] = said[_key(url)] = counts if url in chosen else pages[url]
        return changes


def _nearest(said: dict[str, bool], url: str) -> bool | None:
    return next((said[above] for above in prefixes(_key(url)) if above in said), None)


def _key(url: str) -> str:
    return address(url).lower()
