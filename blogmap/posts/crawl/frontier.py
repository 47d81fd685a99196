"""What is left to read of a blog. It follows from the pages seen, so a killed run can go on."""

from collections import defaultdict, deque
from itertools import filterfalse
from typing import Literal, NamedTuple

from blogmap import urls
from blogmap.items.crawled_pages import Anchor, ListedPage, Page
from blogmap.posts.counting import PostChoices
from blogmap.posts.crawl.bounds import Bounds, teasers, worth_reading
from blogmap.posts.crawl.coverage import Coverage
from blogmap.posts.crawl.deferred import Deferred, MissingPages
from blogmap.posts.crawl.endless import Repeats
from blogmap.posts.crawl.outdated import OutdatedPages
from blogmap.posts.detect.box_tree import lineage
from blogmap.posts.detect.labels import is_discussion, is_headline, is_hidden, is_topic
from blogmap.posts.detect.paths import LATER_PART, is_archive, is_index
from blogmap.posts.detect.post_pages import find_post_pages
from blogmap.posts.detect.site import CrawledSite

Role = Literal["page", "listing", "list"]  # a list is a feed or a sitemap


class QueuedUrl(NamedTuple):
    url: str
    role: Role = "page"


class Frontier:
    """What the index and the feed list is asked for at once. All else is deferred until `explore`."""

    def __init__(
        self, bounds: Bounds, seen: dict[str, Page], home: str, choices: PostChoices | None = None
    ) -> None:
        self.bounds, self.seen, self.home = bounds, seen, urls.address(home)
        self.queue = deque[QueuedUrl]()
        self.asked = {self.home}
        self._site = CrawledSite({}, home)
        self._deferred, self._missing, self._repeats = (
            Deferred(bounds.root, choices or PostChoices({})),
            MissingPages(),
            Repeats(),
        )
        self._outdated = OutdatedPages(seen, list(filter(self._is_listing, seen.values())))
        self._followed = defaultdict[tuple[bool, bool], set[Anchor]](set)  # by the sort of page that has them

    def ask(self, url: str, role: Role = "page", *, again: bool = False) -> None:
        address = urls.address(url)
        if address in self.asked or (address in self.seen and not again):
            return
        paused = {} if again or role != "page" else self._missing.paused
        if paused and (kind := self._deferred.kind_of(address)) in paused:
            paused[kind][address] = url
        else:
            self._enqueue(url, role)

    def ask_again(self, page: Page) -> None:
        is_list = page.kind in ("feed", "sitemap", "sitemaps") or not worth_reading(
            page.url, page.kind == "html"
        )
        self.ask(page.url, "list" if is_list else "listing" if self._is_listing(page) else "page", again=True)

    def offer(self, url: str, role: Role = "page") -> None:
        """Ask for a page if it is the blog's, unless it is an archive."""
        if url := self._within_bounds(url):
            self._ask_unless_archive(url, role)

    def follow(self, page: Page) -> None:
        """Ask for what `page` lists, and defer all else that it leads to."""
        if (address := urls.address(page.url)) in self.asked and not is_index(address):
            self._note_outcome(self._deferred.kind_of(address), page)
        if page.dead_end:
            return
        if page.next:
            self.offer(page.next, "listing" if page.kind == "html" else "page")
        for feed in self.feeds_of(page):
            self.ask(feed, "list")
        for listed in page.mentions:
            self._follow_listed(page, listed)
        self._follow_anchors(page, address)

    def explore(self) -> bool:
        """Once all that was asked for is read, ask for more if posts may still hide. Says whether it did."""
        asked_before = len(self.asked)
        for url in self._missing.take_sample():
            self._enqueue(url)
        if len(self.asked) == asked_before:
            coverage = Coverage(site := self.site(), find_post_pages(site).posts)
            for address in self._deferred.next_batch(coverage, self._unread()):
                self.ask(self._deferred.urls[address])
            if len(self.asked) == asked_before and coverage.rests_on_the_front_page:
                self.ask(f"{self.bounds.folder}archive/")
                self.ask(f"{self.bounds.folder}archive/index.json", "list")  # Micro.blog's, as a JSON Feed
        return len(self.asked) > asked_before

    def passed_over(self) -> list[str]:
        """The addresses that may well be pages, and that were not read."""
        return list(filterfalse(self._deferred.is_stray, self._unread()))

    def _unread(self) -> set[str]:
        return self._deferred.urls.keys() - self.seen.keys() - self.asked

    def site(self) -> CrawledSite:
        """The pages seen so far, taken together."""
        if self._site.seen != self.seen:
            self._site = CrawledSite(self.seen.copy(), self.home, self._site)
        return self._site

    @property
    def warnings(self) -> list[str]:
        return self._missing.warnings

    def feeds_of(self, page: Page) -> list[str]:
        """Its best feed on its own host. A development build advertises that at localhost."""
        feeds = [self.bounds.at_home(url) if "://localhost" in url else url for url in page.feeds]
        return [url for url in feeds if self.bounds.holds_list(urls.address(url))][:1]

    def is_one_too_many(self, page: Page) -> bool:
        return self._repeats.is_one_too_many(page)

    def outdated_by(self, page: Page) -> list[Page]:
        """The stored pages that this new version of a list or a listing shows to be out of date."""
        if not (old := self.seen.get(urls.address(page.url))):
            return []
        if page.kind != "html":
            addresses = self._outdated.in_list(old, page)
        else:
            addresses = self._outdated.in_listing(page) if self._is_listing(page) else []
        return [
            self.seen[address] for address in addresses if address in self.seen and address not in self.asked
        ]

    def _follow_listed(self, page: Page, listed: ListedPage) -> None:
        if page.kind == "sitemaps":
            if self.bounds.holds_list(urls.address(listed.url)):
                self.ask(listed.url, "list", again=not listed.stamp)
        elif url := self._within_bounds(listed.url, is_listed=True):
            self._deferred.note_link(urls.address(url))
            (self.ask if page.kind == "feed" else self._defer)(url)

    def _follow_anchors(self, page: Page, address: str) -> None:
        is_listing = self._is_listing(page)
        on_index = is_listing and (address == self.home or not is_archive(address))
        followed = self._followed[is_listing, on_index]
        teased = teasers(page) if is_listing and self.bounds.root != self.bounds.host else set()
        for anchor in page.anchors if teased else filterfalse(followed.__contains__, page.anchors):
            followed.add(anchor)
            if not anchor.to or is_hidden(anchor) or _is_to_a_comment(anchor, address):
                continue
            is_listed = is_listing and is_headline(anchor)
            if not (
                url := self._within_bounds(anchor.url, is_listed=is_listed, is_teaser=anchor.to in teased)
            ):
                continue
            if not is_listing and any(
                is_discussion(page.boxes[box].label) for box in lineage(page, anchor.box)
            ):
                self._deferred.note_link_in_comments(urls.address(url))
            else:
                self._deferred.note_link(urls.address(url), "" if is_listed else address, anchor.text)
            if on_index and is_listed and is_archive(anchor.to):
                self._deferred.headlined.add(urls.address(url))
            if is_listed or (on_index and not is_topic(anchor, page.boxes[anchor.box].label)):
                self._ask_unless_archive(url)
            else:
                self._defer(url)

    def _within_bounds(self, url: str, *, is_listed: bool = False, is_teaser: bool = False) -> str:
        """`url` as it is to be asked for, or nothing."""
        url = worth_reading(url, is_listed)
        address = urls.address(url)
        return url if self.bounds.holds(address) or (is_teaser and self.bounds.may_list(address)) else ""

    def _ask_unless_archive(self, url: str, role: Role = "page") -> None:
        if is_archive(address := urls.address(url)) or self._deferred.is_stray(address):
            self._defer(url)
        else:
            self.ask(url, role)

    def _defer(self, url: str) -> None:
        if (address := urls.address(url)) not in self._deferred.urls:
            self._deferred.urls[address] = url
            leads_on = not is_archive(address) and (is_index(address) or LATER_PART.fullmatch(address))
            if (leads_on and not self._deferred.is_stray(address)) or self._deferred.is_wanted(address):
                self.ask(url)

    def _enqueue(self, url: str, role: Role = "page") -> None:
        self.asked.add(address := urls.address(url))
        if role != "list" and is_index(address):
            role = "page" if is_archive(address) else "listing"
        # The index is a chain, so it must not wait behind the posts.
        (self.queue.append if role == "page" else self.queue.appendleft)(
            QueuedUrl(self.bounds.at_home(url), role)
        )

    def _note_outcome(self, kind: str, page: Page) -> None:
        if page.kind != "absent":
            for url in self._missing.note_served(kind):
                self.ask(url)
        elif self._missing.note_missing(kind):
            waiting = [queued for queued in self.queue if urls.address(queued.url) not in self.seen]
            read_before = [queued for queued in self.queue if urls.address(queued.url) in self.seen]
            self.queue.clear()
            self.queue += read_before
            for queued in waiting:  # those of this kind are now paused
                self.asked.remove(urls.address(queued.url))
                self.ask(*queued)

    def _is_listing(self, page: Page) -> bool:
        address = urls.address(page.url)
        return page.kind == "html" and bool(page.next or address == self.home or is_index(address))


def _is_to_a_comment(anchor: Anchor, page: str) -> bool:
    """A link to a place on its own page, with a parameter that only says which place."""
    return (
        "#" in anchor.url
        and anchor.to.startswith((f"{page}?", f"{page}&"))
        and "/" in page
        and not is_index(page)
    )
