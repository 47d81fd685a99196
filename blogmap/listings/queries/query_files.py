"""A file of [[query]] tables."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from blogmap.config import read_as
from blogmap.errors import BlogmapError, WrongUsage
from blogmap.exporters.rows import EXPORTERS
from blogmap.listings.queries.query import Query, query_of
from blogmap.listings.queries.row_files import format_of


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
