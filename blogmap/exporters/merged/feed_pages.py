"""A merged feed as files: the newest entries in NAME.atom, the rest in RFC 5005 archive pages in NAME/.

A digest's Markdown and HTML files lie in NAME/ too.
"""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from html import escape
from itertools import islice
from typing import NamedTuple
from urllib.parse import quote

from blogmap.config import DigestFormat, MergedFeed
from blogmap.dates import iso_day
from blogmap.exporters.destinations import Folder
from blogmap.exporters.merged.digests import FORMATS, PERIODS, digest_entry, digests, excerpt_of, period_start
from blogmap.exporters.output import Output
from blogmap.exporters.seals import sealed
from blogmap.feeds.atom import atom_feed
from blogmap.feeds.edits import as_now_shown
from blogmap.items.parsed_feeds import KeptEntry
from blogmap.store.caches.merged import (
    END,
    Selection,
    date_at,
    forget_file,
    note_file,
    top_position,
    written_files,
)

HEAD_ENTRIES = 500  # at least
HEAD_PERIODS = 7  # of a digest, at least
EXCERPT_LENGTH = 400  # characters: enough to choose by, and no republishing of the post


class FeedFile(NamedTuple):
    name: str  # in feeds/
    top: int  # it holds the positions from here down to just above `bottom`
    bottom: int
    older: str = ""  # the name of the next archive page
    format: DigestFormat | None = None  # None for Atom


def write_pages(
    definition: MergedFeed, feed_id: str, selection: Selection, output: Output, now: int, since: int = 0
) -> bool:
    """Write the files that changed or whose entries did. Says whether all are now right.

    Digests begin with the period that `since` lies in.
    """
    db, name, folder = selection.db, definition.name, Folder(output.folder / "feeds")
    files = (
        _digest_files(definition, selection, since, now)
        if definition.digest
        else _pages(definition, selection)
    )
    changes = sorted(selection.changes())
    try:
        stamps, written = folder.stamps(name), written_files(db, name)
        with db:
            # Oldest first and removals last, so that a reader never meets a link to a missing page.
            for file in files:
                version = f"{file.top} {file.bottom} {file.older} {feed_id}"
                has_changes = bisect_right(changes, file.bottom) < bisect_right(changes, file.top)
                if has_changes or written.get(file.name) != (version, stamps.get(file.name)):
                    if not output.write(f"feeds/{file.name}", _render(definition, feed_id, file, selection)):
                        return False
                    note_file(db, name, file.name, version, folder.stamp(file.name))
            selection.mark_written()
            for stale in (stamps.keys() | written.keys()) - {file.name for file in files}:
                folder.remove(stale)
                forget_file(db, name, stale)
    except OSError as error:
        output.failures.append(f"Cannot write {error.filename}: {error.strerror}.")
        return False
    return True


def _pages(definition: MergedFeed, selection: Selection) -> list[FeedFile]:
    """The layout depends on the entries alone, and not on how they arrived."""
    if definition.newest:
        return _chain(definition.name, END, {}, selection.position_after(definition.newest, END))
    openers = selection.openers(selection.position_after(HEAD_ENTRIES, END))
    tops = {f"{iso_day(date_at(position))}-{code}": position for position, code in openers}
    return _chain(definition.name, END, tops, 0)


def _digest_files(definition: MergedFeed, selection: Selection, since: int, now: int) -> list[FeedFile]:
    period = PERIODS[definition.digest]
    first, current = max(0, period_start(since, period)), period_start(now, period)
    top, bottom = top_position(current - 1), top_position(min(first, current) - 1)
    files = list(_period_files(definition, selection, top, bottom))
    if definition.newest:
        shown = list(islice(_periods(period, selection, top, bottom), definition.newest))
        return files + _chain(definition.name, top, {}, top_position(shown[-1] - 1) if shown else bottom)
    oldest = period_start(date_at(selection.position_after(HEAD_ENTRIES - 1, top)), period)
    openers = selection.openers(top_position(min(oldest, current - HEAD_PERIODS * period) - 1))
    starts = (period_start(date_at(position), period) for position, _ in openers if position > bottom)
    tops = {iso_day(start): top_position(start + period - 1) for start in starts}
    return files + _chain(definition.name, top, tops, bottom)


def _periods(period: int, selection: Selection, top: int, bottom: int) -> Iterator[int]:
    """The starts of those that have posts, newest first."""
    while (position := selection.position_after(0, top)) > max(0, bottom):
        yield (start := period_start(date_at(position), period))
        top = top_position(start - 1)


def _period_files(definition: MergedFeed, selection: Selection, top: int, bottom: int) -> Iterator[FeedFile]:
    """One in each of the definition's formats, for each period that has posts."""
    period = PERIODS[definition.digest]
    for start in _periods(period, selection, top, bottom) if definition.formats else ():
        for wanted in dict.fromkeys(definition.formats):
            name = f"{definition.name}/{iso_day(start)}{FORMATS[wanted][0]}"
            yield FeedFile(name, top_position(start + period - 1), top_position(start - 1), format=wanted)


def _chain(name: str, top: int, archive_tops: dict[str, int], bottom: int) -> list[FeedFile]:
    """The head and its archive pages, oldest first."""
    names = [f"{name}.atom", *(f"{name}/{page}.atom" for page in archive_tops)]
    tops = [top, *archive_tops.values()]
    return list(map(FeedFile, names, tops, [*tops[1:], bottom], [*names[1:], ""]))[::-1]


def _render(definition: MergedFeed, feed_id: str, file: FeedFile, selection: Selection) -> bytes:
    entries = selection.entries(file.top, file.bottom)
    if definition.publish:
        entries = ((as_now_shown(kept), origin) for kept, origin in entries)
    if file.format:
        return sealed(file.name, b"".join(map(FORMATS[file.format][1], digests(definition, entries))))
    if definition.content == "excerpt" and not definition.digest:
        entries = ((_as_excerpt(kept), origin) for kept, origin in entries)
    if definition.digest:
        entries = (digest_entry(definition, feed_id, digest) for digest in digests(definition, entries))
    elif definition.sort == "blog":
        entries = iter(sorted(entries, key=lambda pair: pair[1].title.casefold()))
    elif definition.sort == "title":
        entries = iter(sorted(entries, key=lambda pair: pair[0].entry.title.casefold()))
    if archive := "/" in file.name:
        links = {"current": f"../{definition.name}.atom", "prev-archive": file.older.rpartition("/")[2]}
    else:
        links = {"prev-archive": file.older}
    links["self"] = file.name.rpartition("/")[2]
    quoted = {relation: quote(name) for relation, name in links.items()}
    return atom_feed(feed_id, definition.title or definition.name, entries, quoted, archive=archive)


def _as_excerpt(kept: KeptEntry) -> KeptEntry:
    summary = escape(excerpt_of(kept.entry, EXCERPT_LENGTH), quote=False)
    return replace(kept, entry=replace(kept.entry, summary=summary, content=""))
