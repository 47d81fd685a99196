import json

import pytest

from tests.posts.local_copies.samples import BLOG, BODY, CITED, ghost, wxr, wxr_item
from tests.web import Reply, redirect


def links(user):
    return [(row["post_url"], row["url"]) for row in user.rows("links.csv")]


def rss(*names):
    items = (
        f"<item><title>{name}</title><link>{BLOG}{name}/</link><description><![CDATA[{BODY}]]></description></item>"
        for name in names
    )
    return f'<rss version="2.0"><channel><link>{BLOG}</link>{"".join(items)}</channel></rss>'


def test_a_newer_export_replaces_the_older_unless_it_is_cut_short(user, web):
    own = f'<a href="{BLOG}about/">me</a>'
    path = user.file("own.xml", wxr(wxr_item("a", "A", body=BODY + own), wxr_item("b", "B")))
    user.crawl("archive", start=path, visit="no")
    assert sorted(links(user)) == [(f"{BLOG}a/", CITED), (f"{BLOG}b/", CITED)]
    newer = wxr(wxr_item("a", "A"), wxr_item("b", "B", status="private"))
    user.file("own.xml", newer[:-40])
    assert "own.xml is cut short" in user.crawl("archive", visit="no", status=1).stderr
    assert len(links(user)) == 2
    user.file("own.xml", newer)
    user.crawl("archive", visit="no")
    assert links(user) == [(f"{BLOG}a/", CITED)]
    assert not web.hits


def test_base_places_an_export_that_has_no_addresses(user):
    path = user.file("ghost.json", ghost())
    done = user.crawl("archive", start=path, visit="no")
    assert "does not say where the blog is" in done.stdout + done.stderr
    user.crawl("archive", base=BLOG, visit="no")
    assert links(user) == [(f"{BLOG}cafe/", CITED)]


def test_a_feed_file_never_withdraws_a_post(user):
    user.crawl("archive", start=user.file("feed.rss", rss("a")), visit="no")
    user.crawl("archive", start=user.file("feed.rss", rss("later")), visit="no")
    assert sorted(links(user)) == [(f"{BLOG}a/", CITED), (f"{BLOG}later/", CITED)]


def test_a_json_feed_cites_its_external_url(user, web):
    item = {"id": "1", "url": f"{BLOG}a/", "external_url": "https://linked.example/", "content_html": BODY}
    feed = {"version": "https://jsonfeed.org/version/1.1", "home_page_url": BLOG, "items": [item]}
    web[f"{BLOG}feed.json"] = Reply(json.dumps(feed), type="application/feed+json")
    user.crawl("archive", start=f"{BLOG}feed.json", visit="no")
    assert sorted(links(user)) == [(f"{BLOG}a/", CITED), (f"{BLOG}a/", "https://linked.example/")]


def test_an_export_on_a_server_keeps_its_drafts_out(user, web):
    web[f"{BLOG}own.xml"] = Reply(wxr(wxr_item("a"), wxr_item("b", status="draft")), type="text/xml")
    user.crawl("archive", start=f"{BLOG}own.xml", visit="no")
    assert links(user) == [(f"{BLOG}a/", CITED)]


@pytest.mark.parametrize(
    ("start", "cause"),
    [
        ("missing.xml", "There is no file or folder"),
        ("notes.pdf", "is in no format that blogmap reads"),
        ("cut.rss", "is cut short"),
        (f"{BLOG}gone", "it answers 404"),
        (f"{BLOG}closed", "robots.txt forbids it"),
        (f"{BLOG}inward", "it leads to a private address"),
    ],
)
def test_a_start_that_cannot_be_read_is_one_line(user, web, start, cause):
    user.file("notes.pdf", b"%PDF-1.7 \xff\x00")
    user.file("cut.rss", rss("a", "b")[:-60])
    web[f"{BLOG}robots.txt"] = Reply("User-agent: *\nDisallow: /closed", type="text/plain")
    web[f"{BLOG}inward"] = redirect(web.origin)
    assert cause in user.crawl("archive", start=start, status=1).stderr.splitlines()[-1]


def test_a_selector_is_refused_where_there_are_no_pages(user):
    path = user.file("own.xml", wxr(wxr_item("a", "A")))
    failure = user.crawl("archive", start=path, body=".text", visit="no", status=1).stderr
    assert "body=.text names a part of a web page" in failure and "is a WordPress export" in failure
