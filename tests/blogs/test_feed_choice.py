import pytest

from blogmap.blogs.feed_choice import folder_of, is_near, is_of_a_tag, is_of_a_topic
from blogmap.items.parsed_feeds import Entry, Feed

BLOG = "http://a.example"


@pytest.mark.parametrize(
    ("path", "folder"),
    [("/ann/feed/atom/", "/ann"), ("/feeds/posts/default?alt=rss", ""), ("/@ann.rss", "/@ann")],
)
def test_the_folder_of_a_feed(path, folder):
    assert folder_of(BLOG + path) == BLOG + folder


def test_only_the_start_of_a_very_long_path_is_read():
    assert len(folder_of(BLOG + "/feed" * 50_000 + "/x")) < 600


@pytest.mark.parametrize(
    ("path", "blog", "wanted"),
    [
        ("/?cat=3&feed=rss2", "", True),
        ("/tagged/a/rss", "", True),
        ("/tags/rss", "/tags", False),
        ("/rss", "", False),
    ],
)
def test_a_tags_feed_by_its_address(path, blog, wanted):
    assert is_of_a_tag(BLOG + path, BLOG + blog) == wanted


@pytest.mark.parametrize(
    ("folder", "post", "wanted"),
    [
        ("/thema/a", "/1", True),
        ("/thema/a", "/thema/a/1", False),
        ("/words", "/1", False),
        ("/en/blog", "/1", False),
    ],
)
def test_a_topics_feed_by_where_its_posts_are(folder, post, wanted):
    feed = Feed("", f"{BLOG}{folder}/", [Entry(link=BLOG + post)])
    assert is_of_a_topic(feed, f"{BLOG}{folder}/feed/", BLOG) == wanted


@pytest.mark.parametrize(("newer", "wanted"), [(4, True), (5, False)])
def test_a_feed_is_where_its_newest_entries_are(newer, wanted):
    entries = [*[Entry(link="http://b.example/1")] * newer, Entry(link=f"{BLOG}/1")]
    assert is_near(Feed("", "http://b.example/", entries), BLOG) == wanted
