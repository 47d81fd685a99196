"""Asking the Wayback Machine. middlewares/wayback_pace.py keeps every request within its rate limits."""

from blogmap.link_health.captures import CaptureHistory, moment_of
from blogmap.link_health.cited_pages import CitedPage, page_url
from blogmap.link_health.wayback import (
    PAGES,
    REDIRECTS,
    Capture,
    cannot_be_played,
    index_url,
    is_excluded,
    may_hold_key,
    original_of,
    read_index,
)
from blogmap.replies.landing import Landing
from blogmap.replies.page_names import is_front_page
from blogmap.replies.reply import Reply
from blogmap.replies.verdicts import POSTPONED, refusal
from blogmap.stages.run import Run
from blogmap.urls import without_tracking
from blogmap.urls.sites import site_of

REDIRECTS_READ = 3  # the nearest may only lead from http:// to https://


class WaybackRefused(Exception):
    """Nothing was learnt about the page's captures."""


class WaybackMachine:
    """The questions about one page. If they have `long_failed`, any capture that fails is passed over."""

    def __init__(self, run: Run, *, long_failed: bool = False) -> None:
        self.run, self.long_failed = run, long_failed
        self.replies: dict[Capture, Reply] = {}
        self.has_passed_over = False

    async def history_of(self, cited: CitedPage) -> CaptureHistory:
        return CaptureHistory(cited, await self._captures_of(cited.target or cited.url, PAGES), self._read)

    async def redirect_of(self, url: str, day: str) -> str:
        """The other site's address to which `url` led at about that day. Empty if the archive cannot say."""
        captures = await self._captures_of(url, REDIRECTS)
        moment = moment_of(day, captures)
        for capture in sorted(captures, key=lambda capture: abs(capture.time - moment))[:REDIRECTS_READ]:
            reply = await self._play(capture)
            if reply.led_away and (onward := original_of(reply.url)) and site_of(onward) != site_of(url):
                return onward
        return ""

    async def _captures_of(self, url: str, statuses: str) -> list[Capture]:
        if may_hold_key(url):
            return []
        # It is an API with limits of its own, so its robots.txt is not asked for.
        reply = await self.run.fetch(index_url(url, statuses), robots=False)
        captures = read_index(reply.body) if reply.answered else None
        if captures is None and not is_excluded(reply.headers, reply.text):
            raise WaybackRefused(reply.reason or "its index cannot be read")
        return captures or []

    async def _read(self, capture: Capture) -> Landing:
        self.replies[capture] = await self._play(capture)
        return Landing.of(capture.original, self.replies[capture], capture.original)

    async def _play(self, capture: Capture) -> Reply:
        """No redirect is followed: it would lead to another capture, or out to the living web."""
        reply = await self.run.fetch(capture.raw_url, stay=lambda _: False, robots=False, skim=True)
        is_settled = reply.led_away or reply.status == 404 or reply.header("memento-datetime")
        if is_settled or is_excluded(reply.headers, reply.text):
            return reply
        reason = reply.reason or "it gives a page that is no capture"
        is_told_to_wait = reply.status == 429 or reply.finding == POSTPONED
        if is_told_to_wait or not (self.long_failed or cannot_be_played(reply.headers)):
            raise WaybackRefused(reason)
        self.has_passed_over = True
        return reply.found(refusal(reason))


async def last_good_capture(run: Run, url: str, cited_on: str = "") -> tuple[Capture, Reply] | None:
    """The last capture that is still the page which stood at `url` on that ISO day, or else at first."""
    url, wayback = page_url(without_tracking(url)), WaybackMachine(run)
    history = await wayback.history_of(CitedPage(url, is_front=is_front_page(url), days={cited_on[:10]}))
    capture = await history.last_good()
    return (capture, wayback.replies[capture]) if capture else None
