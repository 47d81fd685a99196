"""Where a listing's rows go while it runs: through the filter, to each query's output and to the tally."""

import sys
from collections.abc import Sequence
from pathlib import Path

from blogmap.errors import WrongUsage
from blogmap.exporters.rows import RowFile, check_output
from blogmap.items.rows import Row
from blogmap.listings.queries.query import Query, format_of, query_of, read_queries
from blogmap.listings.queries.tally import Tally
from blogmap.listings.queries.where import unknown_field
from blogmap.listings.recipe import Recipe
from blogmap.text import counted


class Results:
    """`printed` is the format in which every kept row goes to standard output, if it does."""

    def __init__(self, recipe: Recipe, columns: Sequence[str], printed: str, taken: Sequence[Path]) -> None:
        self.overall = query_of(recipe.where, recipe.limit or None, columns)
        self.queries = read_queries(Path(recipe.queries), columns) if recipe.queries else []
        self.printed, self.read, self.kept = printed, 0, 0
        self._files: dict[Path | None, RowFile] | None = None
        paths = [*taken, *(query.output for query in self.queries if query.output)]
        if twice := next((path for n, path in enumerate(paths) if path in paths[:n]), None):
            raise WrongUsage(f"Two outputs would be written to {twice}. Give each a file of its own.")
        for path in paths[len(taken) :]:
            check_output(path, "", columns)
        if recipe.tally and recipe.tally not in columns:
            raise unknown_field("tally", recipe.tally, columns)
        self._prints = bool(printed) or any(not query.output for query in self.queries)
        rows_on_screen = self._prints and sys.stdout.isatty()
        live = sys.stderr.isatty() and not rows_on_screen
        self.tally = Tally(recipe.tally, sys.stderr if live else None) if recipe.tally else None
        self.uses_screen = rows_on_screen or bool(self.tally)
        self._only_prints = bool(printed) and not (taken or self.queries or self.tally)

    @property
    def stopped(self) -> str:
        """Why no more rows are wanted, if none are."""
        if self.overall.done:
            limit = counted(self.overall.taken, "row")
            return (
                "standard output was closed"
                if self.overall.cancelled
                else f"the limit of {limit} was reached"
            )
        return "every query has ended" if self.queries and all(one.done for one in self.queries) else ""

    def take(self, rows: list[Row]) -> list[dict[str, str]]:
        """Write out the rows that are wanted, and mark them as kept."""
        files = self._files = self._open() if self._files is None else self._files
        for row in rows:
            if not self.overall.takes(row.fields):
                continue
            takers = [query for query in self.queries if query.takes(row.fields)]
            row.kept = bool(takers) or not self.queries
            for query in takers:
                if query.output:
                    files[query.output].write(row.fields)
                elif not self.printed:
                    files[None].write({"query": query.name} | row.fields)
            if row.kept and self.printed:
                files[None].write(row.fields)
        if None in files and files[None].reader_left:
            self._cancel([self.overall] if self._only_prints else self.queries)
        kept = [row.fields for row in rows if row.kept]
        self.read, self.kept = self.read + len(rows), self.kept + len(kept)
        if self.tally:
            self.tally.add(kept)
        return kept

    def close(self) -> None:
        files, self._files = self._files, None
        if files is not None:
            for file in files.values():
                file.close()
            if self.tally:
                self.tally.finish(sys.stderr if self._prints else sys.stdout)

    def summary(self) -> list[str]:
        return [
            f"{query.name}: {counted(query.taken, 'row')}{f' in {query.output}' if query.output else ''}"
            for query in self.queries
        ]

    def _open(self) -> dict[Path | None, RowFile]:
        """Not before the first page has been read, so that a run which cannot start replaces no file."""
        paths = [query.output for query in self.queries if query.output]
        files: dict[Path | None, RowFile] = {path: RowFile(path, format_of(path)) for path in paths}
        if self._prints:
            files[None] = RowFile(None, self.printed or "jsonl")
        return files

    @staticmethod
    def _cancel(queries: list[Query]) -> None:
        for query in queries:
            query.cancelled |= not query.output
