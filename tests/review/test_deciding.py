"""A sitting in `review`: nothing moves under the hand, and what goes wrong is said and can be put right."""

import pytest
from playwright.sync_api import expect

from tests.answer.world import site
from tests.browser import (
    DESKTOP,
    PHONE,
    bar,
    choose,
    details,
    go_to,
    item,
    names,
    open_app,
    press,
    set_width,
    texts,
    wait_for_outputs,
)
from tests.neighbours import blog, my_posts, rss
from tests.review.app import PEOPLE, wait_until


def tops(page):
    return page.eval_on_selector_all(
        "main .item", "all => all.map(each => Math.round(each.getBoundingClientRect().top))"
    )


def wait_for_the_next_answer(page):
    """The bar says that the outputs are written only once the page has the answer that goes with them."""
    wait_for_outputs(page)
    with page.expect_response("**/status?*"):
        pass


def drop_once(page, path):
    page.route(f"**/{path}?*", lambda route: route.abort(), times=1)


@pytest.mark.parametrize("width", [DESKTOP, PHONE])
def test_no_decision_moves_a_card_or_a_row(page, app, width):
    set_width(page, width)
    open_app(page, app)
    for view, name, decision in [
        ("people", "Beech", "Follow"),
        ("people", "Cedar", "Dismiss"),
        ("subscriptions?show=all", "Sold", "Accept new owner"),
    ]:
        page.evaluate("view => location.hash = view", view)
        (button := item(page, name).get_by_role("button", name=decision)).hover()
        before = names(page)[:3], pytest.approx(tops(page)[:3], abs=1)
        button.click()
        wait_for_the_next_answer(page)
        assert (names(page)[:3], tops(page)[:3]) == before


def test_people_who_are_found_meanwhile_come_below_those_in_view(page, world, app):
    open_app(page, app)
    page.keyboard.type("jj")
    before = tops(page)[:3]
    world.blog("oak")
    for _ in range(20):
        world.write("oak")
    world.open().close()
    app.config_file.touch()
    expect(item(page, "Oak")).to_have_count(1)
    assert (tops(page)[:3], texts(page, ".item:focus .name")) == (before, ["Beech"])
    assert 3 <= names(page).index("Oak") < len(PEOPLE)
    choose(page, "To decide")
    assert names(page)[0] == "Oak"


def test_a_recommended_card_stays_where_it_was_decided_on(page, user, web, start):
    hosts = "friend", "fig", "plum", "sloe"
    cited, *strangers = (blog(web, f"http://{name}.example/", title=name.title()) for name in hosts)
    links = " ".join(f'I liked <a href="{url}">this</a>.' for url in strangers)
    web["http://friend.example/feed/"] = rss("http://friend.example/", {"link": cited, "description": links})
    user.crawl("archive", start=my_posts(user, cited))
    open_app(page, start(), "people?show=recommended")
    before = names(page), tops(page)
    press(item(page, before[0][0]), "Follow")
    press(item(page, before[0][1]), "Dismiss")
    wait_for_the_next_answer(page)
    assert (names(page), tops(page), texts(page, ".outcome")) == (*before, ["following", "dismissed"])


def test_a_double_click_is_one_decision(page, world, start):
    world.corrections = '"ash.example" = { title = "Rowan", kind = "person" }'
    world.open().close()
    open_app(page, app := start())
    item(page, "Beech").get_by_role("button", name="Dismiss").dblclick()
    dialog = details(page, "Rowan")
    dialog.get_by_role("button", name="Remove").first.dblclick()
    wait_for_the_next_answer(page)
    assert texts(page, ".corrections button") == ["Removed", "Remove"]
    assert (len(app.corrections[site("ash").removeprefix("https://")]), app.corrections[site("beech")]) == (
        1,
        {"drop": True},
    )


def test_undo_takes_back_what_it_stands_beside(page, app):
    open_app(page, app)
    press(item(page, "Ash"), "Follow")
    press(page, "Dismiss the remaining 7")
    press(item(page, "Elm"), "Undo")
    wait_for_outputs(page)
    assert [name for name in PEOPLE if site(name) not in app.corrections] == ["elm"]

    press(item(page, "Elm"), "Follow")
    drop_once(page, "undo")
    press(bar(page), "Undo")
    expect(bar(page)).to_contain_text("Not undone")
    press(bar(page), "Undo")
    wait_for_outputs(page)
    assert [name for name in PEOPLE if site(name) not in app.corrections] == ["elm"]

    press(bar(page), "Hide")
    page.keyboard.press("u")
    wait_until(lambda: page.title() and site("elm") in app.corrections)


def test_a_lost_request_is_soon_forgotten(page, app):
    drop_once(page, "answer")
    open_app(page, app)
    drop_once(page, "actions")
    press(item(page, "Ash"), "Follow")
    expect(bar(page)).to_contain_text("Not saved: The request did not get through.Following Ash")
    drop_once(page, "status")
    press(item(page, "Beech"), "Follow")
    wait_for_outputs(page)
    assert (texts(page, ".decided .name"), "Not saved" in bar(page).inner_text()) == (["Beech"], False)


def test_the_keyboard_keeps_its_place_through_a_merge_and_reaches_the_chips(page, app):
    open_app(page, app)
    page.keyboard.type("jj\n")
    press(page.locator("#details"), "Merge into another")
    page.keyboard.type("larch\n")
    wait_for_the_next_answer(page)
    page.keyboard.press("j")
    assert texts(page, ".item:focus .name") == ["Cedar"]
    page.keyboard.press("Shift+Tab")
    assert texts(page, ".chip:focus") == ["To decide 7"]


def test_on_a_phone_back_closes_the_details_and_the_sorted_figure_shows(page, app):
    set_width(page, PHONE)
    open_app(page, app)
    go_to(page, "People", "Sites")
    press(page.locator("thead"), "Your links")
    assert item(page, "Ash").locator("[data-column=links]").inner_text() == "8"
    dialog = details(page, "Ash")
    page.go_back()
    expect(dialog).to_be_hidden()
    assert texts(page, "#views [aria-current], [aria-sort]") == ["Sites", "Your links"]
    press(details(page, "Ash"), "Close")
    page.go_back()
    expect(page.locator("main")).to_have_attribute("data-view", "people")
