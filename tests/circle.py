"""A workspace that subscribes to whatever is polled into it, with no crawl."""

import time
from dataclasses import replace
from html import escape

from blogmap.answer.build import build_answer
from blogmap.answer.counted_posts import all_posts
from blogmap.answer.entry_links.recommendations import Recommendations
from blogmap.answer.matching.current import current_matcher
from blogmap.blogs.ownership import ownership_of
from blogmap.items.looked_up import Introduction, Preview
from blogmap.items.observations import Poll
from blogmap.items.parsed_feeds import Feed
from blogmap.items.posts import Link, Post, SourceRead
from blogmap.pipelines.links import CleanLinks, ReduceToRoots
from blogmap.store.caches.link_queue import queued_counts
from blogmap.store.links_in_entries import next_queued
from blogmap.store.writing import save
from blogmap.urls import host_of
from blogmap.workspace import Workspace
from tests.feeds.samples import NOW, post

HOME = "https://mine.example/"


def linking(n, blog, *urls, **changes):
    """A blog's post number n, with these links."""
    return post(n, blog, content="".join(f'<a href="{escape(url)}">this</a>' for url in urls), **changes)


def preview(root, kind="person", latest=(("A post", "", "2026-01-01"),)):
    return Preview(root, f"Notes at {root}", "", f"{root}/feed", list(latest), 0, kind, "it says “I”")


class Circle:
    def __init__(self, folder):
        self.folder, self.feeds, self.settings, self.workspace = folder, {}, "", Workspace(folder)
        self.homes = []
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
        sources = ", ".join(f'{{ start = "{home}" }}' for home in self.homes)
        listed = 'opml = "feeds.opml"' * bool(outlines)
        (self.folder / "blogmap.toml").write_text(f"source = [{sources}]\n{listed}\n{settings}")
        self.workspace.close()
        self.workspace = Workspace(self.folder)

    def save(self, item):
        """Through the shipped pipelines, and then the links of any entries that it brought."""
        self._through_pipelines(item)
        for feed in queued_counts(self.db):
            while links := next_queued(self.db, feed):
                self._through_pipelines(links)

    def _through_pipelines(self, item):
        for pipeline in (CleanLinks, ReduceToRoots):
            pipeline(self.workspace).process_item(item)
        with self.db:
            save(item, self.db)

    def write(self, path, *cited, home=HOME, title="", **fields):
        """A post of the user's."""
        if home not in self.homes:
            self.homes.append(home)
            self.configure(self.settings)
            self.save(SourceRead(home, "a feed", home))
        self.save(Post(home + path, title or path, "2020-06-01", list(map(Link, cited)), home, **fields))

    def answer(self):
        return build_answer(self.workspace)

    def candidates(self):
        answer = self.answer()
        recommendations = Recommendations(answer, current_matcher(self.workspace, answer.posts))
        return recommendations.to_visit(all_posts(self.workspace, answer.posts), time.time())

    def recommendations(self, **kinds):
        """After a visit to each candidate. It is a person's, unless `kinds` has its host's first word."""
        for known, root in self.candidates():
            kind = kinds.get(host_of(root).partition(".")[0], "person")
            self.save(Introduction(known.key, due=time.time() + 60, blog=kind and preview(root, kind)))
        return self.answer().recommendations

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
