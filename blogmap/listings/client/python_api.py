"""Listings from Python."""

from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import closing
from os import PathLike
from pathlib import Path
from typing import Self

from blogmap.errors import WrongUsage
from blogmap.items.listing_rows import Fields
from blogmap.listings.client.shared_crawl import QueryRows, SharedCrawl
from blogmap.listings.page_rows import Extractor
from blogmap.listings.queries.row_query import Query
from blogmap.listings.queries.where import Where
from blogmap.listings.recipe import Recipe, load_recipe, with_arguments


class Listing:
    """The rows of a paginated site: `for row in Listing(url): ...`.

    The keywords are the arguments of `crawl listing`. Nothing is downloaded until a row is asked for, and
    nothing is kept unless `workspace` names a folder. Failures are raised as BlogmapError.
    """

    def __init__(
        self,
        start: str = "",
        *,
        rows: str = "",
        fields: Mapping[str, str] | None = None,
        details: Mapping[str, str] | None = None,
        regex: str = "",
        next: str = "",
        pages: str = "",
        max_pages: int | None = None,
        opml: str | PathLike[str] = "",
        visit: bool = False,
        render: bool = False,
        name: str = "",
        workspace: str | PathLike[str] | None = None,
    ) -> None:
        if (name or visit) and not workspace:
            raise WrongUsage("name and visit keep their results in a workspace. Give workspace= a folder.")
        if not (start or name):
            raise WrongUsage("Listing needs the address of the first page, or the name of a saved listing.")
        given = {"start": start, "rows": rows, "regex": regex, "next": next, "pages": pages, "opml": opml}
        given |= {f"field.{field}": selector for field, selector in (fields or {}).items()}
        given |= {f"detail.{field}": selector for field, selector in (details or {}).items()}
        given |= {
            "name": name,
            "visit": "yes" * visit,
            "render": "yes" * render,
            "max_pages": "" if max_pages is None else str(max_pages),
        }
        self._arguments = {key: str(value) for key, value in given.items() if value}
        self._workspace = Path(workspace).expanduser().resolve() if workspace else None
        saved = Recipe() if start or not self._workspace else load_recipe(self._workspace, name)
        self.columns = Extractor(with_arguments(saved, self._arguments)).columns
        self._crawl = SharedCrawl(self._arguments, self._workspace)

    @property
    def outcome(self) -> str:
        """How many rows and pages the last crawl read, and why it stopped. Empty until it has."""
        return self._crawl.child.outcome if self._crawl.child else ""

    def query(
        self,
        where: str | Callable[[Fields], object] | None = None,
        *,
        limit: int | None = None,
        callback: Callable[[Fields], object] | None = None,
    ) -> QueryRows:
        """The rows that pass `where`, from the first page on. Open queries share one crawl."""
        accepts = (Where(where, self.columns) if where.strip() else None) if isinstance(where, str) else where
        if self._crawl.ended:
            self._crawl = SharedCrawl(self._arguments, self._workspace)
        return QueryRows(self._crawl, Query(accepts, limit), callback)

    def run(self) -> None:
        """Crawl until every query with a callback has ended."""
        self._crawl.run()

    def close(self) -> None:
        """Cancel every query."""
        self._crawl.close()

    def __iter__(self) -> Iterator[Fields]:
        with closing(self.query()) as rows:
            yield from rows

    def __aiter__(self) -> AsyncIterator[Fields]:
        return self.query()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
