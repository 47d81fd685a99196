"""A workspace of release 1.0.0 opens whole, and heals of what that release did to it on bad days.

There, three posts and one cited blog were read under a maintenance page, and one post was refused. One feed
was called gone for showing that page, and one was said to have changed hands for taking a new name.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.neighbours import blog, healths, merged_links, opml, rss
from tests.own_blog import NAMES, OwnBlog

SITES = [f"http://friend{n}.example/" for n in range(8)]
FEEDS = [f"{site}feed/" for site in SITES[:3]]


@pytest.fixture(autouse=True)
def old_workspace(user):
    config = 'opml = "https://reader.example/list"\nsource = [{ start = "https://own.example/" }]\n'
    user.file("workspace/blogmap.toml", config)
    with closing(sqlite3.connect(user.workspace / "blogmap.sqlite")) as db:
        db.executescript(Path(__file__).with_name("format_1.sql").read_text())


def test_it_opens_offline_and_is_backed_up_first(user, web):
    user.scrapy("export")
    assert [row["root"] for row in user.rows("links.csv")] == [site.rstrip("/") for site in SITES[:3:-1]]
    assert {f"{SITES[0]}2020/01/a-post/", f"{SITES[0]}second"} <= set(merged_links(user))
    assert (list(healths(user)), web.hits) == (FEEDS, [])
    with closing(sqlite3.connect(user.workspace / "backups/store-format-1.sqlite")) as backup:
        assert backup.execute("pragma user_version").fetchone() == (1,)


def test_one_good_run_heals_it(user, web):
    OwnBlog(web, 8)
    for site, name in zip(SITES, NAMES, strict=False):
        blog(web, site, title=name)
    web[FEEDS[2]] = rss(SITES[2], f"{SITES[2]}renamed-again", title="Another name")
    web["https://reader.example/list"] = opml(user, *FEEDS).read_text()
    user.crawl("archive")
    assert [row["status"] for row in user.rows("links.csv")] == ["new"] * 5 + ["subscribed"] * 3
    assert set(healths(user).values()) == {"ok"}
    assert {f"{SITES[0]}second", f"{SITES[2]}renamed", f"{SITES[2]}renamed-again"} <= set(merged_links(user))


def test_a_listing_keeps_its_entries(user, web):
    items = "".join(f'<li><a href="/item/{n}">Item number {n}</a></li>' for n in range(2, 5))
    web["http://shop.example/"] = f"<ul>{items}</ul>"
    user.crawl("listing", start="http://shop.example/", name="shop")
    assert (user.workspace / "listings/shop/feeds/shop.atom").read_text().count("<entry>") == 5


def test_a_store_of_a_later_format_is_refused_untouched(user):
    store = user.workspace / "blogmap.sqlite"
    with closing(sqlite3.connect(store)) as db:
        db.execute("pragma user_version = 99")
    before = store.read_bytes()
    assert "Upgrade blogmap" in user.scrapy("export", status=1).stderr
    assert store.read_bytes() == before
