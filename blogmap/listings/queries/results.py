"""Where a listing's rows go while it runs: through the filter, to each query's output and to the tally."""

import sys
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from blogmap.config import read_as
from blogmap.errors import BlogmapError, WrongUsage
from blogmap.exporters.row_formats import EXPORTERS
from blogmap.items.listing_rows import Row
from blogmap.listings.queries.row_files import RowFile, check_output, format_of
from blogmap.listings.queries.row_query import Query, query_of
from blogmap.listings.queries.tally import Tally
from blogmap.listings.queries.where import unknown_field
from blogmap.listings.recipe import Recipe
from blogmap.text import counted


class Results:
    """`printed` is the format in which every kept row goes to standard output, if it does.

    With None nothing goes there, not even the rows of a query that names no output.
    """

    def __init__(
        self, recipe: Recipe, columns: Sequence[str], printed: str | None, taken: Sequence[Path]
    ) -> None:
        self.overall = query_of(recipe.where, recipe.limit or None, columns)
        self.queries = read_queries(Path(recipe.queries), columns) if recipe.queries else []
        self.printed, self.kept, self.is_open = printed, 0, False
        self._files: dict[Path | None, RowFile] = {}
        paths = [*taken, *(query.output for query in self.queries if query.output)]
        if twice := next((path for n, path in enumerate(paths) if path in paths[:n]), None):
            raise WrongUsage(f"Two outputs would be written to {twice}. Give each a file of its own.")
        for path in paths[len(taken) :]:
            check_output(path, "", columns)
        if recipe.tally and recipe.tally not in columns:
            raise unknown_field("tally", recipe.tally, columns)
        self._prints = printed is not None and (
            bool(printed) or any(not query.output for query in self.queries)
        )
        rows_on_screen = self._prints and sys.stdout.isatty()
        live = sys.stderr.isatty() and not rows_on_screen
        self.tally = Tally(recipe.tally, sys.stderr if live else None) if recipe.tally else None
        self.uses_screen = rows_on_screen or bool(self.tally)
        self._only_prints = bool(printed) and not (taken or self.queries or self.tally)

    @property
    def stopped(self) -> str:
        """Why no more rows are wanted, if none are."""
        if self.overall.cancelled:
            return "standard output was closed"
        if self.overall.done:
            return f"the limit of {counted(self.overall.taken, 'row')} was reached"
        return "every query has ended" if self.queries and all(query.done for query in self.queries) else ""

    @property
    def room(self) -> float:
        """How many more rows can be taken."""
        return min(self.overall.room, max((query.room for query in self.queries), default=self.overall.room))

    def may_take(self, row: Row, unknown: Collection[str]) -> bool:
        """Whether any query could take a row of which these fields are not known yet."""
        takers = (query.may_take(row, unknown) for query in self.queries)
        return self.overall.may_take(row, unknown) and (any(takers) or not self.queries)

    def open(self) -> None:
        """Not before the first page has been read, so that a run which cannot start replaces no file."""
        paths = [query.output for query in self.queries if query.output]
        self._files = {path: RowFile(path, format_of(path)) for path in paths}
        if self._prints:
            self._files[None] = RowFile(None, self.printed or "jsonl")
        self.is_open = True

    def take(self, row: Row) -> bool:
        """Write a row out if it is wanted, and say whether it was."""
        if not self.overall.takes(row):
            return False
        takers = [query for query in self.queries if query.takes(row)]
        if self.queries and not takers:
            return False
        for query in takers:
            if query.output:
                self._files[query.output].write(row)
            elif self._prints and not self.printed:
                self._files[None].write({"query": query.name} | row)
        if self.printed:
            self._files[None].write(row)
        if self._prints and self._files[None].reader_left:
            for query in [self.overall] if self._only_prints else self.queries:
                query.cancelled |= not query.output
        if self.tally:
            self.tally.count(row)
        self.kept += 1
        return True

    def close(self) -> None:
        if self.is_open:
            self.is_open = False
            for file in self._files.values():
                file.close()
            if self.tally:
                self.tally.finish(sys.stderr if self._prints else sys.stdout)

    def summary(self) -> list[str]:
        return [
            f"{query.name}: {counted(query.taken, 'row')}{f' in {query.output}' if query.output else ''}"
            for query in self.queries
        ]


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
