"""Reading an API's JSON, which may have any shape."""

from typing import Any

from blogmap.text import one_line, printable
from blogmap.urls import web_parts

# What reading JSON of another shape than was expected can raise.
WRONG_SHAPE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)


def list_at(reply: Any, name: str = "") -> list[Any]:
    """The list under `name`, or the reply itself if that is a list and no name is given."""
    rows = reply[name] if name else reply
    if not isinstance(rows, list):
        raise TypeError("not a list")
    return rows


def text_at(row: dict[str, Any], name: str) -> str:
    """Empty if the field is missing, null or false."""
    return printable(row.get(name) or "")


def url_at(row: dict[str, Any], name: str) -> str:
    if not web_parts(url := one_line(row[name])):
        raise ValueError("not a web address")
    return url
