"""The cards of new homes, new feeds and recommendations, and the press that decides each."""

import time
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from blogmap.dates import iso_day
from blogmap.items.looked_up import BlogrollRead, HistoryRead, Introduction, NewHome, Trace
from tests.answer.world import World, feed, site
from tests.browser import (
    PHONE,
    choose,
    details,
    is_too_wide,
    item,
    names,
    open_app,
    press,
    set_width,
    wait_for_outputs,
)
from tests.circle import preview
from tests.neighbours import feeds_in
from tests.review.app import wait_until

NOTICE = "This blog has moved to <b>a quieter place</b>."


@pytest.fixture
def world(user):
    """Ash and Elm have moved, and Fir has a new feed. Elm, Fir and Oak are subscribed to."""
    world, later = World(user.workspace), time.time() + 3600

    def visited(name, kind="person"):
        world.visit(name, root=site(name), feed_url=feed(name), advertised=[feed(name)])
        latest = [(f"News of {name}", f"{site(name)}/news", iso_day(time.time()))]
        return replace(preview(site(name), kind, latest), title=name.title())

    for name in ("ash", "elm", "fir"):
        world.blog(name, silent=1000, description="The things that I grow")
    world.blog("oak", description="The things that I grow")
    world.blog("beech", description="The things that I grow")
    world.blog("alerts")
    world.write("ash", "beech", "alerts", "elm")
    world.write("ash", "alerts")
    world.subscribe("elm", "fir", "oak", folder="Trees")
    silent = iso_day(time.time() - 1000 * 86400)
    new_feed = replace(preview(site("fir")), feed_url=f"{site('fir')}/index.xml")
    world.record(
        Trace("ash.example", 0, later, 0, silent, home=NewHome(visited("new-ash"), NOTICE, site("ash"))),
        Trace(feed("elm"), 0, later, 0, silent, home=NewHome(visited("new-elm"), NOTICE, site("elm"))),
        Trace(feed("fir"), 0, later, 0, silent, new_feed=new_feed),
        BlogrollRead(feed("oak"), 0, later, sites=[site("wren")]),
        Introduction("wren.example", 0, later, blog=visited("wren")),
    )
    world.settings = ""
    world.open().close()
    return world


def test_a_new_home_is_followed_with_one_press(page, app, user):
    set_width(page, PHONE)
    open_app(page, app)
    assert names(page) == ["Ash", "Beech", "Alerts"]
    for words in ("Now writes at new-ash.example", NOTICE, "News of new-ash"):
        expect(item(page, "Ash")).to_contain_text(words)
    assert not is_too_wide(page)
    press(item(page, "Ash"), "Follow there")
    wait_for_outputs(page)
    assert feed("new-ash") in feeds_in(user, "proposed.opml")
    assert [row["posts"] for row in user.rows("blogs.csv") if "ash" in row["root"]] == ["2"]
    expect(item(page, "Ash")).to_contain_text("following")
    press(item(page, "Ash"), "Undo")
    expect(item(page, "Ash")).to_contain_text("Follow there")
    assert app.corrections == {}


def test_subscriptions_switch_or_stay(page, app, user):
    open_app(page, app)
    choose(page, "Found again")
    expect(item(page, "Mine").filter(has_text="new feed")).to_contain_text("fir.example/index.xml")
    press(item(page, "Ash"), "Not them")
    press(item(page, "Mine").filter(has_text="Now writes at"), "Switch")
    open_app(page, app, "subscriptions")
    press(page.locator("main .item", has_text="goes on in a new feed"), "Switch")
    wait_until(lambda: len(app.corrections) == 4)
    app.wait_for_outputs()
    assert feeds_in(user, "proposed.opml") == [feed("new-elm"), f"{site('fir')}/index.xml", feed("oak")]
    assert not any(blog.get("found") for blog in app.get("answer")["blogs"])


def test_a_finding_that_has_changed_is_not_accepted(app):
    status, body = app.request(
        "actions", {"name": "found", "blogs": [app.id_of("Ash")], "value": feed("other")}
    )
    assert (status, b"has changed" in body, app.corrections) == (400, True, {})


def test_a_dismissed_blog_has_no_finding_to_accept(app):
    app.act("drop", "Ash")
    status, _ = app.request(
        "actions", {"name": "found", "blogs": [app.id_of("Ash")], "value": feed("new-ash")}
    )
    assert (status, app.corrections) == (400, {site("ash"): {"drop": True}})


def test_a_recommendation_and_a_blog_of_unknown_kind(page, app, user):
    open_app(page, app)
    expect(item(page, "Alerts")).to_contain_text("kind unknown")
    press(item(page, "Alerts"), "Not a person")
    choose(page, "Recommended")
    for words in ("News of wren", "Oak: in their blogroll"):
        expect(item(page, "Wren")).to_contain_text(words)
    press(item(page, "Wren"), "Follow")
    wait_until(lambda: site("wren") in app.corrections)
    app.wait_for_outputs()
    assert feed("wren") in feeds_in(user, "proposed.opml")
    assert feed("alerts") in feeds_in(user, "others.opml")


def test_older_posts_are_asked_for_in_the_details(page, app, world):
    world.record(HistoryRead(feed("beech"), time.time(), time.time() + 3600, posts=120))
    page.route("**/jobs/update?*", lambda route: route.fulfill(json={}))
    open_app(page, app)
    with page.expect_request("**/jobs/update?*"):
        press(details(page, "Beech"), "Fetch older posts")
    expect(page.locator("#details")).to_contain_text("120 posts")
    assert app.corrections == {site("beech"): {"history": True}}
