"""Telling what has changed: once in feeds/changes.atom, and once in a summary."""

import time
from html import escape
from sqlite3 import Connection

from blogmap.answer.changes import notice_changes
from blogmap.exporters.output import Export, Output
from blogmap.feeds.atom import atom_feed
from blogmap.feeds.field_values import web_link
from blogmap.feeds.marks import scoped_id
from blogmap.html.hyperlinks import anchor_to
from blogmap.items.parsed_feeds import Entry, KeptEntry, Origin
from blogmap.schedule.run_records import trouble_with_updates
from blogmap.store.change_log import Change, newest_batches, untold_changes
from blogmap.text import one_line

FEED_NAME, FILE = "changes", "changes.atom"
RUNS_SHOWN = 200  # in the feed
NAMED_IN_A_TITLE, NAMED_IN_A_SUMMARY = 3, 100  # of each kind


def export_changes(export: Export) -> list[str]:
    """The lines stay untold, and are given again, until `mark_told` is called."""
    db = export.workspace.db
    notice_changes(export.workspace, export.saved_answer, is_whole=export.is_whole)
    write_changes_feed(export.output, db, is_updating=export.is_update)
    lines = []
    for kind, changes in _by_kind(untold_changes(db)).items():
        lines += [f"{kind}: {one_line(change.name)}" for change in changes[:NAMED_IN_A_SUMMARY]]
        if more := len(changes[NAMED_IN_A_SUMMARY:]):
            lines.append(f"{kind}: {more:,} more, which feeds/{FILE} names.")
    return lines


def write_changes_feed(output: Output, db: Connection, *, is_updating: bool) -> None:
    entries = [_entry(at, changes) for at, changes in newest_batches(db, RUNS_SHOWN)]
    if trouble := trouble_with_updates(output.folder, time.time(), is_updating=is_updating):
        told = Entry(title=trouble.title, content=f"<p>{escape(one_line(trouble.detail))}</p>")
        once = scoped_id(str(trouble.since), FEED_NAME, trouble.title)  # whatever each later failure says
        entries.insert(0, KeptEntry(once, trouble.since, trouble.since, "", told))
    with_origins = [(entry, Origin("blogmap")) for entry in entries]
    feed = atom_feed(scoped_id(FEED_NAME), "What changed", with_origins, {"self": FILE})
    output.write(f"feeds/{FILE}", feed)


def _entry(at: int, changes: list[Change]) -> KeptEntry:
    titles, sections = [], []
    for kind, of_kind in _by_kind(changes).items():
        names = ", ".join(change.name for change in of_kind)
        titles.append(f"{kind}: {names if len(of_kind) <= NAMED_IN_A_TITLE else len(of_kind)}")
        sections.append(f"<h2>{escape(kind)}</h2>\n<ul>\n{''.join(map(_item, of_kind))}</ul>\n")
    entry = Entry(title=". ".join(titles), content="".join(sections))
    return KeptEntry(scoped_id(str(at), FEED_NAME, entry.content), at, at, "", entry)


def _item(change: Change) -> str:
    link = anchor_to(web_link("", change.url), one_line(change.name))
    return f"<li>{link}<br>{escape(one_line(change.detail))}</li>\n"


def _by_kind(changes: list[Change]) -> dict[str, list[Change]]:
    kinds: dict[str, list[Change]] = {}
    for change in changes:
        kinds.setdefault(change.kind, []).append(change)
    return kinds
