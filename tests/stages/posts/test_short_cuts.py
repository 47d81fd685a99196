import pytest

from tests.stages.platforms import Blog
from tests.web import Reply

API_LINK = '<link rel="https://api.w.org/" href="https://own.example/wp-json/">'
FEED_LINK = '<link rel="alternate" type="application/atom+xml" href="/feed/">'
API = "/wp-json/wp/v2/posts"


def generator(name):
    return f'<meta name="generator" content="{name}">'


def wordpress(web):
    blog = Blog(130, head=API_LINK + FEED_LINK, most=40)
    return blog.serve(web, {API: blog.api})


def without_its_api(web):
    blog = Blog(130, head=API_LINK + FEED_LINK)
    return blog.serve(web, {API: lambda _: Reply("{}", 401), "/feed/": blog.paged_feed})


def blogger(web):
    """Returns 150 of its 400 posts when asked for 500."""
    blog = Blog(400, head=generator("blogger"), most=150)
    return blog.serve(web, {"/feeds/posts/default": blog.blogger_feed})


@pytest.mark.parametrize(
    ("platform", "first", "later"), [(wordpress, 5, 5), (without_its_api, 17, 6), (blogger, 4, 5)]
)
def test_the_whole_archive_then_only_changes(user, web, platform, first, later):
    blog = platform(web)
    assert len(blog.read_by(user, web)) == first
    blog.edit(3)
    blog.cited[blog.size] = "https://newcomer.example/"
    assert len(blog.read_by(user, web)) == later
    del blog.cited[40]
    blog.read_by(user, web)


def test_rest_route_where_the_server_rewrites_nothing(user, web):
    blog = Blog(30, head=API_LINK)
    blog.serve(web, {"/": blog.api})
    assert blog.read_by(user, web)[2].startswith("https://own.example/?rest_route=%2Fwp%2Fv2%2Fposts&")


def test_wordpress_com(user, web):
    blog = Blog(30, head=generator("WordPress.com")).serve(web, {})
    routes = {
        "/wp/v2/sites/own.example/posts": blog.api,
        "/robots.txt": lambda _: "User-agent: *\nDisallow: /",
    }
    Blog(0, "https://public-api.wordpress.com/").serve(web, routes)
    assert len(blog.read_by(user, web)) == 2


@pytest.mark.parametrize("start", ["https://own.example/", "https://own.example/feed/"])
def test_a_feed_of_three_chained_documents(user, web, start):
    blog = Blog(30, head=FEED_LINK)
    older = '<link rel="prev-archive" href="/archive/{}"/>'.format
    routes = {
        "/feed/": lambda _: blog.atom(blog.ordered()[:-20], older(2)),
        "/archive/2": lambda _: blog.atom(range(10, 20), older(1)),
        "/archive/1": lambda _: blog.atom(range(10)),
    }
    blog.serve(web, routes)
    assert blog.read_by(user, web, start)[-2:] == [f"{blog.home}archive/2", f"{blog.home}archive/1"]
    blog.cited[30] = "https://newcomer.example/"
    assert blog.read_by(user, web, start) == list(dict.fromkeys([start, f"{blog.home}feed/"]))


def test_an_api_that_breaks_half_way_withdraws_nothing(user, web):
    blog = wordpress(web)
    blog.read_by(user, web)
    posts = user.rows("posts.csv")
    del blog.cited[40]
    blog.serve(web, {API: lambda query: blog.api(query) if query["page"] < "3" else Reply("", 500)})
    assert "through the WordPress API: it answers 500" in user.crawl("archive", status=1).stderr
    user.scrapy("export")
    assert user.rows("posts.csv") == posts


def repeating(blog):
    return {"/feed/": lambda _: blog.atom([7, 6, 5])}


def one_page(blog):
    return {"/feed/": lambda query: None if query else blog.atom([7, 6, 5])}


def folded(blog):
    blog.fold = '<p>It begins</p><a href="{url}#more-1">Weiterlesen</a>'
    return {"/feed/": lambda query: blog.atom(range(int(query.get("paged", 1)) - 1, 8, 100))}


def copied_from_localhost(blog):
    return {API: Blog(20, "http://localhost/").api}


@pytest.mark.parametrize("routes", [repeating, one_page, folded, copied_from_localhost])
def test_an_unfit_short_cut_gives_way_to_the_pages_and_is_not_tried_again(user, web, routes):
    blog = Blog(8, head=API_LINK + FEED_LINK)
    blog.serve(web, routes(blog))
    assert sum("?" in url for url in blog.read_by(user, web)) <= 3
    assert not [url for url in blog.read_by(user, web) if "?" in url]


def test_a_body_selector_means_the_pages(user, web):
    blog = Blog(8, head=API_LINK)
    blog.serve(web, {API: blog.api})
    assert not [url for url in blog.read_by(user, web, body=".entry-content") if API in url]
