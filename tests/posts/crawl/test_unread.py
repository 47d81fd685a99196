import pytest

from blogmap.posts.crawl.bounds import worth_reading


@pytest.mark.parametrize(
    ("path", "read_as"),
    [
        ("/a/?utm_source=x#top", "/a/"),
        ("/?p=5&fbclid=x&mc_cid=y", "/?p=5"),
        ("/a/?lang=fr", "/a/?lang=fr"),
        ("/blog?offset=20", "/blog?offset=20"),
        ("/blog?offset=20&reversePaginate=true", None),
        ("/pot-of-honey/", None),
        ("/posts/a/index.md", None),
        ("/a/?m=1", "/a/"),
        ("/a/comment-page-2/", "/a/"),
        ("/?p=5&PHPSESSID=abc", "/?p=5"),
        ("/article.pl?sid=123", "/article.pl?sid=123"),
        ("/?q=node/5", "/?q=node/5"),
        ("/2012/12/12/12/", "/2012/12/12/12/"),
        *(
            (path, None)
            for path in ["/a.JPG", "/a/feed/", "/?s=x", "/a/?replytocom=1", "/wp-login.php", "/a/b/a/b/a/"]
        ),
    ],
)
def test_what_is_worth_reading(path, read_as):
    assert worth_reading(f"http://own.example{path}") == (f"http://own.example{read_as}" if read_as else "")
