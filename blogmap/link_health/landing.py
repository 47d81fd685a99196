"""Where a request for a link ended, and what was there."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from blogmap.link_health.cited_pages import CitedPage
from blogmap.link_health.link_paths import is_same_page, name_terms
from blogmap.replies.sameness import OWN_LINKS_OF_A_SITE, are_different_texts, could_be_one_of, is_one_of
from blogmap.replies.verdicts import Finding, Obstacle, Verdict
from blogmap.replies.wording import Wording, terms_in, terms_of_url
from blogmap.urls import address, host_of

FEWEST_ADVERTS = 2
TELLING_TERMS = 2  # fewer, such as "here" or "index", are found on any page


@dataclass(frozen=True, slots=True)
class Landing:
    asked: str
    url: str
    finding: Finding
    wording: Wording | None = None  # None unless it is text
    moved_to: str = ""  # where permanent redirects led
    wait: float = 0  # seconds for which the site asks to be left alone

    @property
    def answered(self) -> bool:
        """A mark of parking can be quoted in an article, so a link's own page gets a closer look."""
        return self.finding.verdict == Verdict.ANSWERED or self.has_parking_mark

    @property
    def has_parking_mark(self) -> bool:
        return self.finding.obstacle == Obstacle.PARKED

    @property
    def absent(self) -> bool:
        return self.finding.verdict == Verdict.ABSENT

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
        return self.is_short and bool(self.wording and self.wording.own_paths < OWN_LINKS_OF_A_SITE)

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

    def bears_words_of(self, cited: CitedPage) -> bool:
        """Whether its headings have most words of the link's address, or of a link's text."""
        headings = self.wording.heading_terms if self.wording else frozenset()
        for terms in (name_terms(cited.url), *map(terms_in, cited.texts)):
            words = set(filter(str.isalpha, terms)) - terms_of_url(f"https://www.{host_of(cited.url)}")
            if len(words) >= TELLING_TERMS and 3 * len(words & headings) >= 2 * len(words):
                return True
        return False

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


def _echo(*landings: Landing) -> set[str]:
    """Error pages repeat the address that was asked for."""
    return set().union(*(terms_of_url(landing.asked) for landing in landings))
