"""Calendars, endless pagers and endless query strings, which show themselves by repeating other pages."""

import re
from collections import Counter, defaultdict
from functools import lru_cache

from blogmap import urls
from blogmap.html.pagers.page_numbers import is_paged, without_paging
from blogmap.items.crawled_pages import Page
from blogmap.posts.detect.paths import is_index

MOST_REPEATS = 60  # real blogs have dozens of empty months, and of posts under a second address
MOST_IDLE_PAGES = 3  # of one pager, in a row; a page or two may hold only posts that were made private
LONGEST_LABEL = 60  # characters; a box with no more, such as the name of a month, is not content
DEEPEST_KIND = 6  # folders; all deeper addresses are of one kind, or a path that grows would never repeat

Showing = tuple[str, str, str]


def showings(page: Page) -> set[Showing]:
    """The links to what may be posts, with where they stand, so that a sidebar's are news only once."""
    boxes = page.boxes
    return {
        (boxes[box].label, tag_path, to)
        for box, tag_path, _, to, _ in page.anchors
        if to and not is_index(to)
    }


class Repeats:
    def __init__(self) -> None:
        self._shown = defaultdict[str, set[Showing]](set)  # by pager
        self._idle_pages = Counter[str]()
        self._contents: set[int] = set()
        self._repeats = Counter[tuple[int, bool, bool]]()

    def is_one_too_many(self, page: Page) -> bool:
        """Whether `page` adds nothing to those before it, and too many others have done the same."""
        address = urls.address(page.url)
        is_idle = (
            is_paged(address) and self._idle_pages_up_to(page, without_paging(address)) >= MOST_IDLE_PAGES
        )
        return self._repeats_up_to(page, address) > MOST_REPEATS or is_idle

    def _idle_pages_up_to(self, page: Page, pager: str) -> int:
        news = showings(page) - self._shown[pager]
        self._shown[pager] |= news
        self._idle_pages[pager] = 0 if news else self._idle_pages[pager] + 1
        return self._idle_pages[pager]

    def _repeats_up_to(self, page: Page, address: str) -> int:
        links = {anchor.to or anchor.url for anchor in page.anchors if not is_index(anchor.to)}
        prose = []
        if not is_index(address):  # the neighbours in its own series are no content
            series = _series(address)
            links = {link for link in links if not link.startswith(address) and _series(link) != series}
            prose = [box.digest for box in page.boxes if box.prose > LONGEST_LABEL]
        if (content := hash((frozenset(links), *prose))) not in self._contents:
            self._contents.add(content)
            return 0
        kind = (min(address.count("/"), DEEPEST_KIND), "?" in address, is_index(address))
        self._repeats[kind] += 1
        return self._repeats[kind]


@lru_cache(maxsize=8192)
def _series(address: str) -> str:
    return re.sub(r"\d+|\?.*", "", address)
