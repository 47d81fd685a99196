"""Deciding on My list in Chromium, judged by what is then downloaded."""

import pytest
from lxml import etree
from playwright.sync_api import expect

from blogmap.items.observations import Poll
from tests.answer.world import World, feed, site
from tests.browser import (
    DESKTOP,
    PHONE,
    choose,
    close_details,
    details,
    go_to,
    is_too_wide,
    item,
    open_app,
    press,
    set_width,
    wait_for_outputs,
)

PAID = f"{feed('paid')}?key=s3cr3tk3y"


@pytest.fixture
def world(user):
    """Three feeds are gone and four have moved, one of them to an address without its key."""
    world = World(user.workspace)
    names = ("auk", "dodo", "huia", "martin", "swift", "tern", "robin", "wren")
    for name in (*names, "lark"):
        world.blog(name)
    for name in names[:3]:
        world.poll(name, status=410, failure="it answers 410", absent=True)
    for name in names[3:6]:
        world.poll(name, moved_to=feed(f"new-{name}"))
    world.record(Poll(PAID, 1, 200, moved_to=feed("paid")))
    world.write("robin", "lark", "auk")
    titles = {feed(name): name.title() for name in names} | {PAID: "Paid"}
    outlines = "".join(f'<outline text="{title}" xmlUrl="{url}"/>' for url, title in titles.items())
    (user.workspace / "list.opml").write_text(
        f'<opml><body><outline text="Birds">{outlines}</outline></body></opml>'
    )
    world.corrections = '"lark.example" = { follow = true }\n"owl.example" = { follow = true }\n'
    world.open().close()
    return world


def downloaded(page, label):
    with page.expect_download() as download:
        press(page, label)
    outlines = etree.parse(download.value.path()).iterfind(".//outline[@xmlUrl]")
    return {each.get("text"): (each.get("xmlUrl"), each.getparent().get("text")) for each in outlines}


@pytest.mark.parametrize("width", [DESKTOP, PHONE])
def test_gone_and_moved_feeds_are_decided_on_singly_and_all_at_once(page, app, width):
    set_width(page, width)
    open_app(page, app, "subscriptions")
    assert not is_too_wide(page)
    press(item(page, "Auk"), "Keep")
    press(item(page, "Martin"), "Accept")
    press(page, "Drop 2 gone")
    press(page, "Accept 2 new addresses")
    wait_for_outputs(page)
    expect(page.locator(".chip", has_text="Need a look")).to_contain_text("1")
    expect(item(page, "Paid")).to_contain_text("without your key")
    expect(page.locator(".invitation")).to_contain_text("no working feed known yet: owl.example")
    moved = {name: feed(f"new-{name}") for name in ("martin", "swift", "tern")}
    feeds = {name: feed(name) for name in ("auk", "robin", "wren")} | moved | {"paid": PAID}
    assert downloaded(page, "Download my list") == {
        name.title(): (url, "Birds") for name, url in feeds.items()
    } | {"Lark": (feed("lark"), "Found by blogmap")}
    assert app.corrections[feed("tern")] == {"feed": feed("new-tern")}


def test_the_never_cited_can_be_dropped_though_some_have_moved(page, app):
    open_app(page, app, "subscriptions")
    choose(page, "Never cited")
    press(page, "Drop these 7")
    assert list(downloaded(page, "Download my list")) == ["Auk", "Robin", "Lark"]


def test_following_names_whom_its_download_leaves_out(page, app):
    open_app(page, app, "people?show=following")
    expect(page.locator(".invitation")).to_contain_text("leaves out 1 blog that you follow")
    assert list(downloaded(page, "Download OPML")) == ["Lark"]


def test_a_start_saved_unchanged_and_a_feed_typed_as_a_file(page, app):
    before = app.corrections
    open_app(page, app, "people?show=following")
    dialog = details(page, "Lark")
    press(dialog, "Set where it starts")
    press(dialog, "Save")
    expect(dialog.locator("form")).to_have_count(0)
    assert app.corrections == before
    close_details(page)

    go_to(page, "Subscriptions")
    dialog = details(page, "Dodo")
    press(dialog, "Set its feed")
    dialog.locator(".field input").fill("feed.xml")
    press(dialog, "Save")
    close_details(page)
    assert downloaded(page, "Download my list")["Dodo"] == (f"{site('dodo')}/feed.xml", "Birds")
