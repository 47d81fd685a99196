"""The user's blog on a bad day: nothing is lost, the run says why it failed, and the next mends it."""

import json
import re
import sqlite3
from contextlib import closing

import pytest

from tests.own_blog import HOME, OwnBlog, maintenance, themed
from tests.web import Reply, redirect

QUICKLY = ("-s", "BLOGMAP_LONGEST_PAUSE=0.3")


def read(user, **arguments):
    return user.crawl("archive", *QUICKLY, start=HOME, visit="no", **arguments).stderr


def links(user):
    return len(user.rows("links.csv"))


def a_week_passes(user):
    with closing(sqlite3.connect(user.workspace / "blogmap.sqlite")) as db, db:
        notes = json.loads(db.execute("select notes from sources").fetchone()[0])
        notes |= {name: notes[name] - 8 * 86400 for name in ("missing_since", "failing_since") if notes[name]}
        notes["refusals"] = {reason: since - 8 * 86400 for reason, since in notes.get("refusals", {}).items()}
        db.execute("update sources set notes = ?", (json.dumps(notes),))


def on_posts(page):
    return lambda hit: "growing" in hit.url and (page(hit) if callable(page) else page)


@pytest.mark.parametrize("wordpress", [False, True])
def test_a_maintenance_page_in_any_language_is_not_the_blog(user, web, wordpress):
    OwnBlog(web, wordpress=wordpress)
    read(user)
    web.instead = maintenance
    assert "is not itself" in read(user, status=1).splitlines()[-1]
    assert links(user) == 12


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [
        (maintenance, "one and the same page"),
        (redirect("/closed.html", 302), "one and the same page"),
        (Reply('<meta http-equiv="refresh" content="0;/captcha">', 202), "it answers 202"),
        (Reply(status=403), "it answers 403"),
    ],
)
def test_refused_posts_fail_the_run_and_are_read_by_the_next(user, web, trouble, cause):
    blog = OwnBlog(web, 8)
    read(user)
    blog.numbers += [8, 9]
    web.instead = on_posts(trouble)
    assert cause in read(user, status=1, full="yes").splitlines()[-1]
    assert (len(user.rows("posts.csv")), links(user)) == (8, 8)
    web.instead = None
    read(user)
    assert links(user) == 10


@pytest.mark.parametrize(("has_the_menu", "status"), [(True, 0), (False, 1)])
def test_unwritten_pages_beside_the_posts_are_alike_and_no_failure(user, web, has_the_menu, status):
    blog = OwnBlog(web)
    themed(blog)
    stubs = [f"{HOME}wiki/{name}/" for name in ("soil", "tools")]
    for url in stubs:
        page = "<title>My garden</title><p>Nothing here yet.</p>"
        web[url] = blog.theme(page) if has_the_menu else page
    listed = "".join(f"<url><loc>{url}</loc></url>" for url in [*stubs, *map(blog.url, blog.numbers)])
    web[f"{HOME}sitemap.xml"] = Reply(f"<urlset>{listed}</urlset>", type="application/xml")
    read(user, status=status)
    assert set(stubs) <= set(web.urls)
    assert len(user.rows("posts.csv")) == 12


def test_one_new_post_behind_a_notice_is_not_stored_and_only_warns_after_a_week(user, web):
    blog = OwnBlog(web)
    web.instead = lambda hit: hit.url == blog.url(11) and maintenance(hit)
    assert "another page stands in its place" in read(user, status=1)
    assert len(user.rows("posts.csv")) == 11
    a_week_passes(user)
    assert "Warning: 1 page of the blog could not be read" in read(user)


@pytest.mark.parametrize("where", ["front page", "index", "edited post", "new post", "every post"])
def test_a_notice_in_the_blogs_own_theme_replaces_nothing(user, web, where):
    blog = OwnBlog(web)
    notice = themed(blog)
    read(user)
    blog.numbers.append(12)
    blog.edited.add(7)
    replaced = {
        "front page": [HOME],
        "index": [HOME + "page/2/"],
        "edited post": [blog.url(7)],
        "new post": [blog.url(12)],
        "every post": list(map(blog.url, blog.numbers)),
    }[where]
    web.instead = lambda hit: hit.url in replaced and notice
    assert "could not be read" in read(user, status=1, full="yes" if where == "every post" else "no")
    assert links(user) == len(user.rows("posts.csv")) >= 12
    web.instead = None
    assert "Warning" not in read(user)
    assert links(user) == 13


@pytest.mark.parametrize("diverted", ["front page", "edited post"])
def test_a_diversion_to_a_status_page_replaces_nothing(user, web, diverted):
    blog = OwnBlog(web)
    read(user)
    blog.edited.add(7)
    url = HOME if diverted == "front page" else blog.url(7)
    web["https://status.example/"] = "<title>Status</title><h1>Status</h1><p>We are looking into it.</p>"
    web.instead = lambda hit: hit.url == url and redirect("https://status.example/", 302)
    read(user, status=1)
    assert {row["url"] for row in user.rows("posts.csv")} == set(map(blog.url, blog.numbers))


def test_a_blog_that_moves_to_another_host_has_each_post_once_at_its_new_address(user, web):
    blog = web.sites["new.example"] = OwnBlog(web)
    read(user)
    blog.home = "https://new.example/"
    assert "withdrawn" not in read(user)
    assert sorted(row["url"] for row in user.rows("posts.csv")) == sorted(map(blog.url, blog.numbers))


def test_a_post_that_turns_private_fails_the_run_for_a_week_and_keeps_its_links(user, web):
    blog = OwnBlog(web)
    read(user)
    blog.edited.add(3)
    web[blog.url(3)] = Reply(status=403)
    read(user, status=1)
    a_week_passes(user)
    assert "Warning: 1 page of the blog could not be read" in read(user)
    assert links(user) == 12


def test_a_short_cut_that_fails_for_a_week_gives_way_to_the_pages(user, web):
    OwnBlog(web, wordpress=True)
    read(user)
    web.instead = lambda hit: ("wp-json" in hit.url or "rest_route" in hit.url) and Reply(status=500)
    assert "Another way is looked for after a week" in read(user, status=1)
    a_week_passes(user)
    assert "from its index pages" in read(user)
    assert links(user) == 12


def test_a_deleted_post_is_withdrawn_at_once_and_many_only_after_a_week(user, web):
    blog = OwnBlog(web)
    read(user)
    blog.numbers.remove(3)
    assert f"1 post withdrawn, such as {blog.url(3)}" in read(user)
    del blog.numbers[:6]
    assert "seems to have lost 6 of its 11 posts" in read(user, status=1)
    assert links(user) == 11
    a_week_passes(user)
    assert "6 posts withdrawn" in read(user)
    assert links(user) == 5


def test_a_site_that_answers_200_for_a_missing_post_can_still_delete_one(user, web):
    blog = OwnBlog(web)
    web.sites["own.example"] = lambda hit: blog(hit) or "<title>Nothing here</title><p>Sorry.</p>"
    read(user)
    blog.numbers.remove(11)
    read(user)
    assert links(user) == 11


@pytest.mark.parametrize("redirects", [True, False])
def test_new_permalinks_are_no_loss(user, web, redirects):
    blog = OwnBlog(web)
    read(user)
    blog.redirected_folder, blog.folder = blog.folder * redirects, "posts/"
    read(user)
    assert {row["url"] for row in user.rows("posts.csv")} == set(map(blog.url, blog.numbers))


def test_posts_that_were_missing_on_the_first_run_are_asked_for_again(user, web):
    blog = OwnBlog(web)
    web.instead = lambda hit: hit.url in map(blog.url, range(6)) and Reply(status=404)
    read(user)
    web.instead = None
    read(user)
    assert links(user) == 12


def test_a_short_cut_that_was_refused_is_tried_again(user, web):
    OwnBlog(web, wordpress=True)
    web.instead = lambda hit: ("wp-json" in hit.url or "rest_route" in hit.url) and Reply(status=500)
    assert "from its index pages" in read(user)
    web.instead = None
    assert "from the WordPress API" in read(user)


def test_a_rate_limit_slows_the_crawl_and_it_carries_on(user, web):
    OwnBlog(web)
    refusals = iter([None] * 6 + [Reply(status=429)] * 3)
    web.instead = lambda hit: next(refusals, None)
    assert "asks for fewer requests" in read(user)
    assert links(user) == 12


@pytest.mark.parametrize("robots", ["User-agent: *\nDisallow: /", Reply(status=503)])
def test_the_way_past_ones_own_robots_txt_is_named(user, web, robots):
    OwnBlog(web)
    web[HOME + "robots.txt"] = robots
    assert "-s ROBOTSTXT_OBEY=0" in read(user, status=1)
    user.crawl("archive", "-s", "ROBOTSTXT_OBEY=0", start=HOME, visit="no")
    assert links(user) == 12


def test_a_host_in_another_script_is_read(user, web):
    blog = OwnBlog(web, 6)

    def in_german(hit):
        hit.url = hit.url.replace("xn--bcher-kva", "own")
        page = blog(hit)
        return page.replace("//own.", "//bücher.") if isinstance(page, str) else None

    web.sites["xn--bcher-kva.example"] = in_german
    user.crawl("archive", start="https://bücher.example/", visit="no")
    assert links(user) == 6


def test_pages_that_a_stopped_run_left_are_judged_by_the_next(user, web):
    blog = OwnBlog(web, 6)
    read(user)
    blog.numbers.append(6)
    user.crawl("archive", "-sCLOSESPIDER_PAGECOUNT=5", visit="no")
    read(user)
    assert links(user) == 7


def test_a_label_that_the_index_gives_every_post_is_no_title_to_miss(user, web):
    blog = OwnBlog(web)
    blog.theme = lambda page: re.sub(r">Growing \w+</a>", ">Read on</a>", page)
    read(user)
    web.hits.clear()
    read(user)
    assert not [url for url in web.urls if "growing" in url]


@pytest.mark.parametrize("hidden", [[11], [7, 8, 9, 10, 11]])
def test_a_themed_notice_during_the_first_crawl_heals_though_no_list_gives_titles(user, web, hidden):
    blog = OwnBlog(web)
    notice, in_theme = themed(blog), blog.theme
    blog.theme = lambda body: in_theme(re.sub(r'(<a href="[^"]*growing[^"]*">)[^<]*', r"\1Read more", body))
    web.instead = lambda hit: hit.url in map(blog.url, hidden) and notice
    read(user, status=None)
    web.instead = None
    read(user)
    assert links(user) == 12
    assert all(row["title"].startswith("Growing") for row in user.rows("posts.csv"))
