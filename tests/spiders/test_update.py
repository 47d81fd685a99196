"""`update`: whatever is due, and nothing else."""

import json
import sqlite3
from contextlib import closing

from tests.neighbours import blog, days_pass, healths, merged_links, my_posts, opml, rss
from tests.own_blog import HOME, OwnBlog
from tests.readers.google_reader import GoogleReaderMock, configure
from tests.web import Reply

ANN, BOB, CAT = (f"http://{name}.example/" for name in ("ann", "bob", "cat"))
NO_WAIT = ("-s", "BLOGMAP_NETWORK_WAIT=0")


def sleep_for(user, days):
    days_pass(user, days)
    with closing(sqlite3.connect(user.workspace / "blogmap.sqlite")) as db, db:
        db.execute("update job_clocks set done = done - ?", (days * 86400,))


def set_up(user, web):
    blog(web, BOB)
    posts, listed = my_posts(user, blog(web, ANN)), opml(user, f"{BOB}feed/")
    user.file("workspace/blogmap.toml", f"source = [{{ start = '{posts}' }}]\nopml = '{listed}'")
    return user.scrapy("update").stderr


def test_it_does_what_is_due_and_then_asks_nothing_until_more_is(user, web):
    assert set_up(user, web).endswith(
        "read your blog (1 post), polled 1 feed, visited 1 site, checked 1 link.\n"
    )
    web.hits.clear()
    assert user.scrapy("update").stderr.endswith("Done: nothing was due.\n")
    assert web.hits == []

    my_posts(user, f"{ANN}2020/01/a-post/", blog(web, CAT))
    assert "read your blog (2 posts), visited 1 site" in user.scrapy("update").stderr
    web[f"{BOB}feed/"] = rss(BOB, f"{BOB}news/")
    sleep_for(user, 9)
    user.crawl("update")
    assert f"{BOB}news/" in merged_links(user)
    assert [row["status"] for row in user.rows("blogs.csv")] == ["new", "new"]
    assert len(user.rows("link-health.csv")) == 2

    web[f"{ANN}feed/"] = rss(ANN, f"{ANN}news/")
    user.scrapy("update", "--now")
    assert f"{ANN}news/" in merged_links(user)


def test_a_failing_blog_holds_up_no_poll_and_is_tried_again_at_once(user, web):
    OwnBlog(web, 3)
    blog(web, BOB)
    user.crawl("archive", start=HOME, opml=opml(user, f"{BOB}feed/"))
    web.instead = lambda hit: HOME in hit.url and Reply("Down", 503)
    web[f"{BOB}feed/"] = rss(BOB, f"{BOB}news/")
    sleep_for(user, 2)
    assert "503" in user.scrapy("update", status=1).stderr.splitlines()[-1]
    assert f"{BOB}news/" in merged_links(user)
    web.instead = None
    assert "read your blog (3 posts)" in user.scrapy("update").stderr


def test_it_waits_for_a_network_that_is_waking_and_blames_no_feed_for_one_that_is_down(user, web):
    set_up(user, web)
    sleep_for(user, 1)
    web.instead = lambda hit: Reply(status=0)
    assert "network seems to be down" in user.scrapy("update", *NO_WAIT, status=1).stderr
    assert set(healths(user).values()) == {"ok"}

    web.hits.clear()
    web.instead = lambda hit: len(web.hits) <= 3 and Reply(status=0)
    web[f"{BOB}feed/"] = rss(BOB, f"{BOB}news/")
    assert "Waiting for the network." in user.scrapy("update").stderr
    assert f"{BOB}news/" in merged_links(user)


def test_it_waits_for_the_network_without_a_feed_too(user, web):
    OwnBlog(web, 3)
    user.file("workspace/blogmap.toml", f"source = [{{ start = '{HOME}' }}]")
    web.instead = lambda hit: len(web.hits) <= 3 and Reply(status=0)
    assert "read your blog (3 posts)" in user.scrapy("update").stderr


def test_it_carries_out_decisions_only_if_told_to_and_only_once(user, web):
    reader = GoogleReaderMock(web)
    reader.add(f"{BOB}feed/")
    reader.add(f"{CAT}feed/", stars=1)
    for site in (ANN, BOB, CAT):
        blog(web, site)
    configure(user, reader, f'[corrections]\n"{ANN}".follow = true\n"{CAT}feed/".drop = true')
    user.scrapy("update")
    assert len(reader.held) == 2
    with (user.workspace / "blogmap.toml").open("a") as file:
        file.write("sync = true\n")
    assert "synced your reader (1 added, 1 left as it is)" in user.scrapy("update").stderr
    assert len(reader.held) == 3
    user.scrapy("update")
    web.hits.clear()
    user.scrapy("update")
    assert web.hits == []


def test_an_unsure_link_is_not_checked_every_hour(user, web):
    web[f"{BOB}a-post"] = Reply(status=503)
    user.crawl("archive", start=my_posts(user, f"{BOB}a-post"))
    assert "checked 1 link" in user.scrapy("update").stderr
    assert [row["state"] for row in user.rows("link-health.csv")] == ["unsure"]
    assert user.scrapy("update").stderr.endswith("nothing was due.\n")
    with closing(sqlite3.connect(user.workspace / "blogmap.sqlite")) as db, db:
        db.execute("update link_checks set at = at - 86400")
    assert "checked 1 link" in user.scrapy("update").stderr


def test_a_long_link_check_goes_on_in_the_next_update(user, web):
    user.file("hurry.py", "from blogmap.spiders import update\nupdate.TIME_FOR_LINKS = 0\nclass Hurry: pass")
    posts = my_posts(user, blog(web, ANN))
    user.file("workspace/blogmap.toml", f"source = [{{ start = '{posts}' }}]")
    hurried = user.scrapy("update", "-s", 'SPIDER_MIDDLEWARES={"hurry.Hurry": 1}').stderr
    assert "still to be checked" in hurried
    assert merged_links(user)
    assert user.scrapy("update").stderr.endswith("Done: checked 1 link.\n")


def test_changes_atom_says_when_updates_keep_failing_even_if_nothing_else_can_be_written(user, web):
    set_up(user, web)
    failed = {"finished": "2020-01-02T00:00:00Z", "exit_status": 1, "message": "", "failures": 5}
    user.file("workspace/runs/update.json", json.dumps(failed | {"failing_since": "2020-01-01T00:00:00Z"}))
    sound = (user.workspace / "blogmap.toml").read_text()
    user.file("workspace/blogmap.toml", "opml = ")
    user.scrapy("update", status=1)
    told = (user.workspace / "feeds/changes.atom").read_text()
    assert "Updates keep failing" in told
    assert "not valid TOML" in told
    user.file("workspace/blogmap.toml", sound)
    user.scrapy("update")
    assert "Updates keep failing" not in (user.workspace / "feeds/changes.atom").read_text()
