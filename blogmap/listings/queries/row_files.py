"""The files that rows are written to as they arrive."""

import csv
import os
import sys
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import cast

from blogmap.errors import WrongUsage
from blogmap.exporters.row_formats import EXPORTERS
from blogmap.items.listing_rows import Fields


def format_of(path: Path) -> str:
    return path.suffix.lower().removeprefix(".")


class RowFile:
    """A query's output: a file, which is replaced, or else standard output."""

    def __init__(self, path: Path | None, format_: str) -> None:
        self.path, self.reader_left = path, False
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
        self._file = path.open("wb") if path else sys.stdout.buffer
        self._exporter = EXPORTERS[format_](cast(BytesIO, self._file), encoding="utf-8", indent=0)
        self._exporter.start_exporting()

    def write(self, row: Fields) -> None:
        try:
            self._exporter.export_item(row)
        except BrokenPipeError:  # as after `| head`
            os.dup2(os.open(os.devnull, os.O_WRONLY), self._file.fileno())
            self.reader_left = True

    def close(self) -> None:
        self._exporter.finish_exporting()
        self._file.flush()
        if self.path:
            self._file.close()


def check_output(path: Path, format_: str, columns: Sequence[str]) -> None:
    """Refuse a file that cannot be written or, given the format to add in, that could then not be read."""
    nearest = next(above for above in (path, *path.parents) if above.exists())
    if nearest.is_dir() == (nearest == path) or not os.access(nearest, os.W_OK):
        raise WrongUsage(f"Cannot write {path}. Name a file in a folder of yours.")
    if not (path.is_file() and path.stat().st_size):
        return
    if format_ in ("json", "xml"):
        raise WrongUsage(f"Rows cannot be added to {path}. Use -O to replace it, or a .jsonl file.")
    if format_ == "csv":
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            if next(csv.reader([file.readline(100_000)])) != list(columns):
                raise WrongUsage(f"{path} has other columns than these rows. Use -O to replace it.")
