"""What a listing's earlier runs say of this one: whether to read every page, and what to believe."""

import time
from dataclasses import asdict, replace

from blogmap.dates import DAY
from blogmap.items.listing_rows import Row
from blogmap.listings.listing_page import ListingPage
from blogmap.listings.paging.false_pages import ListingTemplate, is_empty_answer
from blogmap.replies.waits import back_off
from blogmap.store.listings import StoredListing
from blogmap.urls import address

WHOLE_READ_EVERY = 30 * DAY
DOUBT_LASTS = 7 * DAY
FEW_ROWS, USUAL_LOSS = 4, 0.1  # a listing loses fewer, or a smaller share, in the normal way


class ListingHistory:
    def __init__(self, stored: StoredListing, digest: str) -> None:
        """`digest` is that of this run's recipe."""
        self._stored, self._digest, self._now = stored, digest, time.time()
        self.notes = notes = replace(stored.notes)  # for the next run
        self._template = ListingTemplate(**notes.template) if notes.template else None
        self._usual_rows = notes.rows if notes.recipe == digest else 0 if notes.recipe else stored.count

    @property
    def may_skip_old_pages(self) -> bool:
        is_due = not 0 < self.notes.whole_read_due - self._now <= WHOLE_READ_EVERY
        return self._stored.finished_as == self._digest and not is_due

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

    def note_whole_read(self, rows: int) -> None:
        """The next is due soon after a great loss, which may prove a bad day, and then ever more rarely."""
        notes = self.notes
        if self._has_lost_many(rows):
            notes.shrank_at = self._now
        notes.recipe, notes.rows = self._digest, rows
        notes.whole_read_due = self._now + back_off(self._now - notes.shrank_at, WHOLE_READ_EVERY)

    def _has_lost_many(self, rows: int) -> bool:
        """A whole page of them, or else more than a few, and more than the usual share."""
        fewest = min(self._template.rows if self._template else FEW_ROWS, FEW_ROWS)
        return self._usual_rows - rows >= max(fewest, USUAL_LOSS * self._usual_rows)
