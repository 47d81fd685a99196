"""The rows of a CSV file as databases and spreadsheets save it."""

import csv
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from blogmap.posts.local_copies.documents import MAX_POST_SIZE, Document

HEADER_WITHIN = 30  # lines
_DELIMITERS = ",;\t|"
_FOOTER = re.compile(r"\(\d+ rows?( affected)?\)|```")  # from database clients, and from pasting
_NULLS = ("NULL", "\\N")


def rows_of(
    document: Document, is_header: Callable[[set[str]], bool], wanted: str
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's line and its cells, by column names that are lower-case letters and digits alone."""
    lines = document.lines()
    above, delimiter, names = _header(lines, is_header) or document.refuse(
        f"has no header row that names {wanted}."
    )
    csv.field_size_limit(MAX_POST_SIZE)
    escape = "\\" if re.search(r'href=\\"[^"]', document.head) else None  # MySQL's way with quotes
    reader = csv.reader(lines, delimiter=delimiter, escapechar=escape, skipinitialspace=True, strict=True)
    width, line = max(n for n, name in enumerate(names, 1) if name), above + 1
    try:
        for cells in reader:
            cells = ["" if cell in _NULLS else cell.strip() for cell in cells]
            if len(cells) == 1 and _FOOTER.fullmatch(cells[0]):
                cells = []
            if any(cells[len(names) :]) or (any(cells) and len(cells) < width):
                document.refuse(
                    f"has {len(cells)} cells on line {line}, and {width} columns. Export it again, in quotes."
                )
            if any(cells) and list(map(_name, cells[:2])) != names[:2]:  # joined dumps repeat the header
                yield line, dict(zip(names, cells, strict=False))
            line = above + reader.line_num + 1
    except csv.Error as error:
        document.refuse(f"is cut short or is not valid CSV from line {line}: {error}. Export it again.")


def _header(lines: Iterator[str], is_header: Callable[[set[str]], bool]) -> tuple[int, str, list[str]] | None:
    for number, line in enumerate(islice(lines, HEADER_WITHIN), 1):
        for delimiter in _DELIMITERS:
            with suppress(csv.Error):
                names = [_name(cell) for cell in next(csv.reader([line], delimiter=delimiter))]
                if is_header(set(names)):
                    return number, delimiter, names
    return None


def _name(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell[:100].lower())
