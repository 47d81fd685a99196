"""Small blogs, feeds and subscription lists for tests of the whole job."""

import json
import sqlite3
from contextlib import closing
from html import escape

from lxml import etree

from tests.web import Reply

TIMES = ("at", "due", "not_before", "missing_since", "failing_since", "polled", "answered", "move_seen")
HOME = "https://mine.example/"


def rss(site, *items, title="A blog", extra=""):
    """Each item is a permalink, or a dict of an item's elements."""
    items = [{"link": item, "guid": item, "title": item} if isinstance(item, str) else item for item in items]
    xml = "".join(
        f"<item>{''.join(f'<{k}>{escape(v)}</{k}>' for k, v in item.items())}</item>" for item in items
    )
    channel = f"<title>{escape(title)}</title><link>{escape(site)}</link>{extra}{xml}"
    return Reply(f'<rss version="2.0"><channel>{channel}</channel></rss>', type="application/rss+xml")


def advertising(*feeds, body="<p>Text.</p>"):
    tags = "".join(f'<link rel="alternate" type="application/rss+xml" href="{feed}">' for feed in feeds)
    return f"<html><head><title>A page</title>{tags}</head><body>{body}</body></html>"


def blog(web, root, feed="feed/", title="A blog"):
    """Serves a blog with one post, and gives that post's address."""
    post = f"{root}2020/01/a-post/"
    web[root] = web[post] = advertising(root + feed)
    web[root + feed] = rss(root, post, title=title)
    return post


def my_posts(user, *posts, name="posts.xml", home=HOME):
    """The user's blog as a feed file. Post N is of year 2020 + N, and is a link or a list of links."""
    items = [
        {
            "title": f"Post {n}",
            "link": f"{home}{n}/",
            "pubDate": f"01 Jun {2020 + n} 12:00:00 GMT",
            "description": "".join(f'<a href="{escape(link)}">this</a>' for link in _as_list(links)),
        }
        for n, links in enumerate(posts)
    ]
    return user.file(name, rss(home, *items).body)


def opml(user, *feeds, name="feeds.opml"):
    """Each feed is its address, or that and its site's."""
    outlines = "".join(
        f'<outline text="Feed {n}" xmlUrl="{escape(feed[0])}" htmlUrl="{escape("".join(feed[1:]))}"/>'
        for n, feed in enumerate(map(_as_list, feeds))
    )
    return user.file(
        name, f'<opml version="2.0"><body><outline text="Friends">{outlines}</outline></body></opml>'
    )


def statuses(user):
    return {row["url"]: (row["status"], row["feed_url"]) for row in user.rows("links.csv")}


def healths(user):
    return {row["feed_url"]: row["health"] for row in user.rows("subscriptions.csv")}


def feeds_in(user, name):
    return etree.parse(user.workspace / name).xpath("//outline/@xmlUrl")


def merged_links(user, name="all"):
    tree = etree.parse(user.workspace / f"feeds/{name}.atom")
    return sorted(tree.xpath("/*/*[local-name()='entry']/*[local-name()='link'][@rel='alternate']/@href"))


def outputs(user):
    files = (file for file in user.workspace.rglob("*") if file.suffix in (".csv", ".opml", ".atom", ".html"))
    return {file: file.read_bytes() for file in files}


def days_pass(user, days):
    """Moves the times of past polls and visits back, which to blogmap is the clock moving on."""
    with closing(sqlite3.connect(user.workspace / "blogmap.sqlite")) as db, db:
        for table, column in (("polls", "state"), ("visits", "visit"), ("look_ups", "result")):
            for row, text in db.execute(f"select rowid, {column} from {table}").fetchall():
                values = json.loads(text)
                for name in TIMES:
                    if values.get(name):
                        values[name] -= days * 86400
                db.execute(f"update {table} set {column} = ? where rowid = ?", (json.dumps(values), row))


def _as_list(value):
    return [value] if isinstance(value, str) else list(value)
