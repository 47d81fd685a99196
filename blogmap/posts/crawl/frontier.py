"""What is left to read of a blog. It follows from the pages seen, so a killed run can go on."""

import re
from collections import Counter, deque
from functools import lru_cache
from typing import Literal, NamedTuple
from zlib import crc32

from blogmap.items.pages import Page
from blogmap.posts.crawl.bounds import Bounds, teasers
from blogmap.posts.crawl.unread import worth_reading
from blogmap.posts.detect.furniture import is_headline
from blogmap.posts.detect.paths import is_archive, is_index, is_period
from blogmap.urls import address

# Calendars and endless query strings show themselves by repeating what other pages had.
MOST_REPEATS = 60
Role = Literal["page", "listing", "list"]  # a list is a feed or a sitemap


class Lead(NamedTuple):
    url: str
    role: Role = "page"


@lru_cache(maxsize=8192)
def _series(place: str) -> str:
    return re.sub(r"\d+|\?.*", "", place)


def _showings(page: Page) -> set[tuple[str, str, str]]:
    """With their place, so that a sidebar of recent posts is news only once."""
    links = [one for one in page.anchors if one.to and not is_index(one.to)]
    return {(page.boxes[one.box].label, one.tag_path, one.to) for one in links}


class Frontier:
    def __init__(self, bounds: Bounds, seen: dict[str, Page], home: str) -> None:
        self.bounds, self.seen, self.home = bounds, seen, address(home)
        self.queue = deque[Lead]()
        self.asked = {self.home}
        self.archives: dict[str, str] | None = {}  # held back until they prove to be needed
        self._shown = set[object]().union(*(_showings(page) for page in seen.values() if self._lists(page)))
        self._followed, self._contents, self._repeats = set[object](), set[int](), Counter[object]()

    def ask(self, url: str, role: Role = "page", *, again: bool = False) -> None:
        place = address(url)
        if place not in self.asked and (again or place not in self.seen):
            self.asked.add(place)
            if role != "list" and is_index(place):
                role = "page" if is_archive(place) else "listing"
            # The index is a chain, so it must not wait behind the posts.
            (self.queue.append if role == "page" else self.queue.appendleft)(
                Lead(self.bounds.at_home(url), role)
            )

    def ask_again(self, page: Page) -> None:
        is_list = page.kind in ("feed", "sitemap", "sitemaps") or not worth_reading(
            page.url, page.kind == "html"
        )
        self.ask(page.url, "list" if is_list else "listing" if self._lists(page) else "page", again=True)

    def follow(self, page: Page) -> None:
        """Ask for all that `page` leads to."""
        if page.dead_end:
            return
        if page.next:
            self.offer(page.next, "listing" if page.kind == "html" else "page")
        for feed in self.feeds_of(page):
            self.ask(feed, "list")
        for mention in page.mentions:
            if page.kind != "sitemaps":
                self.offer(mention.url, is_listed=page.kind == "feed" or not is_archive(address(mention.url)))
            elif self.bounds.holds_list(address(mention.url)):
                self.ask(mention.url, "list", again=not mention.stamp)
        is_listing = self._lists(page)
        listed = teasers(page) if is_listing and self.bounds.root != self.bounds.host else set()
        for one in page.anchors:
            lead = (one.url, is_listing and is_headline(one), one.to in listed)
            if one.to and lead not in self._followed:
                self._followed.add(lead)
                self.offer(one.url, is_listed=lead[1], is_teaser=lead[2])

    def offer(
        self, url: str, role: Role = "page", *, is_listed: bool = False, is_teaser: bool = False
    ) -> None:
        url = worth_reading(url, is_listed)
        if self.bounds.holds(place := address(url)) or (is_teaser and self.bounds.may_list(place)):
            if self.archives is not None and is_archive(place) and not is_listed:
                self.archives.setdefault(place, url)
            else:
                self.ask(url, role)

    def feeds_of(self, page: Page) -> list[str]:
        """Its best feed on its own host. A development build advertises that at localhost."""
        feeds = [self.bounds.at_home(url) if "://localhost" in url else url for url in page.feeds]
        return [url for url in feeds if self.bounds.holds_list(address(url))][:1]

    def sample_archives(self, count: int) -> None:
        """Ask for enough archive pages, spread over all of them, that `count` have been seen."""
        held = self.archives or {}
        unseen = sorted(
            held.keys() - self.seen.keys(), key=lambda place: crc32(place.encode(errors="replace"))
        )
        for place in unseen[: max(0, count - len(held) + len(unseen))]:
            self.ask(held[place])

    def release_archives(self) -> None:
        held, self.archives = self.archives or {}, None
        for url in held.values():
            self.ask(url)

    def is_one_too_many(self, page: Page) -> bool:
        """Whether `page` adds nothing to those before it, and too many others have done the same."""
        place = address(page.url)
        links = {one.to or one.url for one in page.anchors if not is_index(one.to)}
        if not is_index(place):  # the neighbours in its own series are no content
            links = {link for link in links if not link.startswith(place) and _series(link) != _series(place)}
        prose = [] if is_index(place) else [box.digest for box in page.boxes if box.prose > 60]
        if (content := hash((frozenset(links), *prose))) not in self._contents:
            self._contents.add(content)
            return False
        kind = (min(place.count("/"), 6), "?" in place, is_index(place))
        self._repeats[kind] += 1
        return self._repeats[kind] > MOST_REPEATS

    def outdated_by(self, page: Page) -> list[Page]:
        """The stored pages that this new version of a list or a listing shows to be out of date."""
        if not (old := self.seen.get(address(page.url))):
            return []
        if page.kind == "html":
            places = self._moved_on(page) if self._lists(page) else []
        else:
            before, now = (
                {address(one.url): one.stamp for one in version.mentions} for version in (old, page)
            )
            edited = [place for place in now if before.get(place, now[place]) != now[place]]
            if page.kind == "sitemap" and len(edited) > max(10, len(now) / 2):
                edited = []  # the time of the build, not of an edit
            back = [place for place in now.keys() - before.keys() if self._is_absent(place)]
            places = [*edited, *back, *(before.keys() - now.keys() if page.kind == "sitemap" else [])]
        return [self.seen[place] for place in places if place in self.seen and place not in self.asked]

    def _moved_on(self, page: Page) -> list[str]:
        """While a listing shows posts that none showed before, its older page may do so too."""
        showings = _showings(page)
        news = [to for _, _, to in showings - self._shown]
        self._shown |= showings
        if not news:
            return []
        older = [address(page.next)] if page.next else sorted(filter(is_period, self.seen))[-2:]
        return [*older, *filter(self._is_absent, news)]

    def _lists(self, page: Page) -> bool:
        return page.kind == "html" and bool(
            page.next or address(page.url) == self.home or is_index(address(page.url))
        )

    def _is_absent(self, place: str) -> bool:
        return place in self.seen and self.seen[place].kind == "absent"
