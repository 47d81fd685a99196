"""Copying a merged feed to where its readers fetch it, one changed file at a time."""

import re
from pathlib import Path
from sqlite3 import Connection
from typing import TYPE_CHECKING

from blogmap.config import MergedFeed
from blogmap.errors import BlogmapError
from blogmap.exporters.merged.destinations import Bucket, Folder
from blogmap.store.merged import forget_file, has_been_published, note_file, written_files
from blogmap.text import counted, one_line
from blogmap.workspace import Workspace

if TYPE_CHECKING:
    from scrapy.settings import BaseSettings

_ENTRY_ID = re.compile(rb"<entry>\s*<id>([^<]*)")


def publish(definition: MergedFeed, workspace: Workspace, settings: "BaseSettings") -> list[str]:
    """Make the target hold what the workspace holds. Gives a line for the summary if anything was sent."""
    name, target = definition.name, definition.publish
    public = re.sub(r"://.*@", "://", target)  # a secret key may hold slashes
    source = Folder(workspace.folder / "feeds")
    faults: tuple[type[Exception], ...] = (OSError, ValueError)
    try:
        if re.fullmatch(r"(?i)s3://([^/]*@)?[\w.-]+(/[^@]*)?", target):
            from botocore.exceptions import BotoCoreError, ClientError

            faults += (BotoCoreError, ClientError)
            destination: Folder | Bucket = Bucket(target, settings)
        elif "://" in target:
            raise ValueError("publish must be a folder or s3://BUCKET/PREFIX")
        else:
            destination = Folder(workspace.folder / Path(target).expanduser())
        sent = _mirror(workspace.db, name, source, destination, f"{name} > {public}")
    except ImportError:
        raise BlogmapError(f"Publishing {name} to S3 needs boto3. Run: pip install boto3") from None
    except faults as error:
        cause = one_line(getattr(error, "strerror", None) or str(error)).rstrip(".")
        raise BlogmapError(f"Cannot publish {name} to {public}: {cause}.") from None
    return [f"Published {counted(sent, 'file')} of {name} to {public}."] if sent else []


def _mirror(db: Connection, name: str, source: Folder, destination: Folder | Bucket, label: str) -> int:
    ours, theirs, sent = source.stamps(name), destination.stamps(name), 0
    noted = written_files(db, label)
    if not has_been_published(db, name):
        if (head := f"{name}.atom") in theirs and not _holds_no_more(source, destination, head):
            raise ValueError(f"{head} there has entries that this store lacks. Delete it to start over")
        with db:
            note_file(db, label, head, "", "")
    # Pages come before the head that links to them.
    for file in sorted(ours, key=lambda file: ("/" not in file, file)):
        if noted.get(file) != (ours[file], theirs.get(file)):
            changed, stamp = destination.put(file, source.read(file), theirs.get(file))
            sent += changed
            with db:
                note_file(db, label, file, ours[file], stamp)
    for file in theirs.keys() - ours.keys():
        destination.remove(file)
        with db:
            forget_file(db, label, file)
    return sent


def _holds_no_more(ours: Folder, theirs: Folder | Bucket, head: str) -> bool:
    """Whether a feed that another store published has only entries that we would publish too."""
    name = head.removesuffix(".atom")

    def ids(place: Folder | Bucket) -> set[bytes]:
        return {found for file in place.stamps(name) for found in _ENTRY_ID.findall(place.read(file))}

    return ids(theirs) <= ids(ours)
