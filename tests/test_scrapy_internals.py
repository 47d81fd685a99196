"""These fail if a new Scrapy changes what blogmap/scrapy_internals.py relies on."""

import gzip
from importlib.metadata import version

from packaging.requirements import Requirement
from packaging.version import Version

from tests.conftest import CHECKOUT
from tests.neighbours import healths, my_posts, opml, rss
from tests.web import Reply, redirect


def test_each_way_of_failing_has_its_words(user, web):
    pages = {
        "circle": (redirect("http://circle.example/"), "redirects more often"),
        "bomb": (
            Reply(gzip.compress(b" " * 90_000), headers={"Content-Encoding": "gzip"}),
            "once decompressed",
        ),
        "large": (Reply(b" " * 90_000), "larger than the size limit"),
        "garbled": (Reply(b"Not gzip", headers={"Content-Encoding": "gzip"}), "cannot be decompressed"),
        "dropped": (Reply(status=0), "the connection failed"),
        "odd": (redirect("http://[odd/"), "is not valid"),
        "length": (Reply(headers={"Content-Length": "many"}), "the connection failed"),
        "sound": (rss("http://sound.example/"), ""),
    }
    for name, (page, _) in pages.items():
        web[f"http://{name}.example/"] = page
    feeds = opml(user, *(f"http://{name}.example/" for name in pages))
    user.crawl("feeds", "-sDOWNLOAD_MAXSIZE=50000", opml=feeds)
    for (_, words), row in zip(pages.values(), user.rows("subscriptions.csv"), strict=True):
        assert words in row["reason"]
        assert row["health"] == ("failing" if words else "ok")


def test_an_output_that_cannot_be_opened_fails_the_run_in_one_line(user):
    user.file("taken", "A file, so no folder of this name can be made.")
    posts = my_posts(user, "http://a.example/", "http://b.example/")
    log = user.crawl("archive", "-O", "taken/posts.jsonl", status=1, start=posts, visit="no").stderr
    assert log.splitlines()[-1].startswith("Failed: Cannot use")


def test_the_shared_tls_context_still_checks_each_host_name(user, web):
    urls = ["https://a.example/", "https://impostor.a.example/", "https://b.example/"]
    for url in urls:
        web[url] = rss(url)
    user.crawl("feeds", "-sCONCURRENT_REQUESTS=1", opml=opml(user, *urls))
    assert list(healths(user).values()) == ["ok", "failing", "ok"]


def test_users_get_no_newer_release_of_what_it_reaches_into_than_was_tested():
    lines = (CHECKOUT / "requirements.txt").read_text().splitlines()
    for name in ("scrapy", "twisted"):
        (allowed,) = (Requirement(line).specifier for line in lines if line.startswith(f"{name}>"))
        tested = Version(version(name))
        assert (tested in allowed, f"{tested.major}.{tested.minor + 1}" in allowed) == (True, False)
