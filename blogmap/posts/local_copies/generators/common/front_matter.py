"""A source file: its front matter, even if that is broken, and the text after it."""

import re
from collections.abc import Callable, Container
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from pathlib import PurePosixPath
from typing import NamedTuple

from blogmap.posts.local_copies.blog import ExportedBlog
from blogmap.posts.local_copies.documents import Document, Documents
from blogmap.posts.local_copies.generators.common.site_settings import Settings, parse_values

_OPENING = re.compile(
    r"\s*+(?P<fence>-{3,}+|\+{3}|;{3})(?P<syntax>yaml|toml|json|js)?[^\S\n]*\n"
    r"(?:---\n(?=\w+:(?:.++\n)+?---))?"  # a second one, pasted in with the YAML
)
_CLOSING = re.compile(r"^(?:-{3,}+|\+{3}|;{3}|\.{3})[^\S\n]*$", re.MULTILINE)
_JSON_OBJECT = re.compile(r'\s*+\{\s*+"(?:[^\n]*\}[ \t]*$|(?s:.*?)^\}[ \t]*$)', re.MULTILINE)
_ORG_KEYWORDS = re.compile(r"\s*+(?:#\+\w+:.*\n)+")
_SETTING = re.compile(r"""^(?P<indent>[^\S\n]*+)["']?(?P<name>[\w-]++)["']?[^\S\n]*+[:=：](?P<value>.*)""")
_ENTRY_START = re.compile(r"^(?=[^\s#\]}-])", re.MULTILINE)


class Header(NamedTuple):
    """Front matter as it is written."""

    text: str
    syntax: str  # as a file's suffix would give it
    end: int  # where the body starts
    is_closed: bool = True


@dataclass(slots=True)
class SourceFile:
    path: PurePosixPath
    document: Document
    matter: Settings
    body_start: int = 0  # 0 without front matter

    @property
    def name(self) -> str:
        """Its own, or its folder's if it is that folder's index."""
        return (
            self.path.parent.name if self.path.stem == "index" and self.path.parent.name else self.path.stem
        )

    def body(self) -> str:
        """Read anew, so that a large site is never in memory."""
        return self.document.read()[self.body_start :]


def find_header(text: str) -> Header | None:
    if opening := _OPENING.match(text):
        syntax = opening["syntax"] or ("toml" if opening["fence"] == "+++" else "yaml")
        lines_above = "\n" * opening[0].count("\n")  # so that an error names the file's own line
        if closing := _CLOSING.search(text, opening.end()):
            written = lines_above + text[opening.end() : closing.start()]
            if opening["fence"] == ";;;":
                return Header(f"{{{written}}}", "json", closing.end())
            return Header(written, syntax, closing.end())
        written = text[opening.end() :].partition("\n\n")[0]
        return Header(written, syntax, opening.end() + len(written), is_closed=False)
    if table := _JSON_OBJECT.match(text):
        return Header(table[0], "json", table.end())
    if keywords := _ORG_KEYWORDS.match(text):
        return Header(keywords[0].replace("#+", ""), "lines", keywords.end())
    return None


def has_front_matter(document: Document) -> bool:
    return find_header(document.read()) is not None


def source_files(
    documents: Documents, blog: ExportedBlog, find: Callable[[str], Header | None] = find_header
) -> list[SourceFile]:
    return [_source_file(PurePosixPath(name), document, blog, find) for name, document in documents.items()]


def _source_file(
    path: PurePosixPath, document: Document, blog: ExportedBlog, find: Callable[[str], Header | None]
) -> SourceFile:
    if not (header := find(document.read())):
        return SourceFile(path, document, Settings())
    try:
        return SourceFile(path, document, _parsed(header), header.end)
    except ValueError as problem:
        blog.warn_of_file(f"The front matter of {document.name} {problem}. It was read line by line.")
        return SourceFile(path, document, _salvaged(header), header.end)


def _parsed(header: Header) -> Settings:
    if not header.is_closed:
        raise ValueError("has no closing line")
    if header.syntax == "lines":
        return _line_by_line(header.text, names_of_prose=("title", "category", "author"))
    values = parse_values(header.text, header.syntax)
    if values and not isinstance(values, dict):
        raise ValueError("is not a list of names and values")
    return Settings(values)


def _salvaged(header: Header) -> Settings:
    """What each line says, and the lists and tables that parse alone. So a draft stays a draft."""
    nested: dict[str, object] = {}
    pieces = [*map(str.strip, header.text.splitlines()), *_ENTRY_START.split(header.text.replace("\t", "  "))]
    for piece, syntax in product(pieces, {header.syntax, "yaml"}):
        with suppress(ValueError):
            entries = Settings(parse_values(piece.removesuffix(","), syntax)).as_written
            nested |= {name: value for name, value in entries.items() if isinstance(value, list | dict)}
    return _line_by_line(header.text) | Settings(nested)


def _line_by_line(text: str, names_of_prose: Container[str] = ()) -> Settings:
    """A # starts a comment, unless the setting is prose, such as the title "Week notes #3"."""
    settings = filter(None, map(_SETTING.match, text.splitlines()))
    outermost_last = sorted(settings, key=lambda setting: -len(setting["indent"]))
    return Settings(
        {
            name: _unquoted(value, is_prose=name.lower() in names_of_prose)
            for _, name, value in map(re.Match.groups, outermost_last)
        }
    )


def _unquoted(value: str, *, is_prose: bool) -> str:
    value = value.strip().removesuffix(",")
    if value[:1] in "\"'“‘" and value[-1:] in "\"'”’":
        return value[1:-1]
    return value if is_prose else value.partition(" #")[0].strip()
