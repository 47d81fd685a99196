"""A mock of the Google Reader API on the test web, in the dialects of FreshRSS and Miniflux."""

import json
from dataclasses import dataclass
from html import escape
from itertools import count
from urllib.parse import parse_qs, urlsplit

from tests.web import Reply

USER, PASSWORD = "ann", "plum<b> &=+ é4417"
STARRED, ENTRY = "user/-/state/com.google/starred", "tag:google.com,2005:reader/item/"
LABEL, WIDENED = "user/-/label/Keep", str.maketrans("&<>?\\/,;", "＆＜＞？＼／，；")


@dataclass
class HeldFeed:
    url: str
    folder: str
    title: str
    stars: int = 0
    labelled: int = 0
    entries: int = 0  # beside those
    fetched: float = 0


class GoogleReaderMock:
    api, session, post_token = "greader", "ann/5e55104fd", "70ce4a11"

    def __init__(self, web, dialect="freshrss"):
        self.web, self.is_miniflux = web, dialect == "miniflux"
        self.url = "https://reader.example" + ("" if self.is_miniflux else "/api/greader.php")
        self.by_id, self._ids = {}, count(1)
        self.refused = set()  # addresses that it will not subscribe to
        web.sites["reader.example"] = self.answer

    def add(self, url, folder="", title="", **entries):
        self.by_id[next(self._ids)] = HeldFeed(
            url, folder or "Uncategorized", title or urlsplit(url).hostname, **entries
        )

    def make_folder(self, name):
        pass  # subscribing makes one

    @property
    def held(self):
        """The address and the folder of each feed."""
        return sorted((feed.url, feed.folder.replace("Uncategorized", "")) for feed in self.by_id.values())

    def answer(self, hit):
        path, _, query = hit.url.removeprefix(self.url).partition("?")
        lists = parse_qs(query) | parse_qs((hit.posted or b"").decode())
        form = {name: values[0] for name, values in lists.items()}
        if path == "/accounts/ClientLogin" and hit.posted:
            is_right = (form["Email"], form["Passwd"]) == (USER, PASSWORD)
            return Reply(f"SID=x\nAuth={self.session}\n") if is_right else Reply("Unauthorized!", 401)
        has_header = hit.headers.get("authorization") == f"GoogleLogin auth={self.session}"
        if not (has_header and (hit.posted is None or form["T"] == self.post_token)):
            return Reply("Unauthorized!", 401)
        match path.removeprefix("/reader/api/0/"), form.get("ac"):
            case "token", _:
                return Reply(f"{self.post_token}\n")
            case "subscription/list", _:
                return Reply(json.dumps({"subscriptions": list(map(self._listed, self.by_id))}))
            case "subscription/export", _ if not self.is_miniflux:
                return Reply(self.export(), type="application/xml")
            case "tag/list", _:
                tags = [{"id": STARRED}, {"id": "user/-/label/Friends", "type": "folder"}]
                return Reply(
                    json.dumps({"tags": tags + [{"id": LABEL, "type": "tag"}] * (not self.is_miniflux)})
                )
            case "subscription/edit", "subscribe":
                return self._edited(self._subscribe(form["s"].removeprefix("feed/"), form))
            case "subscription/edit", "unsubscribe":
                return self._edited(self.by_id.pop(int(form["s"].removeprefix("feed/")), None))
            case "stream/items/ids", _:
                return Reply(json.dumps(self._page_of(form["s"], int(form.get("c", 0)), int(form["n"]))))
            case "stream/items/contents", _:
                entries = [int(entry.removeprefix(ENTRY), 16) for entry in lists["i"]]
                return Reply(json.dumps({"items": list(map(self._entry, entries))}))
        return Reply("[]") if self.is_miniflux else Reply("Bad Request!", 400)

    def export(self):
        outlines = "".join(
            f'<outline text="{escape(feed.folder)}"><outline text="{escape(feed.title)}"'
            f' xmlUrl="{escape(feed.url)}" frss:cssFullContent="main"/></outline>'
            for feed in self.by_id.values()
        )
        return f'<opml xmlns:frss="https://freshrss.org/opml"><body>{outlines}</body></opml>'

    def _entry(self, entry):
        number = entry // 10**6
        crawled = str(int(self.by_id[number].fetched * 1000))
        return {
            "id": f"{ENTRY}{entry:016x}",
            "origin": {"streamId": f"feed/{number}"},
            "crawlTimeMsec": crawled,
        }

    def _listed(self, number):
        feed = self.by_id[number]
        category = {"id": f"user/{1 if self.is_miniflux else '-'}/label/{feed.folder}", "label": feed.folder}
        title = feed.title if self.is_miniflux else feed.title.translate(WIDENED)
        return {
            "id": f"feed/{number}",
            "url": feed.url,
            "title": title,
            "htmlUrl": "",
            "categories": [category],
        }

    def _subscribe(self, url, form):
        """It follows redirects, temporary ones too, and stores the address at which they end."""
        while (page := self.web.pages.get(url.partition("://")[2])) and "Location" in page.headers:
            url = page.headers["Location"]
        if url in self.refused or not page or any(feed.url == url for feed in self.by_id.values()):
            return False
        self.add(url, form.get("a", "").removeprefix("user/-/label/"), title=form.get("t", ""))
        return True

    def _edited(self, is_done):
        return Reply("OK") if is_done else Reply("Bad Request!", 500 if self.is_miniflux else 400)

    def _page_of(self, stream, start, size):
        def held(number, feed):
            whole = feed.stars + feed.labelled + feed.entries
            return {STARRED: feed.stars, LABEL: feed.labelled, f"feed/{number}": whole}.get(stream, 0)

        entries = [n * 10**6 + entry for n, feed in self.by_id.items() for entry in range(held(n, feed))]
        size = min(size, 150) if stream == STARRED else size
        page = {"itemRefs": [{"id": str(entry)} for entry in entries[start : start + size]]}
        return page | ({"continuation": str(start + size)} if start + size <= len(entries) else {})


def configure(user, reader, more=""):
    """Gives the user's workspace a [reader] table, below the lines of `more`."""
    url = reader.url and f'url = "{reader.url}"\n'
    user.file(
        "workspace/blogmap.toml",
        f'{more}\n[reader]\napi = "{reader.api}"\n{url}user = "{USER}"\n',
    )
    user.env |= {"BLOGMAP_READER_PASSWORD": PASSWORD}
