"""Entries' links, through real runs: the pipelines, the files, following, and upgrading."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.neighbours import HOME, blog, feeds_in, merged_links, my_posts, opml, rss
from tests.own_blog import OwnBlog

FRIEND = "https://friend.example/"
PIPELINES = """
from scrapy.exceptions import DropItem
from blogmap.items.entry_links import EntryLinks
from blogmap.settings import *

class Mine:
    def process_item(self, item):
        if isinstance(item, EntryLinks):
            {}
        return item

ITEM_PIPELINES = {{**ITEM_PIPELINES, "mine.Mine": 250}}
"""


def friend_links_to(web, *urls):
    entries = (
        {"title": f"Note {n}", "link": f"{FRIEND}{n}", "description": f'<a href="{url}">See</a>'}
        for n, url in enumerate(urls)
    )
    web[f"{FRIEND}feed"] = rss(FRIEND, *entries, title="A friend")


def column(user, file, name):
    return sorted(row[name] for row in user.rows(file))


def cited_by_friends(user):
    """The roots of the stored links, from which the candidates for a recommendation are drawn."""
    with closing(sqlite3.connect(user.workspace / "blogmap.sqlite")) as db:
        return sorted(root for (root,) in db.execute("select root from cited_blogs") if root != HOME[:-1])


def use_pipeline(user, line):
    user.file("mine.py", PIPELINES.format(line))
    user.env["SCRAPY_SETTINGS_MODULE"] = "mine"


def add_to_config(user, lines):
    file = user.workspace / "blogmap.toml"
    file.write_text(file.read_text().replace("\n[corrections]", "\n") + f"\n{lines}\n")


@pytest.fixture
def first_run(user, web):
    friend_links_to(web, f"{HOME}0/", "https://many.example/ann/a-post", "https://mirror.example/0/")
    start, listed = my_posts(user, f"{FRIEND}0"), opml(user, f"{FRIEND}feed")
    return user.crawl("archive", start=start, opml=listed)


def test_a_new_mention_is_told_once(user, web, first_run):
    assert user.rows("mentions.csv")[0] | {"published": ""} == {
        "post_url": f"{HOME}0/",
        "entry_url": f"{FRIEND}0",
        "post_title": "Post 0",
        "entry_title": "Note 0",
        "published": "",
        "blog": "A friend",
        "blog_url": FRIEND,
        "link": f"{HOME}0/",
    }
    assert (
        column(user, "blogs.csv", "links_back") == column(user, "subscriptions.csv", "links_back") == ["yes"]
    )
    friend_links_to(
        web, f"{HOME}0/", "https://many.example/ann/a-post", "https://mirror.example/0/", f"{HOME}0"
    )
    runs = [first_run, user.crawl("feeds", force="yes"), user.crawl("feeds", force="yes")]
    assert [run.stderr.count("Mentioned by: friend.example") for run in runs] == [0, 1, 0]
    changes = (user.workspace / "feeds/changes.atom").read_text()
    assert (changes.count("<entry>"), changes.count(f"{FRIEND}3"), changes.count(f"{FRIEND}0")) == (1, 1, 0)


def test_a_rule_or_a_pipeline_applies_with_no_new_poll(user, web, first_run):
    assert cited_by_friends(user) == ["https://many.example", "https://mirror.example"]
    web.hits.clear()
    add_to_config(user, '[[rule]]\ndomain = "many.example"\npattern = "/[^/]+"')
    user.scrapy("export")
    assert cited_by_friends(user) == ["https://many.example/ann", "https://mirror.example"]

    use_pipeline(
        user, f"[setattr(link, 'root', {HOME[:-1]!r}) for link in item.links if 'mirror' in link.url]"
    )
    user.scrapy("export")
    assert cited_by_friends(user) == ["https://many.example/ann"]
    assert column(user, "mentions.csv", "entry_url") == [f"{FRIEND}0", f"{FRIEND}2"]

    use_pipeline(user, "raise DropItem(item.title)")
    user.crawl("archive", full="yes", visit="no")
    assert cited_by_friends(user) == user.rows("mentions.csv") == web.hits == []


def test_a_fault_in_a_pipeline_loses_no_entry_and_no_link(user, web):
    friend_links_to(web, "https://stranger.example/2020/01/a-post")
    use_pipeline(user, "raise KeyError('a slip')")
    user.crawl("feeds", opml=opml(user, f"{FRIEND}feed"), status=1, traceback=True)
    assert (merged_links(user), cited_by_friends(user)) == ([f"{FRIEND}0"], [])
    use_pipeline(user, "pass")
    user.scrapy("export")
    assert cited_by_friends(user) == ["https://stranger.example"]


def test_a_recommendation_is_read_once_it_is_followed(user, web):
    cited = blog(web, "https://stranger.example/")
    friend_links_to(web, cited)
    user.crawl("feeds", opml=opml(user, f"{FRIEND}feed"))
    assert (user.rows("recommended.csv"), web.urls) == ([], [f"{FRIEND}feed"])
    user.scrapy("update")
    (row,) = user.rows("recommended.csv")
    assert (row["people"], row["entries"], row["links"]) == ("1", f"{FRIEND}0", cited)
    add_to_config(user, f'[corrections]\n"{row["root"]}" = {{ follow = true }}')
    user.crawl("feeds")
    assert (feeds_in(user, "new.opml"), user.rows("recommended.csv")) == (
        ["https://stranger.example/feed/"],
        [],
    )
    assert cited in merged_links(user)


def test_a_permalink_that_the_crawl_saw_redirect(user, web):
    own = OwnBlog(web, 6)
    friend_links_to(web, own.url(2))
    user.crawl("archive", start="https://own.example/", opml=opml(user, f"{FRIEND}feed"))
    own.folder, own.redirected_folder = "garden/", own.folder
    user.crawl("archive", full="yes", visit="no")
    assert column(user, "mentions.csv", "post_url") == ["https://own.example/garden/growing-cedar/"]


WXR = """<rss xmlns:wp="http://wordpress.org/export/1.2/"><channel><link>https://own.example</link><item>
<link>https://own.example/2020/01/growing-cedar/</link><wp:post_id>3</wp:post_id><wp:status>publish</wp:status>
<wp:postmeta><wp:meta_key>_wp_old_slug</wp:meta_key><wp:meta_value>cedars</wp:meta_value></wp:postmeta>
</item></channel></rss>"""


@pytest.mark.parametrize(("source", "mentions"), [("api", 1), ("export", 2), ("feed", 1)])
def test_wordpress_numbers_and_old_slugs(user, web, source, mentions):
    own = OwnBlog(web, 6, wordpress=True)
    feed = rss("https://own.example/", {"link": own.url(2), "guid": "https://own.example/?p=3"}).body
    start = {
        "api": "https://own.example/",
        "export": user.file("w.xml", WXR),
        "feed": user.file("f.xml", feed),
    }
    friend_links_to(web, "http://own.example/?p=3", "http://own.example/2020/01/cedars/")
    user.crawl("archive", start=start[source], opml=opml(user, f"{FRIEND}feed"))
    assert column(user, "mentions.csv", "post_url") == [own.url(2)] * mentions


def test_an_upgrade_finds_old_mentions_and_tells_none(user):
    config = 'opml = "https://reader.example/list"\nsource = [{ start = "https://own.example/" }]\n'
    user.file("workspace/blogmap.toml", config)
    with closing(sqlite3.connect(user.workspace / "blogmap.sqlite")) as db, db:
        db.executescript((Path(__file__).parent.parent / "store/format_1.sql").read_text())
        (mine,) = db.execute("select max(url) from posts").fetchone()
        html = f'<a href="{mine}">a</a> <a href="https://stranger.example/2020/01/a">b</a>'
        edit = "update entries set entry = json_set(entry, '$.content', ?) where id like '%/second'"
        assert db.execute(edit, (html,)).rowcount == 1
    assert "Mentioned" not in user.scrapy("export").stderr + user.scrapy("export").stderr
    assert column(user, "mentions.csv", "post_url") == [mine]
    assert "https://stranger.example" in cited_by_friends(user)
