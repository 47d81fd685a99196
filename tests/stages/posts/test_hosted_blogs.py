"""Substack, Ghost, Tumblr, dev.to and Medium, from the blog's address alone."""

import json

import pytest

from tests.stages.platforms import CHALLENGE, Blog, as_json
from tests.web import Reply, redirect

MAINTENANCE = Reply("<html><h1>Back soon</h1></html>")


def substack(web, size=120):
    blog = Blog(size, "https://ann.substack.com/", most=23)
    return blog.serve(web, {"/api/v1/posts": blog.substack_list}), "ann.substack.com/api/v1/posts"


def portal(key):
    return f"""<script data-ghost="https://own.example/" data-key="{key}"
        data-api="https://ann.ghost.io/ghost/api/content/"></script>"""


def ghost(web, size=120):
    blog = Blog(size, head=portal("k1")).serve(web, {})
    routes = {
        "/ghost/api/content/posts/": lambda query: (
            blog.ghost_api(query) if portal(query["key"]) == blog.head else as_json({}, 401)
        ),
        "/robots.txt": lambda _: "User-agent: *\nDisallow: /ghost/",
    }
    Blog(0, "https://ann.ghost.io/").serve(web, routes)
    return blog, "ann.ghost.io/ghost/api/content/posts/"


def tumblr(web, size=120):
    blog = Blog(size, "https://ann.tumblr.com/")
    return blog.serve(web, {"/api/read/json": blog.tumblr_api}), "ann.tumblr.com/api/read/json"


def dev_to(web, size=120):
    blog = Blog(size, "https://dev.to/ann/")
    return blog.serve(web, {"/api/articles": blog.dev_to_list}), "dev.to/api/articles"


def put_in_place(web, prefix, reply):
    """Every address that starts so gives `reply`, until the function that this returns is called."""
    host = prefix.partition("/")[0]
    site = web.sites[host]
    web.sites[host] = lambda hit: reply if hit.url.startswith(f"https://{prefix}") else site(hit)
    return lambda: web.sites.update({host: site})


@pytest.mark.parametrize(
    ("platform", "first", "later"), [(substack, 8, 4), (ghost, 3, 5), (tumblr, 4, 3), (dev_to, 123, 5)]
)
def test_the_whole_archive_then_only_changes(user, web, platform, first, later):
    blog, _ = platform(web)
    assert len(blog.read_by(user, web)) == first
    blog.edit(115)
    blog.cited[blog.size] = "https://newcomer.example/"
    assert len(blog.read_by(user, web)) == later
    del blog.cited[40]
    blog.read_by(user, web)


@pytest.mark.parametrize(
    ("platform", "reply", "cause"),
    [
        (substack, Reply("", 403), "it answers 403"),
        (ghost, CHALLENGE, "challenge"),
        (tumblr, MAINTENANCE, "not a list of posts"),
        (dev_to, as_json([]), "lists no posts"),
    ],
)
def test_a_refusal_or_a_stand_in_changes_nothing_and_is_tried_again(user, web, platform, reply, cause):
    blog, api = platform(web, 15)
    blog.read_by(user, web)
    links, mend = user.rows("links.csv"), put_in_place(web, api, reply)
    blog.edit(14)
    del blog.cited[3]
    assert cause in user.crawl("archive", visit="no", status=1).stderr.splitlines()[-1]
    assert user.rows("links.csv") == links
    mend()
    blog.read_by(user, web)


def test_a_first_run_that_is_refused_makes_do_with_the_pages_and_says_so(user, web):
    blog, api = dev_to(web, 15)
    mend = put_in_place(web, api, Reply("", 404))
    assert "older posts may be missing" in user.crawl("archive", start=blog.home, visit="no").stderr
    put_in_place(web, api, Reply("", 503))
    assert "it answers 503" in user.crawl("archive", visit="no", status=1).stderr.splitlines()[-1]
    assert len(user.rows("posts.csv")) == 10
    mend()
    blog.read_by(user, web)


def test_a_run_that_is_stopped_between_two_bodies_is_resumed(user, web):
    blog, _ = dev_to(web, 30)
    mend = put_in_place(web, blog.url(9).removeprefix("https://"), CHALLENGE)
    assert "Run again" in user.crawl("archive", start=blog.home, visit="no", status=1).stderr
    mend()
    assert len([url for url in blog.read_by(user, web) if "note" in url]) <= 11


def test_a_post_that_is_listed_and_not_served_stays_as_it_was(user, web):
    blog, _ = dev_to(web, 5)
    blog.read_by(user, web)
    blog.edited.append(2)
    put_in_place(web, blog.url(2).removeprefix("https://"), Reply("", 404))
    assert "lists 1 post that it does not serve" in user.crawl("archive", visit="no").stderr
    assert len(user.rows("links.csv")) == 5


def test_substack_by_its_list_without_bodies_and_with_its_pages_challenged(user, web):
    blog = Blog(30, "https://ann.substack.com/")
    routes = {f"/api/v1/posts/note-{n}": lambda _, n=n: as_json(blog.substack_post(n)) for n in range(31)}
    blog.serve(web, routes | {"/api/v1/archive": lambda query: blog.substack_list(query, with_bodies=False)})
    web[blog.home] = CHALLENGE
    blog.read_by(user, web)
    blog.cited[30] = "https://newcomer.example/"
    assert [url for url in blog.read_by(user, web) if "/posts" in url] == [f"{blog.home}api/v1/posts/note-30"]


def test_ghost_may_change_its_key(user, web):
    blog, _ = ghost(web)
    blog.read_by(user, web)
    blog.head = portal("k2")
    assert len(blog.read_by(user, web)) == 3


def test_ghost_is_not_asked_past_an_empty_page_for_posts_that_it_counts_but_hides(user, web):
    blog, api = ghost(web, 3)
    honest = blog.ghost_api
    blog.ghost_api = lambda query: as_json(
        json.loads(honest(query).body) | {"meta": {"pagination": {"total": 4}}}
    )
    user.crawl("archive", start=blog.home, visit="no", status=None)
    assert sum(api in url for url in web.urls) == 2


def test_another_blog_at_the_same_address_replaces_nothing(user, web):
    blog, _ = substack(web, 8)
    blog.read_by(user, web)
    blog.url = lambda number: f"{blog.home}p/casino-{number}"
    blog.title, blog.front_page = "Win {}".format, lambda: "<h1>Casino</h1>"
    assert "is not itself" in user.crawl("archive", visit="no", status=1).stderr
    assert {row["title"] for row in user.rows("posts.csv")} == {f"Note {n}" for n in range(8)}


def test_tumblr_without_a_theme_and_with_posts_that_it_counts_but_hides(user, web):
    blog = Blog(60, "https://ann.tumblr.com/")
    blog.serve(web, {"/api/read/json": lambda query: blog.tumblr_api(query, unlisted=4)})
    web[blog.home] = redirect("https://www.tumblr.com/ann", 302)
    web["https://www.tumblr.com/ann"] = "<div id='root'></div>"
    blog.read_by(user, web)
    assert len(blog.read_by(user, web)) == 3
    blog.serve(web, {"/api/read/json": lambda query: blog.tumblr_api(query, unlisted=40)})
    assert "it gave 60 of its 100 posts" in user.crawl("archive", visit="no", status=1).stderr


def medium_feed(site, stories):
    items = "".join(
        f"""<item><title>{slug}</title><link>https://pub.example/{slug}-{n:012x}?source=rss-9a------2</link>
        <guid isPermaLink="false">https://medium.com/p/{n:012x}</guid>
        <description>&lt;a href="https://friend.example/{n}"&gt;a&lt;/a&gt;</description></item>"""
        for n, slug in stories.items()
    )
    channel = f"<link>{site}?source=rss-9a------2</link><generator>Medium</generator>{items}"
    return Reply(f'<rss version="2.0"><channel>{channel}</channel></rss>', type="text/xml")


@pytest.mark.parametrize(
    ("start", "feed", "front_page"),
    [
        ("https://medium.com/@ann", "https://medium.com/feed/@ann", CHALLENGE),
        ("https://medium.com/feed/@ann", "https://medium.com/feed/@ann", None),
        (
            "https://own.example/",
            "https://own.example/feed",
            redirect("https://medium.com/m/global-identity-2", 307),
        ),
    ],
)
def test_medium_gathers_the_stories_of_its_feed(user, web, start, feed, front_page):
    web["https://medium.com/robots.txt"] = Reply("User-agent: *\nDisallow: /m/", type="text/plain")
    web[start], site = front_page, start.replace("/feed", "")
    web[feed] = medium_feed(site, {1: "first", 2: "second"})
    assert "Only Medium's export is whole" in user.crawl("archive", start=start, visit="no").stderr
    web[feed] = Reply("", 503)
    user.crawl("archive", visit="no", status=1)
    web[feed] = medium_feed(site, {2: "renamed", 3: "third"})
    user.crawl("archive", visit="no")
    assert sorted(row["title"] for row in user.rows("posts.csv")) == ["first", "renamed", "third"]
    assert sorted(row["url"] for row in user.rows("links.csv")) == [
        f"https://friend.example/{n}" for n in (1, 2, 3)
    ]
