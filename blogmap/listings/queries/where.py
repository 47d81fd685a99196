"""Filters such as `15000 < price < 30000 and "diesel" in title`."""

import ast
import operator
import re
import warnings
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache, partial
from typing import Any

from blogmap.errors import WrongUsage, suggestion
from blogmap.listings.rows.row_dates import day_in, unix_date

LONGEST_FILTER = 10_000  # characters
_DEEPEST = 50
_TRUTH_VALUES = {"true": True, "false": False}  # as JSON spells them
_EXAMPLE = """For example: 15000 < price < 30000 and status == "Gold"."""
_DAY = re.compile(r"\d{4}-\d\d(?:-\d\d)?")
_AMOUNT = re.compile(r"[-−]?(?:[A-Z]{0,3}[$€£¥₹₽] ?)?[-−]?\d[\d.,' ]*(?:[$€£¥₹₽%]|[A-Z]{3})?")


@lru_cache(maxsize=1024)
def _price(text: str) -> Decimal | None:
    from price_parser import Price

    text = text[:200].replace("%", " ")
    mark = found[1] if (found := re.match(r"\D*0([.,])\d", text)) else None  # 0.125 has no thousands
    amount = Price.fromstring(text, decimal_separator=mark).amount
    return -amount if amount and re.match(r"[^\w-]?[-−][^\w\s]?\d", text) else amount


def _number(value: object) -> Decimal | None:
    if isinstance(value, str):
        return _price(value)
    return (
        Decimal(str(value))
        if isinstance(value, int | float | Decimal) and not isinstance(value, bool)
        else None
    )


def _comparable(left: Any, right: Any) -> tuple[Any, Any]:
    """Two values as numbers, days or text in any case, whichever they both are."""
    left, right = (str(value) if isinstance(value, bool) else value for value in (left, right))
    if any(isinstance(value, str) and _DAY.fullmatch(value) for value in (left, right)):
        left, right = (unix_date(value) or value for value in (left, right))
    texts = [value for value in (left, right) if isinstance(value, str)]
    if len(texts) < 2 or all(map(_AMOUNT.fullmatch, texts)):
        return _number(left), _number(right)
    if lengths := [len(text) for text in texts if _DAY.fullmatch(text)]:
        days = (_DAY.match(day_in(text) or text) for text in texts)
        left, right = (day and day[0][: min(lengths)] for day in days)
        return left, right
    return left.casefold(), right.casefold()


def _compare(holds: Callable[[Any, Any], bool], left: object, right: object) -> bool:
    """A missing value is neither less, more nor equal."""
    left, right = _comparable(left, right)
    if left is None or right is None or (holds is not operator.eq and "" in (left, right)):
        return False
    return holds(left, right)


def _is_in(part: object, whole: object) -> bool:
    if isinstance(whole, list | tuple | set):
        return any(_compare(operator.eq, part, member) for member in whole)
    return part != "" and str(part).casefold() in str(whole).casefold()


def _calculate(result: Callable[..., Decimal], *values: object) -> Decimal | None:
    numbers = list(map(_number, values))
    with suppress(ArithmeticError):
        return None if None in numbers else result(*numbers)
    return None


_OPERATORS: dict[type[ast.AST], Callable[..., object]] = {
    ast.Eq: partial(_compare, operator.eq),
    ast.NotEq: lambda left, right: not _compare(operator.eq, left, right),
    ast.Lt: partial(_compare, operator.lt),
    ast.LtE: partial(_compare, operator.le),
    ast.Gt: partial(_compare, operator.gt),
    ast.GtE: partial(_compare, operator.ge),
    ast.In: _is_in,
    ast.NotIn: lambda part, whole: not _is_in(part, whole),
    ast.Not: operator.not_,
    ast.USub: partial(_calculate, operator.neg),
    ast.Add: partial(_calculate, operator.add),
    ast.Sub: partial(_calculate, operator.sub),
    ast.Mult: partial(_calculate, operator.mul),
    ast.Div: partial(_calculate, operator.truediv),
}
_LISTS = (ast.List, ast.Tuple, ast.Set)
_ALLOWED = (*_OPERATORS, ast.Compare, ast.BoolOp, ast.And, ast.Or, ast.UnaryOp, ast.BinOp, ast.Load)


class Where:
    def __init__(self, written: str, columns: Sequence[str], name: str = "where") -> None:
        from simpleeval import EvalWithCompoundTypes

        self._written, self._columns, self._name = " ".join(written.split()), columns, name
        if len(written) > LONGEST_FILTER:
            raise WrongUsage(f"{name} is longer than {LONGEST_FILTER:,} characters.")
        if day := re.search(r"\d{4}-\d\d-\d\d", re.sub(r"""("|').*?\1""", "", written)):
            raise WrongUsage(f'{name} has a date without quotes. Write "{day[0]}".')
        try:
            with warnings.catch_warnings(action="ignore"):
                self._tree = ast.parse(self._written, mode="eval").body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            raise WrongUsage(f"{name} cannot be read: {self._written}. {_EXAMPLE}") from None
        self._check(self._tree, 0)
        self._evaluator = EvalWithCompoundTypes(operators=_OPERATORS, functions={})
        is_conjunction = isinstance(self._tree, ast.BoolOp) and isinstance(self._tree.op, ast.And)
        conditions = self._tree.values if is_conjunction else [self._tree]  # type: ignore[attr-defined]
        self._conditions = [(condition, _names_in(condition)) for condition in conditions]

    def __call__(self, row: Mapping[str, Any]) -> bool:
        return self.may_pass(row, ())

    def may_pass(self, row: Mapping[str, Any], unknown: Collection[str]) -> bool:
        """Whether the row meets each condition that names none of the `unknown` fields."""
        for condition, names in self._conditions:
            if names.isdisjoint(unknown):
                self._evaluator.names = {name: row.get(name, _TRUTH_VALUES.get(name, "")) for name in names}
                if not self._evaluator.eval(self._written, condition):
                    return False
        return True

    def _check(self, node: ast.AST, depth: int, *, after_in: bool = False) -> None:
        if isinstance(node, ast.Name):
            if node.id not in self._columns and node.id not in _TRUTH_VALUES:
                raise unknown_field(self._name, node.id, self._columns, " Text goes in quotes.")
            return
        is_value = isinstance(node, ast.Constant) and type(node.value) in (str, int, float, bool)
        if depth > _DEEPEST or not (is_value or isinstance(node, _ALLOWED + _LISTS * after_in)):
            raise WrongUsage(
                f"{self._name} may hold only fields, text in quotes, numbers without commas, comparisons, "
                f"+ - * /, and, or, not and in. {_EXAMPLE}"
            )
        is_in = isinstance(node, ast.Compare) and isinstance(node.ops[-1], ast.In | ast.NotIn)
        for child in ast.iter_child_nodes(node):
            self._check(child, depth + 1, after_in=is_in and child is node.comparators[-1])  # type: ignore[attr-defined]


def _names_in(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def unknown_field(argument: str, name: str, columns: Sequence[str], hint: str = "") -> WrongUsage:
    guess = suggestion(name, columns)
    return WrongUsage(
        f"{argument} names {name}, which is not a field{f'; {guess}' if guess.endswith('?') else '.'} "
        f"The fields are {', '.join(columns)}.{hint}"
    )
