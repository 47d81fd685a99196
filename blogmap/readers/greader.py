"""The Google Reader API, in the calls that FreshRSS and Miniflux have in common."""

import json
import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from blogmap.blogs.subscription_lists import read_subscriptions
from blogmap.config import Reader
from blogmap.errors import BlogmapError
from blogmap.readers.reader_api import MOST_COUNTED, FeedRefused, ReaderApi, ReaderFeed, ReaderFolder, Send
from blogmap.replies.api_json import list_at, text_at
from blogmap.replies.reply import Reply
from blogmap.text import one_line, printable
from blogmap.urls import web_address

_IDS_A_PAGE = 10_000  # Miniflux's most. It pages by offset and sorts by date alone, so paging can hide one
_ENTRIES_A_CALL = 100  # each comes with its whole text
_STARRED, _LABEL = "user/-/state/com.google/starred", "user/-/label/"
_ENTRY = "tag:google.com,2005:reader/item/"  # and an id in hex. Miniflux may take a bare id for hex too
_TOKEN = r"([^\x00-\x1f\x7f<]{1,500}?)\s*$"
_WIDENED = re.compile("[＆＜＞？＼／，；]")  # FreshRSS lists & < > ? \\ / , ; in a title as these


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
        feeds = self.read(
            reply, lambda text: list(map(_feed, self.feed_rows(json.loads(text), "subscriptions")))
        )
        # Only the export tells a widened comma from one that was typed so, as it is in Chinese.
        if not any(_WIDENED.search(feed.title) for feed in feeds):
            return feeds
        typed = self._titles_in(await self.export(feeds))
        return [replace(feed, title=typed.get(web_address(feed.url)) or feed.title) for feed in feeds]

    async def export(self, feeds: list[ReaderFeed]) -> bytes:
        """Importing any other OPML would make FreshRSS forget the settings of the feeds that it has."""
        reply = await self._get("subscription/export")
        if reply.status in (400, 404) or reply.api_text.strip() == "[]":  # an old FreshRSS, or Miniflux
            return await super().export(feeds)
        self.read(reply, lambda text: text.index("</opml>"))
        return reply.body

    async def with_stars(self, feeds: Collection[ReaderFeed]) -> set[ReaderFeed]:
        return await self._with_entries_in(_STARRED, feeds)

    async def with_labels(self, feeds: Collection[ReaderFeed]) -> set[ReaderFeed]:
        labels = self.read(await self._get("tag/list", output="json"), _labels)
        return {feed for label in labels for feed in await self._with_entries_in(label, feeds)}

    async def entry_count(self, feed: ReaderFeed) -> int:
        return len((await self._page_of(feed.id, MOST_COUNTED))[0])

    async def last_entry_time(self, feed: ReaderFeed) -> float:
        newest, _ = await self._page_of(feed.id, 1)
        return self.read(await self._contents_of(newest), _last_crawl_time) if newest else 0

    async def folder_named(self, name: str) -> ReaderFolder:
        return ReaderFolder(_LABEL + name, (name,))  # subscribing makes it

    async def subscribe(self, url: str, title: str, folders: Sequence[ReaderFolder]) -> None:
        await self._edit(ac="subscribe", s=f"feed/{url}", a=folders[0].id if folders else "", t=title)

    async def unsubscribe(self, feed: ReaderFeed) -> None:
        await self._edit(ac="unsubscribe", s=feed.id)

    def _titles_in(self, opml: bytes) -> dict[str, str]:
        try:
            listed = read_subscriptions(opml, "", may_be_empty=True)
        except BlogmapError:
            self.fail("its export cannot be read")
        return {subscription.feed_url: subscription.title for subscription in listed.subscriptions}

    async def _with_entries_in(self, stream: str, feeds: Collection[ReaderFeed]) -> set[ReaderFeed]:
        entries = await self._entries_in(stream)
        unknown = sorted(entries - self._feed_of_entry.keys())
        for start in range(0, len(unknown), _ENTRIES_A_CALL):
            reply = await self._contents_of(unknown[start : start + _ENTRIES_A_CALL])
            self._feed_of_entry |= self.read(reply, _feeds_of_entries)
        if not entries <= self._feed_of_entry.keys():
            self.fail("it does not say which feed each starred or labelled entry is from")
        ids = {self._feed_of_entry[entry] for entry in entries}
        return {feed for feed in feeds if feed.id in ids or f"feed/{feed.url}" in ids}

    async def _entries_in(self, stream: str) -> set[int]:
        entries, continuation = set[int](), ""
        while True:
            page, continuation = await self._page_of(stream, _IDS_A_PAGE, continuation)
            if continuation and page <= entries:
                self.fail("its list of starred or labelled entries does not end")
            entries |= page
            self.check_marked(entries)
            if not continuation:
                return entries

    async def _page_of(self, stream: str, size: int, continuation: str = "") -> tuple[set[int], str]:
        reply = await self._get("stream/items/ids", output="json", s=stream, n=str(size), c=continuation)
        return self.read(reply, _page_of_ids)

    async def _contents_of(self, entries: Collection[int]) -> Reply:
        form = [("i", f"{_ENTRY}{entry:016x}") for entry in entries]
        return await self._post("stream/items/contents?output=json", form)

    async def _edit(self, **fields: str) -> None:
        reply = await self._post("subscription/edit", [field for field in fields.items() if field[1]])
        self.check_in_time(reply)
        if reply.status in (400, 500):  # FreshRSS's and Miniflux's only words for it
            hint = ": it cannot fetch the feed, or has it archived" if fields["ac"] == "subscribe" else ""
            raise FeedRefused(f"the reader refused it{hint}")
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
    folders = (ReaderFolder(_LABEL + label, (one_line(label),)),) if one_line(label) else ()
    title, site = one_line(text_at(row, "title")), one_line(text_at(row, "htmlUrl"))
    return ReaderFeed(one_line(row["id"]), one_line(row["url"]), title, site, folders)


def _labels(text: str) -> list[str]:
    """Folders are in the same list, with another type."""
    return [printable(tag["id"]) for tag in list_at(json.loads(text), "tags") if tag.get("type") == "tag"]


def _last_crawl_time(text: str) -> float:
    entries = list_at(json.loads(text), "items")
    return max((int(entry.get("crawlTimeMsec") or 0) / 1000 for entry in entries), default=0)


def _page_of_ids(text: str) -> tuple[set[int], str]:
    answer = json.loads(text)  # Miniflux's [] for a call that it does not know must not pass for "no stars"
    references = [] if answer["itemRefs"] is None else list_at(answer, "itemRefs")
    return {int(reference["id"]) for reference in references}, one_line(str(answer.get("continuation") or ""))


def _feeds_of_entries(text: str) -> dict[int, str]:
    entries = list_at(json.loads(text), "items")
    return {
        int(entry["id"].removeprefix(_ENTRY), 16): one_line(entry["origin"]["streamId"]) for entry in entries
    }
