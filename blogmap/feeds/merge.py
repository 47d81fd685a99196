"""Merging files, with no workspace: feeds by the identity of their entries, or any XML by record."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from blogmap.errors import BlogmapError, WrongUsage
from blogmap.feeds.archive import Archive
from blogmap.feeds.parse import parse_feed
from blogmap.feeds.records import merge_records
from blogmap.files import replace_file
from blogmap.items.feeds import Feed

File = str | os.PathLike[str]


class Merged(NamedTuple):
    content: bytes
    total: int  # entries, or records
    written: bool  # whether the output file changed


def merge_feeds(
    *files: File | Iterable[File], output: File | None = None, record: str | None = None
) -> Merged:
    """Merge RSS, Atom and JSON Feed files, oldest first, into one Atom feed that has each entry once.

    With `record`, merge any XML files by the elements of that name instead. `output` may be one of the
    files, and is left untouched when nothing is added to it. Raises BlogmapError.
    """
    paths = [Path(one) for file in files for one in ([file] if isinstance(file, str | os.PathLike) else file)]
    if not paths:
        raise WrongUsage("Name the files to merge.")
    target = None if output is None else Path(output)
    try:
        read = [(path, path.read_bytes()) for path in paths]
        own = next(
            (n for n, path in enumerate(paths) if target and target.exists() and path.samefile(target)), None
        )
    except OSError as error:
        raise BlogmapError(f"Cannot read {error.filename}: {error.strerror}.") from None
    content, total = (
        _merge_entries(read, own) if record is None else merge_records(read, record.strip("<> "), own)
    )
    if content is None:
        return Merged(read[own or 0][1], total, written=False)
    try:
        return Merged(content, total, written=target is not None and replace_file(target, content))
    except OSError as error:
        raise BlogmapError(f"Cannot write {target}: {error.strerror}.") from None


def _merge_entries(files: list[tuple[Path, bytes]], output: int | None) -> tuple[bytes | None, int]:
    # A file's time stands for the poll's, so that merging the same files again gives the same bytes.
    polls = [(_feed(path, content), path.stat().st_mtime) for path, content in files]
    archive, before = Archive(), None
    if output is not None:  # it is the record of earlier merges, wherever it is named
        archive.add(*polls.pop(output))
        before = archive.as_read()
    for poll in polls:
        archive.add(*poll)
    after = archive.as_read()
    return None if after == before else archive.atom(), len(after)


def _feed(path: Path, content: bytes) -> Feed:
    try:
        feed = parse_feed(content, "")
    except BlogmapError as error:
        raise BlogmapError(f"{path}: {error}") from None
    if not feed:
        raise BlogmapError(f"{path} is not an RSS, Atom or JSON feed. To merge other XML, use --record TAG.")
    return feed
