import pytest
from hypothesis import given
from hypothesis import strategies as st

from blogmap import blog_root
from blogmap.blogs.table import shipped_rules
from blogmap.urls import web_parts


@pytest.mark.parametrize(
    "link",  # the root ends at the bar
    [
        "http://example.org/blog|/10/02/2005/123.aspx",
        "http://somename.blogspot.com|/2007/12/a-post.html",
        "http://www.bloglines.com/blog/somename|?id=258",
        "http://www.xanga.com/SomeName|/631754561/a-post.html",
        "http://blog.360.yahoo.com/blog-34abc5D6eFghi.jK7LmNOpQRST--|?cq=1&p=66",
        "http://example.net|/index.php?option=com_content&task=view&id=209",
        "http://example.com|:80/?q=a_post",
        "http://example.com:8080|/2020/01/a-post/",
        "http://[::1]:8080|/a-post",
        "https://bücher.example|/a-post#top",
        "https://a.example|/posts/a-post/",
        "https://a.example|/about/",
        "https://a.example|/about",
        "https://a.example|/tag/blog/",
        "https://a.example|/archives/2005/01/a-post.html",
        "https://a.example|/python/2020/01/31/a-post.html",
        "https://a.example|/blogs/a-post/",
        "https://a.example/~some-name|/a-post.html",
        "https://a.example/%7Esomename/blog|/a-post.html",
        "https://a.example/@somename|/123",
        "https://a.example/people/some-name|/a-post",
        "https://a.example/blogs/some-name|/a-post",
        "https://a.example/somename|/archive/2005/01/31/123.aspx",
        "https://a.example/somename|/2020/01/a-post/",
        "https://a.example/somename|/?p=5",
        "https://a.example/somename|/rss.aspx",
        "https://a.example/en/security/blog|/a-post/",
        "https://a.example/pt-br|/a-post/",
    ],
)
def test_roots(link):
    root = link.partition("|")[0]
    assert (blog_root(link.replace("|", "")), blog_root(root)) == (root, root)


def test_a_root_has_no_password_and_a_host_in_lower_case():
    assert blog_root(" HTTPS://me:secret@WWW.A.example.:443/Blog/a ") == "https://www.a.example/Blog"


def test_a_link_is_cleaned_first():
    link = "https://web.archive.org/web/2012/http://feeds.feedburner.com/~r/SomeFeed/~3/202252903/a-post.html"
    assert blog_root(link) == "http://feeds.feedburner.com/SomeFeed"


@pytest.mark.parametrize(
    "text",
    [
        "",
        "a.example",
        "/a",
        "mailto:a@b.example",
        "javascript:x",
        "http://",
        "http://[a/",
        "http://a:99999",
        None,
    ],
)
def test_what_is_no_web_address_has_no_root(text):
    assert blog_root(text) is None


PIECES = st.sampled_from(
    [
        *"/////?&#.-_~@%= \t",
        *[
            "www.",
            "blog",
            "blogs",
            "people",
            "en",
            "name",
            "A1",
            "2020",
            "/01/",
            "feed",
            "rss",
            "b",
            "u",
            "p",
        ],
        *["~r/", ".html", ".xml", "?p=1", "utm_a=1", "?user=", "archive", "users", "http://a.example"],
    ]
)
NOISE = st.lists(PIECES | st.text(max_size=2), max_size=8).map("".join)
EXAMPLES = st.sampled_from([text.split()[0] for rule in shipped_rules() for text in rule.examples])


@given(EXAMPLES | st.just("a.example/"), st.integers(0, 70), NOISE, st.integers(0, 70), st.just("") | NOISE)
def test_a_roots_root_is_itself(example, cut, noise, resume, start):
    host, _, path = example.partition("/")
    root = blog_root(f"http://{start}{host}/{path[:cut]}{noise}{path[resume:]}")
    assert root is None or (web_parts(root) and blog_root(root) == root)
