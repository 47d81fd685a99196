"""Searching, browsing and reading the stored entries."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from itertools import islice, pairwise
from sqlite3 import Connection
from typing import Any

from aiohttp import web

from blogmap.answer.search.hits import SearchResult, search_entries
from blogmap.answer.search.searchable import SearchableFeeds
from blogmap.config import Day
from blogmap.dates import iso_day
from blogmap.errors import WrongUsage
from blogmap.feeds.copies import Copy
from blogmap.link_health.wayback import capture_near
from blogmap.review.routing import Review, json_reply
from blogmap.store.caches.search_index import unindexed_count
from blogmap.store.entry_copies import copies_of, entry_number_at
from blogmap.text import one_line
from blogmap.workspace import Workspace

RESULTS_AT_A_TIME, MOST_RESULTS = 20, 500
LONGEST_NUMBER = 12  # digits

Asked = Mapping[str, str]
Reader = Callable[[Connection, SearchableFeeds, Asked], Any]


def search_routes(review: Review) -> list[web.RouteDef]:
    turn, feeds = asyncio.Lock(), dict[str, SearchableFeeds]()  # for one version of the workspace

    def read(reader: Reader, asked: Asked, version: str) -> Any:
        with closing(Workspace(review.folder)) as workspace:
            if feeds and reader is _entry:  # working them out anew after each decision would be a wait
                with suppress(WrongUsage):
                    return reader(workspace.db, next(iter(feeds.values())), asked)
            if version not in feeds:
                feeds.clear()
                feeds[version] = SearchableFeeds(workspace)
            return reader(workspace.db, feeds[version], asked)

    def route(path: str, reader: Reader) -> web.RouteDef:
        async def handle(request: web.Request) -> web.Response:
            async with turn:
                return json_reply(
                    await asyncio.to_thread(read, reader, request.query, review.snapshots.version)
                )

        return web.get(path, handle)

    return [route("/search", _search), route("/entry", _entry), route("/blog-names", _blog_names)]


def _search(db: Connection, feeds: SearchableFeeds, asked: Asked) -> dict[str, Any]:
    """`asked` may have words, blog, since, until, sort, and how many `pages` of results."""
    pages = asked.get("pages", "")[:3]
    wanted = min(RESULTS_AT_A_TIME * (int(pages) if pages.isdecimal() else 1), MOST_RESULTS)
    found = search_entries(
        db,
        feeds,
        asked.get("words", ""),
        blog=asked.get("blog", "").strip(),
        since=_day(asked, "since"),
        until=_day(asked, "until"),
        by_date=asked.get("sort") == "date",
    )
    return {
        "results": list(map(_as_record, islice(found, wanted))),
        "hasMore": next(found, None) is not None,
        "isAtLimit": wanted == MOST_RESULTS,
        "unindexed": unindexed_count(db),
    }


def _blog_names(db: Connection, feeds: SearchableFeeds, asked: Asked) -> list[str]:
    return feeds.names()


def _entry(db: Connection, feeds: SearchableFeeds, asked: Asked) -> dict[str, Any]:
    """All of one, by its `number` or else by its `blog` and its `url`. Its markup is other people's."""
    copy = _copy_asked_for(db, feeds, asked)
    entry, day = copy.kept.entry, iso_day(copy.kept.date) if copy.kept.is_dated else ""
    blog, blog_url = feeds.blog_of(copy.feed, copy)
    return {
        "url": entry.link,
        "capture": entry.link and capture_near(entry.link, day),
        "title": one_line(entry.title),
        "blog": blog,
        "blogUrl": blog_url,
        "authors": entry.authors,
        "day": day,
        "markup": entry.content or entry.summary,
        "pointsTo": entry.external_url,
        "enclosures": [enclosure.url for enclosure in entry.enclosures],
    }


def _copy_asked_for(db: Connection, feeds: SearchableFeeds, asked: Asked) -> Copy:
    if (typed := asked.get("number", "")).isdecimal() and len(typed) <= LONGEST_NUMBER:
        number = int(typed)
    else:
        number = entry_number_at(db, asked.get("url", ""), feeds.origins(asked.get("blog", "")))
    if not (copies := copies_of(db, number, feeds.origins())):
        raise WrongUsage("blogmap has no copy of that entry.")
    return next(copy for copy in copies if copy.number == number)


def _day(asked: Asked, name: str) -> Day | None:
    try:
        return Day(typed) if (typed := asked.get(name, "").strip()) else None
    except ValueError as error:
        raise WrongUsage(f"{name.capitalize()} {error}.") from None


def _as_record(result: SearchResult) -> dict[str, Any]:
    """The excerpt is in parts, of which every second one matches. JavaScript counts characters otherwise."""
    cuts = [0, *(position for span in result.matches for position in span), len(result.excerpt)]
    return {
        "number": result.number,
        "isMine": result.is_mine,
        "url": result.url,
        "title": result.title,
        "blog": result.blog,
        "blogUrl": result.blog_url,
        "day": result.published[:10],
        "excerpt": [result.excerpt[start:end] for start, end in pairwise(cuts)],
    }
