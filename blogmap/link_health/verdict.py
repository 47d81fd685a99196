"""What is made of a cited page, and the evidence for it."""

from dataclasses import dataclass

from blogmap.items.link_checks import LinkState
from blogmap.link_health.cited_pages import CitedPage
from blogmap.replies.landing import Landing, Look
from blogmap.replies.page_names import is_same_page
from blogmap.urls import without_tracking

OK, MOVED, DEAD, UNSURE = LinkState.OK, LinkState.MOVED, LinkState.DEAD, LinkState.UNSURE

AT_A_GATE = "it asks for a login, a consent or a proof of being human"
DRAWN_BY_SCRIPT = "a script draws its page, so it looks the same as an address that does not exist"
SOFT_404 = "it gives the same page as an address that does not exist"


@dataclass(frozen=True, slots=True)
class Judgement:
    state: LinkState
    reason: str
    page: Landing
    made_up: tuple[Landing, ...] = ()  # the replies that showed `page` to be a stand-in
    doubt: str = ""  # why it is dead, if the page's captures bear that out
    is_same_page: bool = False  # whether what it has moved to is shown to be the page that was cited


@dataclass(frozen=True, slots=True)
class LinkEvidence:
    cited: CitedPage
    page: Landing  # what its link gave
    look: Look  # asks for any other address
    made_up: tuple[Landing, ...] = ()

    def dead(self, reason: str) -> Judgement:
        return Judgement(DEAD, reason, self.page, self.made_up)

    def unsure(self, reason: str) -> Judgement:
        return Judgement(UNSURE, reason, self.page, self.made_up)

    def in_doubt(self, reason: str) -> Judgement:
        return Judgement(UNSURE, reason, self.page, self.made_up, doubt=reason)


def alive(page: Landing) -> Judgement:
    return Judgement(MOVED, "it redirects permanently", page) if has_moved(page) else Judgement(OK, "", page)


def has_moved(page: Landing) -> bool:
    moved_to = without_tracking(page.moved_to)
    return page.was_redirected and bool(moved_to) and not is_same_page(page.asked, moved_to)
