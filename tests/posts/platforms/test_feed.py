import pytest

from blogmap.items.parsed_feeds import Entry, Feed
from blogmap.posts.platforms.own_feed import feed_posts, has_full_text
from tests.posts.local_copies.samples import BLOG, BODY, CITED

POST = f"{BLOG}cafe/"


@pytest.mark.parametrize(
    ("content", "is_whole"),
    [
        (BODY, True),
        (f'{BODY}<a href="{POST}#note-1">Back to the text</a>', True),
        (f'{BODY}The post <a href="{POST}">Café</a> appeared first here.', True),
        (f'{BODY}<a href="{POST}">続きを読む</a>', False),
        (f'{BODY}<a href="{POST}#more">»</a>', False),
        ("The first fifty words", False),
        ("", False),
    ],
)
def test_excerpts_are_told_from_whole_posts(content, is_whole):
    entry = Entry(link=POST, title="Café", content=content, summary=BODY)
    assert has_full_text(Feed(entries=[entry])) == is_whole


@pytest.mark.parametrize(
    ("ending", "shortened", "of", "is_whole"),
    [
        ("[...]", 1, 1, True),
        ("[...]", 1, 10, True),
        ("[&hellip;]", 2, 10, False),
        ("[&hellip;]", 10, 100, True),
        ("...", 5, 10, True),
        ("&hellip;", 6, 10, False),
    ],
)
def test_it_takes_many_ellipses_to_show_excerpts(ending, shortened, of, is_whole):
    entries = [Entry(link=f"{BLOG}{n}", content=BODY + ending * (n < shortened)) for n in range(of)]
    assert has_full_text(Feed(entries=entries)) == is_whole


def test_a_link_blog_cites_what_its_entry_points_to():
    entry = Entry(id=POST, link="https://linked.example/", content=BODY)
    [(_, _, post)] = feed_posts(Feed(site=BLOG, entries=[entry]))
    assert (post.url, [link.url for link in post.links]) == (POST, [CITED, "https://linked.example/"])
