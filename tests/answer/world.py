"""A workspace with a real store, filled without a crawl."""

import time
from dataclasses import replace

from scrapy.settings import Settings

from blogmap.answer.build import build_answer
from blogmap.dates import DAY
from blogmap.exporters.everything import export_everything
from blogmap.exporters.output import Export, Output
from blogmap.items.observations import Poll, SubscriptionsRead, Visit
from blogmap.items.parsed_feeds import Entry, Feed
from blogmap.items.posts import Link, Post, SourceRead
from blogmap.store.change_log import mark_told
from blogmap.store.writing import save
from blogmap.urls import address_key
from blogmap.workspace import Workspace

HOME = "https://mine.example/"


def site(name):
    return f"https://{name}.example"


def feed(name):
    return f"{site(name)}/feed"


class World:
    def __init__(self, folder):
        self.workspace, self.settings, self.corrections, self.count = folder, "", "", 0
        self.record(SourceRead(HOME, "a feed", HOME))

    def open(self):
        self.workspace.mkdir(exist_ok=True)
        listed = 'opml = "list.opml"' if (self.workspace / "list.opml").exists() else ""
        config = (
            f'source = [{{ start = "{HOME}" }}]\n{listed}\n{self.settings}\n[corrections]\n{self.corrections}'
        )
        (self.workspace / "blogmap.toml").write_text(config)
        return Workspace(self.workspace)

    def record(self, *items):
        workspace = self.open()
        with workspace.db as db:
            for item in items:
                for link in getattr(item, "links", ()):
                    link.by_table = workspace.table.root(link.url)
                    link.target, link.root = link.url, link.by_table.url
                save(item, db)
        workspace.close()

    def write(self, *urls, year=2026, slug="", **fields):
        """A post of the user's that cites these."""
        self.count += 1
        links = [Link(url if "/" in url else f"{site(url)}/2020/01/a-post") for url in urls]
        self.record(Post(f"{HOME}{slug or self.count}", "A post", f"{year}-06-01", links, HOME, **fields))

    def blog(self, name, *, posts=3, days_apart=7, silent=1, survives=True, title=None, slug="{n}", **about):
        """A blog that has been visited and polled."""
        now, title = time.time(), name.title() if title is None else title
        entries = [
            Entry(
                link=f"{site(name)}/2020/{slug.format(n=n)}",
                title=f"Part {n}",
                published=now - (silent + n * days_apart) * DAY,
            )
            for n in range(posts)
        ]
        self.poll(name, feed=Feed(title, site(name), entries, **about))
        self.visit(
            name,
            root=site(name),
            title=title,
            feed_url=feed(name),
            advertised=[feed(name)],
            post_survives=survives,
        )

    def publication(self, name):
        self.blog(name, posts=12, days_apart=0.05)

    def poll(self, name, **found):
        self.record(Poll(feed(name), **{"at": time.time(), "status": 200} | found))

    def visit(self, name, **found):
        self.record(Visit(address_key(site(name)), f"{site(name)}/2020/01/a-post", time.time(), **found))

    def subscribe(self, *names, folder=""):
        self.subscribe_in({folder: names})

    def subscribe_in(self, folders):
        """`folders` has names or feeds by folder. A slash puts one folder inside another."""
        feeds, outlines = [], ""
        for folder, names in folders.items():
            feeds += (urls := [name if "/" in name else feed(name) for name in names])
            inside = "".join(f'<outline text="Mine" xmlUrl="{url}"/>' for url in urls)
            for name in filter(None, reversed(folder.split("/"))):
                inside = f'<outline text="{name}">{inside}</outline>'
            outlines += inside
        (path := self.workspace / "list.opml").write_text(f"<opml><body>{outlines}</body></opml>")
        self.record(SubscriptionsRead(str(path), path.read_bytes(), {url: [] for url in feeds}))

    def answer(self):
        workspace = self.open()
        answer = build_answer(workspace)
        workspace.close()
        return answer

    def export(self, settings=None, *, killed=False, is_whole=True, **arguments):
        """Gives the lines for the summary."""
        workspace, output = self.open(), Output(self.workspace)
        workspace.config = replace(workspace.config, **arguments)
        lines = export_everything(
            Export(workspace, build_answer(workspace), settings or Settings(), output, is_whole)
        )
        if not killed:
            mark_told(workspace.db)
        workspace.close()
        assert output.failures == []
        return lines
