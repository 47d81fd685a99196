"""A workspace of release 2.0.0 opens whole, and goes on with the site that it published, format_2_site/.

That release put on the blogroll a blog that nobody had decided on, and published one that only a Medium
story links to. Since then the workspace has been moved, the site checked out afresh, and the export deleted.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.neighbours import blog, feeds_in, healths, merged_links, opml, rss
from tests.own_blog import OwnBlog

SITES = [f"http://friend{n}.example/" for n in range(5)]
FEEDS = [f"{site}feed/" for site in SITES]
PUBLIC = sorted([f"{SITES[0]}second", f"{SITES[0]}third", *(f"{site}2020/01/a-post/" for site in SITES[:4])])
CONFIG = """
opml = "https://reader.example/list"
source = [{ start = "https://own.example/" }, { start = "../medium" }]
blogroll = { publish = "../site" }
feed = [
    { name = "river", publish = "../site" },
    { name = "week", digest = "weekly", since = 2020, formats = ["markdown", "html"], publish = "../site" },
]
[corrections]
"http://friend2.example" = { follow = true }
"""


@pytest.fixture(autouse=True)
def old_workspace(user):
    user.file("workspace/blogmap.toml", CONFIG)
    shutil.copytree(Path(__file__).with_name("format_2_site"), user.folder / "site")
    with closing(sqlite3.connect(user.workspace / "blogmap.sqlite")) as db:
        db.executescript(Path(__file__).with_name("format_2.sql").read_text())


def test_it_opens_offline_and_is_backed_up_first(user, web):
    user.scrapy("export")
    assert [len(user.rows(name)) for name in ("posts.csv", "links.csv", "link-health.csv")] == [6, 6, 6]
    assert merged_links(user) == [*PUBLIC, "http://members.example/sesame/2020/01/a-post/"]
    assert (healths(user), web.hits) == (dict.fromkeys(FEEDS[:2], "dormant"), [])
    found = user.scrapy("search", "second", "--json").stdout.splitlines()
    assert [json.loads(line)["title"] for line in found] == ["second"]
    with closing(sqlite3.connect(user.workspace / "backups/store-format-2.sqlite")) as backup:
        assert backup.execute("pragma user_version").fetchone() == (2,)


def test_what_it_published_is_its_own_and_loses_only_what_should_not_be_there(user, web):
    OwnBlog(web, 5)
    for site in SITES[:4]:
        blog(web, site)
    web[FEEDS[0]] = rss(SITES[0], {"link": f"{SITES[0]}zest", "pubDate": "03 Jan 2020 12:00:00 GMT"})
    web["https://reader.example/list"] = opml(user, *FEEDS[:2]).read_text()
    user.crawl("feeds", force="yes")
    published = {file.name: file.read_text() for file in (user.folder / "site").rglob("*.*")}
    assert sorted(feeds_in(user, "../site/blogroll.opml")) == FEEDS[:3]
    assert set(merged_links(user, "../../site/river")) == {*PUBLIC, f"{SITES[0]}zest"}
    assert [name for name, text in published.items() if "sesame" in text] == []
    assert all("zest" in published[name] for name in ("week.atom", "2019-12-30.md", "2019-12-30.html"))


def test_a_listing_keeps_its_entries(user, web):
    items = "".join(f'<li><a href="/item/{n}">Item number {n}</a></li>' for n in range(2, 5))
    web["http://shop.example/"] = f"<ul>{items}</ul>"
    user.crawl("listing", start="http://shop.example/", name="shop")
    assert (user.workspace / "listings/shop/feeds/shop.atom").read_text().count("<entry>") == 5
