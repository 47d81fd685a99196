"""Whether a page resembles the known posts in address and template."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from blogmap.html.pagers.page_numbers import is_paged
from blogmap.items.crawled_pages import Page
from blogmap.posts.detect.paths import date_in, is_period, shape, without_language
from blogmap.posts.detect.shares import FEWEST_TO_COMPARE, MOST, NEARLY_ALL, common
from blogmap.posts.detect.site import CrawledSite
from blogmap.urls import prefixes, without_query


class Resemblance:
    def __init__(
        self, site: CrawledSite, posts: set[str], dated: set[str], marks: dict[str, set[str]]
    ) -> None:
        self.site, self.posts, self.dated, self.marks = site, posts, dated, marks
        shapes = Counter(map(shape, posts))
        # A shape that only one post has may be that of a page which the feed happens to list.
        self.shapes = {name for name, count in shapes.items() if count > 1} or set(shapes)
        self.folders = {_folder(address) for address in posts if shape(address) in self.shapes}
        self.topics_in = Counter(map(_folder, self.folders))
        self.linked = set[str]().union(*(site.links[address] for address in posts))
        self.template = common([marks[address] for address in posts], NEARLY_ALL)
        self.byline = _byline(self.template)
        self.dated_looks = Counter(frozenset(marks[address]) for address in posts if _byline(marks[address]))
        self._with_twins: dict[frozenset[str], bool] = {}
        self.are_dated = len(posts & dated) >= NEARLY_ALL * len(posts)

    def is_post_unlisted(self, address: str, *, is_vouched: bool) -> bool:
        """Whether a page is a post though no index may list it."""
        has_shape = shape(address) in self.shapes
        if self.are_dated and address not in self.dated:
            return False
        if has_shape and "9" in shape(address):
            return address in self.dated or self._fit(address) >= MOST
        if is_vouched:
            return has_shape or self._fit(address) >= NEARLY_ALL or self._has_twins(address)
        if not has_shape and _folder(address) in self.posts:
            return False  # an attachment or a further part
        has_template = self.byline <= self.marks[address] and self._fit(address) >= NEARLY_ALL
        is_in_place = has_shape or bool(date_in(address)) or self._is_in_topic_folder(address)
        return is_in_place and (has_template or self._has_twins(address))

    def is_post_listed(self, address: str, *, is_single: bool) -> bool:
        """Whether a page that an index lists among posts is one."""
        has_shape, is_dated = shape(address) in self.shapes, address in self.dated
        if not is_single:  # /archives/2010 may be post 2010, and /tags a post about tags
            is_numbered = not is_period(address) or "9" in shape(address)
            return (
                has_shape and is_numbered and is_dated and not is_paged(address) and self._fit(address) == 1
            )
        return has_shape or (self._fit(address) >= MOST and (is_dated or not self.are_dated))

    def lists_restyled_posts(self, targets: set[str]) -> bool:
        """Whether a list with a known post has mostly pages that are like it in all but their theme."""
        if not self.are_dated or targets.isdisjoint(self.posts):
            return False
        return sum(shape(address) in self.shapes for address in targets & self.dated) > MOST * len(targets)

    def _fit(self, address: str) -> float:
        """How much of the posts' template a page has."""
        return len(self.template & self.marks[address]) / max(1, len(self.template))

    def _has_twins(self, address: str) -> bool:
        """Whether a few posts look just like it, as those of one of the blog's themes do."""
        own, twins = frozenset(self.marks[address]), 0
        if own not in self._with_twins:
            for look, count in self.dated_looks.items():
                if len(look & own) >= NEARLY_ALL * len(look | own) and _byline(look) <= own:
                    twins += count
            self._with_twins[own] = twins >= FEWEST_TO_COMPARE
        return self._with_twins[own]

    def _is_in_topic_folder(self, address: str) -> bool:
        """In a folder below the posts' own or, if they are filed by topic, beside or above those.

        Any other folder may be another section of the site, so its page must be dated and linked from a post.
        """
        folder = _folder(address)
        if self.topics_in[_folder(folder)] > 1 or any(
            "/" in above for above in self.folders.intersection(prefixes(folder))
        ):
            return True
        is_dated_by_address = any("9" in name for name in self.shapes)
        is_near = address in self.linked or self.topics_in[folder] > 1
        return self.dated_looks.total() > MOST * len(self.posts) and not is_dated_by_address and is_near


def template_marks(page: Page) -> set[str]:
    """The parts of a page's template."""
    bylines = {f"date in {box.label}" for box in page.boxes if box.date}
    return {f"says {page.says}", *bylines}.union(*map(_marks_of, {box.label for box in page.boxes}))


def _byline(marks: Iterable[str]) -> set[str]:
    return {mark for mark in marks if mark.startswith("date")}


def _folder(address: str) -> str:
    return without_query(without_language(address)).rpartition("/")[0]


@lru_cache(maxsize=4096)
def _marks_of(label: str) -> list[str]:
    tag, *names = label.split()
    return [tag + name for name in names] or [tag]
