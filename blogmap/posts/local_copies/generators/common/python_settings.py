"""Settings that are written as a Python module. It is parsed, and never run."""

import ast
import warnings
from contextlib import suppress
from typing import Any

from blogmap.posts.local_copies.documents import MAX_POST_SIZE, Document, Documents
from blogmap.posts.local_copies.generators.common.site_settings import Settings


def read_python_settings(documents: Documents, *names: str) -> Settings:
    """What these modules assign in turn, as far as it is made of literals and of names assigned before."""
    values: dict[str, Any] = {}
    for document in (documents[name] for name in names if name in documents):
        for statement in _statements(document):
            match statement:
                case ast.Assign(targets, expression):
                    _assign(targets, expression, values)
                case ast.AnnAssign(target, _, expression) if expression:
                    _assign([target], expression, values)
    return Settings(values)


def _statements(document: Document) -> list[ast.stmt]:
    try:
        with warnings.catch_warnings(action="ignore"):  # of backslashes in regular expressions
            return ast.parse(document.read()).body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        document.refuse(f"is not valid Python: {error}. Mend it, and run again.")


def _assign(targets: list[ast.expr], expression: ast.expr, values: dict[str, Any]) -> None:
    with suppress(KeyError, TypeError, ValueError, RecursionError):
        value = _evaluated(expression, values)
        values.update({target.id: value for target in targets if isinstance(target, ast.Name)})


def _evaluated(expression: ast.expr, values: dict[str, Any]) -> Any:
    match expression:
        case ast.Constant(value):
            return "" if value is None else str(value)
        case ast.Name(name):
            return values[name]
        case ast.List(items) | ast.Tuple(items):
            return [_evaluated(item, values) for item in items]
        case ast.Dict(keys, items):
            pairs = zip(keys, items, strict=True)
            return {_evaluated(key, values): _or_nothing(item, values) for key, item in pairs if key}
        case ast.Call(ast.Name("dict"), [], keywords):
            return {keyword.arg: _or_nothing(keyword.value, values) for keyword in keywords if keyword.arg}
        case ast.Call(ast.Attribute(_, "getenv" | "get"), [_, default]):
            return _evaluated(default, values)
        case ast.FormattedValue(inner):
            return _evaluated(inner, values)
        case ast.JoinedStr(parts):
            return _bounded("".join(_evaluated(part, values) for part in parts))
        case ast.BinOp(left, ast.Add(), right):
            return _bounded(_evaluated(left, values) + _evaluated(right, values))
    raise ValueError("only running it would tell")


def _or_nothing(expression: ast.expr, values: dict[str, Any]) -> Any:
    """One unknown value does not spoil its table, which may also say that posts are drafts."""
    with suppress(KeyError, TypeError, ValueError):
        return _evaluated(expression, values)
    return ""


def _bounded(value: Any) -> Any:
    if len(value) > MAX_POST_SIZE:
        raise ValueError("it is too long to be a setting")
    return value
