import csv
import json
import os
import signal
import subprocess
import sys
import threading

import feedparser
import pytest
from lxml import etree

from tests.listings.sites import OPML, add_sites, feed_of, numbers, paged, stories, story
from tests.web import Reply, redirect

NEWS = "https://news.example/"


def lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def test_a_named_listing_reads_only_what_is_new_and_its_feed_accumulates(web, user):
    web.sites["news.example"] = paged(stories(12), 3)
    user.crawl("listing", start=NEWS, name="News", where="title != 'Story 11'")
    web.sites["news.example"], web.hits = paged(stories(14, 3), 3), []

    done = user.crawl("listing", "-O", "rows.jsonl", name="news")
    assert web.urls == [NEWS, f"{NEWS}?page=2"]
    assert done.stderr.endswith(
        "13 of 14 rows, 2 pages read. Stopped because the last of them had nothing new.\n"
    )
    whole = [14, 13, 12, *range(10, 0, -1)]
    assert numbers(lines(user.folder / "rows.jsonl")) == numbers(user.rows("listings/news/rows.csv")) == whole

    user.crawl("listing", name="news", full="yes")
    assert numbers(user.rows("listings/news/rows.csv")) == whole[:-2]
    assert numbers(feed_of(user, "news")) == whole
    assert "belongs to" in user.crawl("listing", start="https://other.example/", name="news", status=2).stderr


def test_a_failed_page_keeps_the_rows_so_far_and_the_next_run_reads_on(web, user):
    web.sites["news.example"], web[f"{NEWS}?page=3"] = paged(stories(9), 3), Reply(status=500)
    done = user.crawl("listing", "-O", "rows.json", start=NEWS, name="news", status=1)
    assert done.stderr.endswith(f"page 3, {NEWS}?page=3: it answers 500. The rows so far are kept.\n")
    assert numbers(json.loads((user.folder / "rows.json").read_bytes())) == [9, 8, 7, 6, 5, 4]
    del web[f"{NEWS}?page=3"]
    assert len(user.crawl("listing", name="news").stdout.splitlines()) == 9


def test_an_entry_keeps_the_list_and_the_link_of_its_row_and_no_script(web, user):
    web[NEWS] = story(2, '<ul><li>One</li></ul><a href="more">More</a><script>x()</script>') + story(1)
    user.crawl("listing", start=NEWS, name="news")
    text = (user.workspace / "listings/news/feeds/news.atom").read_text(encoding="utf-8")
    assert "x()" not in text
    assert f'<ul><li>One</li></ul><a href="{NEWS}more">More</a>' in feed_of(user, "news")[0].content[0].value


def test_listed_blogs_get_statuses_and_are_never_citations(web, user):
    add_sites(web)
    opml = user.file("feeds.opml", OPML)
    done = user.crawl("listing", start="https://directory.example/", name="blogs", opml=opml, visit="yes")
    assert [json.loads(line)["status"] for line in done.stdout.splitlines()] == [
        "subscribed",
        *["unvisited"] * 3,
    ]
    assert [
        (row["root"], row["status"], row["feed_url"]) for row in user.rows("listings/blogs/rows.csv")
    ] == [
        ("https://bees.example", "subscribed", "https://bees.example/rss"),
        ("https://moss.example", "new", "https://moss.example/rss"),
        ("https://maps.example", "new", "https://maps.example/rss"),
        ("https://quiet.example", "no-feed", ""),
    ]
    new = etree.parse(user.workspace / "listings/blogs/new.opml").xpath("//@xmlUrl")
    assert new == ["https://maps.example/rss", "https://moss.example/rss"]

    user.crawl("feeds")
    merged = feedparser.parse((user.workspace / "feeds/all.atom").read_bytes())
    assert [entry.link for entry in merged.entries] == ["https://bees.example/a-post"]
    assert [row["links"] for row in user.rows("subscriptions.csv")] == ["0"]


def test_the_crawl_stops_with_its_last_query(web, user):
    web.sites["news.example"] = paged(stories(30), 3)
    queries = (
        "[[query]]\nlimit = 1\noutput = 'a.json'\n"
        "[[query]]\nwhere = 'title < 27'\nlimit = 2\noutput = 'b.jsonl'"
    )
    done = user.crawl("listing", "-O", "all.jsonl", start=NEWS, queries=user.file("q/queries.toml", queries))
    assert numbers(json.loads((user.folder / "q/a.json").read_bytes())) == [30]
    assert numbers(lines(user.folder / "q/b.jsonl")) == [26, 25]
    assert numbers(lines(user.folder / "all.jsonl")) == [30, 26, 25]
    assert (web.urls, done.stdout) == ([NEWS, f"{NEWS}?page=2"], "")


def test_legacy_encodings_and_formulas_in_a_csv_that_is_added_to(web, user):
    for n, (word, encoding) in enumerate([("Zoë", "iso-8859-1"), ("会員", "shift_jis"), ("=会员", "gbk")], 1):
        meta, header = (f'<meta charset="{encoding}">', "") if n % 2 else ("", f"; charset={encoding}")
        web[f"{NEWS}?page={n}"] = Reply(f"{meta}<li>{word}".encode(encoding), type=f"text/html{header}")
    web[f"{NEWS}?page=4"] = redirect(f"{NEWS}?page=1")
    for _ in range(2):
        user.crawl("listing", "-o", "rows.csv", start=f"{NEWS}?page=1", rows="li", **{"field.name": "."})
    with (user.folder / "rows.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["name"] for row in csv.DictReader(file)] == ["Zoë", "会員", "'=会员"] * 2
    assert "has other columns" in user.crawl("listing", "-o", "rows.csv", start=NEWS, status=2).stderr


def test_an_output_is_replaced_only_by_a_run_that_reads_something(web, user):
    web[NEWS], rows = '<div id="app"></div><script src="app.js"></script>', user.file("rows.jsonl", "{}\n")
    assert "seems to need JavaScript" in user.crawl("listing", "-O", rows, start=NEWS, status=1).stderr
    assert lines(rows) == [{}]
    web[NEWS] = "".join(stories(3))
    user.crawl("listing", "-O", rows, start=NEWS, where="title == 'None'")
    assert lines(rows) == []


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal and signals")
def test_rows_and_the_tally_are_live_and_ctrl_c_leaves_whole_files(web, user):
    asked, released = threading.Event(), threading.Event()
    web.sites["news.example"] = paged(stories(9), 3)
    web[f"{NEWS}?page=3"] = lambda hit: (asked.set(), released.wait(60), None)[2]
    queries = user.file("queries.toml", "[[query]]\noutput = 'a.xml'\n[[query]]\noutput = 'b.jsonl'")
    screen, terminal = os.openpty()
    command = user.command(
        "crawl", "listing", "-O", "rows.json", start=NEWS, name="n", queries=queries, tally="page"
    )
    with subprocess.Popen(
        command, cwd=user.folder, env=user.env, stdout=terminal, stderr=terminal
    ) as process:
        try:
            assert asked.wait(60)
            assert len(lines(user.folder / "b.jsonl")) == 6
            assert b"3 rows by page" in os.read(screen, 10_000)
        finally:
            process.send_signal(signal.SIGINT)
            threading.Timer(0.5, released.set).start()
    assert process.returncode == 1
    assert b"6 rows by page" in os.read(screen, 10_000)
    assert numbers(json.loads((user.folder / "rows.json").read_bytes())) == [9, 8, 7, 6, 5, 4]
    assert len(etree.parse(user.folder / "a.xml").getroot()) == len(feed_of(user, "n")) == 6
    os.close(screen), os.close(terminal)


def test_a_reader_that_leaves_ends_the_crawl(web, user):
    web.sites["news.example"] = paged(stories(600), 3)
    command, pipe = user.command("crawl", "listing", "-o", "-:csv", start=NEWS), subprocess.PIPE
    with subprocess.Popen(command, cwd=user.folder, env=user.env, stdout=pipe, stderr=pipe) as process:
        assert process.stdout.readline().startswith(b"title,url,")
        process.stdout.close()
        assert process.stderr.read().rstrip().endswith(b"Stopped because standard output was closed.")
    assert process.returncode == 0
