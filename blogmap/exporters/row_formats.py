"""The formats of -o. Each item is written out whole at once, so a file can be read while the crawl runs."""

import sys
from codecs import BOM_UTF8
from collections.abc import Iterable
from io import BytesIO
from typing import Any

from scrapy import exporters

from blogmap.exporters.spreadsheet import cell

_PLAIN_TYPES = {str, int, float, bool}


class _Prompt(exporters.BaseItemExporter):
    def __init__(self, file: BytesIO, **options: Any) -> None:
        super().__init__(file, **options)  # type: ignore[arg-type, call-arg]
        self.target = file

    def export_item(self, item: Any) -> None:
        super().export_item(item)  # type: ignore[safe-super]
        self.target.flush()

    def get_serialized_fields(self, item: Any, *args: Any, **kwargs: Any) -> Iterable[tuple[str, Any]]:
        """A dict of plain values needs no adapter, which would take most of the time."""
        is_plain = isinstance(item, dict) and _PLAIN_TYPES.issuperset(map(type, item.values()))
        if is_plain and self.fields_to_export is None:
            return [(name, self.serialize_field({}, name, value)) for name, value in item.items()]
        return super().get_serialized_fields(item, *args, **kwargs)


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
