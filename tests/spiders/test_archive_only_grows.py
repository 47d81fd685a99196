"""What is archived and what is published, through moves, changes to the list and one-run arguments."""

import json
import shutil

import pytest

from tests.neighbours import (
    HOME,
    advertising,
    blog,
    days_pass,
    feeds_in,
    healths,
    merged_links,
    my_posts,
    opml,
    rss,
)
from tests.web import Reply, redirect

SITE, FEED, NEW_FEED = "http://a.example/", "http://a.example/feed/", "http://a.example/new-feed"
LATER = f"{SITE}2021/01/a-later-post/"
CONFIG = """blogroll.suggestions = true
feed = [{ name = "friends", folders = ["Friends"] }, { name = "out", publish = "site" }]
"""


@pytest.fixture
def post(user, web):
    """One cited and subscribed blog, read once."""
    user.file("workspace/blogmap.toml", CONFIG)
    post = blog(web, SITE)
    web["http://other.example/feed"] = rss("http://other.example/")
    user.crawl("archive", start=my_posts(user, post), opml=opml(user, FEED))
    return post


def everywhere(user):
    return {tuple(merged_links(user, name)) for name in ("all", "cited", "friends", "../site/out")}


def test_adopting_a_move_keeps_the_history_and_the_blogroll_follows(user, web, post):
    web[FEED], web[NEW_FEED] = redirect(NEW_FEED), rss(SITE, LATER)
    user.crawl("feeds", force="yes")
    shutil.copy(user.workspace / "proposed.opml", user.folder / "feeds.opml")
    user.crawl("feeds")
    assert everywhere(user) == {(post, LATER)}
    assert feeds_in(user, "public/blogroll.opml") == [NEW_FEED]


def test_an_address_that_is_changed_by_hand_keeps_the_history(user, web, post):
    web[FEED], web[NEW_FEED], web[post] = Reply(status=404), rss(SITE, LATER), advertising(NEW_FEED)
    opml(user, NEW_FEED)
    user.crawl("feeds")
    assert everywhere(user) == {(post, LATER)}


def test_unsubscribing_keeps_the_history_and_only_ignoring_takes_it_out(user, post):
    opml(user, "http://other.example/feed")
    user.scrapy("export")
    assert everywhere(user) == {(post,)}
    opml(user, FEED)
    with (user.workspace / "blogmap.toml").open("a") as config:
        config.write(f'[corrections]\n"{SITE}" = {{ ignore = true }}\n')
    user.scrapy("export")
    assert everywhere(user) == {()}


def test_a_mistaken_move_is_undone(user, web, post):
    web[FEED], web[NEW_FEED] = redirect(NEW_FEED), rss(SITE, post)
    user.crawl("feeds", force="yes")
    web[FEED], web[NEW_FEED] = rss(SITE, LATER), Reply(status=404)
    user.crawl("feeds", force="yes")
    assert (healths(user), everywhere(user)) == ({FEED: "ok"}, {(post, LATER)})


def test_one_run_arguments_leave_what_is_published(user, web, post):
    def published():
        return {
            file: file.read_bytes()
            for name in ("site", "public")
            for file in (user.workspace / name).iterdir()
        }

    before = published()
    other = opml(user, blog(web, "http://b.example/") and "http://b.example/feed/", name="other.opml")
    user.crawl("archive", opml=other, min_posts=5)
    user.scrapy("export", title="no such post", blogroll="yes")
    assert published() == before


def test_ones_own_merged_feed_is_no_planet(user, web):
    posts = [blog(web, f"http://friend{n}.example/", title=f"Friend {n}") for n in range(4)]
    user.crawl("archive", start=my_posts(user, posts))
    web[f"{HOME}all.atom"] = Reply(
        (user.workspace / "feeds/all.atom").read_bytes(), type="application/atom+xml"
    )
    user.crawl("feeds", opml=opml(user, f"{HOME}all.atom"))
    assert {row["status"] for row in user.rows("blogs.csv")} == {"new"}


def test_a_members_only_link_counts_and_leads_to_nothing_published(user, web):
    secret = "http://pod.example/private/s3cr3t/"
    web[secret], web[f"{secret}feed"] = advertising(f"{secret}feed"), rss(secret, f"{secret}episode")
    web["http://bit.ly/a"] = redirect(secret)
    posts = [
        {
            "title": visibility,
            "slug": visibility,
            "status": "published",
            "visibility": visibility,
            "html": html,
        }
        | {"published_at": "2026-12-01T00:00:00Z"}
        for visibility, html in (
            ("paid", '<a href="http://bit.ly/a">a</a>'),
            ("public", f'<a href="{blog(web, SITE)}">a</a>'),
        )
    ]
    export = user.file("ghost.json", json.dumps({"db": [{"data": {"posts": posts}}]}))
    user.file("workspace/blogmap.toml", CONFIG)
    user.crawl("archive", start=export, base=HOME)
    assert len(user.rows("links.csv")) == 2
    export.write_text(json.dumps({"db": [{"data": {"posts": posts[1:]}}]}))  # nor once that post is gone
    days_pass(user, 40)
    user.crawl("archive")
    assert feeds_in(user, "public/blogroll.opml") == [FEED]
    assert "s3cr3t" not in (user.workspace / "site/out.atom").read_text()


def test_no_key_in_a_typed_address_reaches_a_log(user, web):
    listed, own = "https://reader.example/u/PATHKEY/list?token=QUERYKEY", f"{HOME}OWNKEY/feed"
    web[listed] = opml(user, "http://paid.example/FEEDKEY").read_text()
    web[own] = Reply(my_posts(user, blog(web, SITE)).read_text(), type="application/rss+xml")
    log = user.crawl("archive", "-L", "DEBUG", start=own, opml=listed).stderr
    web[listed] = web[own] = Reply(status=503)
    log += user.crawl("archive", "-L", "DEBUG", status=1).stderr
    assert f"GET {FEED}: 200" in log
    assert "KEY" not in log + (user.workspace / "runs/archive.json").read_text()


def test_a_missing_export_or_list_falls_back_on_the_store(user, post):
    (user.folder / "posts.xml").unlink()
    (user.folder / "feeds.opml").unlink()
    assert user.crawl("archive").stderr.count("Warning") == 2
    assert (len(user.rows("links.csv")), healths(user)) == (1, {FEED: "ok"})
