"""Small feeds, and a workspace to poll them into."""

from html import escape
from urllib.parse import unquote

import feedparser
from scrapy.settings import Settings

from blogmap.answer.model import Answer, StoredFeed
from blogmap.config import Config
from blogmap.exporters.merged.merged_feeds import export_feeds
from blogmap.exporters.output import Export, Output
from blogmap.items.parsed_feeds import Entry, Feed
from blogmap.store.entries import add_entries
from blogmap.workspace import Workspace

DAY = 86400
NOON = 1_704_110_400  # Monday 1 January 2024
NOW = NOON + 2000 * DAY


def post(n, blog="a", **changes):
    """A blog's post number n, which shares nothing with any other."""
    values = {
        "id": f"http://{blog}.example/?p={n}",
        "link": f"http://{blog}.example/post-{n}/",
        "title": f"{blog} {n}",
        "content": f"<p>Text {n} of {blog}</p>",
        "published": NOON + n * DAY,
    }
    return Entry(**values | changes)


def rss(*items, title="A", site="http://a.example/"):
    """A document of items, each given as its inner XML or as a dictionary of elements."""
    inner = (
        item if isinstance(item, str) else "".join(f"<{k}>{escape(v)}</{k}>" for k, v in item.items())
        for item in items
    )
    head = f'<rss version="2.0"><channel><title>{title}</title><link>{site}</link>'
    return (head + "".join(f"<item>{item}</item>" for item in inner) + "</channel></rss>").encode()


def chain(path):
    """The parsed pages of a merged feed, from its head on."""
    while path:
        page = feedparser.parse(path.read_bytes(), sanitize_html=False, resolve_relative_uris=False)
        assert not page.bozo
        yield page
        older = [link.href for link in page.feed.get("links", []) if link.rel == "prev-archive"]
        path = older and path.parent / unquote(older[0])


def contents(folder):
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*.atom")}


def times(folder):
    return {file.relative_to(folder).as_posix(): file.stat().st_mtime_ns for file in folder.rglob("*.atom")}


class Reader:
    """Polls blogs into a real store, and exports them."""

    def __init__(self, folder):
        folder.mkdir(exist_ok=True)
        self.workspace, self.folder = Workspace(folder), folder / "feeds"
        self.db, self.feeds, self.definitions, self.settings = self.workspace.db, {}, [], Settings()

    def poll(self, *entries, blog="a", now=NOW, **about):
        site = f"http://{blog}.example/"
        known = {
            "url": f"{site}feed",
            "title": blog.upper(),
            "site": site,
            "statuses": {about.pop("status", "subscribed")},
        } | about
        feed = self.feeds.setdefault(blog, StoredFeed(f"key of {blog}", **known))
        with self.db:
            add_entries(self.db, feed.key, Feed(feed.title, feed.site, list(entries)), now)

    def export(self, failures=()):
        answer = Answer(Config(feed=self.definitions), [], [], [], None, [], list(self.feeds.values()))
        output = Output(self.workspace.folder)
        export = Export(self.workspace, answer, self.settings, output)
        export.public_answer = answer
        lines = export_feeds(export)
        assert output.failures == list(failures)
        return lines

    def read(self, name="all"):
        self.export()
        return [entry for page in chain(self.folder / f"{name}.atom") for entry in page.entries]

    def titles(self, name="all"):
        return [entry.title for entry in self.read(name)]
