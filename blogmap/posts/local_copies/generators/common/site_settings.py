"""Configuration and front matter, whether it is written in YAML, TOML, JSON or JavaScript."""

import json
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from itertools import accumulate
from typing import Any

from blogmap.posts.local_copies.blog import NO, YES
from blogmap.posts.local_copies.documents import Document, Documents, below
from blogmap.text import plain_key, printable

MAX_DEPTH = 100
MAX_VALUES = 1_000_000  # YAML's aliases can make billions of a few lines
_SURELY_SHALLOW = 2000  # characters, which cannot nest deeply enough to exhaust libyaml's stack
_KEYWORDS = {"true": True, "false": False, "null": None, "~": None, "": None}
_JS_COMMENT = re.compile(r"(?<!\S)(?://[^\n]*|/\*.*?(?:\*/|\Z))", re.DOTALL)
_JS_LITERAL = re.compile(
    r"""(?:^|[{,]|\b(?:const|let|var)\s)\s*+["']?(\w++)["']?\s*+[:=]\s*+"""
    r"""(?:"([^"\n]*)"|'([^'\n]*)'|`([^`$\n]*)`|(true|false))(?=[ \t]*+(?:[,;}\n]|$))"""
)


class Settings:
    """A table whose names match in any case, with or without hyphens and underscores."""

    __slots__ = ("_by_name", "as_written")

    def __init__(self, table: object = None) -> None:
        self.as_written: dict[str, Any] = table if isinstance(table, dict) else {}
        self._by_name = {plain_key(name): value for name, value in self.as_written.items()}

    def __contains__(self, name: str) -> bool:
        return plain_key(name) in self._by_name

    def __or__(self, overrides: "Settings") -> "Settings":
        """These settings with others over them. Tables within them are merged too."""
        merged = {name: value for name, value in self.as_written.items() if name not in overrides}
        for name, value in overrides.as_written.items():
            is_in_both = isinstance(value, dict) and isinstance(self.get(name), dict)
            merged[name] = (self.table(name) | Settings(value)).as_written if is_in_both else value
        return Settings(merged)

    def get(self, name: str) -> Any:
        """A boolean comes as text, so that `true` and `"true"` are one thing."""
        value = self._by_name.get(plain_key(name))
        return str(value).lower() if isinstance(value, bool) else value

    def text(self, *names: str) -> str:
        """The first of these settings that is plain text and not empty."""
        return next((value.strip() for value in map(self.get, names) if value and isinstance(value, str)), "")

    def texts(self, name: str) -> list[str]:
        """A setting that may be one text or a list of them."""
        return [value for value in self._as_list(name) if value and isinstance(value, str)]

    def table(self, *path: str) -> "Settings":
        return Settings(self.get(path[0])).table(*path[1:]) if path else self

    def tables(self, name: str) -> list["Settings"]:
        """A setting that may be one table or a list of them."""
        return [Settings(value) for value in self._as_list(name) if isinstance(value, dict)]

    def is_on(self, name: str) -> bool:
        return as_word(self.text(name)) in YES

    def is_off(self, name: str) -> bool:
        return as_word(self.text(name)) in NO

    def _as_list(self, name: str) -> list[Any]:
        return value if isinstance(value := self.get(name), list) else [value]


class DataFolder(Mapping[str, Any]):
    """A site's data files as its templates see them. Each is read when it is first used."""

    def __init__(self, documents: Documents) -> None:
        self._documents = documents
        self._values: dict[str, Any] = {}

    def __getitem__(self, name: str) -> Any:
        if name not in self._values:
            self._values[name] = self._read(name)
        if self._values[name] is None:
            raise KeyError(name)
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return (name for name in {re.split("[./]", path)[0]: 0 for path in self._documents} if name in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def _read(self, name: str) -> Any:
        for suffix in ("yml", "yaml", "json", "toml", "js", "cjs", "mjs"):
            if document := self._documents.get(f"{name}.{suffix}"):
                return _read_values(document, suffix)
        inside = below(self._documents, name)
        return DataFolder(inside) if inside else None


def as_word(value: str) -> str:
    """A value such as Draft or “false”, without what a keyboard or an editor may have added."""
    return plain_key(value[:100]) or value.strip("\"'“”‘’ ")  # a padlock is a value too


def read_settings(documents: Documents, *names: str) -> Settings:
    """The first of these files that exists. A broken one is an error, since it may say what is private."""
    name = next((name for name in names if name in documents), "")
    return Settings(_read_values(documents[name], name.rpartition(".")[2]) if name else None)


def parse_values(text: str, syntax: str) -> Any:
    """Tables, lists and text. `syntax` is a file's suffix. A ValueError's words follow the file's name."""
    if syntax in ("js", "cjs", "mjs", "ts", "mts"):
        return javascript_literals(text)
    language = {"toml": "TOML", "json": "JSON"}.get(syntax, "YAML")
    parsers: dict[str, Callable[[str], Any]] = {
        "TOML": tomllib.loads,
        "JSON": json.loads,
        "YAML": _parse_yaml,
    }
    try:
        return _plain(parsers[language](text), iter(range(MAX_VALUES)), 0)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"is not valid {language}: {str(error)[:200]}") from None


def javascript_literals(code: str) -> dict[str, str]:
    """Each name that is given a plain string or boolean, at any depth. The code is never run."""
    found = _JS_LITERAL.findall(without_javascript_comments(code))
    return {name: "".join(values) for name, *values in reversed(found)}


def without_javascript_comments(code: str) -> str:
    return _JS_COMMENT.sub("", code)


def _read_values(document: Document, syntax: str) -> Any:
    try:
        return parse_values(document.read(), syntax)
    except ValueError as problem:
        document.refuse(f"{problem}. Mend it, and run again.")


def _parse_yaml(text: str) -> Any:
    import yaml

    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # these leave every value as text
    try:
        if len(text) > _SURELY_SHALLOW:
            steps = (
                isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
                for event in yaml.parse(text, loader)
            )
            for depth in accumulate(steps):
                _check_depth(depth)
        return yaml.load(text, loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise ValueError(f"{error.problem} on line {line}") from None
    except yaml.YAMLError as error:
        raise ValueError(str(error).partition("\n")[0]) from None


def _plain(value: Any, allowance: Iterator[int], depth: int) -> Any:
    """The same tables and lists with text in place of numbers and dates, whichever syntax they had."""
    _check_depth(depth)
    if next(allowance, None) is None:
        raise ValueError(f"it holds more than {MAX_VALUES:,} values, which is the limit")
    if isinstance(value, list):
        return [_plain(item, allowance, depth + 1) for item in value]
    if isinstance(value, dict):
        table = {str(name): _plain(item, allowance, depth + 1) for name, item in value.items()}
        for inherited in Settings(table).tables("<<") if "<<" in table else []:
            table = inherited.as_written | table
        return table
    text = "" if value is None else printable(str(value))
    return _KEYWORDS.get(text.lower(), text)


def _check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise ValueError(f"it is nested more than {MAX_DEPTH} deep, which is the limit")
