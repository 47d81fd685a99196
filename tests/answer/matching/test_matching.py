"""Matching by the subscription list alone, before any poll or visit."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blogmap.answer.matching.matcher import Matcher
from blogmap.items.observations import Visit
from blogmap.store.writing import save
from blogmap.urls import Location
from blogmap.workspace import Workspace

SUBSCRIPTIONS = {
    "http://a.example/comments/feed": "http://a.example/",
    "http://a.example/feed": "http://a.example/",
    "http://host.example/north/rss": "http://host.example/north/",
    "http://host.example/north/east/rss": "http://host.example/north/east",
    "http://feeds2.feedburner.com/Burnt": "",
    "https://medium.com/feed/@writer": "",
    "https://named.blogspot.com/feeds/posts/default": "",
    "http://bare.example/notes/index.xml": "",
    "http://college.example/news.xml": "http://college.example/",
    "http://lone.example/blog/feed": "http://lone.example/blog/",
    "http://pair.example/~up/feed": "http://pair.example/~up/",
    "https://dev.to/feed": "https://dev.to",
    "http://folder.example/ann/feed": "http://folder.example/ann/",
    "https://toots.example/@ann.rss": "",
    "https://github.com/ann/tool/releases.atom": "https://github.com/ann/tool/releases",
    "https://github.com/ann/tool/commits.atom": "https://github.com/ann/tool/commits",
    "https://github.com/ann.atom": "",
    "https://gitlab.com/team/a/tool/-/tags?format=atom": "",
    "https://www.reddit.com/r/bees/top/.rss?t=week": "",
    "https://www.youtube.com/feeds/videos.xml?channel_id=UCann": "https://www.youtube.com",
}


@pytest.fixture(scope="module")
def matcher(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workspace")
    outlines = "".join(f'<outline xmlUrl="{feed}" htmlUrl="{site}"/>' for feed, site in SUBSCRIPTIONS.items())
    (folder / "feeds.opml").write_text(f"<opml><body>{outlines}</body></opml>")
    workspace = Workspace(folder)
    workspace.config = replace(workspace.config, opml=Location(folder / "feeds.opml"))
    yield Matcher(workspace)
    workspace.close()


@pytest.mark.parametrize(
    ("link", "feed"),
    [
        ("https://www.A.example:443/2020/01/p?utm_source=x", "http://a.example/feed"),
        ("http://host.example/North/a-post", "http://host.example/north/rss"),
        ("http://host.example/north/east/a-post", "http://host.example/north/east/rss"),
        ("http://host.example/northern/a-post", ""),
        ("http://feeds.feedburner.com/~r/burnt/~3/1/a.html", "http://feeds2.feedburner.com/Burnt"),
        ("https://medium.com/@writer/a-post-1234", "https://medium.com/feed/@writer"),
        ("https://medium.com/@another/a-post-1234", ""),
        ("http://named.blogspot.co.uk/2007/12/a.html", "https://named.blogspot.com/feeds/posts/default"),
        ("http://bare.example/notes/a-post", "http://bare.example/notes/index.xml"),
        ("http://college.example/~student/a-post", ""),
        ("http://lone.example/2020/01/a-post", "http://lone.example/blog/feed"),
        ("http://pair.example/~down/a-post", ""),
        ("https://dev.to/someone/a-post", ""),
        ("http://folder.example/about", "http://folder.example/ann/feed"),
        ("http://folder.example/bob/a-post", ""),
        ("https://toots.example/@ann/1", "https://toots.example/@ann.rss"),
        ("https://toots.example/@bob/1", ""),
        ("https://github.com/Ann/tool/issues/1", "https://github.com/ann/tool/releases.atom"),
        ("https://github.com/ann/tool/commits/main", "https://github.com/ann/tool/commits.atom"),
        ("https://github.com/ann/toolbox", "https://github.com/ann.atom"),
        ("https://github.com/bob/tool", ""),
        ("https://gitlab.com/team/a/tool/-/issues/1", "https://gitlab.com/team/a/tool/-/tags?format=atom"),
        ("https://gitlab.com/team/a/other", ""),
        ("https://old.reddit.com/r/Bees/comments/1/a/", "https://www.reddit.com/r/bees/top/.rss?t=week"),
        ("https://www.reddit.com/r/beeswax/", ""),
        ("https://m.youtube.com/channel/UCann", "https://www.youtube.com/feeds/videos.xml?channel_id=UCann"),
        ("https://www.youtube.com/watch?v=aB3dE6gH9jK", ""),
    ],
)
def test_a_link_gets_the_right_subscription_or_none(matcher, link, feed):
    assert matcher.match_url(link).feed_url == feed


@given(st.sampled_from(["", "http://", "http://host.example/", "https://medium.com/"]), st.text())
def test_any_link_gets_a_status(matcher, start, rest):
    assert matcher.match_url(start + rest).status in ("subscribed", "unvisited", "not-a-blog")


def test_posts_with_one_word_addresses_are_one_blog(matcher):
    roots = {matcher.match_url(f"http://words.example/{slug}").root for slug in ("melons", "pears")}
    assert roots == {"http://words.example"}


def test_a_circle_of_redirects_ends(tmp_path):
    workspace = Workspace(tmp_path)
    for here, there in ("ab", "ba"):
        save(Visit(f"{here}.example", f"http://{here}.example/", 1, f"http://{there}.example/"), workspace.db)
    assert Matcher(workspace).match_url("http://a.example/").feed_url == ""
    workspace.close()
