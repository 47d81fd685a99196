"""TOML as dataclasses, by their type annotations, with every mistake named by its key."""

import re
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from pathlib import Path
from types import UnionType
from typing import Any, Literal, NoReturn, TypeVar, get_args, get_origin, get_type_hints

from blogmap.config.typed_values import Day, Url, any_case
from blogmap.errors import BlogmapError, suggestion
from blogmap.files import read_toml
from blogmap.urls import Location, web_address, without_keys

Shape = TypeVar("Shape")
_SPELLINGS = {
    **dict.fromkeys(("organization", "organizations", "organisations"), "organisation"),
    **{"people": "person", "publications": "publication", "md": "markdown"},
}


class _UnknownKey(ValueError):
    def __init__(self, message: str, key: str, name: str) -> None:
        super().__init__(message)
        self.key, self.name = key, name  # with the tables that it is in, and without


def read_as(shape: type[Shape], path: Path) -> Shape:
    """A TOML file as the dataclass `shape`."""
    return parse_as(shape, read_toml(path), path)


def parse_as(shape: type[Shape], document: dict[str, Any], path: Path) -> Shape:
    """`path` only names the document in messages."""
    try:
        result: Shape = convert(shape, document, "")
    except ValueError as error:
        misplaced = isinstance(error, _UnknownKey) and _where_it_belongs(error, shape)
        raise BlogmapError(f"{path}: {without_keys(str(misplaced or error))}") from None
    return result


def _where_it_belongs(unknown: _UnknownKey, shape: type) -> str:
    """A line that is added at the end of a file becomes part of its last table."""
    name, places = key_name(unknown.name), []
    for table, wanted in _field_types(shape).items():
        origin = get_origin(wanted)
        inner = [key.name for one in get_args(wanted) if is_dataclass(one) for key in fields(one)]
        heading = f"[[{table}]]" if origin is list else f"[{table}]"
        if name == table:
            return f"{unknown.key} is out of place. Move {name} to the top of the file, above every [table]."
        if origin is dict and inner and web_address(unknown.name):
            places.append(f"under {heading}")
        elif origin is dict and name in inner:
            places.append(f'beside an address under {heading}, as "https://…" = {{ {name} = … }}')
        elif name in inner:
            places.append(f"under {heading}")
    return f"{unknown.key} is out of place. It belongs {', or '.join(places)}." if places else ""


def key_name(written: str) -> str:
    """A key may be written in any case, and with hyphens."""
    return written.strip().lower().replace("-", "_")


def convert(wanted_type: Any, value: Any, key: str) -> Any:
    """A TOML value as `wanted_type`. Raises ValueError with a message that begins with `key`."""
    origin, arguments = get_origin(wanted_type), get_args(wanted_type)
    if wanted_type is Any:
        return value
    if origin is UnionType or type(None) in arguments:
        return None if value is False and bool not in arguments else convert(arguments[0], value, key)
    if origin is list:
        if isinstance(value, dict):
            _refuse(key, f"must be written [[{key}]], with two brackets, since there may be several.")
        values = value if isinstance(value, list) else [value]
        return [convert(arguments[0], item, f"{key}[{n}]") for n, item in enumerate(values, 1)]
    if origin is dict and isinstance(value, dict):
        pairs = ((name, item, f'{key}."{name}"') for name, item in value.items())
        return {_name(arguments[0], name, at): convert(arguments[1], item, at) for name, item, at in pairs}
    if origin is Literal:
        word = str(value).strip().lower()
        if (word := _SPELLINGS.get(word, word)) not in arguments:
            _refuse(key, f"cannot be {value!r}; {suggestion(word, arguments)}")
        return word
    if is_dataclass(wanted_type) and (isinstance(value, dict) or value is True):
        return _table(wanted_type, {} if value is True else value, key)
    return _single_value(wanted_type, value, key)


def _single_value(wanted_type: Any, value: Any, key: str) -> Any:
    origin = get_origin(wanted_type)
    if (wanted_type in (Day, Url) or origin is re.Pattern) and not isinstance(value, dict | list):
        try:
            return any_case(str(value)) if origin else wanted_type(value)
        except ValueError as error:
            _refuse(key, f"{error}.")
    if wanted_type is Location:
        return Location(convert(str, value, key))
    if wanted_type is int and isinstance(value, str) and value.strip().isdecimal():
        return int(value)
    if type(value) is not wanted_type:
        wanted = {int: "a whole number", bool: "true or false"}.get(wanted_type, "text in quotes")
        wanted = "a table" if origin is dict or is_dataclass(wanted_type) else wanted
        _refuse(key, f"must be {wanted}, not {value!r}.")
    return value.strip() if isinstance(value, str) else value


def _name(wanted_type: Any, written: str, key: str) -> Any:
    try:
        return convert(wanted_type, written, key)
    except ValueError as error:
        raise _UnknownKey(str(error), key, written) from None


@cache
def _field_types(shape: type) -> dict[str, Any]:
    return get_type_hints(shape)


def _table(wanted_type: Any, table: dict[str, Any], key: str) -> Any:
    types, prefix, values = _field_types(wanted_type), f"{key}." if key else "", {}
    for written, value in table.items():
        if (name := key_name(written)) not in types:
            problem = f"{prefix}{written} is not a known key; {suggestion(name, types)}"
            raise _UnknownKey(problem, prefix + written, written)
        values[name] = convert(types[name], value, prefix + written)
    for declared in fields(wanted_type):
        if (
            declared.name not in values
            and declared.default is MISSING
            and declared.default_factory is MISSING
        ):
            _refuse(prefix + declared.name, "is missing.")
    try:
        return wanted_type(**values)
    except ValueError as error:
        _refuse(key, str(error))


def _refuse(key: str, problem: str) -> NoReturn:
    raise ValueError(f"{key} {problem}")
