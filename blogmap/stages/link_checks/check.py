"""The stage: check each link that is due, then take the doubtful and the dead ones to the Wayback Machine."""

import time
from dataclasses import replace

from blogmap.items.link_checks import CaptureSearch
from blogmap.link_health.captures import CaptureHistory
from blogmap.link_health.check_schedule import days_to_search, next_check
from blogmap.link_health.cited_pages import CitedPage
from blogmap.link_health.verdict import DEAD, Judgement
from blogmap.link_health.wayback import ARCHIVE, is_in_the_archive
from blogmap.stages.link_checks.examining import Examiner, skim_downloads
from blogmap.stages.link_checks.network import Network
from blogmap.stages.link_checks.wayback_machine import WaybackMachine, WaybackRefused
from blogmap.stages.run import Run
from blogmap.store.checked_links import all_capture_searches, all_link_checks
from blogmap.text import counted

MOST_REFUSALS = 5  # by the archive, in a row, after which the rest is left to the next run


async def check_links(run: Run, pages: list[CitedPage], *, force: bool = False) -> None:
    skim_downloads(run.crawler)
    await _Round(run, force).check(pages)


class _Round:
    def __init__(self, run: Run, force: bool) -> None:
        self.run, self.force, self.wayback = run, force, WaybackMachine(run)
        self.checks = all_link_checks(run.workspace.db)
        self.searches = {} if force else all_capture_searches(run.workspace.db)
        once_alive = [check.url for check in self.checks.values() if check.last_alive == check.at]
        self.examiner = Examiner(run, self.wayback, Network(run, self.wayback, once_alive))
        self.for_archive: dict[str, Judgement] = {}  # this run's, by page
        self.refusals: list[str] = []
        self.refusals_in_a_row = 0

    async def check(self, pages: list[CitedPage]) -> None:
        run, now = self.run, time.time()
        due = [page for page in pages if self._is_due(page, now)]
        await run.for_each("links", due, lambda page: page.url, self._check)
        wanting = [page for page in pages if self._is_in_doubt(page) or self._days_to_search(page)]
        await run.for_each("searches of the Wayback Machine", wanting, lambda _: ARCHIVE, self._search)
        if self.refusals:
            run.warn(
                f"The Wayback Machine gave no answer about {counted(len(self.refusals), 'link')}: "
                f"{self.refusals[-1]}. The next run asks again."
            )

    def _is_due(self, page: CitedPage, now: float) -> bool:
        check = self.checks.get(page.url)
        return self.force or not check or not check.at <= now < check.due  # the clock may have been set back

    async def _check(self, page: CitedPage) -> None:
        judgement = await self.examiner.examine(page)
        if not _may_be_sent_to_archive(page):
            judgement = replace(judgement, doubt="")
        await self._record(page, judgement)
        if judgement.doubt or self._days_to_search(page):
            self.for_archive[page.url] = judgement

    async def _search(self, page: CitedPage) -> None:
        today = self.for_archive.pop(page.url, None)
        try:
            if self.refusals_in_a_row >= MOST_REFUSALS:
                raise WaybackRefused(self.refusals[-1])
            await self._read_history(page, today)
            self.refusals_in_a_row = 0
        except WaybackRefused as refusal:
            self.refusals.append(str(refusal))
            self.refusals_in_a_row += 1

    async def _read_history(self, page: CitedPage, today: Judgement | None) -> None:
        captures = await self.wayback.captures_of(page.target or page.url)
        # A bad capture is known by its likeness to today's page, which an earlier run did not keep.
        is_recorded = bool(today and not today.doubt)
        today = today or await self.examiner.examine(page)
        history = CaptureHistory(page, captures, self.wayback.read)
        if today.doubt:
            today = await history.resolve_doubt(today)
        if not is_recorded:
            await self._record(page, today)
        if days := self._days_to_search(page):
            search = self.searches.get(page.url)
            found = {day: await history.nearest_good(day, today) for day in sorted(days)}
            urls = {day: capture.url if capture else "" for day, capture in found.items()}
            await self.run.record(
                CaptureSearch(page.url, time.time(), (search.captures if search else {}) | urls)
            )

    async def _record(self, page: CitedPage, judgement: Judgement) -> None:
        self.checks[page.url] = next_check(page.url, judgement, self.checks.get(page.url), time.time())
        await self.run.record(self.checks[page.url])

    def _is_in_doubt(self, page: CitedPage) -> bool:
        return page.url in self.for_archive and bool(self.for_archive[page.url].doubt)

    def _days_to_search(self, page: CitedPage) -> set[str]:
        check = self.checks.get(page.url)
        if not (check and check.state == DEAD and _may_be_sent_to_archive(page)):
            return set()
        return days_to_search(page, self.searches.get(page.url), time.time())


def _may_be_sent_to_archive(page: CitedPage) -> bool:
    return not (page.is_private or is_in_the_archive(page.url))
