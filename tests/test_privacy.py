import pytest

from blogmap.config import read_config
from blogmap.errors import BlogmapError
from tests.neighbours import opml, rss
from tests.test_scrapy_project import use_settings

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
