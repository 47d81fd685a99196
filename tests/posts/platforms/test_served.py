import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from blogmap.items.feeds import Entry, Feed
from blogmap.posts.platforms.feed import feed_posts, has_full_text
from blogmap.posts.platforms.offers import offers
from blogmap.posts.platforms.wordpress_api import api_posts
from tests.posts.exports.samples import BLOG, BODY, CITED

POST = f"{BLOG}cafe/"


def page(api=f"{BLOG}wp-json/", classes="", generator="WordPress 6.1"):
    return LexborHTMLParser(
        f"""<link rel="https://api.w.org/" href="{api}"><meta name="generator" content="{generator}">
        <body class="{classes}">"""
    )


OWN = [f"{BLOG}wp-json/wp/v2/posts", f"{BLOG}?rest_route=/wp/v2/posts"]


@pytest.mark.parametrize(
    ("front", "url", "tried"),
    [
        (page(), BLOG, OWN),
        (page(), f"{BLOG}page/2/", OWN),
        (page(classes="blog"), f"{BLOG}news/", OWN),
        (page(f"{BLOG}index.php?rest_route=/"), BLOG, [f"{BLOG}index.php?rest_route=/wp/v2/posts"]),
        (page(f"{BLOG}b/wp-json/"), f"{BLOG}b/", [url.replace(BLOG, f"{BLOG}b/") for url in OWN]),
        (page(classes="archive category"), f"{BLOG}category/tea/", []),
        (page(), f"{BLOG}?cat=3", []),
        (page(classes="home blog"), f"{BLOG}fr/", []),
        (page("http://localhost:8080/wp-json/"), BLOG, []),
        (page("https://other.example/wp-json/"), BLOG, []),
        (page(generator="blogger"), f"{BLOG}?m=1", [f"{BLOG}feeds/posts/default"]),
        (page(generator="blogger"), f"{BLOG}search/label/tea", []),
    ],
)
def test_only_the_whole_of_this_blog_is_offered(front, url, tried):
    assert [offer.url for offer in offers(front, url)] == tried


def test_the_api_may_be_named_in_a_header():
    header = f'<{BLOG}wp-json/>; rel="https://api.w.org/"'
    assert [offer.url for offer in offers(LexborHTMLParser(""), BLOG, header)] == OWN


@pytest.mark.parametrize(
    ("content", "is_whole"),
    [
        (BODY, True),
        (f'{BODY}<a href="{POST}#note-1">Back to the text</a>', True),
        (f'{BODY}The post <a href="{POST}">Café</a> appeared first here.', True),
        (f'{BODY}<a href="{POST}">続きを読む</a>', False),
        (f'{BODY}<a href="{POST}#more">»</a>', False),
        (f"{BODY} [&hellip;]", False),
        ("The first fifty words", False),
        ("", False),
    ],
)
def test_excerpts_are_told_from_whole_posts(content, is_whole):
    entry = Entry(link=POST, title="Café", content=content, summary=BODY)
    assert has_full_text(Feed(entries=[entry])) == is_whole


def test_a_link_blog_cites_what_its_entry_points_to():
    entry = Entry(id=POST, link="https://linked.example/", content=BODY)
    [(_, _, post)] = feed_posts(Feed(site=BLOG, entries=[entry]))
    assert (post.url, [link.url for link in post.links]) == (POST, [CITED, "https://linked.example/"])


VALUES = st.recursive(
    st.none() | st.integers() | st.text(st.characters()),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["rendered", "protected"]), inner),
    max_leaves=3,
)
ROW = {"id": 1, "link": POST, "date": "", "title": {"rendered": "A"}, "content": {"rendered": BODY}}


@given(st.dictionaries(st.sampled_from(list(ROW)), VALUES, max_size=2))
def test_any_answer_of_the_api_gives_posts_or_none(changes):
    posts = api_posts(json.dumps([ROW | changes]).encode())
    assert posts is None or len(posts) == 1


@given(st.text(), st.text(), st.text())
def test_no_page_leads_away_from_the_blog_and_its_platform(api, generator, header):
    for offer in offers(page(api, generator=generator), BLOG, header):
        assert "own.example" in offer.url.lower()
