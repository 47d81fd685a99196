"""What has happened lately, and how much of it the user had seen by their last visit."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import cache
from heapq import nlargest
from itertools import islice
from pathlib import Path
from sqlite3 import Connection
from typing import Any

import msgspec
from aiohttp import web

from blogmap.answer.changes import MENTION
from blogmap.answer.feed_facts import FeedFacts
from blogmap.answer.matching.matcher import Matcher
from blogmap.answer.model import Answer, Blog
from blogmap.dates import iso_day
from blogmap.exporters.report.directory import Directory
from blogmap.feeds.activity import LATEST_ENTRIES
from blogmap.feeds.contents import text_of
from blogmap.files import replace_file
from blogmap.items.parsed_feeds import KeptEntry
from blogmap.review.routing import Review, json_reply
from blogmap.store.caches.search_index import Scope, newest_first
from blogmap.store.change_log import newest_changes
from blogmap.store.entries import entry_by_number, feed_number, is_old, last_entry_number
from blogmap.text import one_line, shortened
from blogmap.workspace import Workspace

VISIT_FILE = ".last-visit"
MOST_CHANGES = 1000  # feeds/changes.atom has the rest
MOST_ENTRIES = 30  # a glance, since this is no feed reader
MOST_BLOGS_TRIED = 300  # of those that posted last, in case nearly all are publications
EXCERPT_LENGTH = 220  # characters: two lines

Record = dict[str, Any]


class Seen(msgspec.Struct):
    """By the store's numbers, since what is found today may be dated last week."""

    at: float = 0
    entry: int = 0
    change: int = 0


def news_routes(review: Review) -> web.RouteTableDef:
    routes, turn = web.RouteTableDef(), asyncio.Lock()
    kinds = dict[str, str]()  # by feed: telling one takes time, and it seldom changes

    @routes.post("/news")
    async def news(request: web.Request) -> web.Response:
        """Asking for it is a visit."""
        directory = (await review.snapshots.fresh()).directory
        async with turn:
            return json_reply(await asyncio.to_thread(_news, review.folder, directory, kinds))

    return routes


def _news(folder: Path, directory: Directory, kinds: dict[str, str]) -> Record:
    with closing(Workspace(folder)) as workspace:
        workspace.db.executescript("pragma query_only = true; begin")  # it waits for no run
        changes = newest_changes(workspace.db, MOST_CHANGES)
        now = Seen(time.time(), last_entry_number(workspace.db), changes[0][0] if changes else 0)
        entries = _latest_entries(workspace.db, directory.answer, _people(workspace, directory, kinds))
    return {
        "seen": msgspec.structs.asdict(_note_visit(folder / VISIT_FILE, now)),
        "changes": [
            {"number": number, "day": iso_day(at), "isMention": change.kind == MENTION} | change._asdict()
            for number, at, change in changes
        ],
        "entries": entries,
    }


def _note_visit(file: Path, now: Seen) -> Seen:
    """Gives the one before."""
    before = Seen()
    with suppress(OSError, msgspec.DecodeError):  # this is the first
        before = msgspec.json.decode(file.read_bytes(), type=Seen)
    replace_file(file, msgspec.json.encode(now))
    return before


def _latest_entries(db: Connection, answer: Answer, people: Iterator[Blog]) -> list[Record]:
    """A few of each person at most, so that nobody crowds out the others."""
    found, keys = {}, defaultdict[str, list[str]](list)
    for feed in answer.feeds:
        keys[feed.url].append(feed.key)
    for blog in islice(people, MOST_ENTRIES):
        for number, kept in islice(_dated_entries(db, keys[blog.feed_url]), LATEST_ENTRIES):
            found[kept.entry.link or number] = kept.date, number, kept, blog  # a site may have two feeds
    newest = sorted(found.values(), key=lambda each: each[:2], reverse=True)[:MOST_ENTRIES]
    return [_as_record(number, kept, blog) for _, number, kept, blog in newest]


def _people(workspace: Workspace, directory: Directory, kinds: dict[str, str]) -> Iterator[Blog]:
    """Whoever posted last comes first. While My list is empty, they are those who are suggested for it."""
    blogs = [blog for blog in directory.blogs.values() if _last_posted(blog) and not blog.dropped]
    mine = [blog for blog in blogs if blog.subscription or blog.followed]
    facts = cache(lambda: FeedFacts(Matcher(workspace), to_judge=()))

    def kind_of(blog: Blog) -> str:
        if kind := blog.kind or blog.said.kind:
            return kind
        if blog.feed_url not in kinds:  # the answer has none for a subscription that is never cited
            kinds[blog.feed_url] = facts().kind(blog.feed_url, blog.root).kind
        return kinds[blog.feed_url]

    for blog in nlargest(
        MOST_BLOGS_TRIED, mine or filter(directory.answer.is_wanted, blogs), key=_last_posted
    ):
        known = blog.subscription and directory.subscriptions[blog.subscription]
        is_left_out = blog.has_lapsed or (known and (known.aggregate or known.ignored))
        if blog.is_a_neighbour and not is_left_out and (blog.followed or kind_of(blog) == "person"):
            yield blog


def _last_posted(blog: Blog) -> str:
    return max((headline.day for headline in blog.activity.latest), default="")


def _dated_entries(db: Connection, keys: list[str]) -> Iterator[tuple[int, KeptEntry]]:
    """Newest first. An undated one may be of any age, and a back catalogue is no news."""
    for number in newest_first(db, Scope([number for key in keys if (number := feed_number(db, key))])):
        if (kept := entry_by_number(db, number)).is_dated and not is_old(db, number):
            yield number, kept


def _as_record(number: int, kept: KeptEntry, blog: Blog) -> Record:
    entry = kept.entry
    return {
        "number": number,
        "url": entry.link,
        "title": one_line(entry.title),
        "blog": blog.title,
        "blogUrl": blog.root,
        "day": iso_day(kept.date),
        "excerpt": shortened(one_line(text_of(entry.summary or entry.content)), EXCERPT_LENGTH),
    }
