import subprocess

from tests.link_health.wayback_machine import WaybackMachine
from tests.stages.link_checks.test_check import days_pass
from tests.web import redirect

ARTICLE = "<h1>Pears</h1><p>" + "We grafted the pear tree in the rain. " * 30
POST = """---
title: Pears
---
[Alive](http://alive.example/pears), [moved](http://old.example/pears#roots) and [gone][1].
Nobody kept [this](http://gone.example/pears-2).

    curl http://gone.example/pears

[1]: http://gone.example/pears
"""


def test_a_small_site_is_mended_and_then_has_no_moved_link_and_no_dead_one_with_a_capture(user, web):
    capture = WaybackMachine(web).keep("http://gone.example/pears", "2020-05-01", ARTICLE)
    web["http://alive.example/pears"] = web["http://new.example/pears"] = ARTICLE
    web["http://old.example/pears"] = redirect("http://new.example/pears")
    site = user.file("site/_config.yml", "url: https://mine.example").parent
    post = user.file("site/_posts/2020-06-01-pears.md", POST)

    def states():
        user.crawl("archive", start=site, visit="no")
        user.crawl("links", "-s", "BLOGMAP_WAYBACK_DELAY=0")
        return [(row["url"], row["state"]) for row in user.rows("link-health.csv")]

    assert [state for _, state in states()] == ["ok", "moved", "dead", "dead"]
    done = user.scrapy("mend", "site")
    assert "web.archive.org" not in done.stdout
    assert "found dead on one day only: 1 link" in done.stderr
    days_pass(user, 1)
    user.crawl("links", "-s", "BLOGMAP_WAYBACK_DELAY=0")
    done = user.scrapy("mend", "site")
    assert post.read_text() == POST
    assert "The patch replaces 2 links in 1 file" in done.stderr

    subprocess.run(["git", "apply"], cwd=site, input=done.stdout, text=True, check=True)
    assert post.read_text() == POST.replace("//old.", "//new.").replace(
        "[1]: http://gone.example/pears", f"[1]: {capture}"
    )
    assert states() == [
        ("http://alive.example/pears", "ok"),
        ("http://new.example/pears#roots", "ok"),
        (capture, "ok"),
        ("http://gone.example/pears-2", "dead"),
    ]

    user.file("site/about.md", POST.encode("utf-16"))
    done = user.scrapy("mend", "site", status=1)
    assert done.stdout == ""
    assert "about.md is in UTF-16" in done.stderr


def test_what_is_missing_is_named(user):
    assert "Give the one folder" in user.scrapy("mend", status=2).stderr
    assert "nowhere is not a folder" in user.scrapy("mend", "nowhere", status=1).stderr
    assert "Run `blogmap update` first" in user.scrapy("mend", ".", status=1).stderr
    assert not user.workspace.exists()
