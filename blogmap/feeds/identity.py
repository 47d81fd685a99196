"""One feed over time: which of its entries are known already, and what a new sighting changes."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import fields, replace
from typing import Protocol

from blogmap.dates import DAY
from blogmap.feeds.marks import Marks, comparable, is_full, key_of, marks_of, scoped_id
from blogmap.feeds.sanitise import sanitised
from blogmap.items.feeds import Entry, Feed, KeptEntry

_WRITING = {"title", "text", "date"}


class History(Protocol):
    """The entries kept of one feed, by number, and every key that each has ever had."""

    def holders(self, key: int, limit: int) -> list[int]: ...

    def get(self, number: int) -> KeptEntry: ...

    def put(self, number: int | None, kept: KeptEntry | None, keys: Iterable[int]) -> None:
        """Add an entry (no number), or edit one, or only give it more keys (no entry)."""


class Sighting:
    """An entry in one poll."""

    def __init__(self, entry: Entry) -> None:
        self.entry, self.marks = entry, marks_of(entry)
        self.keys = {kind: key_of(kind, mark) for kind, mark in self.marks._asdict().items() if mark}
        self.exact, self.undated = key_of(*self.marks), key_of(*self.marks._replace(date=""))
        self.number: int | None = None  # of the kept entry that it is
        self.familiar = False  # it has been seen just so before, except perhaps for its date


def absorb(history: History, feed: Feed, now: float) -> None:
    """Add the feed's new entries to its history and apply its edits. Nothing is ever removed."""
    for seen in recognise(history, feed):
        keys = [] if seen.familiar else [*seen.keys.values(), seen.exact, seen.undated]
        if seen.number is None:
            kept = _first_sight(history, seen, feed, int(now))
            history.put(None, kept, [*keys, key_of("kept as", kept.id)])
        elif (edited := _edited(history.get(seen.number), seen.entry, feed.site, int(now))) or keys:
            history.put(seen.number, edited, keys)


def recognise(history: History, feed: Feed) -> list[Sighting]:
    """The feed's distinct entries, each paired with at most one kept entry, surest pairs first."""
    sightings, taken = _distinct(feed), set[int]()
    for likeness in ("exact", "undated"):
        keys = {getattr(seen, likeness) for seen in sightings if seen.number is None}
        holders = {key: iter(history.holders(key, len(sightings))) for key in keys}
        for seen in (seen for seen in sightings if seen.number is None):
            seen.number = next((one for one in holders[getattr(seen, likeness)] if one not in taken), None)
            if seen.number is not None:
                seen.familiar = True
                taken.add(seen.number)

    # A mark that several entries bear, or that is merely the site's address, tells nothing.
    bearers = Counter(key for seen in sightings for key in seen.keys.values())
    bearers.update(key_of(kind, comparable(feed.site)) for kind in ("id", "link"))
    pairs = []
    for seen in (seen for seen in sightings if seen.number is None):
        shared: dict[int, set[str]] = {}
        for kind, key in seen.keys.items():
            if bearers[key] == 1 and len(found := history.holders(key, 2)) == 1 and found[0] not in taken:
                shared.setdefault(found[0], set()).add(kind)
        pairs += [
            (len(kinds), number, seen)
            for number, kinds in shared.items()
            if _same(kinds, seen.marks, marks_of(history.get(number).entry))
        ]
    for _, number, seen in sorted(pairs, key=lambda pair: -pair[0]):
        if seen.number is None and number not in taken:
            seen.number = number
            taken.add(number)
    return sightings


def _distinct(feed: Feed) -> list[Sighting]:
    """Without blank entries, and without those that the document itself repeats."""
    sightings: dict[tuple[str, ...], Sighting] = {}
    for entry in feed.entries:
        seen = Sighting(sanitised(replace(entry, author=entry.author or feed.author)))
        name = (entry.id, entry.link, entry.title or seen.marks.text)
        if any(name):
            sightings.setdefault(name if entry.id else (*name, seen.marks.text, seen.marks.date), seen)
    return list(sightings.values())


def _same(shared: set[str], new: Marks, old: Marks) -> bool:
    """Whether two entries of one feed are one, given the kinds of mark that only they share."""
    differing = {
        kind for kind, a, b in zip(Marks._fields, new, old, strict=True) if a and b and a != b
    } - shared
    gap = abs(int(new.date) - int(old.date)) if "date" in differing else 0
    writing = shared & _WRITING
    if writing == {"date"} and int(new.date) % DAY == 0:
        writing = set()  # a day without a time is easily shared
    if shared - {"date"} and not differing - {"path"}:
        return True  # one of them was cut short
    if "id" in shared:
        return bool(writing) or "link" in shared or (new.link == old.link != "")
    if "link" in shared:  # a new id and a new date make a new post, unless the date only changed its zone
        return bool(writing) and not (gap >= DAY and {"id", "path"} <= differing)
    if "path" in shared:  # the blog has moved to another host
        return "text" in writing or (bool(writing) and gap < DAY)
    return len(writing) >= 2 and not (gap and differing & {"id", "link"})


def _first_sight(history: History, seen: Sighting, feed: Feed, now: int) -> KeptEntry:
    entry = seen.entry
    entry_id = entry.id
    while not is_full(entry_id) or history.holders(key_of("kept as", entry_id), 1):
        entry_id = scoped_id(entry_id, comparable(feed.site), *seen.marks)
    date = min(int(entry.published or entry.updated or now), now)
    return KeptEntry(entry_id, date, min(max(int(entry.updated or date), date), now), feed.site, entry)


def as_read(entry: Entry) -> Entry:
    """Without the values whose change is no edit, because a reader never sees them."""
    return replace(entry, id="", proxy_link="", published=None, updated=None, source_site="", source_title="")


def _edited(kept: KeptEntry, entry: Entry, site: str, now: int) -> KeptEntry | None:
    """The kept entry after this sighting, or None if nothing that a reader sees has changed."""
    old = kept.entry
    if entry.updated and old.updated and entry.updated < old.updated <= kept.updated:
        return None  # a stale copy of the feed
    # What a sighting lacks is not deleted: the feed may have been cut short.
    new = Entry(**{one.name: getattr(entry, one.name) or getattr(old, one.name) for one in fields(Entry)})
    if as_read(new) == as_read(old):
        return None
    updated = int(entry.updated) if entry.updated and kept.updated < entry.updated <= now else now
    return KeptEntry(kept.id, kept.date, max(updated, kept.updated), site, new)
