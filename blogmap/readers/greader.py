"""The Google Reader API, in the calls that FreshRSS and Miniflux have in common."""

import json
import re
from collections.abc import Collection
from typing import Any
from urllib.parse import urlencode

from blogmap.config import Reader
from blogmap.readers.reader_api import NO_FOLDER, FeedRefused, ReaderApi, ReaderFeed, ReaderFolder, Send
from blogmap.replies.api_json import list_at, text_at
from blogmap.replies.reply import Reply
from blogmap.text import one_line

MAX_STARS = 200_000
_IDS_A_PAGE = 1000
_ENTRIES_A_CALL = 100  # each comes with its whole text
_STARRED, _LABEL = "user/-/state/com.google/starred", "user/-/label/"
_ENTRY = "tag:google.com,2005:reader/item/"  # and an id in hex. Miniflux may take a bare id for hex too
_TOKEN = r"([^\x00-\x1f\x7f<]{1,500}?)\s*$"
_AS_TYPED = str.maketrans("＆＜＞", "&<>")  # FreshRSS widens these in a title


class GoogleReader(ReaderApi):
    def __init__(self, send: Send, settings: Reader) -> None:
        super().__init__(send, settings)
        self._base = settings.url.rstrip("/")
        self._headers: dict[str, str] = {}
        self._post_token = ""
        self._feed_of_entry: dict[int, str] = {}

    async def log_in(self, password: str) -> None:
        form = [("Email", self.settings.user), ("Passwd", password)]
        reply = await self._send_form("accounts/ClientLogin", form)
        if reply.status == 401:
            self.refuse_login(". The API has a password of its own, which you set in the reader")
        if reply.status == 503:
            self.fail("it answers 503, as FreshRSS also does until its API is switched on")
        token = self.read(reply, lambda text: re.findall(f"(?m)^Auth={_TOKEN}", text)[0])
        self._headers = {"Authorization": f"GoogleLogin auth={token}".encode().decode("latin-1")}

    async def feeds(self) -> list[ReaderFeed]:
        reply = await self._get("subscription/list", output="json")
        return self.read(
            reply, lambda text: list(map(_feed, self.feed_rows(json.loads(text), "subscriptions")))
        )

    async def with_stars(self, feeds: Collection[ReaderFeed]) -> set[ReaderFeed]:
        starred = await self._starred_entries()
        unknown = sorted(starred - self._feed_of_entry.keys())
        for start in range(0, len(unknown), _ENTRIES_A_CALL):
            form = [("i", f"{_ENTRY}{entry:016x}") for entry in unknown[start : start + _ENTRIES_A_CALL]]
            reply = await self._post("stream/items/contents?output=json", form)
            self._feed_of_entry |= self.read(reply, _feeds_of_entries)
        if not starred <= self._feed_of_entry.keys():
            self.fail("it does not say which feed each starred entry is from")
        ids = {self._feed_of_entry[entry] for entry in starred}
        return {feed for feed in feeds if feed.id in ids or f"feed/{feed.url}" in ids}

    async def folder_named(self, name: str) -> ReaderFolder:
        return ReaderFolder(_LABEL + name, (name,))  # subscribing makes it

    async def subscribe(self, url: str, title: str, folder: ReaderFolder) -> None:
        await self._edit(ac="subscribe", s=f"feed/{url}", a=folder.id, t=title)

    async def unsubscribe(self, feed: ReaderFeed) -> None:
        await self._edit(ac="unsubscribe", s=feed.id)

    async def _starred_entries(self) -> set[int]:
        entries, continuation = set[int](), ""
        while True:
            query = {"output": "json", "s": _STARRED, "n": str(_IDS_A_PAGE), "c": continuation}
            page, continuation = self.read(await self._get("stream/items/ids", **query), _page_of_ids)
            if continuation and page <= entries:
                self.fail("its list of starred entries does not end")
            entries |= page
            if len(entries) > MAX_STARS:
                self.fail(f"it has more than {MAX_STARS:,} starred entries, which is the limit")
            if not continuation:
                return entries

    async def _edit(self, **fields: str) -> None:
        reply = await self._post("subscription/edit", [field for field in fields.items() if field[1]])
        self.check_in_time(reply)
        if reply.status in (400, 500):  # FreshRSS's and Miniflux's only words for it
            raise FeedRefused("the reader refused it")
        self.read(reply, lambda text: ["OK"].index(text.strip()))

    async def _get(self, call: str, **query: str) -> Reply:
        given = urlencode({name: value for name, value in query.items() if value})
        return await self.send(f"{self._base}/reader/api/0/{call}?{given}".rstrip("?"), self._headers, None)

    async def _post(self, call: str, form: list[tuple[str, str]]) -> Reply:
        if not self._post_token:
            self._post_token = self.read(
                await self._get("token"), lambda text: re.findall(f"^{_TOKEN}", text)[0]
            )
        return await self._send_form(f"reader/api/0/{call}", [*form, ("T", self._post_token)])

    async def _send_form(self, path: str, form: list[tuple[str, str]]) -> Reply:
        headers = self._headers | {"Content-Type": "application/x-www-form-urlencoded"}
        return await self.send(f"{self._base}/{path}", headers, urlencode(form).encode())


def _feed(row: dict[str, Any]) -> ReaderFeed:
    label = text_at(row["categories"][0], "label") if row.get("categories") else ""
    # By its label, since Miniflux's ids hold the user's number.
    folder = ReaderFolder(_LABEL + label, (one_line(label),)) if one_line(label) else NO_FOLDER
    title = one_line(text_at(row, "title")).translate(_AS_TYPED)
    return ReaderFeed(
        one_line(row["id"]), one_line(row["url"]), title, one_line(text_at(row, "htmlUrl")), folder
    )


def _page_of_ids(text: str) -> tuple[set[int], str]:
    answer = json.loads(text)  # Miniflux's [] for a call that it does not know must not pass for "no stars"
    references = [] if answer["itemRefs"] is None else list_at(answer, "itemRefs")
    return {int(reference["id"]) for reference in references}, one_line(str(answer.get("continuation") or ""))


def _feeds_of_entries(text: str) -> dict[int, str]:
    entries = list_at(json.loads(text), "items")
    return {
        int(entry["id"].removeprefix(_ENTRY), 16): one_line(entry["origin"]["streamId"]) for entry in entries
    }
