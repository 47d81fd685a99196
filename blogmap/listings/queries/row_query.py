"""A query takes the rows that pass its filter, up to its limit."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from blogmap.items.listing_rows import Fields
from blogmap.listings.queries.where import Where


@dataclass(eq=False)
class Query:
    accepts: Callable[[Fields], object] | None = None
    limit: int | None = None
    name: str = ""
    output: Path | None = None
    taken: int = 0
    cancelled: bool = False

    @property
    def done(self) -> bool:
        return self.cancelled or (self.limit is not None and self.taken >= self.limit)

    @property
    def room(self) -> float:
        """How many more rows it can take."""
        return 0 if self.done else float("inf") if self.limit is None else self.limit - self.taken

    def takes(self, row: Fields) -> bool:
        wanted = not self.done and (self.accepts is None or bool(self.accepts(row)))
        self.taken += wanted
        return wanted

    def may_take(self, row: Fields, unknown: Collection[str]) -> bool:
        """Whether it could take a row of which these fields are not known yet."""
        return not self.done and (not isinstance(self.accepts, Where) or self.accepts.may_pass(row, unknown))


def query_of(where: str, limit: int | None, columns: Sequence[str], label: str = "where") -> Query:
    return Query(Where(where, columns, label) if where else None, limit)
