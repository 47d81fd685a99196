"""What a Scrapy user expects: their own components work, and so do the usual settings."""

import os
import re
from itertools import pairwise

import pytest

from tests.conftest import CHECKOUT
from tests.neighbours import blog, healths, merged_links, my_posts, opml, rss
from tests.own_blog import HOME, OwnBlog


def use_settings(user, source):
    user.file("mine.py", source)
    user.env |= {"SCRAPY_SETTINGS_MODULE": "mine", "PYTHONPATH": os.pathsep.join([".", str(CHECKOUT)])}


def roots(user):
    return [row["root"] for row in user.rows("links.csv")]


def test_the_manuals_pipeline_applies_to_stored_posts_and_can_be_taken_away(user):
    posts = my_posts(user, "https://mirror.example/a-post", "https://shop.example/a-post")
    posts.write_text(posts.read_text().replace("Post 1", "Sponsored"))
    user.crawl("archive", start=posts, visit="no")
    before, plain_env = roots(user), user.env.copy()
    use_settings(
        user, re.search(r"```python\n(.*?)```", (CHECKOUT / "docs/extending.md").read_text(), re.S)[1]
    )
    user.scrapy("export")
    assert roots(user) == ["https://friend.example"]
    user.env = plain_env
    user.scrapy("export")
    assert roots(user) == before == ["https://shop.example", "https://mirror.example"]


def test_without_the_pipeline_a_link_is_its_own_root(user):
    without = 'ITEM_PIPELINES={"blogmap.pipelines.store.Store": 300}'
    user.crawl("archive", "-s", without, start=my_posts(user, "https://a.example/2020/01/a-post"), visit="no")
    assert roots(user) == ["https://a.example/2020/01/a-post"]


SLIPS = """
from blogmap.settings import *

class Slip:
    def process_request(self, request):
        if {in_middleware} and "a.example" in request.url:
            raise {error}("a slip")

    def process_item(self, item):
        if not {in_middleware} and "a.example" in getattr(item, "url", ""):
            raise {error}("a slip")
        return item

DOWNLOADER_MIDDLEWARES["mine.Slip"] = ITEM_PIPELINES["mine.Slip"] = 250
"""


@pytest.mark.parametrize(
    ("in_middleware", "error"), [(True, "KeyError"), (True, "ValueError"), (False, "KeyError")]
)
def test_a_slip_in_a_component_is_a_traceback_and_no_finding(user, web, in_middleware, error):
    use_settings(user, SLIPS.format(in_middleware=in_middleware, error=error))
    urls = [f"http://{name}.example/feed" for name in "ab"]
    web[urls[0]] = web[urls[1]] = rss("http://b.example/")
    log = user.crawl("feeds", status=1, traceback=True, opml=opml(user, *urls)).stderr
    assert f"{error}: " in log
    assert list(healths(user).values()) == ["unpolled", "ok"]


def test_the_cache_the_stats_and_a_setting_that_cannot_apply(user, web):
    OwnBlog(web, 6)
    settings = ["-sHTTPCACHE_ENABLED=1", f"-sHTTPCACHE_DIR={user.folder / 'cache'}", "-sSTATS_DUMP=1"]
    log = user.crawl("archive", *settings, f"-sJOBDIR={user.folder / 'job'}", start=HOME, visit="no").stderr
    assert f"'downloader/request_count': {len(web.hits)}," in log
    assert "'item_scraped_count'" in log
    assert log.count("JOBDIR has no effect") == 1
    web.hits.clear()
    user.crawl("archive", *settings, full="yes", visit="no")
    assert (web.hits, len(roots(user))) == ([], 6)


def test_the_users_delay_beats_a_shorter_crawl_delay(user, web):
    post = blog(web, "http://a.example/")
    web["http://a.example/robots.txt"] = "User-agent: *\nCrawl-delay: 0.01"
    user.crawl("archive", "-sDOWNLOAD_DELAY=0.6", "-sDOWNLOAD_DELAY_JITTER=0", start=my_posts(user, post))
    assert {later.at - earlier.at > 0.3 for earlier, later in pairwise(web.hits)} == {True}


def test_a_limit_of_the_users_is_no_failure_and_withdraws_nothing(user, web):
    OwnBlog(web)
    user.crawl("archive", start=HOME, visit="no")
    log = user.crawl("archive", "-sCLOSESPIDER_PAGECOUNT=4", full="yes", visit="no").stderr
    assert "Done: stopped at your limit, CLOSESPIDER_PAGECOUNT" in log
    assert len(roots(user)) == 12


def test_a_pipeline_can_leave_entries_out_of_the_archive(user, web):
    use_settings(user, NO_ADVERTS)
    web["http://a.example/feed"] = rss(
        "http://a.example/", "http://a.example/post", "http://a.example/advert"
    )
    user.crawl("feeds", opml=opml(user, "http://a.example/feed"))
    assert merged_links(user) == ["http://a.example/post"]


NO_ADVERTS = """
from blogmap.items.observations import Poll
from blogmap.settings import *

class NoAdverts:
    def process_item(self, item):
        if isinstance(item, Poll):
            item.feed.entries = [entry for entry in item.feed.entries if "advert" not in entry.title]
        return item

ITEM_PIPELINES["mine.NoAdverts"] = 50
"""


RENAMES = """
from blogmap.settings import *

class Rename:
    def process_item(self, item):
        if type(item).__name__ == "Post":
            item.url += "renamed"
        return item

ITEM_PIPELINES["mine.Rename"] = 250
"""


def test_a_pipeline_that_renames_a_post_is_told_so(user):
    use_settings(user, RENAMES)
    posts = my_posts(user, "https://a.example/a-post")
    assert "changed a post's url" in user.crawl("archive", start=posts, visit="no", status=1).stderr


@pytest.mark.parametrize("at_once", [0, -1])
def test_a_concurrency_that_allows_no_request_is_refused(user, web, at_once):
    OwnBlog(web, 6)
    log = user.crawl("archive", f"-sCONCURRENT_REQUESTS_PER_DOMAIN={at_once}", start=HOME, status=2).stderr
    assert "CONCURRENT_REQUESTS_PER_DOMAIN must be at least 1" in log
    assert web.hits == []
