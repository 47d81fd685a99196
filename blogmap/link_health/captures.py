"""Choosing among a page's captures. The archive keeps error pages and parked domains too, so each is read."""

import time
from collections.abc import Awaitable, Callable
from dataclasses import replace

from blogmap.dates import DAY, parse_date
from blogmap.link_health.cited_pages import TELLING_TERMS, CitedPage
from blogmap.link_health.verdict import DEAD, MOVED, UNSURE, Judgement, alive
from blogmap.link_health.wayback import Capture
from blogmap.replies.landing import Landing
from blogmap.replies.sameness import resembles
from blogmap.replies.wording import Wording

MOST_READ = 4  # captures on each side of a day
LASTING = 30 * DAY  # no maintenance takes as long
SOON_AFTER = 365 * DAY  # a domain is paid for by the year, so within one of a citation it has the same owner

ReadCapture = Callable[[Capture], Awaitable[Landing]]


class CaptureHistory:
    """The captures of one cited page, oldest first. Each is read at most once."""

    def __init__(self, cited: CitedPage, captures: list[Capture], read: ReadCapture) -> None:
        self.cited, self.captures, self._read = cited, captures, read
        self._pages: dict[Capture, Landing] = {}

    async def nearest_good(self, day: str, dead: Judgement | None = None) -> Capture | None:
        """The page was alive on the day that it was cited, so a later capture must resemble an earlier one.

        A capture of what the `dead` link gives today is never good.
        """
        moment, pages = (
            moment_of(day, self.captures),
            [capture for capture in self.captures if not capture.was_absent],
        )
        before = [capture for capture in reversed(pages) if capture.time <= moment][:MOST_READ]
        after = [capture for capture in pages if capture.time > moment][:MOST_READ]
        earlier = await anext((capture for capture in before if await self._is_good(capture, dead)), None)
        then = self._pages[earlier] if earlier else None
        if then and then.is_bare and not self.cited.is_named_on(then):  # it may be a "coming soon"
            for later in after[:1]:
                if await self._is_good(later, dead) and self.cited.is_named_on(self._pages[later]):
                    return later
        for later in after:
            if earlier and later.time - moment >= moment - earlier.time:
                break
            if await self._is_good(later, dead) and self._is_still_the_page(self._pages[later], then):
                return later
        return earlier

    async def last_good(self) -> Capture | None:
        """The last that is still the page that was cited. A page seldom comes back, so this bisects."""
        if not (first := await self.nearest_good(self.cited.first_day)):
            return None
        later = [capture for capture in self.captures if capture.time > first.time and not capture.was_absent]
        last, index = first, len(later) - 1
        while later:
            if await self._is_good(later[index], None) and self._is_same_site(later[index], last):
                last, later = later[index], later[index + 1 :]
            else:
                later = later[:index]
            index = len(later) // 2
        return last

    async def last_seen(self, dead: Judgement, since: float) -> float:
        """When the archive got the page itself, if its latest capture is that and is from `since` on."""
        last = self.captures[-1] if self.captures else None
        if not last or last.was_absent or last.time < since or not await self._is_good(last, dead):
            return 0
        cited = await self.nearest_good(self.cited.first_day, dead)
        return last.time if cited and self._is_still_the_page(self._pages[last], self._pages[cited]) else 0

    async def resolve_doubt(self, today: Judgement) -> Judgement:
        """Today's page is alive if it was there when cited, and dead if it has long stood in for another."""
        day, seems_alive = self.cited.first_day, today.state != UNSURE
        capture = await self.nearest_good(day)
        then = self._pages[capture] if capture else None
        is_unchanged = bool(then and _resembles(today.page, then))
        if (
            capture
            and is_unchanged
            and capture.time <= moment_of(day, self.captures)
            and not today.page.was_redirected
        ):
            return alive(today.page)
        may_change = self.cited.is_front or today.page.was_redirected
        may_be_itself = not then or is_unchanged or (may_change and _keeps_headings(today.page, then))
        if may_be_itself and (seems_alive or self.cited.is_front):
            if capture and today.state == MOVED:
                return replace(today, doubt="", is_same_page=self._proves_move(capture, today))
            return replace(today, doubt="")
        state = DEAD if await self._has_lasted(today) else UNSURE
        return replace(today, state=state, reason=today.doubt, doubt="")

    def _proves_move(self, capture: Capture, today: Judgement) -> bool:
        """A capture from long after the citation may be the new owner's, so it can only speak against."""
        now, then = today.page, self._pages[capture]
        if not (now.wording and then.wording):
            return today.is_same_page
        has_same_name = self.cited.is_front and _shares_headings(now.wording, then.wording)
        is_of_the_time = capture.time <= moment_of(self.cited.first_day, self.captures) + SOON_AFTER
        return (_resembles(now, then) or has_same_name) and (is_of_the_time or today.is_same_page)

    def _is_same_site(self, later: Capture, earlier: Capture) -> bool:
        """A notice of leaving is short, and keeps little of the page but its name."""
        page, then = self._pages[later], self._pages[earlier]
        return _keeps_headings(page, then) or self._is_still_the_page(page, then)

    async def _has_lasted(self, today: Judgement) -> bool:
        """Whether the archive, too, has found no page or today's page, since long ago."""
        old = [capture for capture in self.captures if capture.time < time.time() - LASTING]
        for capture in old[-1:] + self.captures[-1:]:
            if not (capture.was_absent or _is_todays(await self._page(capture), today)):
                return False
        return bool(old)

    async def _is_good(self, capture: Capture, dead: Judgement | None) -> bool:
        page = await self._page(capture)
        if not page.answered or page.looks_parked or (dead and _is_todays(page, dead)):
            return False
        return not (
            page.wording and (page.wording.script_redirect or (page.wording.is_gate and page.is_bare))
        )

    def _is_still_the_page(self, later: Landing, then: Landing | None) -> bool:
        if self.cited.is_named_on(later) or (then and self.cited.is_front and _keeps_headings(later, then)):
            return True
        return _resembles(later, then) if then else not later.is_bare

    async def _page(self, capture: Capture) -> Landing:
        if capture not in self._pages:
            self._pages[capture] = await self._read(capture)
        return self._pages[capture]


def _is_todays(page: Landing, today: Judgement) -> bool:
    if not (page.wording and page.wording.terms):
        return False
    return page.is_like(today.page) or bool(today.made_up and page.is_like(*today.made_up))


def _resembles(page: Landing, earlier: Landing) -> bool:
    """Files are not read, so any two are taken for the same."""
    if page.wording and earlier.wording:
        return resembles(page.wording, earlier.wording)
    return not (page.wording or earlier.wording)


def moment_of(day: str, captures: list[Capture]) -> float:
    """An undated post is given the page's first capture, which is the least likely to have rotted."""
    if moment := parse_date(f"{day}T12:00Z"):
        return moment.timestamp()
    return captures[0].time if captures else 0


def _keeps_headings(page: Landing, earlier: Landing) -> bool:
    """Whether most words of the earlier headings remain, as a site's name does when all else changes."""
    if not (page.wording and earlier.wording):
        return False
    headings = earlier.wording.heading_terms
    return 2 * len(headings & page.wording.terms) > len(headings)


def _shares_headings(page: Wording, earlier: Wording) -> bool:
    """Stricter than `_keeps_headings`: any long text has a few given words somewhere."""
    shared = len(page.heading_terms & earlier.heading_terms)
    return shared >= TELLING_TERMS and 2 * shared > len(earlier.heading_terms)
