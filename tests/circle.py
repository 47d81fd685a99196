"""A workspace that subscribes to whatever is polled into it, with no crawl."""

from dataclasses import replace

from blogmap.blogs.ownership import ownership_of
from blogmap.items.feeds import Feed
from blogmap.items.observations import Poll
from blogmap.store.writing import save
from blogmap.workspace import Workspace
from tests.feeds.samples import NOW


class Circle:
    def __init__(self, folder):
        self.folder, self.feeds, self.settings, self.workspace = folder, {}, "", Workspace(folder)
        self.configure("")

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.workspace.close()

    @property
    def db(self):
        return self.workspace.db

    def configure(self, settings):
        """`settings` are lines of blogmap.toml."""
        self.settings = settings
        outlines = "".join(f'<outline xmlUrl="{url}"/>' for url in self.feeds)
        (self.folder / "feeds.opml").write_text(f"<opml><body>{outlines}</body></opml>")
        (self.folder / "blogmap.toml").write_text('opml = "feeds.opml"\n' * bool(outlines) + settings)
        self.workspace.close()
        self.workspace = Workspace(self.folder)

    def save(self, item):
        with self.db as db:
            save(item, db)

    def poll(self, blog, *entries, url="", site="", title="", now=NOW):
        site = site or f"http://{blog}.example/"
        url, feed = url or f"{site}feed", Feed(title or f"Notes of {blog}", site, list(entries))
        if url not in self.feeds:
            self.feeds[url] = None
            self.configure(self.settings)
        self.save(
            Poll(url, now, 200, feed=feed, members=ownership_of(feed, url, self.workspace.table).members)
        )

    def planet(self, *entries):
        def copied(entry):
            site = entry.link[: entry.link.index("/", 8) + 1]
            return replace(entry, source_site=site, source_title=f"Notes of {site[7:].partition('.')[0]}")

        self.poll("planet", *map(copied, entries), title="Planet Pears")
