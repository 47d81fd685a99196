"""Choosing the blogroll in Chromium, and the page that is published."""

import json

import pytest
from playwright.sync_api import expect

from tests.answer.world import World, feed, site
from tests.browser import DESKTOP, PHONE, bar, is_too_wide, item, open_app, press, set_width, wait_for_outputs

TITLE = "Elm <img src=x onerror=alert(1)>"


@pytest.fixture
def world(user):
    world = World(user.workspace)
    for name in ("ash", "beech", "cedar", "fir"):
        world.blog(name, description=f"Notes on {name} trees.")
    world.blog("elm", title=TITLE)
    world.write("ash", "cedar", "fir")
    folders = {"Friends": ["ash", "beech", "elm", "unvisited"], "Private": ["cedar"]}
    outlines = "".join(
        f'<outline text="{folder}">'
        + "".join(f'<outline text="{name.title()}" xmlUrl="{feed(name)}"/>' for name in names)
        + "</outline>"
        for folder, names in folders.items()
    )
    (user.workspace / "list.opml").write_text(f"<opml><body>{outlines}</body></opml>")
    world.open().close()
    return world


def expect_preview(page, *names):
    expect(page.get_by_role("region", name="Preview").locator(".blogroll-name")).to_have_text(list(names))
    assert not is_too_wide(page)


@pytest.mark.parametrize("width", [DESKTOP, PHONE])
def test_from_no_blogroll_to_a_published_one(page, app, user, width):
    config_before = app.config_file.read_bytes()
    set_width(page, width)
    open_app(page, app, "blogroll")
    press(page, "Start a blogroll")
    expect_preview(page, "Ash", "Cedar")
    page.get_by_label("Also the people").check()
    expect_preview(page, "Ash", "Cedar", "Fir")
    for _ in range(2):
        press(bar(page), "Undo")
    wait_for_outputs(page)
    assert app.config_file.read_bytes() == config_before

    press(page, "Start a blogroll")
    page.get_by_label("Friends").check()
    expect_preview(page, "Ash", "Beech", TITLE, "Unvisited")
    page.get_by_label("Beech is in the blogroll").uncheck()
    page.get_by_label("Cedar is in the blogroll").check()
    press(item(page, "Ash"), "Note")
    page.get_by_label("Your note").fill("Taught me <grafting>")
    press(page, "Save")
    expect_preview(page, "Cedar", "Ash", TITLE, "Unvisited")
    expect(page.locator(".blogroll-note")).to_have_text("Taught me <grafting>")

    press(page, "Publish…")
    page.get_by_label("The folder of your site").fill("../site")
    press(page, "Save")
    expect(page.locator("#roll-form .bar")).to_contain_text("There is no folder")
    (user.folder / "site").mkdir()
    press(page, "Save")
    expect(page.locator("#roll-form")).to_be_empty()
    wait_for_outputs(page)
    blogs = json.loads((user.folder / "site/blogroll.json").read_bytes())["blogs"]
    assert [(blog["url"], blog["folder"], blog["note"]) for blog in blogs] == [
        (site("cedar"), "", ""),
        (site("ash"), "Friends", "Taught me <grafting>"),
        (site("elm"), "Friends", ""),
    ]

    page.goto((user.folder / "site/blogroll.html").as_uri())
    expect(page.get_by_role("heading")).to_have_text(["Blogroll", "Friends"])
    assert not is_too_wide(page)
