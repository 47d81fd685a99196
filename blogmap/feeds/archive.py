"""Feeds merged in memory, by the same rules as in the store."""

from collections.abc import Iterable
from dataclasses import replace

from blogmap.feeds.atom import GENERATOR, atom_feed
from blogmap.feeds.copies import Copy, choose, id_key, post_keys
from blogmap.feeds.identity import absorb, as_read, recognise
from blogmap.feeds.marks import comparable, marks_of, scoped_id
from blogmap.items.feeds import Entry, Feed, KeptEntry, Origin
from blogmap.urls import host_of


class Archive:
    def __init__(self) -> None:
        self._feeds: list[_History] = []
        self._holdings: dict[tuple[int, int], Copy] = {}  # by key and feed, in the order first seen

    def add(self, feed: Feed, now: float) -> None:
        for one in _by_source(feed) if feed.generator == GENERATOR else [feed]:
            history = next((known for known in self._feeds if known.goes_on_in(one)), None)
            if not history:
                self._feeds.append(history := _History(len(self._feeds), self._holdings))
            history.origin = Origin(one.title or host_of(one.site), one.site)
            absorb(history, one, now)

    def as_read(self) -> dict[str, Entry]:
        return {kept.id: as_read(kept.entry) for kept, _ in self._shown()}

    def atom(self) -> bytes:
        origins = [history.origin for history in self._feeds]
        whole = origins[0] if len(origins) == 1 else Origin("Merged feeds")
        feed_id = scoped_id("", *sorted(origin.site or origin.title for origin in origins))
        return atom_feed(feed_id, whole.title, self._shown(), {"alternate": whole.site})

    def _shown(self) -> list[tuple[KeptEntry, Origin]]:
        for copy in self._holdings.values():
            copy.origin = self._feeds[copy.feed].origin
        shown = choose((key, copy) for (key, _), copy in self._holdings.items())
        shown.sort(key=lambda one: -one.copy.kept.date)
        return [(replace(copy.kept, id=entry_id), copy.origin) for entry_id, copy in shown]


def _by_source(merged: Feed) -> Iterable[Feed]:
    """The feeds that one of our own outputs was made from."""
    feeds: dict[tuple[str, str], Feed] = {}
    for entry in merged.entries:
        source = (entry.source_title, entry.source_site)
        feeds.setdefault(source, Feed(*source)).entries.append(entry)
    return feeds.values()


class _History:
    """One feed's entries, as identity.py sees them."""

    def __init__(self, number: int, holdings: dict[tuple[int, int], Copy]) -> None:
        self.number, self.holdings, self.origin = number, holdings, Origin()
        self.copies: list[Copy] = []
        self.marks: dict[int, dict[int, None]] = {}

    def goes_on_in(self, feed: Feed) -> bool:
        """Whether `feed` is this one again: on the same site, or moved with its title and a whole post."""
        if feed.site and comparable(feed.site) == comparable(self.origin.site):
            return True
        if feed.title != self.origin.title:
            return False
        return host_of(feed.site) == host_of(self.origin.site) or any(
            seen.number is not None and seen.marks.text == marks_of(self.get(seen.number).entry).text
            for seen in recognise(self, feed)
        )

    def holders(self, key: int, limit: int) -> list[int]:
        return [number for number, _ in zip(self.marks.get(key, ()), range(limit), strict=False)]

    def get(self, number: int) -> KeptEntry:
        return self.copies[number].kept

    def put(self, number: int | None, kept: KeptEntry | None, keys: Iterable[int]) -> None:
        if number is None:
            assert kept
            number = len(self.copies)
            self.copies.append(Copy(number, self.number, self.origin, kept))
        if kept:
            self.copies[number].kept = kept
            for key in (id_key(kept), *post_keys(kept)):
                self.holdings.setdefault((key, self.number), self.copies[number])
        for key in keys:
            self.marks.setdefault(key, {})[number] = None
