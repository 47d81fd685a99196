"""Copying a merged feed to where its readers fetch it, one changed file at a time."""

import re
from sqlite3 import Connection

from blogmap.config import MergedFeed
from blogmap.exporters.destinations import Bucket, Folder, publishing, target_name
from blogmap.exporters.output import Export
from blogmap.store.caches.merged import forget_file, has_been_published, note_file, written_files
from blogmap.text import counted

_ENTRY_ID = re.compile(rb"<entry>\s*<id>([^<]*)")


def publish(definition: MergedFeed, export: Export) -> list[str]:
    """Make the target hold what the workspace holds. Gives a line for the summary if anything was sent."""
    name, target, workspace = definition.name, target_name(definition.publish), export.workspace
    with publishing(name, definition.publish, workspace.folder, export.settings) as destination:
        sent = _mirror(
            workspace.db, name, Folder(workspace.folder / "feeds"), destination, f"{name} > {target}"
        )
    return [f"Published {counted(sent, 'file')} of {name} to {target}."] if sent else []


def _mirror(db: Connection, name: str, source: Folder, destination: Folder | Bucket, label: str) -> int:
    ours, theirs, sent = source.stamps(name), destination.stamps(name), 0
    noted = written_files(db, label)
    if not has_been_published(db, name):
        if (head := f"{name}.atom") in theirs and not _holds_no_more(source, destination, head):
            raise ValueError(f"{head} there has entries that this store lacks. Delete it to start over")
        with db:
            note_file(db, label, head, "", "")
    for file in sorted(ours.keys() & theirs.keys() - noted.keys()):
        if not file.endswith(".atom") and destination.read(file) != source.read(file):
            raise ValueError(f"{file} there is not one that this store wrote. Move it away or delete it")
    # Pages come before the head that links to them.
    for file in sorted(ours, key=lambda file: ("/" not in file, file)):
        if noted.get(file) != (ours[file], theirs.get(file)):
            changed, stamp = destination.put(file, source.read(file), theirs.get(file))
            sent += changed
            with db:
                note_file(db, label, file, ours[file], stamp)
    for file in theirs.keys() - ours.keys():
        if file.endswith(".atom") or file in noted:  # the user may have pages of their own that are named so
            destination.remove(file)
            with db:
                forget_file(db, label, file)
    return sent


def _holds_no_more(ours: Folder, theirs: Folder | Bucket, head: str) -> bool:
    """Whether a feed that another store published has only entries that we would publish too."""
    name = head.removesuffix(".atom")

    def ids(holder: Folder | Bucket) -> set[bytes]:
        return {found for file in holder.stamps(name) for found in _ENTRY_ID.findall(holder.read(file))}

    return ids(theirs) <= ids(ours)
