"""The stage: check each link that is due, and take the doubtful and the dead ones to the Wayback Machine."""

import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from math import inf

from blogmap.items.link_checks import SECOND_LOOK, CaptureSearch, LinkCheck
from blogmap.items.posts import Link, Post
from blogmap.link_health.captures import LASTING, CaptureHistory
from blogmap.link_health.check_schedule import days_to_search, is_due, may_search_again, next_check
from blogmap.link_health.cited_pages import CitedPage, cited_pages, ignored_sites
from blogmap.link_health.verdict import DEAD, OK, Judgement
from blogmap.link_health.wayback import ARCHIVE, is_in_the_archive, read_delay
from blogmap.replies import page_names
from blogmap.stages.link_checks.examining import Examiner
from blogmap.stages.link_checks.wayback_machine import WaybackMachine, WaybackRefused
from blogmap.stages.network_watch import WITNESSES
from blogmap.stages.run import Run, together
from blogmap.store.checked_links import all_capture_searches, all_link_checks
from blogmap.text import counted
from blogmap.urls import address, origin_of
from blogmap.workspace import Workspace

MOST_REFUSALS = 5  # by the archive, in a row, after which the rest is left to the next run

SEARCHES = "searches of the Wayback Machine"


async def check_links(
    run: Run, posts: list[Post], *, seconds: float = inf, rest: float = 0, force: bool = False
) -> bool:
    """Begins nothing after so many `seconds`, and then gives False. The next run goes on from there.

    A link that was checked within the last `rest` seconds is left alone.
    """
    read_delay(run.crawler.settings["BLOGMAP_WAYBACK_DELAY"])  # so that a mistake in it is told at once
    for source in run.workspace.config.source:
        if source.start.is_web:
            run.typed(source.start, own=True)
    return await _Round(run, _Agenda(run.workspace, posts, rest, force), seconds).work()


class _Agenda:
    """What is known of each page, and so what is to be done about it."""

    def __init__(self, workspace: Workspace, posts: list[Post], rest: float, force: bool) -> None:
        self.rest, self.force, self.ignored = rest, force, ignored_sites(workspace.config)
        self.pages = [page for page in cited_pages(posts) if not self.ignored.cover(page.url, page.target)]
        self.checks = all_link_checks(workspace.db)
        self.searches = all_capture_searches(workspace.db)
        self._posts = {address(url) for post in posts for url in (post.url, *post.other_urls)}

    def is_a_post(self, page: CitedPage) -> bool:
        """The user's own posts are known to be there, so they are not asked for."""
        return bool(page.own_post) and address(page.url) in self._posts

    def is_due(self, page: CitedPage) -> bool:
        check = self.checks.get(page.written)
        if self.is_a_post(page):
            return not check or check.state != OK
        now = time.time()
        is_resting = check and check.at <= now < check.at + self.rest
        return self.force or (is_due(check, now) and not is_resting)

    def may_tell_archive(self, page: CitedPage) -> bool:
        return not (
            page.own_post or page.may_hold_key or is_in_the_archive(page.url) or self.ignored.cover(ARCHIVE)
        )

    def is_for_archive(self, page: CitedPage) -> bool:
        check = self.checks.get(page.written)
        if not (check and (check.awaits_archive or self.days_to_search(page, check))):
            return False
        return self.may_tell_archive(page) and may_search_again(self.searches.get(page.written), time.time())

    def days_to_search(self, page: CitedPage, check: LinkCheck) -> set[str]:
        search = None if self.force else self.searches.get(page.written)
        return days_to_search(page, search, time.time()) if check.state == DEAD else set()

    def search_of(self, page: CitedPage) -> CaptureSearch:
        return self.searches.get(page.written) or CaptureSearch(page.written, 0)


class _Round:
    def __init__(self, run: Run, agenda: _Agenda, seconds: float) -> None:
        self.run, self.agenda, self.deadline = run, agenda, time.monotonic() + seconds
        once_alive = {
            origin_of(check.url): 1 for check in agenda.checks.values() if check.last_alive == check.at
        }
        self.examiner = Examiner(run, list(once_alive)[-WITNESSES:])
        self.looks: dict[str, tuple[Judgement, float]] = {}  # this run's that are for the archive, and when
        self.refusals: list[str] = []
        self.refusals_in_a_row = 0
        self.is_finished = True

    async def work(self) -> bool:
        """The archive is slow, so what an earlier run left for it does not wait for this run's checks."""
        agenda = self.agenda
        due = {page.written: page for page in agenda.pages if agenda.is_due(page)}
        left_over = [page for page in agenda.pages if page.written not in due]
        failed_before = [page for page in left_over if agenda.search_of(page).failed_at]
        await together(
            self._for_each("links", list(due.values()), lambda page: page.url, self._check),
            self._search_for([page for page in left_over if not agenda.search_of(page).failed_at]),
        )
        await self._search_for([*due.values(), *failed_before])
        if self.refusals:
            self.run.warn(
                f"The Wayback Machine gave no answer about {counted(len(self.refusals), 'link')}: "
                f"{self.refusals[-1]}. A later run asks again."
            )
        return self.is_finished

    async def _for_each(
        self,
        noun: str,
        pages: list[CitedPage],
        url_of: Callable[[CitedPage], str],
        do: Callable[[CitedPage], Awaitable[None]],
    ) -> None:
        async def do_in_time(page: CitedPage) -> None:
            if time.monotonic() < self.deadline:
                await do(page)
            else:
                self.is_finished = False
                self.run.done[noun] -= 1

        await self.run.for_each(noun, pages, url_of, do_in_time)

    async def _check(self, page: CitedPage) -> None:
        agenda, now = self.agenda, time.time()
        if agenda.is_a_post(page):
            await self._record(LinkCheck(page.written, now, OK))  # and due as soon as it is no post
            return
        judgement, last = await self.examiner.examine(page), agenda.checks.get(page.written)
        search = agenda.search_of(page)
        if not agenda.may_tell_archive(page):
            await self._record(next_check(page.written, replace(judgement, doubt=""), last, now))
            return
        check = next_check(page.written, judgement, last, now, search.last_seen)
        # Before a capture replaces a link, the archive is asked once more whether it still gets the page.
        is_newly_confirmed = check.is_confirmed and not (last and last.state == DEAD and last.is_confirmed)
        if judgement.state == DEAD and (is_newly_confirmed or check.state != DEAD):
            check.awaits_archive = bool(search.last_seen) or any(search.captures.values())
            check.is_confirmed &= not check.awaits_archive
        check.awaits_archive |= bool(judgement.doubt)
        await self._record(check)
        if agenda.is_for_archive(page):
            self.looks[page.written] = judgement, now

    async def _search_for(self, pages: list[CitedPage]) -> None:
        """Those for which the archive has failed come last, so that they hold up no others."""
        wanting = filter(self.agenda.is_for_archive, pages)
        in_turn = sorted(wanting, key=lambda page: self.agenda.search_of(page).failed_at)
        await self._for_each(SEARCHES, in_turn, lambda _: ARCHIVE, self._search)

    async def _search(self, page: CitedPage) -> None:
        search = self.agenda.search_of(page)
        if self.refusals_in_a_row >= MOST_REFUSALS:
            self.refusals.append(self.refusals[-1])
            return
        try:
            await self._read_history(page, search)
            self.refusals_in_a_row = 0
        except WaybackRefused as refusal:
            self.refusals.append(str(refusal))
            self.refusals_in_a_row += 1
            now = time.time()
            await self._record(replace(search, failing_since=search.failing_since or now, failed_at=now))

    async def _read_history(self, page: CitedPage, search: CaptureSearch) -> None:
        long_failed = bool(search.failed_at) and time.time() - search.failing_since >= SECOND_LOOK
        wayback = WaybackMachine(self.run, long_failed=long_failed)
        history = await wayback.history_of(page)
        # A bad capture is known by its likeness to today's page, which an earlier run did not keep.
        look = self.looks.pop(page.written, None)
        today, at = look or (await self.examiner.examine(page), time.time())
        if today.doubt:
            today = await history.resolve_doubt(today)
        last = self.agenda.checks[page.written]
        since = min(last.dead_since or at, at - LASTING)
        last_seen = await history.last_seen(today, since) if today.state == DEAD else 0
        check = next_check(page.written, today, last, at, last_seen)
        found = replace(search, last_seen=last_seen, failing_since=0, failed_at=0)
        if days := self.agenda.days_to_search(page, check):
            captures = await self._replacements(wayback, history, today, sorted(days))
            if wayback.has_passed_over and not (long_failed or all(captures.values())):
                raise WaybackRefused("it cannot play a capture")
            found.at, found.captures = time.time(), search.captures | captures
        await self._record(found)
        await self._record(check)

    async def _replacements(
        self, wayback: WaybackMachine, history: CaptureHistory, dead: Judgement, days: list[str]
    ) -> dict[str, str]:
        """By day. Of a shortener or a feed proxy the archive holds only redirects, which lead to the page."""
        alive = ""
        has_no_page = all(capture.was_absent for capture in history.captures)
        if has_no_page and (onward := await self._where_it_led(wayback, history.cited, dead)):
            history, today = await wayback.history_of(onward), await self.examiner.examine(onward)
            alive = onward.written if today.state == OK and not today.doubt else ""
            dead = today if today.state == DEAD else dead
        found = {day: await history.nearest_good(day, dead) for day in days}
        return {day: capture.url if capture else alive for day, capture in found.items()}

    async def _where_it_led(
        self, wayback: WaybackMachine, page: CitedPage, dead: Judgement
    ) -> CitedPage | None:
        """A link that names its page must keep that name: a lapsed domain's redirects are archived too."""
        if page.is_front and not page.is_short:
            return None
        url = await wayback.redirect_of(page.target or page.url, page.first_day)
        url = url or (dead.page.url if page.is_short and dead.page.was_redirected else "")
        if not url or page_names.is_front_page(url) or self.agenda.ignored.cover(url):
            return None
        if not page.is_short and page_names.loses_its_name(page.target or page.url, url):
            return None
        [onward] = cited_pages([Post("", links=[Link(url)])])
        return replace(onward, days=page.days, texts=page.texts)

    async def _record(self, observation: LinkCheck | CaptureSearch) -> None:
        if isinstance(observation, LinkCheck):
            self.agenda.checks[observation.url] = observation
        else:
            self.agenda.searches[observation.url] = observation
        await self.run.record(observation)
