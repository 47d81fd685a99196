import json
import os
import signal
import sqlite3
import subprocess
import sys
import threading
import tomllib
from contextlib import closing

import pytest

from blogmap.workspace import Workspace
from tests.neighbours import HOME, blog, feeds_in, merged_links, my_posts, opml, outputs, rss, statuses
from tests.web import Reply

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")


def test_the_example_runs_offline_and_ends_in_every_file(user, web):
    del user.env["BLOGMAP_WORKSPACE"]
    user.workspace = user.folder / "blogmap-example"
    log = user.crawl("archive").stderr
    assert web.hits == []
    assert {file.relative_to(user.workspace).as_posix() for file in outputs(user)} == {
        *("posts.csv", "links.csv", "blogs.csv", "subscriptions.csv", "report.html"),
        *("cited.opml", "new.opml", "uncited.opml", "proposed.opml", "feeds/all.atom", "feeds/cited.atom"),
        *("others.opml", "feeds/changes.atom", "public/blogroll.opml", "public/blogroll.html"),
        *("mentions.csv", "recommended.csv", "pages.csv"),
    }
    assert [row["blog_url"] for row in user.rows("mentions.csv")] == ["https://compost.example/"]
    assert [(row["root"], row["people"]) for row in user.rows("recommended.csv")] == [
        ("https://quinces.example", "2")
    ]
    assert {row["root"].partition("://")[2]: row["status"] for row in user.rows("blogs.csv")} == {
        **dict.fromkeys(
            ["compost.example", "seedbox.example", "orchard.example", "plots.example/~north"], "subscribed"
        ),
        **dict.fromkeys(["chillies.example", "wormery.example"], "aggregated"),
        **dict.fromkeys(["balcony.example", "herbs.example", "plots.example/~south"], "new"),
        **dict.fromkeys(["gazette.example", "trowels.example"], "new"),
        "frost-dates.example": "no-feed",
        "tomato-talk.example": "unreachable",
        "en.wikipedia.org": "not-a-blog",
    }
    assert "not polled: 1 organisation, 1 publication." in log
    assert "Blogs cited in at least 1 post: 9; in at least 2: 8; in at least 5: 2." in log
    assert log.endswith("Done: 8 posts, 9 cited blogs with a feed, 5 to add.\n")


def test_a_scheduled_job_never_runs_the_example(user):
    del user.env["BLOGMAP_WORKSPACE"]
    assert "No blog is configured" in user.crawl("archive", status=2, _job="1").stderr


def test_links_are_cleaned_and_every_post_reaches_the_output_on_a_rerun(user):
    wrapped = "https://web.archive.org/web/2019/http://b.example/2019/01/a-post?utm_source=rss"
    body = '<base href="//a.example/2020/01/"><a href="a-post">one</a> <a href="mailto:a@a.example">mail</a>'
    body += f'<a href="{wrapped}"><img alt="two"></a> <a href="{HOME}about">me</a> <a href="a-post">again</a>'
    start = user.file(
        "posts.xml", rss(HOME, {"title": "Links", "link": f"{HOME}1/", "description": body}).body
    )
    user.crawl("archive", start=start, visit="no")
    user.crawl("archive", "-O", "posts.jsonl", visit="no")
    assert json.loads((user.folder / "posts.jsonl").read_text()) == {
        "url": f"{HOME}1/",
        "title": "Links",
        "published": "",
        "links": [
            {
                "url": (url := "https://a.example/2020/01/a-post"),
                "text": "one",
                "target": url,
                "root": "https://a.example",
            },
            {
                "url": wrapped,
                "text": "two",
                "target": "http://b.example/2019/01/a-post",
                "root": "http://b.example",
            },
        ],
    }


def test_filters_choose_posts_and_narrow_the_lists(user, web):
    often, once, silent = (blog(web, f"http://{name}.example/") for name in ("often", "once", "silent"))
    web["http://silent.example/feed/"] = rss(
        silent[:22], {"link": silent, "pubDate": "01 Jun 2011 12:00:00 GMT"}
    )
    user.crawl("archive", start=my_posts(user, [often, silent], [often, silent], once), title="pOST [02]")
    assert [row["title"] for row in user.rows("posts.csv")] == ["Post 2", "Post 0"]
    user.scrapy("export", since="2021/1", until="2021")
    assert [row["title"] for row in user.rows("posts.csv")] == ["Post 1"]
    user.scrapy("export", min_posts=2, skip_dormant="yes")
    assert (feeds_in(user, "cited.opml"), merged_links(user, "cited")) == (
        ["http://often.example/feed/"],
        [often],
    )


def test_start_and_opml_are_saved_and_another_blog_is_not_mixed_in(user):
    first, feeds = my_posts(user, "http://a.example/a-post"), opml(user, "http://a.example/feed")
    second = my_posts(
        user,
        "http://a.example/a-post",
        "http://b.example/a-post",
        name="more.xml",
        home="http://was.example/",
    )
    user.crawl("archive", start=first.name, opml=feeds.name, visit="no")
    assert "add=yes" in user.crawl("archive", status=2, start=second, visit="no").stderr
    other = opml(user, "http://b.example/feed", name="other.opml")
    assert (
        "applies to this run alone"
        in user.crawl("archive", start=second, opml=other, add="yes", visit="no").stderr
    )
    config = tomllib.loads((user.workspace / "blogmap.toml").read_text())
    assert config == {
        "source": [{"start": "../posts.xml"}, {"start": "../more.xml"}],
        "opml": "../feeds.opml",
        "corrections": {},
    }
    assert len(user.rows("posts.csv")) == 2  # one post is in both, with one title and day


def test_a_list_on_the_web_is_kept_for_exporting_offline(user, web):
    web["https://reader.example/list"] = opml(user, "http://a.example/feed").read_text()
    user.crawl(
        "archive",
        start=my_posts(user, "http://a.example/a-post"),
        opml="https://reader.example/list",
        visit="no",
    )
    web["https://reader.example/list"] = "<html>Log in.</html>"
    assert "The copy from the last run is used" in user.crawl("archive", visit="no").stderr
    user.scrapy("export")
    assert statuses(user) == {"http://a.example/a-post": ("subscribed", "http://a.example/feed")}


def test_a_failure_is_one_line_and_leaves_the_outputs_alone(user, web):
    web[HOME] = Reply(my_posts(user, "http://a.example/a-post").read_text(), type="application/rss+xml")
    user.crawl("archive", "-O", "posts.jsonl", start=HOME, visit="no")
    before, exported = outputs(user), (user.folder / "posts.jsonl").read_bytes()
    web[HOME], web["https://empty.example/"] = Reply(status=500), "<html><p>Soon.</p></html>"
    for status, clue, arguments in [
        (1, "No posts were found", {"start": "empty.example", "add": "yes"}),
        (1, "missing.xml", {"start": "missing.xml", "add": "yes"}),
        (1, "missing.opml", {"opml": "missing.opml"}),
        (1, "posts.xml", {"opml": "posts.xml"}),
        (2, "did you mean opml?", {"ompl": "feeds.opml"}),
        (2, "-a since must be a date", {"since": "01/02/2020"}),
    ]:
        log = user.crawl("archive", "-O", "posts.jsonl", status=status, visit="no", **arguments).stderr
        (line,) = [line for line in log.splitlines() if not line.startswith("Reading")]
        assert line.startswith("Failed: ")
        assert clue in line
    assert (
        user.crawl("archive", status=1, visit="no").stderr.splitlines()[-1].startswith("Failed: Cannot read")
    )
    assert (outputs(user), (user.folder / "posts.jsonl").read_bytes()) == (before, exported)
    assert json.loads((user.workspace / "runs/archive.json").read_text())["exit_status"] == 1


def test_a_file_that_cannot_be_written_is_named_and_the_others_are_written(user):
    (user.workspace / "links.csv").mkdir(parents=True)
    log = user.crawl("archive", status=1, start=my_posts(user, "http://a.example/"), visit="no").stderr
    assert "links.csv" in log.splitlines()[-1]
    assert len(user.rows("blogs.csv")) == 1
    (user.workspace / "links.csv").rmdir()
    assert (
        "posts.xml"
        in user.crawl("archive", "-O", "posts.xml/out.jsonl", status=1, visit="no").stderr.splitlines()[-1]
    )


def test_an_unwritable_workspace_is_named(user):
    user.env["BLOGMAP_WORKSPACE"] = str(user.file("a-file", "") / "workspace")
    assert "Cannot write to the workspace" in user.crawl("archive", status=1, start=my_posts(user, [])).stderr


@pytest.mark.skipif(sys.platform != "linux", reason="the cap on file size is Linux's")
def test_a_full_disk_loses_nothing(user, web):
    web["http://a.example/feed"] = rss("http://a.example/", "http://a.example/first")
    user.crawl("feeds", opml=opml(user, "http://a.example/feed"))
    before = outputs(user)
    web["http://a.example/feed"] = rss(
        "http://a.example/", {"link": "http://a.example/long", "description": "word " * 10**5}
    )
    command = ["prlimit", "--fsize=300000", *user.command("crawl", "feeds", force="yes")]
    done = subprocess.run(command, env=user.env, capture_output=True, text=True)
    assert (done.returncode, done.stderr[:29], outputs(user)) == (1, "Failed: Cannot use the store:", before)
    user.crawl("feeds", force="yes")
    assert merged_links(user) == ["http://a.example/first", "http://a.example/long"]


def test_a_store_of_a_newer_format_is_refused_untouched(user):
    user.crawl("archive", start=my_posts(user, "http://a.example/"), visit="no")
    store = user.workspace / "blogmap.sqlite"
    with closing(sqlite3.connect(store)) as db:
        db.execute("pragma user_version = 99")
    before = store.read_bytes()
    assert "Upgrade blogmap" in user.crawl("archive", status=1, visit="no").stderr
    assert store.read_bytes() == before


def test_on_a_busy_workspace_archive_waits_and_feeds_leaves(user):
    busy = Workspace(user.workspace)
    assert busy.try_lock()
    assert "did nothing" in user.crawl("feeds").stderr
    command = user.command("crawl", "archive", start=my_posts(user, "http://a.example/"), visit="no")
    with subprocess.Popen(command, env=user.env, stderr=subprocess.PIPE, text=True) as archive:
        assert "waiting" in archive.stderr.readline()
        assert not (user.workspace / "blogmap.sqlite").exists()
        busy.close()
        assert archive.stderr.readlines()[-1].startswith("Done")
    assert archive.returncode == 0


@posix_only
@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 1), (signal.SIGKILL, -signal.SIGKILL)])
def test_a_stopped_run_resumes(user, web, stop, status):
    links = [blog(web, f"http://blog{n}.platform.example/") for n in range(12)]
    reached, released, page = (
        threading.Event(),
        threading.Event(),
        web.pages[links[8].removeprefix("http://")],
    )
    web[links[8]] = lambda hit: (reached.set(), released.wait(1), page)[-1]
    command = user.command("crawl", "archive", start=my_posts(user, links))
    with subprocess.Popen(command, env=user.env, stderr=subprocess.PIPE, text=True) as archive:
        assert reached.wait(60)
        archive.send_signal(stop)
        assert "Traceback" not in archive.stderr.read()
    assert (archive.returncode, outputs(user)) == (status, {})
    released.set()
    user.crawl("archive")
    assert merged_links(user) == sorted(links)
    assert web.urls.count(links[0]) == 1


@posix_only
def test_a_terminal_gets_a_bar_and_no_escape_codes_from_others(user, web):
    import pty
    import termios

    web.latency = 0.3
    web["http://a.example/feed"] = rss("http://a.example/")
    feeds = user.file(
        "feeds.opml",
        '<opml><body><outline xmlUrl="http://a.example/feed"/>'
        '<outline type="rss" text="\x1b[2J"/></body></opml>',
    )
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    subprocess.run(user.command("crawl", "feeds", opml=feeds), env=user.env, stderr=terminal, check=True)
    shown = os.read(screen, 100_000).decode()
    assert "0 of 1 feeds" in shown
    assert "%|" in shown
    assert "\x1b[2J" not in shown


def test_a_key_in_the_saved_start_is_not_shown_when_another_is_given(user):
    user.file("workspace/blogmap.toml", 'source = [{ start = "https://own.example/feed?key=s3cr3t" }]\n')
    message = user.crawl("archive", start="https://other.example/", status=2).stderr
    assert "This workspace is for https://own.example/feed?key=…" in message
