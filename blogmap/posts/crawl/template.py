"""Telling what is a page's own from what the blog's template puts on every page."""

from blogmap.items.crawled_pages import Page
from blogmap.posts.detect.labels import is_headline
from blogmap.posts.detect.paths import is_index, shape
from blogmap.posts.detect.shares import MOST, common
from blogmap.replies.markers import LONGEST_NOTICE
from blogmap.replies.wording import OWN_LINKS_OF_A_SITE
from blogmap.urls import address

PAGES_SAMPLED = 40


class Template:
    """What most of the blog's stored pages have in common."""

    def __init__(self, pages: dict[str, Page], home: str) -> None:
        singles = [page for here, page in pages.items() if page.boxes and here != home and not is_index(here)]
        sample = singles[:: max(1, len(singles) // PAGES_SAMPLED)]
        self._traits = common(list(map(_traits, sample)), MOST, least=2)
        self._links = common(list(map(_inward_links, sample)), MOST, least=2) | {home}

    def is_another_page(self, old: Page, new: Page) -> bool:
        """Whether `new` has nothing that was the old page's own. An edit or a new theme keeps something."""
        own = _traits(old) - self._traits
        return bool(own) and own.isdisjoint(_traits(new))

    def has_lost_its_list(self, old: Page, new: Page) -> bool:
        """Whether an index page no longer leads to posts, or to any other index."""
        before, now = self._own_links(old), self._own_links(new)
        shapes = set(map(shape, before))
        leads_on = len(now) >= OWN_LINKS_OF_A_SITE or any(is_index(to) or shape(to) in shapes for to in now)
        has_headlines = any(anchor.to in now and is_headline(anchor) for anchor in new.anchors)
        return bool(before) and not (leads_on or has_headlines)

    def says_little(self, page: Page) -> bool:
        return sum(box.prose for box in page.boxes if box.opening not in self._traits) <= LONGEST_NOTICE

    def _own_links(self, page: Page) -> set[str]:
        return _inward_links(page) - self._links - {address(page.url)}


def _traits(page: Page) -> set[str]:
    """Its titles, its dates, the openings of its texts and its links to other sites."""
    return {
        *page.titles,
        *(heading.text for heading in page.headings),
        page.published,
        *(box.date for box in page.boxes),
        *(box.opening for box in page.boxes if box.prose),
        *(anchor.url for anchor in page.anchors if not anchor.to),
    } - {""}


def _inward_links(page: Page) -> set[str]:
    return {anchor.to for anchor in page.anchors if anchor.to}
