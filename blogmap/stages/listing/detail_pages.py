"""The rows' own pages."""

import time
from collections.abc import AsyncIterator

from blogmap.dates import DAY
from blogmap.items.listing_rows import Details, Row
from blogmap.listings.detail_fields import DetailStandIns, details_on, digest_of
from blogmap.listings.listing_page import UnreadablePage, rows_page_of
from blogmap.listings.queries.results import Results
from blogmap.replies.verdicts import Obstacle
from blogmap.replies.waits import back_off
from blogmap.stages.listing.page_walk import PageReader
from blogmap.store.listings import StoredListing
from blogmap.text import counted
from blogmap.urls import host_of, without_password, without_place

FEWEST_AT_ONCE, MOST_AT_ONCE = 2, 32  # it doubles, so a reader who leaves early has cost few requests
LONGEST_WAIT = 30 * DAY  # before a page that gave nothing is asked for again


class DetailReader:
    def __init__(self, pages: PageReader, stored: StoredListing, results: Results, host: str) -> None:
        run, extractor, self._fetch = pages.run, pages.extractor, pages.fetch_other
        self.run, self._stored, self._results, self._host = run, stored, results, host
        self._selectors, self._digest = extractor.details, digest_of(extractor.details)
        # A pipeline of the user's may change any field, and so which rows a filter wants.
        has_own_pipelines = not all(name.startswith("blogmap.") for name in run.workspace.pipelines)
        self._unknown = set(
            extractor.columns if has_own_pipelines else [*extractor.details, *extractor.blog_fields]
        )
        self._at_once = FEWEST_AT_ONCE
        self._stand_ins = DetailStandIns()
        self._refusals: list[str] = []  # on the listing's own site
        self._absences: list[str] = []  # and all else that gave no page

    async def completed(self, batches: AsyncIterator[list[Row]]) -> AsyncIterator[list[Row]]:
        """The same rows in order, a few at a time. No page is asked for whose row no query could take."""
        async for rows in batches:
            ready, wanted, takeable = list[Row](), dict[str, list[Row]](), 0
            for row in rows if self._selectors else ():
                ready.append(row)
                may_take = self._results.may_take(row, self._unknown)
                if self._lacks_details(row) and may_take and row.url:
                    wanted.setdefault(without_place(row.url), []).append(row)
                takeable += may_take
                if len(wanted) >= self._at_once or takeable >= self._results.room:
                    yield await self._complete(ready, wanted)
                    ready, wanted, takeable = [], {}, 0
            if ready:
                yield await self._complete(ready, wanted)
            elif not self._selectors:
                yield rows

    def _lacks_details(self, row: Row) -> bool:
        """Gives the row what the store has, and says whether its page is to be asked for all the same."""
        if not (details := self._stored.details_of(row)) or details.selectors != self._digest:
            return True
        row.details = details
        if details.has_title:
            self._stand_ins.expect_titles_at(row.url)
        return bool(details.missing_since) and not 0 < details.due - time.time() <= LONGEST_WAIT

    def report(self) -> None:
        if self._absences:
            self.run.warn(
                f"No details for {counted(len(self._absences), 'row')}, such as {self._absences[0]}."
            )
        if self._refusals:
            self.run.fail_at_end(
                f"Cannot read the details of {counted(len(self._refusals), 'row')}, such as "
                f"{self._refusals[0]}. The next run asks again."
            )

    async def _complete(self, rows: list[Row], wanted: dict[str, list[Row]]) -> list[Row]:
        found: dict[str, Details] = {}

        async def fetch(url: str) -> None:
            if details := await self._read(url, wanted[url][0]):
                found[url] = details

        await self.run.for_each("rows' pages", wanted, str, fetch)
        self._at_once = min(self._at_once + len(wanted), MOST_AT_ONCE)
        for url, its_rows in wanted.items():
            if evidence := self._stand_ins.evidence_against(url):
                self._note_failure(url, evidence, is_refusal=True)
                found.pop(url, None)
            for row in its_rows:
                row.details = self._dated(found.get(url), row.details)
        for row in rows:
            if row.details:
                row.update({name: value for name, value in row.details.fields.items() if value != ""})
        return rows

    async def _read(self, url: str, row: Row) -> Details | None:
        """None if nothing is learnt."""
        reply = await self._fetch(url)
        try:
            page = rows_page_of(reply)
        except UnreadablePage as problem:
            is_refusal = not (reply.answered or reply.absent or reply.obstacle == Obstacle.FORBIDDEN)
            self._note_failure(url, str(problem), is_refusal=is_refusal)
            return None if is_refusal else self._nothing()
        details = details_on(page, self._selectors)
        details.has_title = self._stand_ins.add(url, page, str(row.get("title", "")), details.fields)
        return details

    def _note_failure(self, url: str, problem: str, *, is_refusal: bool) -> None:
        failures = self._refusals if is_refusal and host_of(url) == self._host else self._absences
        failures.append(f"{without_password(url)}: {problem}")

    def _nothing(self) -> Details:
        return Details(self._digest, dict.fromkeys(self._selectors, ""))

    def _dated(self, found: Details | None, earlier: Details | None) -> Details:
        """A page that refused is asked for on the next run, and one that gave nothing ever more rarely."""
        if found and any(value != "" for value in found.fields.values()):
            return found
        now, nothing = time.time(), self._nothing()
        nothing.missing_since = min(earlier.missing_since if earlier else now, now)
        nothing.due = now + back_off(now - nothing.missing_since, LONGEST_WAIT) if found else 0
        return nothing
