import pytest

from blogmap.answer.counted_posts import is_read_in_private
from blogmap.config import read_config
from blogmap.errors import BlogmapError
from tests.neighbours import HOME, advertising, blog, feeds_in, merged_links, my_posts, opml, rss
from tests.test_scrapy_project import use_settings
from tests.web import redirect

TALKATIVE = """
import logging
from blogmap.settings import *

class Talkative:
    def process_request(self, request):
        logging.warning("Asking %s", request.url)
        if "b.example" in request.url:
            raise KeyError(request.url.partition("?")[2], request.url)

DOWNLOADER_MIDDLEWARES["mine.Talkative"] = 250
"""


def test_not_even_a_component_of_the_users_prints_a_key(user, web):
    use_settings(user, TALKATIVE)
    feeds = ["http://a.example/members/PATHSESAME/feed", "http://b.example/feed?token=QUERYSESAME"]
    web[feeds[0]] = rss("http://a.example/")
    log = user.crawl("feeds", status=1, traceback=True, opml=opml(user, *feeds)).stderr
    assert ("Asking http://a.example/…/…/feed" in log, "SESAME" in log) == (True, False)


@pytest.mark.parametrize(
    "words",
    [
        ["crawl", "feeds", "-a", "opml=mine.example/SESAME.opml"],
        ["crawl", "feeds", "opml=https://mine.example/list?token=SESAME"],
        ["crawl", "feeds", "-a", "https://mine.example/SESAME?token=1"],
        ["restore", "https://me:SESAME@mine.example/"],
    ],
)
def test_a_mistyped_command_prints_no_key(user, words):
    (user.folder / "mine.example").mkdir()
    done = user.scrapy(*words, status=None)
    assert (bool(done.returncode), "mine.example" in done.stderr, "SESAME" in done.stderr) == (
        True,
        True,
        False,
    )


def test_a_mistake_in_the_settings_prints_no_key(tmp_path):
    (file := tmp_path / "blogmap.toml").write_text(
        '[corrections]\n"a.example/feed?key=SESAME" = { drop = 1 }'
    )
    with pytest.raises(BlogmapError, match=r'corrections."a.example/feed\?key=…".drop must be true'):
        read_config(file)


def test_an_ignored_site_is_contacted_by_no_stage_and_a_separate_blog_on_its_host_is(user, web):
    ex, neighbour = blog(web, "http://ex.example/"), blog(web, "http://uni.example/~ann/")
    web["http://bit.ly/ex"] = web["http://old.example/2020/01/a-post/"] = redirect(ex)
    web["http://moved.example/feed"] = redirect("http://ex.example/feed/")
    web["http://fan.example/2020/01/a-post/"] = advertising("http://ex.example/feed/")
    user.file(
        "workspace/blogmap.toml", '[corrections]\n"ex.example".ignore = true\n"uni.example".ignore = true'
    )
    links = [
        ex,
        "http://bit.ly/ex",
        *(f"http://{name}.example/2020/01/a-post/" for name in ("old", "fan")),
        neighbour,
    ]
    feeds = opml(user, "http://ex.example/feed/", "http://moved.example/feed")
    user.crawl("archive", start=my_posts(user, links), opml=feeds)
    assert [hit.url for hit in web.hits if "ex.example" in hit.url] == []
    assert "http://uni.example/robots.txt" in [hit.url for hit in web.hits]
    assert [row["status"] for row in user.rows("links.csv")] == [*["ignored"] * 4, "new"]


def test_a_blog_that_is_read_with_a_password_leads_to_nothing_published(user, web):
    link = blog(web, "http://pod.example/sesame/")
    web[f"{HOME}feed"] = my_posts(user, link).read_text()
    user.file(
        "workspace/blogmap.toml", 'blogroll.suggestions = true\nfeed = [{ name = "out", publish = "site" }]'
    )
    user.crawl("archive", start=f"{HOME}feed".replace("//", "//me:word@"))
    assert merged_links(user) == [link]
    assert (feeds_in(user, "public/blogroll.opml"), merged_links(user, "out")) == ([], [])


@pytest.mark.parametrize(
    ("start", "is_private"),
    [
        ("https://a.example/feed?access_token=1", True),
        ("https://a.example/feed/private/8f3a9c2e7b1d4f60a5c8", True),
        ("http://intranet/blog/", True),
        ("http://me:word@localhost:4000/", True),
        ("http://localhost:4000/", False),
        ("https://a.example/?feed=rss2&cat=12", False),
        ("/home/me/site", False),
    ],
)
def test_which_blogs_are_not_known_to_be_public(start, is_private):
    assert is_read_in_private(start) == is_private
