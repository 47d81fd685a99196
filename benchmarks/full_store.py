"""A store with years of entries: searching it, polling into it, and what its indexes weigh."""

import random
import sqlite3
import sys
import time
from contextlib import closing
from itertools import accumulate

from benchmarks import inputs
from blogmap.feeds.parse import parse_feed
from blogmap.items.observations import Poll
from blogmap.items.parsed_feeds import Entry, Feed
from blogmap.store.writing import save
from blogmap.workspace import Workspace
from tests.neighbours import HOME, my_posts, opml, rss

FEEDS, WORDS, STRANGERS = 100, 50_000, 5000
# Words and cited blogs are as uneven as real ones: the Nth commonest has an Nth of the first one's share.
SHARES = list(accumulate(1 / rank for rank in range(1, WORDS + 1)))


def text(blog, number):
    """40 words, a link to its own blog and one to a stranger's. Each blog mentions the user once."""
    chance = random.Random(f"{blog} {number}")
    words = " ".join(f"w{rank}" for rank in chance.choices(range(WORDS), cum_weights=SHARES, k=40))
    (stranger,) = chance.choices(range(STRANGERS), cum_weights=SHARES[:STRANGERS])
    links = [f"http://blog{blog}.example/old/{number - 1}", f"http://s{stranger}.example/2020/01/{number}/"]
    if number == 7:
        links.append(f"{HOME}0/")
        words += " quince 修剪梨树" * (blog < 10)
    return f"<p>{words}</p>" + "".join(f'<a href="{link}">this</a>' for link in links)


def served(blog, first):
    site = f"http://blog{blog}.example/"
    items = (
        {
            "title": f"New {n}",
            "link": f"{site}new/{n}",
            "pubDate": f"{inputs.day(400 - 7 * n):%d %b %Y} 12:00:00 GMT",
            "description": text(blog, 100_000 + n),
        }
        for n in range(first, first + 20)
    )
    return rss(site, *items, title=f"Blog {blog}")


def fill(user, web, entries):
    with closing(Workspace(user.workspace)) as workspace:
        workspace.try_lock()
        for blog in range(FEEDS):
            site = f"http://blog{blog}.example/"
            old = [
                Entry(
                    link=f"{site}old/{n}", title=f"Old {n}", content=text(blog, n), published=8e8 + 86400 * n
                )
                for n in range(entries // FEEDS - 20)
            ]
            web[f"{site}feed"] = reply = served(blog, 0)
            for feed in (Feed(f"Blog {blog}", site, old), parse_feed(reply.body.encode(), site)):
                with workspace.db as db:
                    save(Poll(f"{site}feed", time.time(), 200, feed=feed), db)


def report_sizes(store, entries):
    with closing(sqlite3.connect(store)) as db:
        sizes = dict(db.execute("select name, pgsize / 1e6 from dbstat where aggregate = true"))
    index = sum(size for name, size in sizes.items() if name.startswith("search_index"))
    links = sum(size for name, size in sizes.items() if name.startswith(("entry_links", "cited_blogs")))
    rest = sum(sizes.values()) - index - links
    print(
        f"{entries:,} entries: {rest:.1f} MB, and {index:.1f} MB of search index and {links:.1f} MB of links",
        file=sys.stderr,
    )


def full_store(user, web, entries):
    fill(user, web, entries)
    listed = opml(user, *(f"http://blog{blog}.example/feed" for blog in range(FEEDS)))
    start = my_posts(user, "http://blog0.example/old/1")
    yield (
        "First run on a full store: its links and its export",
        user.command("crawl", "archive", start=start, opml=listed, visit="no"),
    )
    assert len(user.rows("mentions.csv")) == FEEDS
    user.crawl("feeds", force="yes")
    web["http://blog0.example/feed"] = served(0, 10)
    yield "…then a poll with ten new entries", user.command("crawl", "feeds", force="yes")
    yield "`search` for a word that ten entries have", user.command("search", "quince")
    yield "…for Chinese that ten have", user.command("search", "梨树")
    yield "…for that word and the commonest", user.command("search", "quince", "w0")
    yield "…for the commonest, which nearly all have", user.command("search", "w0")
    report_sizes(user.workspace / "blogmap.sqlite", entries)
