import shutil

import feedparser
import pytest

from blogmap.errors import WrongUsage
from blogmap.listings.listing_files import check_feed
from blogmap.listings.recipe import Recipe
from blogmap.workspace import Workspace
from tests.listings.sites import let_days_pass, numbers, paged, stories

NEWS = "https://news.example/"


def published(user):
    return feedparser.parse((user.folder / "public/news.atom").read_bytes()).entries


def test_a_published_feed_grows_by_itself_and_never_shrinks(web, user):
    web.sites["news.example"] = paged(stories(4), 3)
    assert "saved listing" in user.crawl("listing", start=NEWS, publish="public", status=2).stderr
    user.crawl("listing", start=f"{NEWS}?list=ours", name="news", publish="public")
    assert numbers(published(user)) == [4, 3, 2, 1]
    assert b"ours" not in (user.folder / "public/news.atom").read_bytes()

    web.sites["news.example"] = paged(stories(5, 3), 3)
    shutil.rmtree(user.workspace)
    user.crawl("listing", start=NEWS, name="news", publish="public")
    assert numbers(published(user)) == [5, 4, 3, 2, 1]

    user.crawl("listing", name="news", newest=2, content="excerpt")
    web.sites["news.example"] = paged(stories(6, 3), 3)
    user.file("workspace/blogmap.toml", "")
    let_days_pass(user, 1)
    user.scrapy("update")
    assert numbers(published(user)) == [6, 5]
    assert "<h2>" not in (user.folder / "public/news.atom").read_text(encoding="utf-8").replace("&lt;", "<")


def test_a_file_of_the_users_is_left_alone(web, user):
    web.sites["news.example"] = paged(stories(2), 3)
    mine = user.file("public/news.atom", "<feed>Mine</feed>")
    assert (
        "did not write" in user.crawl("listing", start=NEWS, name="news", publish="public", status=1).stderr
    )
    assert mine.read_text() == "<feed>Mine</feed>"


@pytest.mark.parametrize(
    ("start", "is_refused"),
    [
        ("https://me:pw@news.example/", True),
        (f"{NEWS}?api_key=abc", True),
        (f"{NEWS}shared/x7Kq92mPz4Lw8Rt5Vb3N/", True),
        (f"{NEWS}?list=3f2b8c1e-77aa-4d21-9c3e-0a1b2c3d4e5f", True),
        (f"{NEWS}?keywords=pears&author=ann", False),
        (f"{NEWS}forum/gardening-and-allotments-12345/", False),
    ],
)
def test_what_is_read_with_a_key_is_not_published(tmp_path, start, is_refused):
    try:
        check_feed(Workspace(tmp_path / "workspace"), "news", Recipe(start, publish="s3://bucket/feeds"))
    except WrongUsage:
        assert is_refused
    else:
        assert not is_refused
