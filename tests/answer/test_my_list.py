"""My list holds what the user has decided, and a blog stays one row through any correction."""

import time

import pytest
from lxml import etree

from blogmap.answer.my_list import my_list
from blogmap.config.corrections_file import save_change
from blogmap.exporters.lists import proposed_opml
from blogmap.exporters.report.directory import Directory
from blogmap.items.observations import Poll
from blogmap.items.parsed_feeds import Feed
from blogmap.review.actions import Action, apply_action
from blogmap.urls import loses_a_key
from tests.answer.world import feed, site

FOUND = "Found by blogmap"
GONE = {"status": 410, "failure": "it is gone", "absent": True}


@pytest.fixture
def world(world):
    for name in ("ann", "bob", "cat", "dan"):
        world.blog(name)
    world.write("ann", "cat", "dan")
    world.subscribe("ann", "bob", folder="Friends")
    return world


def listed(world):
    outlines = etree.fromstring(proposed_opml(world.answer())).iterfind(".//outline[@xmlUrl]")
    return [(each.get("xmlUrl"), each.getparent().get("text"), each.get("text")) for each in outlines]


def feeds(world):
    return [url for url, _, _ in listed(world)]


def act(world, name, blog, value=""):
    """A blog is named by its first feed or its site."""
    directory, file = Directory(world.answer()), world.workspace / "blogmap.toml"
    ids = {directory.blogs[key].root: key for key in reversed(directory.blogs)}
    action = Action(name, [ids[site(blog)]], ids.get(value, value))
    save_change(file, lambda corrections: apply_action(action, directory, corrections))
    world.corrections = file.read_text().partition("[corrections]\n")[2]


def test_it_is_the_subscriptions_plus_the_followed_less_the_dropped(world):
    world.poll("ann", **GONE)
    world.corrections = f"""
        "{feed("bob")}" = {{ drop = true }}
        "cat.example" = {{ follow = true }}
        "unknown.example" = {{ follow = true }}"""
    assert listed(world) == [(feed("ann"), "Friends", "Mine"), (feed("cat"), FOUND, "Cat")]
    assert [blog.root for blog, _ in my_list(world.answer()).waiting] == [site("unknown")]


def test_dismissing_a_site_drops_no_subscription(world):
    world.corrections = '"ann.example" = { drop = true }\n"bob.example" = { drop = true }'
    assert feeds(world) == [feed("ann"), feed("bob")]
    assert not any(blog.dropped for blog in Directory(world.answer()).blogs.values())


def test_one_of_two_spellings_of_a_feed_can_be_dropped(world):
    world.subscribe("ann", "http://ann.example/feed")
    world.corrections = '"http://ann.example/feed" = { drop = true }'
    assert feeds(world) == [feed("ann")]


@pytest.mark.parametrize(
    ("line", "new"),
    [
        (f'"{feed("ann")}" = {{ feed = "ann.example/atom" }}', f"{site('ann')}/atom"),
        (f'"{feed("ann")}" = {{ feed = "{feed("cat")}" }}', feed("cat")),
        ('"ann.example" = { feed = "ann.example/atom" }', f"{site('ann')}/atom"),
        ('"ann.example" = { same_as = "cat.example" }', feed("cat")),
    ],
)
def test_another_feed_keeps_the_row_with_its_folder_title_and_citations(world, line, new):
    world.corrections = line
    answer = world.answer()
    assert listed(world) == [(new, "Friends", "Mine"), (feed("bob"), "Friends", "Mine")]
    assert [known.subscription.feed_url for known in answer.uncited] == [feed("bob")]
    assert new not in [blog.feed_url for blog in answer.to_add]
    [row] = [blog for blog in answer.blogs if blog.subscription]
    assert (row.title, len(row.citations)) == ("Mine", 2 if "cat" in line else 1)


def test_a_feed_that_is_given_to_a_site_replaces_only_its_first_subscription(world):
    second, new = f"{site('ann')}/photos.xml", f"{site('ann')}/new.xml"
    world.poll("ann", feed=Feed("Ann", site("ann"), []))
    world.record(Poll(second, time.time(), 200, feed=Feed("Photos", site("ann"), [])))
    world.subscribe("ann", second)
    world.corrections = f'"{site("ann")}" = {{ feed = "{new}" }}'
    assert feeds(world) == [new, second]


def test_a_replaced_feed_keeps_its_citations_and_name_once_the_list_has_the_new_one(world):
    world.corrections = f'"{feed("ann")}" = {{ feed = "{feed("cat")}", title = "Annie" }}'
    world.subscribe("cat")
    [known] = world.answer().subscriptions
    assert (known.links, known.title) == (2, "Annie")


def test_replacements_in_a_row_or_a_circle_end(world):
    steps = [("ann", "cat"), ("cat", "dan"), ("dan", "ann")]
    world.corrections = "\n".join(f'"{feed(old)}" = {{ feed = "{feed(new)}" }}' for old, new in steps)
    assert feeds(world) == [feed("dan"), feed("bob")]


def test_merging_two_subscriptions_leaves_one_row(world):
    act(world, "merge", "ann", site("bob"))
    [known] = world.answer().subscriptions
    assert (feeds(world), known.links) == ([feed("bob")], 1)
    act(world, "drop", "bob")
    assert feeds(world) == []


def test_a_follow_outlasts_a_merge_into_a_dismissed_blog(world):
    world.corrections = '"cat.example" = { follow = true }\n"dan.example" = { drop = true }'
    act(world, "merge", "cat", site("dan"))
    assert feed("dan") in feeds(world)
    world.corrections += '"dan.example" = { drop = true }'
    assert feed("dan") in feeds(world)


@pytest.mark.parametrize("is_gone", [True, False])
def test_a_follow_outlasts_a_merge_into_a_gone_or_dropped_subscription(world, is_gone):
    world.corrections = '"cat.example" = { follow = true, same_as = "bob.example" }\n'
    if is_gone:
        world.poll("bob", **GONE)
    else:
        world.corrections += f'"{feed("bob")}" = {{ drop = true }}'
    assert feed("cat") in feeds(world)
    assert "keeps its own" in world.answer().warnings[0]


def test_a_move_is_accepted_or_turned_down_and_a_new_name_reaches_the_list(world):
    world.poll("ann", moved_to=feed("new-ann"))
    world.poll("bob", moved_to=feed("new-bob"))
    assert feeds(world) == [feed("new-ann"), feed("new-bob")]
    act(world, "title", "ann", "Annie")
    act(world, "move", "ann")
    act(world, "keep", "bob")
    assert listed(world) == [(feed("new-ann"), "Friends", "Annie"), (feed("bob"), "Friends", "Mine")]
    assert not any(known.awaits_a_decision for known in world.answer().subscriptions)


def test_a_move_that_loses_a_key_waits_to_be_accepted(world):
    world.subscribe(paid := f"{feed('ann')}?key=PAIDKEY")
    world.record(Poll(paid, 1, 200, moved_to=feed("ann")))
    assert feeds(world) == [paid]


@pytest.mark.parametrize(
    ("old", "new", "is_lost"),
    [
        ("https://a.example/feed?token=abcdef", "https://a.example/feed", True),
        ("https://a.example/feed?token=abcdef", "https://b.example/rss?token=abcdef", False),
        ("https://a.example/private/9f8e7d6c5b/feed", "https://a.example/feed", True),
        ("https://me:pw@a.example/feed", "https://b.example/feed", True),
        ("https://a.example/?feed=rss2", "https://a.example/feed/", False),
        ("https://a.example/gardening/feed", "https://b.example/feed", False),
    ],
)
def test_what_counts_as_losing_a_key(old, new, is_lost):
    assert loses_a_key(old, new) == is_lost


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("feed.xml", "https://cat.example/feed.xml"),
        ("/blog/rss", "https://cat.example/blog/rss"),
        ("feed/", "https://cat.example/feed/"),
        ("?feed=rss2", "https://cat.example/?feed=rss2"),
        ("feeds.example/cat.xml", "https://feeds.example/cat.xml"),
    ],
)
def test_a_feed_may_be_typed_relative_to_its_blog(world, typed, meant):
    act(world, "feed", "cat", typed)
    assert meant in [blog.feed_url for blog in world.answer().to_add]


def test_saving_where_a_blog_starts_unchanged_changes_nothing(world):
    act(world, "root", "cat", f"{site('cat')}/")
    assert world.corrections == ""


def test_what_was_decided_goes_with_a_blog_to_where_it_starts(world):
    world.write("https://host.example/hers/a-post")
    world.corrections = '"https://host.example" = { follow = true, title = "Hers" }\n'
    act(world, "root", "host", "host.example/hers")
    followed = [(blog.root, blog.title) for blog in world.answer().blogs if blog.followed]
    assert followed == [("https://host.example/hers", "Hers")]
