"""Changing the entries of one table in a TOML text, and no other line.

tomlkit would write the whole table again, and then drops the comment of a dotted key and puts a new entry
below the next section's comment. Here the text is cut into statements, and only those at stake are replaced.
"""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import tomlkit
from tomlkit.items import Item

from blogmap.config.conversion import key_name

Fields = Mapping[str, str | bool | None]  # None takes a field away
KeyPath = tuple[str, ...]

_NAME = r"""[ \t]*(?:[\w-]+|"(?:\\.|[^"\\])*"|'[^']*')[ \t]*"""
_OPENING = re.compile(rf"[ \t]*(?P<brackets>\[*)(?P<key>{_NAME}(?:\.{_NAME})*)(?:=[ \t]*)?")
_LINE = re.compile(r"[^\n]*\n")


@dataclass(slots=True)
class Statement:
    """A table's header, a key with its value, a comment or an empty line."""

    text: str
    table: KeyPath = ()  # of the header above it, or its own
    key: KeyPath = ()
    is_header: bool = False

    @property
    def path(self) -> KeyPath:
        return self.table + self.key

    @property
    def indent(self) -> str:
        return self.text[: len(self.text) - len(self.text.lstrip(" \t"))]

    def assignment(self) -> tuple[str, Any, str]:
        """What stands before the value, the value, and the comment and line break after it."""
        opening = _OPENING.match(self.text)
        assert opening
        item = tomlkit.parse(f"value = {self.text[opening.end() :]}").item("value")
        assert isinstance(item, Item)
        return opening[0], item.unwrap(), item.trivia.comment_ws + item.trivia.comment + item.trivia.trail

    def assign(self, value: Any) -> None:
        """With no value, only its comment stays."""
        before, _, after = self.assignment()
        if value is None:
            self.text = self.indent + after.lstrip(" \t") if after.strip() else ""
        else:
            self.text = before + _written(value) + after


def with_entries_changed(text: str, table_name: str, changes: Mapping[str, Fields]) -> str:
    """`changes` gives fields for keys of the table. A new entry follows the last, and is written like it."""
    newline = "\r\n" if "\r\n" in text else "\n"
    statements = list(_statements(text + newline * (not text.endswith("\n"))))
    in_table = [each for each in statements if each.path and key_name(each.path[0]) == table_name]
    if not in_table:
        in_table = [Statement(f"{newline}[{table_name}]{newline}", (table_name,), is_header=True)]
        statements += in_table
    if (first := in_table[0]).key and len(first.path) == 1:  # the whole table is one value
        first.assign(_with_entries(first.assignment()[1], changes))
    else:
        _change_statements(in_table, changes, newline)
    return "".join(statement.text for statement in statements)


def _change_statements(in_table: list[Statement], changes: Mapping[str, Fields], newline: str) -> None:
    entries, last, added = defaultdict[str, list[Statement]](list), in_table[-1], ""
    for statement in in_table:
        if len(statement.path) > 1:
            entries[statement.path[1]].append(statement)
    for name, fields in changes.items():
        if name in entries:
            _change_entry(entries[name], fields, newline)
        else:
            added += _new_entry(name, _with_fields({}, fields), last, newline)
    last.text += added


def _change_entry(statements: list[Statement], fields: Fields, newline: str) -> None:
    first, last = statements[0], statements[-1]
    if first.key and len(first.path) == 2:  # "name" = { field = value }
        first.assign(_with_fields(first.assignment()[1], fields) or None)
        return
    # Each field has a line of its own, below [table."name"] or as "name".field.
    lines = {key_name(statement.path[-1]): statement for statement in statements if statement.key}
    prefix, added = last.indent + "".join(f"{_key(name)}." for name in last.key[:-1]), ""
    for field, value in fields.items():
        if field in lines:
            lines[field].assign(value)
        elif value is not None:
            added += f"{prefix}{field} = {_written(value)}{newline}"
    is_empty = not added and not any(line.text for line in lines.values())
    if is_empty and first.is_header and first.text.rstrip().endswith("]"):
        first.text = ""
    last.text += added


def _new_entry(name: str, fields: dict[str, Any], last: Statement, newline: str) -> str:
    table = f"{_key(last.path[0])}."
    if len(last.table) > 1:
        lines = [f"{field} = {_written(value)}" for field, value in fields.items()]
        return newline.join(["", f"[{table}{_written(name)}]", *lines, ""])
    indent = last.indent if last.key else ""
    return f"{indent}{'' if last.table else table}{_written(name)} = {_written(fields)}{newline}"


def _with_entries(table: dict[str, Any], changes: Mapping[str, Fields]) -> dict[str, Any]:
    changed = {name: _with_fields(table.get(name), fields) for name, fields in changes.items()}
    return {name: entry for name, entry in (table | changed).items() if entry or name not in changed}


def _with_fields(entry: object, fields: Fields) -> dict[str, Any]:
    entry = entry if isinstance(entry, dict) else {}
    spellings = {key_name(written): written for written in entry}
    changed = entry | {spellings.get(field, field): value for field, value in fields.items()}
    return {field: value for field, value in changed.items() if value is not None}


def _written(value: Any) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(name)} = {_written(item)}" for name, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    return str(tomlkit.item(value).as_string())


def _key(name: str) -> str:
    return tomlkit.key(name).as_string()


def _statements(text: str) -> Iterator[Statement]:
    table, pending = KeyPath(), ""
    for line in _LINE.findall(text):
        pending += line
        if not _is_whole(pending):  # a value goes on in the next line
            continue
        if not (opening := _OPENING.match(pending)):
            yield Statement(pending)
        elif opening["brackets"]:
            yield Statement(pending, table := _key_path(opening["key"]), is_header=True)
        else:
            yield Statement(pending, table, _key_path(opening["key"]))
        pending = ""


@lru_cache(maxsize=2**15)  # most lines are as they were at the last change
def _is_whole(statement: str) -> bool:
    with suppress(tomllib.TOMLDecodeError):
        return tomllib.loads(statement) is not None
    return False


@lru_cache(maxsize=2**15)
def _key_path(written: str) -> KeyPath:
    path, level = [], tomllib.loads(f"{written} = 0")
    while level:
        ((name, level),) = level.items()
        path.append(name)
    return tuple(path)
