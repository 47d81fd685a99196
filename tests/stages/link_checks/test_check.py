"""`crawl links` from run to run: what it asks, what it keeps back, and what a bad day does."""

import gzip
import json
import sqlite3
import subprocess
import time
from contextlib import closing
from itertools import pairwise
from random import Random

import pytest

from blogmap.dates import iso_day
from tests.link_health.wayback_machine import WaybackMachine
from tests.neighbours import my_posts
from tests.web import Reply, redirect

ARTICLE = "<title>Pears</title><h1>Pears</h1><p>" + "We grafted the pear tree in the rain. " * 30
ALIVE, GONE, OLD = (f"http://{name}.example/pears" for name in ("alive", "gone", "old"))


@pytest.fixture
def archive(web):
    web[ALIVE] = ARTICLE
    return WaybackMachine(web)


def cite(user, *posts):
    user.crawl("archive", start=my_posts(user, *posts), visit="no")


def check(user, web, *flags, **arguments):
    """The state and the replacement of each link. `web.hits` then holds this run's requests alone."""
    web.hits.clear()
    user.last = user.crawl("links", "-s", "BLOGMAP_WAYBACK_DELAY=0", *flags, **arguments)
    return {row["url"]: (row["state"], row["replacement"]) for row in user.rows("link-health.csv")}


def stored(user, query):
    with closing(sqlite3.connect(user.workspace / "blogmap.sqlite")) as db, db:
        return db.execute(query).fetchall()


def days_pass(user, days):
    for table, times in {
        "link_checks": ("at", "due", "last_alive", "dead_since", "unsure_since"),
        "capture_searches": ("at", "failing_since", "failed_at"),
    }.items():
        earlier = ", ".join(f"{name} = max(0, {name} - {days * 86400})" for name in times)
        stored(user, f"update {table} set {earlier}")


def test_each_post_gets_the_capture_nearest_its_day_and_export_writes_it_again(user, web, archive):
    early, late = (archive.keep(GONE, day, ARTICLE) for day in ("2020-03-01", "2021-07-01"))
    web[OLD], web[f"{ALIVE}?utm_source=old"] = redirect(f"{ALIVE}?utm_source=old"), ARTICLE
    cite(user, [f"{GONE}#top", f"{OLD}#end"], f"{GONE}?utm_medium=feed")
    check(user, web, "-O", "links.jsonl")
    rows = user.rows("link-health.csv")
    assert [tuple(row.values())[:5] for row in rows] == [
        ("https://mine.example/1/", f"{GONE}?utm_medium=feed", "dead", "it answers 404", late),
        ("https://mine.example/0/", f"{GONE}#top", "dead", "it answers 404", f"{early}#top"),
        ("https://mine.example/0/", f"{OLD}#end", "moved", "it redirects permanently", f"{ALIVE}#end"),
    ]  # fmt: skip
    assert web.urls.count(GONE) == 1
    assert list(map(json.loads, (user.folder / "links.jsonl").read_text().splitlines())) == rows
    assert "3 links: 0 ok, 1 moved, 2 dead, 0 unsure" in user.last.stderr

    (user.workspace / "link-health.csv").unlink()
    web.hits.clear()
    user.scrapy("export")
    assert (user.rows("link-health.csv"), web.hits) == (rows, [])


def test_only_what_is_unsure_or_due_is_asked_again_and_one_bad_day_kills_nothing(user, web, archive):
    busy = "http://busy.example/pears"
    web[busy] = Reply(status=503)
    cite(user, [ALIVE, GONE, busy])
    assert check(user, web) == {ALIVE: ("ok", ""), GONE: ("dead", ""), busy: ("unsure", "")}

    web[busy] = web[GONE] = ARTICLE
    assert check(user, web) == {ALIVE: ("ok", ""), GONE: ("dead", ""), busy: ("ok", "")}
    assert all("busy.example" in hit.url for hit in web.hits)

    days_pass(user, 1)
    assert check(user, web)[GONE] == ("ok", "")
    assert all("gone.example" in hit.url for hit in web.hits)

    del web[ALIVE]
    assert check(user, web, force="yes")[ALIVE] == ("unsure", "")
    days_pass(user, 1)
    assert check(user, web)[ALIVE] == ("dead", "")


OUTAGES = {
    "every connection drops": lambda hit: Reply(status=0),
    "a proxy refuses": lambda hit: Reply(status=502),
    "a portal answers": lambda hit: Reply(ARTICLE, 0 if hit.url.startswith("https") else 200),
    "a portal redirects": lambda hit: (
        Reply(ARTICLE) if "portal" in hit.url else redirect("http://portal.example/")
    ),
}


@pytest.mark.parametrize("outage", OUTAGES)
def test_a_network_that_is_down_changes_nothing(user, web, archive, outage):
    cite(user, [ALIVE, GONE])
    before, checks = check(user, web), stored(user, "select * from link_checks")
    web.instead = OUTAGES[outage]
    assert check(user, web, force="yes", status=1) == before
    assert "the network seems to be down" in user.last.stderr
    assert stored(user, "select * from link_checks") == checks


@pytest.mark.parametrize(("is_online", "states"), [(True, [("dead",)]), (False, [])])
def test_a_name_that_does_not_resolve_is_dead_only_while_others_do(user, web, archive, is_online, states):
    """The one host is taken past the proxy, to a resolver that knows no name."""
    user.file(
        "modules/sitecustomize.py",
        "import socket\n"
        "def no_name(*_, **__): raise socket.gaierror(socket.EAI_NONAME, 'unknown')\n"
        "real = socket.getaddrinfo\n"
        "socket.getaddrinfo = lambda h, *a, **k: (real if h == '127.0.0.1' else no_name)(h, *a, **k)\n",
    )
    cite(user, GONE)
    user.env["PYTHONPATH"] += f":{user.folder / 'modules'}"
    user.env["no_proxy"] = "gone.example" if is_online else "*"
    user.crawl("links", "-s", "BLOGMAP_WAYBACK_DELAY=0", status=0 if is_online else 1)
    assert stored(user, "select state from link_checks") == states


def test_no_address_that_may_hold_a_key_reaches_the_archive_or_the_log(user, web, archive):
    keyed = [
        "http://gone.example/file/SECRET-key",
        "https://web.archive.org/web/2020/http://gone.example/SECRET",
        "http://notice.example/2020/a-SECRET-file",
    ]
    web.sites["notice.example"] = "<h1>Closed</h1>"
    passwords = ["http://me:SECRET@gone.example/a", "http://href.li/?http%3A%2F%2Fme%3ASECRET%40gone.example"]
    posts = [("members", [*keyed, GONE]), ("public", [*passwords, GONE])]
    export = [
        {"id": who, "slug": who, "title": who, "status": "published", "type": "post", "visibility": who}
        | {"published_at": "2020-06-01T12:00:00Z", "html": "".join(f'<a href="{url}">a</a>' for url in urls)}
        for who, urls in posts
    ]
    file = user.file("ghost.json", json.dumps({"db": [{"meta": {}, "data": {"posts": export}}]}))
    user.crawl("archive", start=file, base="https://mine.example/", visit="no")
    found = check(user, web, "-L", "DEBUG")
    assert [found[url][0] for url in keyed] == ["dead", "unsure", "unsure"]
    assert found["http://gone.example/a"] == ("dead", "")
    assert {hit.url.partition("&")[0] for hit in archive.hits if "robots" not in hit.url} == {
        "https://web.archive.org/cdx/search/cdx?url=http%3A%2F%2Fgone.example%2Fpears"
    }
    assert "SECRET" not in user.last.stderr


def test_an_archive_that_fails_is_left_alone_and_asked_again_by_the_next_run(user, web, archive):
    gone = [f"{GONE}/{n}" for n in range(12)]
    captures = {url: archive.keep(url, "2020-01-01", ARTICLE) for url in gone}
    cite(user, gone)
    web.instead = lambda hit: "archive.org" in hit.url and Reply("<h1>Temporarily offline</h1>")
    assert set(check(user, web).values()) == {("dead", "")}
    assert "The Wayback Machine gave no answer about 12 links" in user.last.stderr
    assert len(archive.hits) <= 6
    web.instead = None
    assert check(user, web) == {url: ("dead", capture) for url, capture in captures.items()}


def test_addresses_for_which_the_archive_always_fails_hold_up_no_others(user, web, archive):
    capture = archive.keep(GONE, "2020-01-01", ARTICLE)
    cite(user, [*(f"http://bad{n}.example/pears" for n in range(8)), GONE])
    web.instead = lambda hit: "cdx" in hit.url and "bad" in hit.url and Reply(status=504)
    assert [check(user, web)[GONE][1] for _ in range(2)] == ["", capture]


def test_a_capture_that_fails_without_a_word_is_passed_over_on_the_next_day(user, web, archive):
    other = archive.keep(GONE, "2019-01-01", ARTICLE)
    archive.keep(GONE, "2020-05-01", ARTICLE)
    cite(user, GONE)
    web.instead = lambda hit: "/web/20200501" in hit.url and Reply("<h1>Sorry</h1>")
    assert check(user, web) == {GONE: ("dead", "")}
    days_pass(user, 1)
    assert check(user, web) == {GONE: ("dead", other)}


def test_the_archive_is_left_alone_for_a_while_after_a_429(user, web, archive):
    capture = archive.keep(GONE, "2020-01-01", ARTICLE)
    cite(user, GONE)
    web.instead = lambda hit: (
        "cdx" in hit.url and not any(one.status == 429 for one in web.hits) and Reply(status=429)
    )
    assert check(user, web, "-s", "BLOGMAP_WAYBACK_DELAY=0.02") == {GONE: ("dead", capture)}
    assert "asks for fewer requests; waiting 1 s" in user.last.stderr


def test_the_archive_is_asked_again_before_a_capture_may_replace_a_link(user, web, archive):
    archive.keep(GONE, "2020-01-01", ARTICLE)
    cite(user, GONE)
    assert check(user, web)[GONE][0] == "dead"
    archive.keep(GONE, iso_day(time.time()), ARTICLE)
    days_pass(user, 1)
    assert check(user, web) == {GONE: ("unsure", "")}


def test_a_site_that_the_archive_withholds_has_no_capture(user, web, archive):
    cite(user, GONE)
    web.instead = lambda hit: "cdx" in hit.url and Reply("AdministrativeAccessControlException", 403)
    assert check(user, web) == {GONE: ("dead", "")}
    assert "Warning" not in user.last.stderr


def test_the_archive_is_asked_within_its_limits_by_default_and_on_a_retry(user, web, archive):
    cite(user, GONE)
    web.instead = lambda hit: "cdx" in hit.url and Reply(status=502)
    user.crawl("links")
    times = [hit.at for hit in archive.hits if "cdx" in hit.url]
    assert len(times) == 2
    assert all(later - earlier > 1 for earlier, later in pairwise(times))  # sent 2.5 s apart


def test_a_killed_run_goes_on_where_it_was(user, web, archive):
    links = [f"http://site{n}.example/pears" for n in range(20)]
    for link in links:
        web[link] = ARTICLE
    capture, is_killed = archive.keep(GONE, "2020-01-01", ARTICLE), False
    cite(user, [*links, GONE])

    def hang(hit):
        while "cdx" in hit.url and not is_killed:
            time.sleep(0.05)

    web.instead = hang
    with subprocess.Popen(user.command("crawl", "links"), cwd=user.folder, env=user.env) as run:
        while run.poll() is None and not any("cdx" in hit.url for hit in web.hits):
            time.sleep(0.05)
        run.kill()
    is_killed = True
    assert check(user, web) == dict.fromkeys(links, ("ok", "")) | {GONE: ("dead", capture)}
    assert not any("site" in hit.url for hit in web.hits)


def test_large_files_are_alive_and_hardly_downloaded(user, web, archive):
    noise, megabyte = Random(1).randbytes(3_000_000).hex(), 1024 * 1024
    files = {
        "http://big.example/film.mp4": Reply(bytes(40 * megabyte), type="video/mp4"),
        "http://big.example/huge.html": Reply(b"<p>" + b"a " * 20 * megabyte),
        "http://big.example/long.html": Reply(
            gzip.compress(noise.encode(), 1), headers={"Content-Encoding": "gzip"}
        ),
    }
    web.etags = False
    for url, reply in files.items():
        web[url] = reply
    cite(user, list(files))
    assert set(check(user, web, "-s", "STATS_DUMP=1").values()) == {("ok", "")}
    downloaded = int(user.last.stderr.partition("'downloader/response_bytes': ")[2].partition(",")[0])
    assert megabyte < downloaded < 1.5 * megabyte


def test_a_blog_must_be_read_first_and_the_delay_be_a_number(user, web):
    assert "Run `blogmap crawl archive` first" in user.crawl("links", status=1).stderr
    assert not user.workspace.exists()
    cite(user, GONE)
    assert "must be a number" in user.crawl("links", "-s", "BLOGMAP_WAYBACK_DELAY=slow", status=2).stderr
