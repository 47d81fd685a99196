"""One feed over time: which of its entries are known already, and keeping the rest."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from blogmap.feeds.copies import post_keys
from blogmap.feeds.edits import edited
from blogmap.feeds.marks import comparable, key_of, marks_of, scoped_id
from blogmap.feeds.prepare import PreparedFeed, Sighting, prepared
from blogmap.feeds.same_post import Likeness, likeness, other_spellings
from blogmap.items.parsed_feeds import Feed, KeptEntry

WHOLE_BLOG = 3  # so many posts with new addresses and new dates at once are an import, not new posts


class EntryHistory(Protocol):
    """The entries kept of one feed, by number, and every key that each has ever had."""

    def is_empty(self) -> bool: ...

    def holders(self, key: int, limit: int) -> list[int]: ...

    def get(self, number: int) -> KeptEntry: ...

    def put(
        self, number: int | None, kept: KeptEntry | None, keys: Iterable[int], post_keys: Iterable[int]
    ) -> None:
        """Add an entry (no number), or edit one, or only give it more keys (no entry).

        `keys` recognise it in this feed, and `post_keys` tie it to its copies in others.
        """


@dataclass(slots=True)
class Pairing:
    sighting: Sighting
    number: int | None = None  # of the kept entry that it is
    familiar: bool = False  # it has been seen just so before, except perhaps for its date


class _Candidate(NamedTuple):
    match: Pairing
    number: int
    shared: int  # how many kinds of mark
    likeness: Likeness


def absorb(history: EntryHistory, feed: Feed, now: float) -> None:
    """Add the feed's new entries to its history and apply its edits. Nothing is ever removed."""
    for match in recognise(history, feed):
        sighting = match.sighting
        keys = [] if match.familiar else [*sighting.keys.values(), sighting.exact, sighting.undated]
        if match.number is None:
            kept = _first_sight(history, sighting, feed.site, int(now))
            keys.append(key_of("kept as", kept.id))
            history.put(None, kept, keys, sighting.post_keys if kept.id == sighting.id else _post_keys(kept))
        elif edit := edited(history.get(match.number), sighting.entry, feed.site, int(now)):
            history.put(match.number, edit, keys, _post_keys(edit))
        elif keys:
            history.put(match.number, None, keys, [])


def recognise(history: EntryHistory, feed: Feed) -> list[Pairing]:
    """The feed's distinct entries, each paired with at most one kept entry, surest pairs first."""
    feed = prepared(feed)
    matches, taken = [Pairing(sighting) for sighting in feed.sightings], set[int]()
    if history.is_empty():
        return matches
    for whole_key in ("exact", "undated"):
        unmatched = [(getattr(match.sighting, whole_key), match) for match in matches if match.number is None]
        holders = {key: iter(history.holders(key, len(matches))) for key in dict(unmatched)}
        for key, match in unmatched:
            match.number = next((number for number in holders[key] if number not in taken), None)
            if match.number is not None:
                match.familiar = True
                taken.add(match.number)

    candidates = list(_candidates(history, feed, matches, taken))
    imported = sum(candidate.likeness is Likeness.IF_IMPORTED for candidate in candidates) >= WHOLE_BLOG
    for match, number, _, alike in sorted(candidates, key=lambda pair: (-pair.likeness, -pair.shared)):
        if match.number is None and number not in taken and (alike is Likeness.SAME or imported):
            match.number = number
            taken.add(number)
    return matches


def _candidates(
    history: EntryHistory, feed: PreparedFeed, matches: list[Pairing], taken: set[int]
) -> Iterator[_Candidate]:
    """The kept entries that the unmatched sightings may be."""
    # A mark that several entries bear, or that is merely the site's address, tells nothing.
    bearers = Counter(key for sighting in feed.sightings for key in sighting.keys.values())
    bearers.update(key_of(kind, comparable(feed.site)) for kind in ("id", "link"))
    for match in (match for match in matches if match.number is None):
        sighting = match.sighting
        telling = {kind for kind, key in sighting.keys.items() if bearers[key] == 1}
        respelt = [(kind, key_of(kind, mark)) for kind, mark in other_spellings(sighting)]
        shared: dict[int, set[str]] = {}
        unknown = set(telling)  # kinds whose keys no kept entry holds
        for kind, key in (*sighting.keys.items(), *respelt):
            if kind in unknown and (holders := history.holders(key, 2)):
                unknown.remove(kind)
                if len(holders) == 1 and holders[0] not in taken:
                    shared.setdefault(holders[0], set()).add(kind)
        for number, kinds in shared.items():
            old = history.get(number).entry
            old_marks = marks_of(old)
            # Its keys may have been made when fewer tracking parameters were known.
            kinds |= {kind for kind in unknown if getattr(old_marks, kind) == getattr(sighting.marks, kind)}
            if alike := likeness(sighting, old, old_marks, kinds, feed.site):
                yield _Candidate(match, number, len(kinds), alike)


def _first_sight(history: EntryHistory, sighting: Sighting, site: str, now: int) -> KeptEntry:
    entry, kept_id = sighting.entry, sighting.id
    while history.holders(key_of("kept as", kept_id), 1):
        kept_id = scoped_id(kept_id, comparable(site), *sighting.marks)
    date = min(int(entry.published or entry.updated or now), now)
    return KeptEntry(kept_id, date, min(max(int(entry.updated or date), date), now), site, entry)


def _post_keys(kept: KeptEntry) -> list[int]:
    return post_keys(kept.id, kept.entry, marks_of(kept.entry), kept.site)
