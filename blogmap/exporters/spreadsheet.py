"""CSV that Excel opens as UTF-8 and in which no cell is a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from blogmap.text import printable

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"[+-]?\d[\d.,]*")


def cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def spreadsheet(columns: Sequence[str], rows: Iterable[Iterable[object]]) -> bytes:
    content = io.BytesIO()  # a StringIO would take four bytes for each character
    text = io.TextIOWrapper(content, encoding="utf-8-sig", newline="")
    writer = csv.writer(text)
    writer.writerow(map(cell, columns))
    writer.writerows(map(cell, row) for row in rows)
    text.flush()
    return content.getvalue()
