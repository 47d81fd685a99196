import pytest
from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from blogmap.html.advertised import advertised_feeds, linked_feeds, links_to_blog, pages_of_feeds
from blogmap.urls import web_parts

URL = "https://a.example/2020/post/"


def test_link_tags_that_are_feeds_of_posts():
    page = LexborHTMLParser("""<base href="/blog/">
        <link rel="ALTERNATE" type="application/atom+xml; charset=utf-8" href="atom.xml">
        <link rel="alternate" type="application/json" href="feed.json">
        <link rel="alternate" type="application/rss+xml" href="feed://a.example/commentary.rss">
        <link rel="alternate" type="application/rss+xml" title="No Comments Allowed » Feed" href="/feed/">
        <link rel="alternate" type="application/json" href="/wp-json/wp/v2/posts/1">
        <link rel="alternate" type="text/xml+oembed" href="/embed">
        <link rel="alternate" hreflang="fr" href="/fr/">
        <link rel="alternate" type="application/rss+xml" title="A » Comments Feed" href="/2020/post/feed/">
        <link rel="alternate" type="application/rss+xml" href="/?feed=comments-rss2">
        <link rel="alternate" type="application/rss+xml" href="https://me:key@a.example/paid">""")
    assert advertised_feeds(page, URL) == [
        "https://a.example/blog/atom.xml",
        "https://a.example/blog/feed.json",
        "http://a.example/commentary.rss",
        "https://a.example/feed/",
    ]


@given(st.text("<>;/:.a[ rs\n", max_size=20), st.text())
def test_only_web_addresses_come_back(href, header):
    page = LexborHTMLParser(f'<link rel="alternate" type="text/xml" href="{href}"><a href="{href}">RSS</a>')
    links = linked_feeds(page, URL) + pages_of_feeds(page, URL) + links_to_blog(page, URL)
    assert all(map(web_parts, advertised_feeds(page, URL, header) + links))


def test_pages_that_may_list_feeds():
    page = LexborHTMLParser("""<a href="/a" aria-label="RSS feeds"></a> <a href="/feeds.html">Flux</a>
        <a href="/b">Why RSS matters</a> <a href="/c.xml">RSS</a> <a href="//b.example/">Subscribe</a>""")
    assert pages_of_feeds(page, URL) == ["https://a.example/a", "https://a.example/feeds.html"]


@pytest.mark.parametrize(
    ("html", "links"),
    [
        ('<a href="/w/">Writing</a> <a href="/b/">Read my blog</a>', ["/b/", "/w/"]),
        ('<a href="/weblog/"><img src="pen.png"></a> <a href="/">Blog</a>', ["/weblog/"]),
        ('<a href="/2020/why">Why I no longer keep a blog</a> <a href="//b.example/">blog</a>', []),
        ('<nav><a href="//b.example/">Bob\'s blog</a></nav>', []),
    ],
)
def test_a_front_pages_links_to_its_blog(html, links):
    found = links_to_blog(LexborHTMLParser(html), "https://a.example/")
    assert [link.removeprefix("https://a.example") for link in found] == links
