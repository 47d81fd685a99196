"""Matching by the subscription list alone, before any poll or visit."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blogmap.answer.matching import Matcher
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
}


@pytest.fixture(scope="module")
def matcher(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workspace")
    outlines = "".join(f'<outline xmlUrl="{feed}" htmlUrl="{site}"/>' for feed, site in SUBSCRIPTIONS.items())
    (folder / "feeds.opml").write_text(f"<opml><body>{outlines}</body></opml>")
    workspace = Workspace(folder)
    workspace.config = replace(workspace.config, opml=str(folder / "feeds.opml"))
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
