"""What a listing's earlier runs say of this one: whether to read every page, and what to believe."""

import time
from dataclasses import asdict, replace

from blogmap.dates import DAY, HOUR
from blogmap.items.listing_rows import ListingNotes, Row
from blogmap.listings.listing_page import ListingPage
from blogmap.listings.paging.false_pages import ListingTemplate, is_empty_answer
from blogmap.listings.rows.row_dates import date_of
from blogmap.replies.waits import back_off
from blogmap.store.listings import StoredListing
from blogmap.urls import address

WHOLE_READ_EVERY = 30 * DAY
DOUBT_LASTS = 7 * DAY
FEW_ROWS, USUAL_LOSS = 4, 0.1  # a listing loses fewer, or a smaller share, in the normal way
MOST_PINNED = 3  # old rows that stay above the new ones
FALLS_FOR_A_RISE = 4  # in dates that run from new to old, since a pinned or a misdated row makes a rise
EARLY = HOUR / 6  # so that a job which comes round at the same minute finds the listing due


def is_due(notes: ListingNotes, interval: float, now: float) -> bool:
    """After a failure it is due sooner, and then ever more rarely."""
    wait = back_off(notes.ran_at - notes.failing_since, interval) if notes.failing_since else interval
    return not -HOUR < now - notes.ran_at < wait - EARLY


class RowOrder:
    """What the rows of one read show of where a listing puts its new ones."""

    def __init__(self, earlier: StoredListing | None) -> None:
        """`earlier` holds all the rows that the listing had, if they are known."""
        self._earlier = earlier
        self._known = self._rises = self._falls = 0
        self._has_news = self._has_late_news = False
        self._last_date = ""

    def add(self, rows: list[Row]) -> None:
        for row in rows:
            if self._earlier and self._earlier.has(row):
                self._known += 1
            elif self._earlier:
                self._has_news = True
                self._has_late_news |= self._known > MOST_PINNED
            if date := date_of(row):
                self._rises += "" < self._last_date < date
                self._falls += date < self._last_date
                self._last_date = date

    def is_newest_first(self, believed: bool | None) -> bool | None:
        """Where new rows turn up says more than dates, which may be those of events."""
        if self._has_news and self._known > MOST_PINNED:
            return not self._has_late_news
        if believed is None and self._falls + self._rises > 1:
            return self._falls >= FALLS_FOR_A_RISE * self._rises
        return believed


class ListingHistory:
    def __init__(self, stored: StoredListing, digest: str) -> None:
        """`digest` is that of this run's recipe."""
        self._stored, self._digest, self._now = stored, digest, time.time()
        self.notes = notes = replace(stored.notes)  # for the next run
        self._template = ListingTemplate(**notes.template) if notes.template else None
        self._usual_rows = notes.rows if notes.recipe == digest else 0 if notes.recipe else stored.count
        self.order = RowOrder(stored if stored.finished_as == digest else None)

    @property
    def may_skip_old_pages(self) -> bool:
        is_time = not 0 < self.notes.whole_read_due - self._now <= WHOLE_READ_EVERY
        return self._stored.finished_as == self._digest and bool(self.notes.newest_first) and not is_time

    @property
    def was_json(self) -> bool:
        return bool(self._template and self._template.is_json)

    def is_stand_in(self, first_page: ListingPage, rows: list[Row]) -> bool:
        """Whether a saved listing's first page has lost both its template and all of its rows."""
        if not self._template or any(map(self._stored.has, rows)):
            return False
        if first_page.is_json:
            return not rows and self.was_json and not is_empty_answer(first_page, None)
        return not self._template.is_borne_by(first_page) and len(rows) != self._template.rows

    def ends_early(self, rows: int, pages: int, *, was_short: bool) -> bool:
        """Whether a listing that ends here has lost many rows. A page that is not full is a natural end."""
        if pages == 1 and self._template:
            was_short = rows < self._template.rows
        return not was_short and self._has_lost_many(rows)

    def doubt(self, url: str) -> float:
        """Note a reply that a bad day could have caused. Gives the time from which it is believed."""
        notes = self.notes
        notes.doubted_since = (
            min(notes.doubted_since, self._now) if notes.doubted == address(url) else self._now
        )
        notes.doubted = address(url)
        return notes.doubted_since + DOUBT_LASTS

    def has_held(self, url: str) -> bool:
        return self.doubt(url) <= self._now

    def note_template(self, template: ListingTemplate | None) -> None:
        self.notes.template = asdict(template) if template else {}

    def note_answer(self, url: str) -> None:
        if self.notes.doubted == address(url):
            self.notes.doubted = ""

    def note_run(self, *, failed: bool) -> None:
        notes = self.notes
        notes.ran_at = self._now
        notes.failing_since = min(notes.failing_since or self._now, self._now) if failed else 0

    def note_whole_read(self, rows: int) -> None:
        """The next is due soon after a great loss, which may prove a bad day, and then ever more rarely."""
        notes = self.notes
        if self._has_lost_many(rows):
            notes.shrank_at = self._now
        believed = notes.newest_first if notes.recipe == self._digest else None
        notes.newest_first = self.order.is_newest_first(believed)
        notes.recipe, notes.rows = self._digest, rows
        notes.whole_read_due = self._now + back_off(self._now - notes.shrank_at, WHOLE_READ_EVERY)

    def _has_lost_many(self, rows: int) -> bool:
        """A whole page of them, or else more than a few, and more than the usual share."""
        fewest = min(self._template.rows if self._template else FEW_ROWS, FEW_ROWS)
        return self._usual_rows - rows >= max(fewest, USUAL_LOSS * self._usual_rows)
