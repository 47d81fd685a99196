"""Feedbin's API, version 2: JSON, with the password in every request. Its folders are tags on a feed."""

import json
from base64 import b64encode
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from datetime import datetime
from typing import Any

from blogmap.config import Reader
from blogmap.readers.reader_api import FeedRefused, Parsed, ReaderApi, ReaderFeed, ReaderFolder, Send
from blogmap.replies.api_json import list_at, text_at
from blogmap.replies.reply import Reply
from blogmap.replies.verdicts import ANSWER
from blogmap.text import one_line, printable

_ENTRIES_A_CALL = 100  # Feedbin's most
_MADE = (201, 302)  # now, or before. Both come with a Location that is no redirect
_REFUSALS = {
    300: "the reader finds several feeds there",
    404: "the reader finds no feed there",
    500: "the reader failed on it",
}


class Feedbin(ReaderApi):
    def __init__(self, send: Send, settings: Reader) -> None:
        super().__init__(send, settings)
        self._base = settings.url.rstrip("/").removesuffix("/v2") + "/v2"
        self._headers: dict[str, str] = {}
        self._feed_ids: dict[str, int] = {}  # by the id of the subscription. Entries and tags name the feed
        self._feed_of_entry: dict[int, int] = {}

    async def log_in(self, password: str) -> None:
        login = b64encode(f"{self.settings.user}:{password}".encode()).decode()
        self._headers = {"Authorization": f"Basic {login}"}
        reply = await self._send("authentication.json")
        if reply.status == 401:
            self.refuse_login(". The user is the e-mail address with which you sign in")
        self.read(reply, str)

    async def feeds(self) -> list[ReaderFeed]:
        tags = await self._get("taggings.json", lambda rows: _tags_by_feed(self.feed_rows(rows)))

        def feed(row: dict[str, Any]) -> ReaderFeed:
            number, feed_id = str(int(row["id"])), int(row["feed_id"])
            self._feed_ids[number] = feed_id
            title, site = one_line(text_at(row, "title")), one_line(text_at(row, "site_url"))
            return ReaderFeed(number, one_line(row["feed_url"]), title, site, tuple(tags[feed_id]))

        return await self._get("subscriptions.json", lambda rows: list(map(feed, self.feed_rows(rows))))

    async def with_stars(self, feeds: Collection[ReaderFeed]) -> set[ReaderFeed]:
        """A star that has outlived its subscription may have no entry to give."""
        starred = await self._get("starred_entries.json", lambda ids: set(map(int, list_at(ids))))
        self.check_marked(starred)
        unknown = sorted(starred - self._feed_of_entry.keys())
        for start in range(0, len(unknown), _ENTRIES_A_CALL):
            ids = ",".join(map(str, unknown[start : start + _ENTRIES_A_CALL]))
            self._feed_of_entry |= await self._get(f"entries.json?ids={ids}", _feeds_of_entries)
        feed_ids = {self._feed_of_entry.get(entry) for entry in starred}
        return {feed for feed in feeds if self._feed_ids[feed.id] in feed_ids}

    async def entry_count(self, feed: ReaderFeed) -> int | None:
        total = (await self._newest_entry(feed)).header("X-Feedbin-Record-Count")
        return int(total) if total.isdecimal() and len(total) < 10 else None

    async def last_entry_time(self, feed: ReaderFeed) -> float:
        reply = await self._newest_entry(feed)
        return 0 if reply.absent else self._json(reply, _last_creation_time)

    async def folder_named(self, name: str) -> ReaderFolder:
        return _tag(name)  # tagging makes it

    async def subscribe(self, url: str, title: str, folders: Sequence[ReaderFolder]) -> None:
        reply = await self._post("subscriptions.json", feed_url=url)
        self.check_in_time(reply)
        if reply.status in _REFUSALS:
            raise FeedRefused(_REFUSALS[reply.status])
        number, feed_id, its_title = self._json(
            reply, lambda row: (int(row["id"]), int(row["feed_id"]), row.get("title"))
        )
        if title and title != its_title:
            self.read(await self._post(f"subscriptions/{number}/update.json", title=title), str)
        for folder in folders:
            self.read(await self._post("taggings.json", feed_id=feed_id, name=folder.id), str)

    async def unsubscribe(self, feed: ReaderFeed) -> None:
        reply = await self._send(f"subscriptions/{feed.id}.json", method="DELETE")
        self.check_in_time(reply)
        if reply.status in (403, 404):
            raise FeedRefused("the reader refused it")
        self.read(reply, str)

    async def _newest_entry(self, feed: ReaderFeed) -> Reply:
        return await self._send(f"feeds/{self._feed_ids[feed.id]}/entries.json?per_page=1")

    async def _get(self, call: str, parse: Callable[[Any], Parsed]) -> Parsed:
        return self._json(await self._send(call), parse)

    async def _post(self, call: str, **fields: object) -> Reply:
        headers = self._headers | {"Content-Type": "application/json; charset=utf-8"}
        reply = await self.send(f"{self._base}/{call}", headers, json.dumps(fields).encode())
        return Reply(reply.url, ANSWER, 200, body=reply.body) if reply.status in _MADE else reply

    async def _send(self, call: str, method: str = "GET") -> Reply:
        return await self.send(f"{self._base}/{call}", self._headers, None, method)

    def _json(self, reply: Reply, parse: Callable[[Any], Parsed]) -> Parsed:
        return self.read(reply, lambda text: parse(json.loads(text)))


def _tag(name: str) -> ReaderFolder:
    return ReaderFolder(name, (one_line(name),))


def _tags_by_feed(rows: list[Any]) -> defaultdict[int, list[ReaderFolder]]:
    tags = defaultdict[int, list[ReaderFolder]](list)
    for row in rows:
        tags[int(row["feed_id"])].append(_tag(printable(row["name"])))
    return tags


def _feeds_of_entries(rows: Any) -> dict[int, int]:
    return {int(row["id"]): int(row["feed_id"]) for row in list_at(rows)}


def _last_creation_time(rows: Any) -> float:
    return max((datetime.fromisoformat(row["created_at"]).timestamp() for row in list_at(rows)), default=0)
