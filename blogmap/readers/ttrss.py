"""Tiny Tiny RSS's API: JSON by POST to one address, with status 200 for its errors too."""

import json
from base64 import b64encode
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import unquote, urlsplit

from blogmap.config import Reader
from blogmap.readers.reader_api import (
    MOST_COUNTED,
    FeedRefused,
    LoginRefused,
    Parsed,
    ReaderApi,
    ReaderError,
    ReaderFeed,
    ReaderFolder,
    Send,
)
from blogmap.replies.api_json import list_at, text_at
from blogmap.replies.reply import Reply
from blogmap.text import one_line
from blogmap.urls import without_password

_ALL_FEEDS = -3  # in place of a category's id
_NO_TITLE_YET = "[Unknown]"
_ADDED, _ALREADY_THERE = 1, 0
_REFUSALS = {
    2: "the reader does not take this address",
    3: "the reader finds no feed there",
    4: "the reader finds several feeds there",
    5: "the reader cannot download it",
    6: "the reader cannot read it",
}


class TinyTinyRss(ReaderApi):
    def __init__(self, send: Send, settings: Reader) -> None:
        super().__init__(send, settings)
        self._url = settings.url.rstrip("/").removesuffix("/api") + "/api/"
        self._session = ""
        self._folders: dict[str, ReaderFolder] = {}  # by id, as they were last listed

    async def log_in(self, password: str) -> None:
        try:
            await self._log_in(password)
        except LoginRefused:
            if "<" not in password and password == password.strip():
                raise
            # Older versions strip tags and spaces from a password, and also take it in base64.
            await self._log_in(b64encode(password.encode()).decode())

    async def log_out(self) -> None:
        with suppress(ReaderError):  # the session then expires by itself
            await self._call("logout", bool)

    async def feeds(self) -> list[ReaderFeed]:
        self._folders = await self._call("getCategories", _flat_folders, include_empty=True)
        if self._folders:  # only the tree shows how they nest, and it shows none if the user hides folders
            self._folders |= await self._call("getFeedTree", _nested_folders, include_empty=True)
        return await self._call(
            "getFeeds", lambda rows: list(map(self._feed, self.feed_rows(rows))), cat_id=_ALL_FEEDS
        )

    async def with_stars(self, feeds: Collection[ReaderFeed]) -> set[ReaderFeed]:
        return {
            feed
            for feed in feeds
            if await self._call("getHeadlines", list_at, feed_id=int(feed.id), view_mode="marked", limit=1)
        }

    async def with_labels(self, feeds: Collection[ReaderFeed]) -> set[ReaderFeed]:
        labels = await self._call("getLabels", lambda rows: [int(row["id"]) for row in list_at(rows)])
        ids = {feed_id for label in labels for feed_id in await self._feed_of_each_entry(label)}
        return {feed for feed in feeds if feed.id in ids}

    async def entry_count(self, feed: ReaderFeed) -> int:
        return len(await self._call("getHeadlines", list_at, feed_id=int(feed.id), limit=MOST_COUNTED))

    async def last_entry_time(self, feed: ReaderFeed) -> float:
        """It gives only the entry's own date, which is no later."""
        return await self._call(
            "getHeadlines",
            lambda rows: max((float(row["updated"]) for row in list_at(rows)), default=0),
            feed_id=int(feed.id),
            order_by="feed_dates",
            limit=1,
        )

    async def folder_named(self, name: str) -> ReaderFolder | None:
        named = (folder for folder in self._folders.values() if folder.path[-1].casefold() == name.casefold())
        return min(named, key=lambda folder: len(folder.path), default=None)

    async def subscribe(self, url: str, title: str, folders: Sequence[ReaderFolder]) -> None:
        parts = urlsplit(url)
        reply = await self._send(
            "subscribeToFeed",
            feed_url=without_password(url),  # it would drop the password, and takes one apart
            login=unquote(parts.username or ""),
            password=unquote(parts.password or ""),
            category_id=int(folders[0].id) if folders else 0,
        )
        self.check_in_time(reply)
        if reply.status == 500:
            raise FeedRefused("the reader failed on it")
        code = self._content(reply, lambda content: int(content["status"]["code"]))
        if code not in (_ADDED, _ALREADY_THERE):
            raise FeedRefused(_REFUSALS.get(code, "the reader refused it"))

    async def unsubscribe(self, feed: ReaderFeed) -> None:
        reply = await self._send("unsubscribeFeed", feed_id=int(feed.id))
        self.check_in_time(reply)
        if self.read(reply, _error_in) != "FEED_NOT_FOUND":
            self._content(reply, bool)

    async def _log_in(self, password: str) -> None:
        self._session = await self._call(
            "login",
            lambda content: one_line(content["session_id"]),
            user=self.settings.user,
            password=password,
        )

    def _feed(self, row: dict[str, Any]) -> ReaderFeed:
        title = one_line(text_at(row, "title")).removeprefix(_NO_TITLE_YET)
        folders = (folder,) if (folder := self._folders.get(str(row.get("cat_id")))) else ()
        return ReaderFeed(str(int(row["id"])), one_line(row["feed_url"]), title, "", folders)

    async def _feed_of_each_entry(self, label: int) -> list[str]:
        ids: list[str] = []
        while page := await self._call("getHeadlines", _feed_ids, feed_id=label, skip=len(ids)):
            ids += page
            self.check_marked(ids)
        return ids

    async def _call(self, operation: str, parse: Callable[[Any], Parsed], **arguments: object) -> Parsed:
        return self._content(await self._send(operation, **arguments), parse)

    async def _send(self, operation: str, **arguments: object) -> Reply:
        body = json.dumps({"op": operation} | ({"sid": self._session} if self._session else {}) | arguments)
        return await self.send(self._url, {"Content-Type": "application/json"}, body.encode())

    def _content(self, reply: Reply, parse: Callable[[Any], Parsed]) -> Parsed:
        def content_of(text: str) -> Parsed:
            if (answer := json.loads(text))["status"] != 0:
                self._fail_for(answer["content"]["error"])
            return parse(answer["content"])

        return self.read(reply, content_of)

    def _fail_for(self, error: object) -> None:
        if error == "LOGIN_ERROR":
            self.refuse_login()
        if error == "API_DISABLED":
            self.fail('its API is off. Switch on "Enable API" in its preferences', LoginRefused)
        self.fail("it has ended the session" if error == "NOT_LOGGED_IN" else "it answers with an error")


def _error_in(text: str) -> object:
    return json.loads(text)["content"].get("error")


def _feed_ids(rows: Any) -> list[str]:
    return [str(int(row["feed_id"] or 0)) for row in list_at(rows)]


def _flat_folders(rows: Any) -> dict[str, ReaderFolder]:
    """Ids of 0 and below are its own views: Uncategorized, Special and Labels."""
    folders = (ReaderFolder(str(int(row["id"])), (one_line(row["title"]),)) for row in list_at(rows))
    return {folder.id: folder for folder in folders if int(folder.id) > 0}


def _nested_folders(content: Any) -> dict[str, ReaderFolder]:
    def below(parent: dict[str, Any], path: tuple[str, ...]) -> Iterator[ReaderFolder]:
        for item in parent.get("items") or ():
            if item.get("type") == "category" and (number := int(item["bare_id"])) > 0:
                yield (folder := ReaderFolder(str(number), (*path, one_line(item["name"]))))
                yield from below(item, folder.path)

    return {folder.id: folder for folder in below(content["categories"], ())}
