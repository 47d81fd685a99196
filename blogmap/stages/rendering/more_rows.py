"""A list that grows or turns where it stands: by endless scrolling, or by a button that a script works."""

from collections import Counter
from typing import TYPE_CHECKING

from selectolax.lexbor import LexborNode

from blogmap.items.listing_rows import Row
from blogmap.listings.listing_page import ListingPage, UnreadablePage, page_of
from blogmap.listings.page_rows import Extractor
from blogmap.listings.paging.controls import LastRow, control_in
from blogmap.listings.paging.named_next import NamedNext
from blogmap.listings.paging.stops import fingerprints_of
from blogmap.replies.reply import Reply

if TYPE_CHECKING:
    from blogmap.stages.rendering.tab import Tab

MOST_IDLE_SCROLLS = 20  # in a row that bring no row, as where pictures or adverts go on for ever


class MoreRows:
    """`page` is the list as it last stood."""

    def __init__(
        self,
        tab: "Tab",
        extractor: Extractor,
        page: ListingPage,
        rows: list[Row],
        named: NamedNext | None = None,
    ) -> None:
        self._tab, self._extractor, self._named = tab, extractor, named
        self.page, self._rows = page, rows
        self.turns = 0  # that gave rows
        self.has_pressed = False
        self.dead_button = ""  # the label of one whose first press did nothing at all

    async def next(self) -> list[Row]:
        """The rows that a scroll or else a press brings; none at the end. Raises UnreadablePage.

        Scrolling comes first, since a long list may draw only the rows that are in view.
        """
        for _ in range(MOST_IDLE_SCROLLS):
            if rows := self._new_rows_in(await self._tab.scroll()):
                return rows
            if not self._tab.has_scrolled:
                break
        if not (button := self._button()):
            return []
        before, self.has_pressed = self.page.text, True
        rows = self._new_rows_in(await self._tab.press(button))
        if not (self.turns or self._tab.asked) and self.page.text == before:
            self.dead_button = " ".join(button.text().split())[:60] or "a button"
        return rows

    def _button(self) -> LexborNode | None:
        if self._named:
            return self._named.button_in(self.page)
        control = control_in(self.page.html, self.page.url, self.turns + 1, LastRow.of(self._rows))
        return control.button if control else None

    def _new_rows_in(self, reply: Reply) -> list[Row]:
        new = []
        if not reply.answered or (reply.url, reply.text) != (self.page.url, self.page.text):
            shown, self.page = Counter(map(_mark, self._rows)), page_of(reply)
            rows = self._extractor.rows(self.page)
            for row in rows if self._extractor.found_known_rows else ():
                shown[mark := _mark(row)] -= 1
                new += [row] * (shown[mark] < 0)
            self._rows = rows or self._rows
        if not new and (failure := self._tab.failure):
            raise UnreadablePage(failure.reason)
        self.turns += bool(new)
        return new


def _mark(row: Row) -> str:
    return f"{row.url} {row.get('title')}" if row.url else fingerprints_of([row])[0]
