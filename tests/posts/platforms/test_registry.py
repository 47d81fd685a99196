import pytest
from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from blogmap.posts.platforms.platform_archive import FrontPage
from blogmap.posts.platforms.registry import offers
from tests.posts.local_copies.samples import BLOG


def tried(html, url, headers=None):
    """`html` is None for a page that refuses."""
    front = FrontPage(url, LexborHTMLParser(html or ""), headers or {}, answered=html is not None)
    return [offer.url for offer in offers(front)]


def wordpress(api=f"{BLOG}wp-json/", classes="", generator="WordPress 6.1"):
    return f"""<link rel="https://api.w.org/" href="{api}"><meta name="generator" content="{generator}">
        <body class="{classes}">"""


def ghost(site=BLOG, api="https://ann.ghost.io/ghost/api/content/"):
    return f'<script src="portal.js" data-ghost="{site}" data-key="22f" data-api="{api}"></script>'


def substack_lists(origin):
    return [f"{origin}api/v1/posts", f"{origin}api/v1/archive?sort=new"]


WORDPRESS_APIS = [f"{BLOG}wp-json/wp/v2/posts", f"{BLOG}?rest_route=/wp/v2/posts"]
BLOGGER = '<meta name="generator" content="blogger">'
FEED = '<link rel="alternate" type="application/atom+xml" href="/feed.xml">'
GHOST_API = "https://ann.ghost.io/ghost/api/content/posts/"
GHOST_SEARCH = '<script data-key="22f" data-sodo-search="https://ann.ghost.io/"></script>'
SUBSTACK = '<link rel="preconnect" href="https://substackcdn.com">'
TUMBLR_API = "https://ann.tumblr.com/api/read/json"


@pytest.mark.parametrize(
    ("html", "url", "expected"),
    [
        (wordpress(), BLOG, WORDPRESS_APIS),
        (wordpress() + FEED, BLOG, [*WORDPRESS_APIS, f"{BLOG}feed.xml"]),
        (wordpress(), f"{BLOG}page/2/", WORDPRESS_APIS),
        (wordpress(classes="blog"), f"{BLOG}news/", WORDPRESS_APIS),
        (wordpress(f"{BLOG}index.php?rest_route=/"), BLOG, [f"{BLOG}index.php?rest_route=/wp/v2/posts"]),
        (
            wordpress(f"{BLOG}b/wp-json/"),
            f"{BLOG}b/",
            [url.replace(BLOG, f"{BLOG}b/") for url in WORDPRESS_APIS],
        ),
        (wordpress(classes="archive category"), f"{BLOG}category/tea/", []),
        (wordpress(), f"{BLOG}?cat=3", []),
        (wordpress(classes="home blog"), f"{BLOG}fr/", []),
        (wordpress("http://localhost:8080/wp-json/"), BLOG, []),
        (wordpress("https://other.example/wp-json/"), BLOG, []),
        (BLOGGER + FEED, f"{BLOG}?m=1", [f"{BLOG}feeds/posts/default"]),
        (BLOGGER, f"{BLOG}search/label/tea", []),
        (FEED, BLOG, [f"{BLOG}feed.xml"]),
        (ghost() + FEED, BLOG, [GHOST_API]),
        (ghost(), f"{BLOG}page/3/", [GHOST_API]),
        (
            ghost(f"{BLOG}blog/", "/blog/ghost/api/content"),
            f"{BLOG}blog/",
            [f"{BLOG}blog/ghost/api/content/posts/"],
        ),
        (GHOST_SEARCH, BLOG, [GHOST_API]),
        (ghost(), f"{BLOG}tag/tea/", []),
        (GHOST_SEARCH, f"{BLOG}author/ann/", []),
        ("", "https://ann.substack.com/?r=1x", substack_lists("https://ann.substack.com/")),
        (SUBSTACK, f"{BLOG}archive", substack_lists(BLOG)),
        (SUBSTACK, f"{BLOG}s/a-section", []),
        ('<img src="https://substackcdn.com/image/a.png">', BLOG, []),
        (SUBSTACK, "https://substack.com/@ann", []),
        ("", "https://ann.tumblr.com/archive", [TUMBLR_API]),
        ("", "https://www.tumblr.com/Ann", [TUMBLR_API]),
        (None, "https://www.tumblr.com/blog/view/ann", [TUMBLR_API]),
        (
            '<script src="https://assets.tumblr.com/assets/scripts/a.js"></script>',
            BLOG,
            [f"{BLOG}api/read/json"],
        ),
        ("", "https://ann.tumblr.com/tagged/tea", []),
        ("", "https://www.tumblr.com/ann/123/a-post", []),
        (None, "https://dev.to/Ann_B/", ["https://dev.to/api/articles?username=ann_b"]),
        ("", "https://dev.to/ann/series/12", []),
        (None, "https://medium.com/@ann.b", ["https://medium.com/feed/@ann.b"]),
        (None, "https://medium.com/a-publication/archive", ["https://medium.com/feed/a-publication"]),
        (None, "https://ann.medium.com/", ["https://ann.medium.com/feed"]),
        ('<meta property="al:android:package" content="com.medium.reader">', BLOG, [f"{BLOG}feed"]),
        (None, BLOG, [f"{BLOG}feed"]),
        (None, f"{BLOG}notes/", []),
        (None, "https://medium.com/@ann/a-story-1f2e3d4c5b6a", []),
    ],
)
def test_only_the_whole_of_this_blog_is_offered(html, url, expected):
    assert tried(html, url) == expected


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ({"link": f'<{BLOG}wp-json/>; rel="https://api.w.org/"'}, WORDPRESS_APIS),
        ({"x-served-by": "Substack"}, substack_lists(BLOG)),
        ({"x-tumblr-user": "ann"}, [f"{BLOG}api/read/json"]),
    ],
)
def test_a_header_may_name_the_platform(headers, expected):
    assert tried("", BLOG, headers) == expected


@given(st.text(), st.text(), st.text())
def test_no_wordpress_page_leads_away_from_the_blog_and_its_platform(api, generator, header):
    for url in tried(wordpress(api, generator=generator), BLOG, {"link": header}):
        assert "own.example" in url.lower()
