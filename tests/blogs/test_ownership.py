import pytest

from blogmap.blogs.ownership import Ownership, ownership_of
from blogmap.blogs.table import Table
from blogmap.items.parsed_feeds import Entry, Feed

ONE_BLOG = ["http://a.example/1", "http://a.example/2"]
ONE_EACH = ["http://a.example/1", "http://b.example/1", "http://c.example/1"]
STEADY = [*ONE_BLOG, "http://b.example/1", "http://b.example/2"]


def ownership(links, site="http://site.example/", title="", ids=True, **details):
    entries = [Entry(id=link if ids else "", link=link, **details) for link in links]
    return ownership_of(Feed(title, site, entries), "http://feeds.example/feed", Table())


@pytest.mark.parametrize(
    ("links", "details"),
    [(STEADY, {}), (ONE_EACH, {"title": "Planet Soil"}), (ONE_EACH, {"source_site": "http://a.example/"})],
)
def test_a_planet_has_members(links, details):
    assert ownership(links, **details) == Ownership(members=links)


@pytest.mark.parametrize(
    ("links", "details"),
    [
        (ONE_BLOG, {}),
        (ONE_EACH, {}),
        (STEADY, {"ids": False}),
        (STEADY, {"author": "The editor"}),
        (STEADY, {"summary": '<a href="https://site.example/item?id=1">Comments</a>'}),
    ],
)
def test_a_feed_that_points_at_posts_carries_nobodys(links, details):
    assert ownership(links, **details) == Ownership()


def test_a_feed_that_names_no_site_lives_where_its_posts_are():
    assert ownership(ONE_BLOG, site="") == Ownership("http://a.example", ONE_BLOG)


def test_writing_for_a_publication_does_not_make_it_ones_own():
    links = ["https://medium.com/magazine/one-1f2e3d4c5b6a", "https://medium.com/magazine/two-1f2e3d4c5b6b"]
    assert ownership(links, site="https://medium.com/@writer") == Ownership(permalinks=links)


@pytest.mark.parametrize(("guest_posts", "home"), [(2, "http://a.example"), (3, "")])
def test_a_few_guest_posts_do_not_move_a_feeds_home(guest_posts, home):
    links = [f"http://{'b' if n < guest_posts else 'a'}.example/{n}" for n in range(10)]
    assert ownership(links, site="", author="Ann").home == home


@pytest.mark.parametrize(("videos", "is_planet"), [(1, True), (2, False)])
def test_a_planet_seldom_points_at_what_is_no_blog(videos, is_planet):
    assert bool(ownership([*STEADY, *["https://vimeo.com/1"] * videos]).members) == is_planet


@pytest.mark.parametrize(("copied", "is_planet"), [(2, True), (1, False)])
def test_ids_from_the_authors_own_feeds_show_a_planet(copied, is_planet):
    links = [f"http://{name}.example/" for name in "abcdef"]
    entries = [Entry(id=link + "?p=1" * (n < copied), link=link) for n, link in enumerate(links)]
    feed = Feed("", "http://site.example/", entries)
    assert bool(ownership_of(feed, "http://site.example/feed", Table()).members) == is_planet
