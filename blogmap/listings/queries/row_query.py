"""A query takes the rows that pass its filter, up to its limit. A file of [[query]] tables holds several."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from blogmap.config import read_as
from blogmap.errors import BlogmapError, WrongUsage
from blogmap.exporters.row_formats import EXPORTERS
from blogmap.items.listing_rows import Fields
from blogmap.listings.queries.row_files import format_of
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


@dataclass(frozen=True)
class _WrittenQuery:
    name: str = ""
    where: str = ""
    limit: int | None = None
    output: str = ""


@dataclass(frozen=True)
class _QueryFile:
    query: list[_WrittenQuery] = field(default_factory=list)


def read_queries(path: Path, columns: Sequence[str]) -> list[Query]:
    """The [[query]] tables of a file. Their outputs are relative to it."""
    queries = []
    for number, written in enumerate(read_as(_QueryFile, path).query, 1):
        label = f"{path}: query[{number}]"
        if written.limit is not None and written.limit < 1:
            raise WrongUsage(f"{label}.limit must be 1 or more. Leave it out to take every row.")
        query = query_of(written.where, written.limit, columns, f"{label}.where")
        if written.output not in ("", "-"):
            try:
                query.output = (path.parent / Path(written.output).expanduser()).resolve()
            except (ValueError, RuntimeError):
                raise WrongUsage(f"{label}.output cannot name a file.") from None
            if format_of(query.output) not in EXPORTERS:
                raise WrongUsage(f"{label}.output must end in .jsonl, .csv, .json or .xml.")
        query.name = written.name or (query.output.stem if query.output else f"query {number}")
        queries.append(query)
    if not queries:
        raise BlogmapError(f"{path} has no queries. Start each with a line that says [[query]].")
    return queries
