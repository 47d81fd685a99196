"""Telling what has changed: once in feeds/changes.atom, and once in a summary."""

from html import escape

from blogmap.answer.changes import notice_changes
from blogmap.exporters.output import Export
from blogmap.feeds.atom import atom_feed
from blogmap.feeds.field_values import web_link
from blogmap.feeds.marks import scoped_id
from blogmap.html.hyperlinks import anchor_to
from blogmap.items.parsed_feeds import Entry, KeptEntry, Origin
from blogmap.store.change_log import Change, newest_batches, untold_changes
from blogmap.text import one_line

FEED_NAME = "changes"
RUNS_SHOWN = 200  # in the feed
NAMED_IN_A_TITLE, NAMED_IN_A_SUMMARY = 3, 100  # of each kind


def export_changes(export: Export) -> list[str]:
    """The lines stay untold, and are given again, until `mark_told` is called."""
    db = export.workspace.db
    notice_changes(export.workspace, export.saved_answer, is_whole=export.is_whole)
    entries = [(_entry(at, changes), Origin("blogmap")) for at, changes in newest_batches(db, RUNS_SHOWN)]
    file = f"{FEED_NAME}.atom"
    export.output.write(
        f"feeds/{file}", atom_feed(scoped_id(FEED_NAME), "What changed", entries, {"self": file})
    )
    lines = []
    for kind, changes in _by_kind(untold_changes(db)).items():
        lines += [f"{kind}: {one_line(change.name)}" for change in changes[:NAMED_IN_A_SUMMARY]]
        if more := len(changes[NAMED_IN_A_SUMMARY:]):
            lines.append(f"{kind}: {more:,} more, which feeds/{file} names.")
    return lines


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
