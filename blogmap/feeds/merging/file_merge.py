"""Merging files, with no workspace: feeds by the identity of their entries, or any XML by record."""

import os
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from blogmap.errors import BlogmapError, WrongUsage
from blogmap.feeds.merging.record_merge import merge_records
from blogmap.feeds.merging.temporary_store import TemporaryStore
from blogmap.feeds.parse import parse_feed
from blogmap.files import replace_file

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
    groups = ([file] if isinstance(file, str | os.PathLike) else file for file in files)
    if not (paths := [Path(file) for group in groups for file in group]):
        raise WrongUsage("Name the files to merge.")
    target = None if output is None else Path(output)
    try:
        own = next((n for n, path in enumerate(paths) if target and _is_same_file(path, target)), None)
        if record is None:
            content, total = _merge_entries(paths, own)
        else:
            content, total = merge_records(
                ((path, path.read_bytes()) for path in paths), record.strip("<> "), own
            )
        if content is None:
            return Merged(paths[own or 0].read_bytes(), total, written=False)
    except OSError as error:
        raise BlogmapError(f"Cannot read {error.filename}: {error.strerror}.") from None
    except sqlite3.OperationalError as error:
        raise BlogmapError(f"Cannot write a temporary file: {error}. TMPDIR says where it goes.") from None
    try:
        return Merged(content, total, written=target is not None and replace_file(target, content))
    except OSError as error:
        raise BlogmapError(f"Cannot write {target}: {error.strerror}.") from None


def _is_same_file(path: Path, target: Path) -> bool:
    return target.exists() and path.samefile(target)


def _merge_entries(paths: list[Path], output: int | None) -> tuple[bytes | None, int]:
    """The document, or None if the file at the index `output` says the same; and the number of entries."""
    with closing(TemporaryStore()) as store:
        before = None
        if output is not None:  # it is the record of earlier merges, wherever it is named
            _add(store, paths[output])
            before = store.fingerprints()
        for index, path in enumerate(paths):
            if index != output:
                _add(store, path)
        unchanged = before is not None and before == store.fingerprints()
        return None if unchanged else store.atom(), len(store)


def _add(store: TemporaryStore, path: Path) -> None:
    """One file at a time is in memory."""
    try:
        feed = parse_feed(path.read_bytes(), "")
    except BlogmapError as error:
        raise BlogmapError(f"{path}: {error}") from None
    if not feed:
        raise BlogmapError(f"{path} is not an RSS, Atom or JSON feed. To merge other XML, use --record TAG.")
    # A file's time stands for the poll's, so that merging the same files again gives the same bytes.
    store.add(feed, path.stat().st_mtime)
