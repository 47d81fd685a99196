"""A mock of Feedbin on the test web, written from its documentation (feedbin/feedbin-api, July 2023)."""

import json
import re
from base64 import b64encode
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count
from urllib.parse import parse_qs, urlsplit

from tests.readers.google_reader import PASSWORD, USER
from tests.web import Reply

BASE = "https://api.feedbin.com/v2/"
FEED_IDS = 500  # a feed's id is not its subscription's


@dataclass
class HeldSubscription:
    url: str
    tags: list
    title: str
    stars: int = 0
    entries: int = 0  # beside those
    fetched: float = 0


class FeedbinMock:
    api, url = "feedbin", ""

    def __init__(self, web):
        self.web, self.by_id, self._ids = web, {}, count(1)
        web.sites["api.feedbin.com"] = self.answer

    def add(self, url, folder="", title="", **entries):
        """A comma parts two tags."""
        tags = list(filter(None, folder.split(",")))
        self.by_id[next(self._ids)] = HeldSubscription(url, tags, title or urlsplit(url).hostname, **entries)

    def make_folder(self, name):
        pass  # tagging makes one

    @property
    def held(self):
        return sorted((feed.url, ",".join(feed.tags)) for feed in self.by_id.values())

    def answer(self, hit):
        if hit.headers.get("authorization") != f"Basic {b64encode(f'{USER}:{PASSWORD}'.encode()).decode()}":
            return Reply("", 401)
        if hit.method == "POST" and hit.headers.get("content-type") != "application/json; charset=utf-8":
            return Reply("", 415)
        path, _, query = hit.url.removeprefix(BASE).partition("?")
        number, posted = int(("".join(re.findall(r"\d+", path))) or 0), json.loads(hit.posted or "{}")
        match hit.method, re.sub(r"\d+", "ID", path).removesuffix(".json"):
            case "GET", "authentication":
                return Reply("")
            case "GET", "subscriptions":
                return _json(list(map(self._listed, self.by_id)))
            case "GET", "taggings":
                held = self.by_id.items()
                return _json(
                    [{"feed_id": FEED_IDS + n, "name": tag} for n, feed in held for tag in feed.tags]
                )
            case "GET", "starred_entries":
                return _json(
                    [n * 10**6 + star for n, feed in self.by_id.items() for star in range(feed.stars)]
                )
            case "GET", "entries":
                ids = list(map(int, parse_qs(query)["ids"][0].split(",")))
                assert len(ids) <= 100
                return _json([{"id": entry, "feed_id": FEED_IDS + entry // 10**6} for entry in ids])
            case "GET", "feeds/ID/entries":
                return self._newest_entry(self.by_id[number - FEED_IDS])
            case "POST", "subscriptions":
                return self._subscribe(posted["feed_url"])
            case "POST", "subscriptions/ID/update":
                self.by_id[number].title = posted["title"]
                return _json(self._listed(number))
            case "POST", "taggings":
                tags = self.by_id[posted["feed_id"] - FEED_IDS].tags
                status = 302 if posted["name"] in tags else 201
                tags += [posted["name"]] * (status == 201)
                return _json(posted, status, Location=f"{BASE}taggings/1.json")
            case "DELETE", "subscriptions/ID":
                return Reply("", 204 if self.by_id.pop(number, None) else 403)
        return Reply("", 404)

    def _listed(self, number):
        feed = self.by_id[number]
        return {"id": number, "feed_id": FEED_IDS + number, "title": feed.title, "feed_url": feed.url}

    def _newest_entry(self, feed):
        total, created = feed.stars + feed.entries, datetime.fromtimestamp(feed.fetched, UTC)
        entry = {"id": 1, "created_at": f"{created:%Y-%m-%dT%H:%M:%S.%f}Z"}
        return _json([entry][:total], **{"X-Feedbin-Record-Count": total})

    def _subscribe(self, url):
        page = self.web.pages.get(url.partition("://")[2])
        if not page or page.status != 200:
            return Reply("", 404)
        if is_new := all(feed.url != url for feed in self.by_id.values()):
            self.add(url)
        [number] = [n for n, feed in self.by_id.items() if feed.url == url]
        return _json(
            self._listed(number), 201 if is_new else 302, Location=f"{BASE}subscriptions/{number}.json"
        )


def _json(value, status=200, **headers):
    return Reply(json.dumps(value), status, "application/json", headers)
