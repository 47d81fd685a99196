"""A merged feed as files: the newest entries in NAME.atom, the rest in RFC 5005 archive pages in NAME/."""

from bisect import bisect_left
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import quote

from blogmap.config import MergedFeed
from blogmap.dates import iso_moment
from blogmap.exporters.merged.destinations import Folder
from blogmap.exporters.merged.digests import PERIODS, digests, period_start
from blogmap.exporters.output import Output
from blogmap.feeds.atom import atom_feed
from blogmap.items.feeds import KeptEntry, Origin
from blogmap.store.merged import END, Selection, date_at, forget_file, last_place, note_file, written_files

HEAD_ENTRIES = 500  # at least
HEAD_PERIODS = 7  # of a digest, at least


class Page(NamedTuple):
    file: str  # in feeds/
    top: int  # it holds the places from here down to just above `bottom`
    bottom: int
    older: str  # the next page's file


def write_pages(definition: MergedFeed, feed_id: str, selection: Selection, output: Output, now: int) -> bool:
    """Write the pages whose entries changed or whose files did. Says whether all are now right."""
    db, name = selection.db, definition.name
    folder, pages = Folder(output.folder / "feeds"), _pages(definition, selection, now)
    tops = [page.top for page in pages]
    changed = {bisect_left(tops, place) for place in selection.changes()}
    try:
        stamps, written = folder.stamps(name), written_files(db, name)
        with db:
            # Oldest first and removals last, so that a reader never meets a link to a missing page.
            for n, page in enumerate(pages):
                version = f"{page.top} {page.bottom} {page.older} {feed_id}"
                if n in changed or written.get(page.file) != (version, stamps.get(page.file)):
                    content = _render(definition, feed_id, page, selection.entries(page.top, page.bottom))
                    if not output.write(f"feeds/{page.file}", content):
                        return False
                    note_file(db, name, page.file, version, folder.stamp(page.file))
            selection.mark_written()
            for file in (stamps.keys() | written.keys()) - {page.file for page in pages}:
                folder.remove(file)
                forget_file(db, name, file)
    except OSError as error:
        output.failures.append(f"Cannot write {error.filename}: {error.strerror}.")
        return False
    return True


def _pages(definition: MergedFeed, selection: Selection, now: int) -> list[Page]:
    """Oldest first. The layout depends on the entries alone, and not on how they arrived."""
    if period := PERIODS.get(definition.digest):
        start = period_start(now, period)
        top = last_place(start - 1)
        oldest = period_start(date_at(selection.place_after(HEAD_ENTRIES - 1, top)), period)
        openers = selection.openers(last_place(min(oldest, start - HEAD_PERIODS * period) - 1))
        starts = (period_start(date_at(place), period) for place, _ in openers)
        tops = {iso_moment(one)[:10]: last_place(one + period - 1) for one in starts}
    else:
        top = END
        openers = selection.openers(selection.place_after(HEAD_ENTRIES, top))
        tops = {f"{iso_moment(date_at(place))[:10]}-{code}": place for place, code in openers}
    files = [f"{definition.name}.atom", *(f"{definition.name}/{name}.atom" for name in tops)]
    places = [top, *tops.values()]
    return list(map(Page, files, places, [*places[1:], 0], [*files[1:], ""]))[::-1]


def _render(
    definition: MergedFeed, feed_id: str, page: Page, entries: Iterable[tuple[KeptEntry, Origin]]
) -> bytes:
    title = definition.title or definition.name
    if definition.digest:
        entries = digests(definition, feed_id, entries)
    elif definition.sort == "blog":
        entries = sorted(entries, key=lambda pair: pair[1].title.casefold())
    elif definition.sort == "title":
        entries = sorted(entries, key=lambda pair: pair[0].entry.title.casefold())
    if archive := "/" in page.file:
        links = {"current": f"../{definition.name}.atom", "prev-archive": page.older.rpartition("/")[2]}
    else:
        links = {"prev-archive": page.older}
    links["self"] = page.file.rpartition("/")[2]
    return atom_feed(
        feed_id, title, entries, {rel: quote(file) for rel, file in links.items()}, archive=archive
    )
