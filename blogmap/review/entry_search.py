"""Searching the stored entries for the page."""

import asyncio
from collections.abc import Mapping
from contextlib import closing
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

from aiohttp import web

from blogmap.answer.search.hits import SearchResult, search_entries
from blogmap.answer.search.searchable import SearchableFeeds
from blogmap.config import Day
from blogmap.errors import WrongUsage
from blogmap.review.routing import Review, json_reply
from blogmap.store.caches.search_index import unindexed_count
from blogmap.workspace import Workspace

RESULTS_AT_A_TIME, MOST_RESULTS = 20, 500


def search_routes(review: Review) -> web.RouteTableDef:
    routes, entries, searching = web.RouteTableDef(), EntrySearch(review.folder), asyncio.Lock()

    @routes.get("/search")
    async def search(request: web.Request) -> web.Response:
        async with searching:
            return json_reply(await asyncio.to_thread(entries.find, request.query, review.snapshots.version))

    return routes


class EntrySearch:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._feeds: dict[str, SearchableFeeds] = {}  # for one version of the workspace

    def find(self, asked: Mapping[str, str], version: str) -> dict[str, Any]:
        """`asked` may have words, blog, since, until, and how many `pages` of results."""
        since, until, pages = _day(asked, "since"), _day(asked, "until"), asked.get("pages", "")[:3]
        wanted = min(RESULTS_AT_A_TIME * (int(pages) if pages.isdecimal() else 1), MOST_RESULTS)
        with closing(Workspace(self._folder)) as workspace:
            if version not in self._feeds:
                self._feeds = {version: SearchableFeeds(workspace)}
            words, blog = asked.get("words", ""), asked.get("blog", "").strip()
            found = search_entries(
                workspace.db, self._feeds[version], words, blog=blog, since=since, until=until
            )
            results, has_more = list(map(_as_record, islice(found, wanted))), next(found, None) is not None
            return {
                "results": results,
                "hasMore": has_more,
                "isAtLimit": wanted == MOST_RESULTS,
                "unindexed": unindexed_count(workspace.db),
            }


def _day(asked: Mapping[str, str], name: str) -> Day | None:
    try:
        return Day(typed) if (typed := asked.get(name, "").strip()) else None
    except ValueError as error:
        raise WrongUsage(f"{name.capitalize()} {error}.") from None


def _as_record(result: SearchResult) -> dict[str, Any]:
    """The excerpt is in parts, of which every second one matches. JavaScript counts characters otherwise."""
    cuts = [0, *(position for span in result.matches for position in span), len(result.excerpt)]
    return {
        "url": result.url,
        "title": result.title,
        "blog": result.blog,
        "blogUrl": result.blog_url,
        "day": result.published[:10],
        "excerpt": [result.excerpt[start:end] for start, end in pairwise(cuts)],
    }
