"""Rows as they arrive. Each is written out whole at once, so a file can be read while the crawl runs."""

import csv
import os
import sys
from codecs import BOM_UTF8
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import Any, cast

from scrapy import exporters

from blogmap.errors import WrongUsage
from blogmap.exporters.spreadsheet import cell


class _Prompt(exporters.BaseItemExporter):
    def __init__(self, file: BytesIO, **options: Any) -> None:
        super().__init__(file, **options)  # type: ignore[arg-type, call-arg]
        self.target = file

    def export_item(self, item: Any) -> None:
        super().export_item(item)  # type: ignore[safe-super]
        self.target.flush()


class JsonLines(_Prompt, exporters.JsonLinesItemExporter):
    pass


class Json(_Prompt, exporters.JsonItemExporter):
    pass


class Xml(_Prompt, exporters.XmlItemExporter):
    pass


class Csv(_Prompt, exporters.CsvItemExporter):
    """Excel reads it as UTF-8, no cell is a formula, and a file that is added to keeps its one header."""

    def start_exporting(self) -> None:
        is_file = self.target is not sys.stdout.buffer and getattr(self.target, "seekable", bool)()
        if is_file and self.target.tell():
            self.include_headers_line = False
        elif is_file and self.encoding == "utf-8":
            self.target.write(BOM_UTF8)

    def serialize_field(self, field: Any, name: str, value: Any) -> Any:
        return cell(super().serialize_field(field, name, value))


EXPORTERS = {
    "jsonl": JsonLines,
    "jl": JsonLines,
    "jsonlines": JsonLines,
    "json": Json,
    "xml": Xml,
    "csv": Csv,
}


class RowFile:
    """A query's output: a file, which is replaced, or else standard output."""

    def __init__(self, path: Path | None, format_: str) -> None:
        self.path, self.reader_left = path, False
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
        self._file = path.open("wb") if path else sys.stdout.buffer
        self._exporter = EXPORTERS[format_](cast(BytesIO, self._file), encoding="utf-8", indent=0)
        self._exporter.start_exporting()

    def write(self, row: dict[str, str]) -> None:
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
    nearest = next(place for place in (path, *path.parents) if place.exists())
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
