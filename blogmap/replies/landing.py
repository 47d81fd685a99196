"""The evidence of one page: where a request ended, what stood there, and whether it is like another."""

from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from itertools import takewhile
from typing import Self

from blogmap.items.crawled_pages import Page
from blogmap.replies.page_names import is_same_page
from blogmap.replies.reply import Fetched, Reply
from blogmap.replies.sameness import are_different_texts, could_be_one_of, is_one_of
from blogmap.replies.verdicts import ANSWER, Obstacle, Verdict
from blogmap.replies.wording import (
    Wording,
    terms_of_url,
    wording_of,
    wording_of_outline,
    wording_of_text,
)
from blogmap.urls import address, host_of

FEWEST_ADVERTS = 2
QUICK_REFRESH = 2  # seconds, in which nobody reads a page
LARGEST_PAGE = 1024 * 1024  # bytes read; some pages have half of this in styles before their first word

BY_BROWSER = "script or Refresh header"  # a cause of redirects that Scrapy does not follow
_FOR_GOOD = (301, 308, "meta refresh", BY_BROWSER)  # a static host has only the last two to say so


@dataclass(frozen=True, slots=True)
class Landing(Fetched):
    """Of an article, an error page or a parked domain alike. Each stage has its own policy on it."""

    asked: str
    wording: Wording | None = None  # None unless it is text
    moved_to: str = ""  # where permanent redirects led

    @classmethod
    def of(cls, asked: str, reply: Reply, url: str = "") -> Self:
        """`url` is the address that the page had, if `reply` is a capture of it."""
        url = url or reply.url
        hops = len(list(takewhile(lambda hop: hop[1] in _FOR_GOOD, reply.redirects)))
        moved_to = [*(left for left, _ in reply.redirects), url][hops] if hops else ""
        return cls(url, reply.finding, asked, _wording(reply, url), moved_to, wait=reply.wait)

    @classmethod
    def of_outline(cls, page: Page) -> Self:
        return cls(page.url, ANSWER, page.url, wording_of_outline(page))

    @property
    def answered(self) -> bool:
        """A mark of parking can be quoted in an article, so a link's own page gets a closer look."""
        return self.finding.verdict == Verdict.ANSWERED or self.has_parking_mark

    @property
    def has_parking_mark(self) -> bool:
        return self.obstacle == Obstacle.PARKED

    @property
    def was_redirected(self) -> bool:
        return not is_same_page(self.asked, self.url)

    @property
    def is_short(self) -> bool:
        return bool(self.wording and self.wording.is_short)

    @property
    def is_long(self) -> bool:
        return bool(self.wording and self.wording.is_long)

    @property
    def is_bare(self) -> bool:
        """Whether it is short, and lacks the menu that a site's template has."""
        return self.is_short and self.leads_nowhere

    @property
    def leads_nowhere(self) -> bool:
        return not self.wording or self.wording.leads_nowhere

    @property
    def links(self) -> frozenset[str]:
        return self.wording.links if self.wording else frozenset()

    @property
    def inward_links(self) -> frozenset[str]:
        return self.wording.inward_links if self.wording else frozenset()

    @property
    def is_notice(self) -> bool:
        """Whether it says a little, and neither asks for nor awaits anything."""
        says_something = bool(self.wording and self.wording.terms)
        return says_something and not (self.is_long or self.is_shell or self.is_gate)

    @property
    def is_gate(self) -> bool:
        return bool(self.wording and self.wording.is_gate)

    @property
    def is_shell(self) -> bool:
        return bool(self.wording and self.wording.is_shell)

    @property
    def has_own_script(self) -> bool:
        return bool(self.wording and self.wording.has_own_script)

    @property
    def looks_parked(self) -> bool:
        """A parked domain has nothing to say but its own name, above links to adverts."""
        if not (self.wording and self.is_bare):
            return False
        is_named_after_domain = self.wording.headline.casefold().removeprefix("www.") == host_of(self.asked)
        return self.has_parking_mark or (is_named_after_domain and self.wording.own_queries >= FEWEST_ADVERTS)

    def bears_title(self, title: str) -> bool:
        return bool(self.wording and self.wording.bears_title(title))

    @property
    def fingerprint(self) -> Hashable:
        """For sorting many pages at once: equal for those that differ only in their address and in numbers.

        A number in a heading counts, since it may be all that tells Day 1 from Day 2.
        """
        if not self.wording:
            return None
        return self.wording.headings, self.wording.terms - _echo(self), self.wording.links

    def is_like(self, first: "Landing", second: "Landing | None" = None) -> bool:
        """Whether it is the page that another address gave, or is of a kind with two such."""
        second = second or first
        if not (self.wording and first.wording and second.wording):
            return self.shares_destination(first)
        echo = _echo(self, first, second)
        return self.shares_destination(first) or is_one_of(self.wording, first.wording, second.wording, echo)

    def could_be_like(self, other: "Landing") -> bool:
        if (
            self.wording
            and other.wording
            and could_be_one_of(self.wording, other.wording, _echo(self, other))
        ):
            return True
        return self.shares_destination(other)

    def is_another_text_than(self, other: "Landing") -> bool:
        texts = self.wording, other.wording
        return bool(texts[0] and texts[1] and are_different_texts(texts[0], texts[1], _echo(self, other)))

    def shares_destination(self, other: "Landing") -> bool:
        return self.was_redirected and address(self.url) == address(other.url)


Look = Callable[[str], Awaitable[Landing]]


def refresh_is_a_redirect(delay: float, page: Reply) -> bool:
    """A whole page that gives its reader time to read it is that page, wherever it sends them afterwards."""
    return (
        delay <= QUICK_REFRESH
        or not (wording := _wording(page, page.url))
        or (wording.is_short and wording.leads_nowhere)
    )


def _wording(reply: Reply, url: str) -> Wording | None:
    """None for a file, and for a page so large that none of it was downloaded."""
    if reply.is_skimmed and not reply.body:
        return None
    if reply.is_html:
        return wording_of(reply.text[:LARGEST_PAGE], url)
    is_text = reply.header("content-type").startswith(("text/plain", "application/json"))
    return wording_of_text(reply.text[:LARGEST_PAGE]) if is_text else None


def _echo(*landings: Landing) -> set[str]:
    """Error pages repeat the address that was asked for."""
    return set().union(*(terms_of_url(landing.asked) for landing in landings))
