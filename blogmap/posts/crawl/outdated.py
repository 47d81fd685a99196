"""Which stored pages a new version of a feed, a sitemap or a listing shows to be out of date."""

from blogmap import urls
from blogmap.items.crawled_pages import Page
from blogmap.posts.crawl.endless import Showing, showings
from blogmap.posts.detect.paths import is_period
from blogmap.posts.detect.shares import MOST

MOST_EDITS = 10  # more new dates than this, on most of a sitemap, are the time of a build


class OutdatedPages:
    def __init__(self, seen: dict[str, Page], listings: list[Page]) -> None:
        self.seen = seen
        self._shown = set[Showing]().union(*map(showings, listings))

    def in_list(self, old: Page, new: Page) -> list[str]:
        """The entries that were edited, that have come back, and that have left a sitemap."""
        before, now = (
            {urls.address(entry.url): entry.stamp for entry in page.mentions} for page in (old, new)
        )
        edited = [address for address in now if before.get(address, now[address]) != now[address]]
        if new.kind == "sitemap" and len(edited) > max(MOST_EDITS, MOST * len(now)):
            edited = []
        back = filter(self._is_absent, now.keys() - before.keys())
        return [*edited, *back, *(before.keys() - now.keys() if new.kind == "sitemap" else [])]

    def in_listing(self, page: Page) -> list[str]:
        """While a listing shows posts that none showed before, its older page may do so too."""
        shown = showings(page)
        news = [to for _, _, to in shown - self._shown]
        self._shown |= shown
        if not news:
            return []
        older = [urls.address(page.next)] if page.next else sorted(filter(is_period, self.seen))[-2:]
        return [*older, *filter(self._is_absent, news)]

    def _is_absent(self, address: str) -> bool:
        return address in self.seen and self.seen[address].kind == "absent"
