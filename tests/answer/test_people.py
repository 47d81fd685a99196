"""Who is offered, polled and merged."""

import csv
import time

import pytest
from lxml import etree

from blogmap.answer.titles import title_for
from blogmap.dates import DAY, iso_moment
from blogmap.items.parsed_feeds import Entry, Feed
from blogmap.urls import host_of
from tests.answer.world import feed, site
from tests.neighbours import feeds_in, merged_links


def names(urls):
    return [host_of(url).removesuffix(".example") for url in urls]


def offered(world):
    return names(blog.root for blog in world.answer().to_add)


def merged(world, name):
    return set(names(merged_links(world, name)))


@pytest.fixture
def mixed(world):
    world.blog("ash")
    world.blog("sold", survives=False)
    world.publication("daily")
    world.blog("acme", title="The official blog", authors=["The team"])
    world.write("ash", "sold", "daily", "acme")
    return world


def test_only_confirmed_people_are_offered(mixed):
    mixed.settings = 'blogroll = true\n[[feed]]\nname = "own"'
    mixed.export()
    for name in ("new.opml", "cited.opml"):
        assert feeds_in(mixed, name) == [feed("ash")]
    assert feeds_in(mixed, "proposed.opml") == []
    folders = etree.parse(mixed.workspace / "others.opml").xpath("//body/outline")
    assert {folder.get("text"): folder[0].get("xmlUrl") for folder in folders} == {
        "Organisations": feed("acme"),
        "Publications": feed("daily"),
        "Unconfirmed": feed("sold"),
    }
    assert merged(mixed, "cited") == merged(mixed, "own") == {"ash"}
    assert merged(mixed, "all") == {"ash", "sold", "daily", "acme"}


def test_the_others_are_polled_once_a_month_and_may_change_their_kind(mixed):
    answer, now = mixed.answer(), time.time()
    assert names(answer.feeds_to_poll(now + 29 * DAY)) == ["ash"]
    assert sorted(names(answer.feeds_to_poll(now + 31 * DAY))) == ["acme", "ash", "daily", "sold"]
    text = "I run this on my own now, and the pace is mine."
    entries = [
        Entry(link=f"{site('daily')}/new-{n}", content=f"{text} {n}", published=now - n) for n in range(9)
    ]
    mixed.poll("daily", feed=Feed("Daily", site("daily"), entries))
    assert sorted(offered(mixed)) == ["ash", "daily"]


@pytest.mark.parametrize(
    ("settings", "corrections", "wanted"),
    [
        ('kinds = ["person", "publication"]', "", ["ash", "daily"]),
        ('kinds = "Organizations"', "", ["acme"]),
        (
            "",
            '"daily.example" = { kind = "person" }\n"ash.example/feed" = { kind = "publication" }',
            ["daily"],
        ),
        ("min_posts = 9", '"daily.example/2020/01/a-post" = { follow = true }', ["daily"]),
        ("", '"sold.example" = { follow = true }\n"ash.example" = { drop = true }', ["sold"]),
    ],
)
def test_the_user_has_the_last_word(mixed, settings, corrections, wanted):
    mixed.settings, mixed.corrections = settings, corrections
    mixed.export()
    assert sorted(names(feeds_in(mixed, "new.opml"))) == sorted(merged(mixed, "cited")) == wanted


def test_what_is_or_was_subscribed_to_stays(mixed):
    for listed in (["daily", "sold"], ["unrelated"]):
        mixed.subscribe(*listed)
        mixed.export()
        assert (
            sorted(names(feeds_in(mixed, "cited.opml")))
            == sorted(merged(mixed, "cited"))
            == ["ash", "daily", "sold"]
        )


def test_a_publication_whose_feed_is_gone_does_not_come_back_as_entries(mixed):
    for name in ("ash", "daily"):
        mixed.poll(name, status=410, failure="it is gone", absent=True)
    mixed.export()
    assert merged(mixed, "cited") == {"ash"}


def test_a_dropped_feed_is_not_offered_again_and_takes_no_other_with_it(world):
    for name in ("ash", "birch"):
        world.blog(name)
        world.write(name)
    comments = f"{site('birch')}/comments/feed"
    world.corrections = f'"{feed("ash")}" = {{ drop = true }}\n"{comments}" = {{ drop = true }}'
    for listed in (["ash", "birch", comments], ["birch"]):
        world.subscribe(*listed)
        world.export()
        assert feeds_in(world, "proposed.opml") == [feed("birch")]
        assert feeds_in(world, "new.opml") == feeds_in(world, "others.opml") == []
    assert "ash" in merged(world, "all")


def test_the_order_of_suggestions(world):
    for name, years in {
        "once": [2026],
        "old": range(2001, 2013),
        "lately": [2025, 2026],
        "often": [2026] * 3,
    }.items():
        world.blog(name)
        for year in years:
            world.write(name, year=year)
    for name, silent in (("quiet", 400), ("stopped", 800)):
        world.blog(name, silent=silent)
    for _ in range(4):
        world.write("quiet", "stopped")
    world.write(
        *(f"{site('once')}/2020/01/page-{n}" for n in range(9)), year=2001
    )  # one post, however many links
    assert offered(world) == ["often", "quiet", "lately", "old", "once", "stopped"]
    assert names(blog.root for blog in world.answer().no_longer_cited) == ["old"]


def test_a_feed_for_which_no_clue_speaks_comes_last_and_is_not_called_a_person(world):
    world.blog("alerts")
    world.blog("ash", description="The things that I grow")
    world.write("alerts", "ash")
    world.write("alerts")
    world.export()
    assert feeds_in(world, "new.opml") == [feed("ash"), feed("alerts")]
    with (world.workspace / "blogs.csv").open(encoding="utf-8-sig") as file:
        assert [row["kind"] for row in csv.DictReader(file)] == ["unknown", "person"]
    world.corrections = '"alerts.example" = { kind = "person" }'
    assert offered(world) == ["alerts", "ash"]


SLUGS = ["growing-quinces", "pruning-pears", "year-in-review-2020", "year-in-review-2021"]


@pytest.mark.parametrize(
    ("cited", "its_posts", "status"),
    [
        (["2009/Growing_Quinces.html", "2009-01-05-pruning-pears/", "about"], None, "own"),
        (SLUGS[:2], "year-in-review-202{n}", "own"),  # it is still up
        (SLUGS[:1], None, "unvisited"),
        ([*SLUGS[:2], "first-other-post", "second-other-post", "third-other-post"], None, "unvisited"),
        (SLUGS[2:], "their-own-thoughts-{n}", "new"),
    ],
)
def test_a_former_address_is_told_by_the_users_own_slugs(world, cited, its_posts, status):
    world.settings = 'since = "2020"'
    for slug in SLUGS:
        world.write(slug=slug, year=2009)
    world.write(*(f"{site('before')}/2020/{path}" for path in cited))
    if its_posts:
        world.blog("before", slug=its_posts)
    assert [blog.status for blog in world.answer().blogs] == [status]


def test_link_posts_that_are_named_after_their_articles_prove_nothing(world):
    for slug in SLUGS:
        world.write(f"{site('source')}/2020/{slug}", slug=slug)
    assert [blog.status for blog in world.answer().blogs] == ["unvisited"]


@pytest.mark.parametrize(
    ("titles", "shown"),
    [
        (["Home"], "ash.example/blog"),
        (["", " - ", "Startseite", "RSS Feed"], "ash.example/blog"),
        (["Blog", "Ash's notes - Home"], "Ash's notes"),
        (["Home | Ash"], "Ash"),
        (["Home cooking"], "Home cooking"),
    ],
)
def test_a_title_that_says_nothing_gives_way(titles, shown):
    assert title_for("https://www.ash.example/blog/", *titles) == shown


def test_enough_to_decide_by(world):
    world.blog("ash", posts=6, description="Notes on trees", title="Home")
    world.blog("birch", description="Bark")
    world.subscribe("birch")
    world.write("ash")
    world.corrections = '"birch.example" = { title = "My birch" }'
    answer = world.answer()
    (ash,), (birch,) = answer.blogs, answer.subscriptions
    yesterday = iso_moment(time.time() - DAY)[:10]
    assert (ash.title, ash.description, ash.health) == ("ash.example", "Notes on trees", "ok")
    assert (birch.title, birch.description, birch.health) == ("My birch", "Bark", "ok")
    for name, activity in (("ash", ash.activity), ("birch", birch.activity)):
        assert (activity.how_often, activity.last_posted, len(activity.latest)) == (
            "1 post a week",
            yesterday,
            3,
        )
        assert activity.latest[0] == ("Part 0", f"{site(name)}/2020/0", yesterday)


def test_the_users_name_for_a_blog_is_not_published(world):
    world.blog("ash")
    world.write("ash")
    world.settings, world.corrections = "blogroll = true", '"ash.example" = { title = "My cousin" }'
    world.export()
    assert "My cousin" in (world.workspace / "new.opml").read_text()
    assert "My cousin" not in (world.workspace / "public/blogroll.html").read_text()


def test_same_as_an_unknown_blog_loses_no_suggestion(world):
    world.blog("ash")
    world.write("ash")
    world.corrections = '"ash.example" = { same_as = "typo.example" }'
    for found in (None, {"failure": "its host name does not resolve"}, {"root": site("typo")}):
        if found:
            world.visit("typo", **found)
        assert (offered(world), len(world.answer().warnings)) == (["ash"], 1)
    world.blog("typo", survives=False)
    assert (offered(world), world.answer().warnings) == (["typo"], [])


def test_a_title_does_not_undo_a_correction_above_it(world):
    world.write(f"{site('shop')}/2020/01/a-post")
    world.corrections = '"shop.example" = { ignore = true }\n"shop.example/2020" = { title = "Shop" }'
    assert [blog.status for blog in world.answer().blogs] == ["ignored"]


def test_an_ignored_subscription_is_not_called_never_cited(world):
    world.subscribe("ash", "birch")
    world.corrections = '"ash.example" = { ignore = true }'
    world.export()
    assert feeds_in(world, "uncited.opml") == [feed("birch")]


def test_a_moved_feed_is_listed_once_at_its_new_address(world):
    for name, target in {
        "cited": "here",
        "twin": "here",
        "uncited": "there",
        "found": "here",
        "a": "c",
        "b": "c",
    }.items():
        world.blog(name)
        world.poll(name, moved_to=feed(target))
    world.subscribe("cited", "twin", "uncited")
    world.write("cited", "twin", "found", "a", "b")
    world.export()
    assert {
        name: names(feeds_in(world, f"{name}.opml")) for name in ("cited", "uncited", "proposed", "new")
    } == {
        "cited": ["here", "c"],
        "uncited": ["there"],
        "proposed": ["here", "there"],
        "new": ["c"],
    }
