"""The Posts view of `review`, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.browser import PHONE, bar, choose, is_too_wide, open_app, press, set_width, texts, wait_for_outputs
from tests.posts.themes import HOME, PLAIN, Written
from tests.review.app import wait_until
from tests.stages.posts.test_from_pages import publish, read, stored
from tests.stages.posts.test_left_out import with_a_handbook


@pytest.fixture
def app(web, user, start):
    publish(web, with_a_handbook(6) | PLAIN.pages(45))
    read(user, start=HOME)
    web.hits.clear()
    return start()


def test_pages_are_counted_in_and_out_with_one_press(page, app, user, web):
    set_width(page, PHONE)
    open_app(page, app, "posts")
    book = page.locator(".group", has_text="6 pages at own.example/handbook/")
    expect(book).to_contain_text("may be posts")
    expect(book).to_contain_text("6 links, 6 in no post")
    assert not is_too_wide(page)
    press(book, "Count in")
    expect(page.locator(".chip", has_text="Posts")).to_have_text("Posts 51")
    assert app.corrections == {f"{HOME}handbook/": {"post": True}}

    choose(page, "Posts")
    assert texts(page, ".shares button") == ["40", "5", "6"]
    press(page, "2020: 5 posts")
    newest = Written(44)
    post = page.locator(".posts li", has_text=newest.title)
    post.locator("summary").click()
    expect(post.locator("details li > a")).to_have_text(
        [url.removeprefix("https://") for url in newest.links]
    )
    assert not is_too_wide(page)
    press(post, "Leave out: it is no post")
    expect(post).to_have_count(0)
    wait_for_outputs(page)
    assert len(stored(user)) == 50 and PLAIN.url(newest) not in stored(user)

    choose(page, "Left out")
    press(page.locator(".group", has_text=newest.title), "Count in")
    wait_until(lambda: page.title() and app.corrections == {f"{HOME}handbook/": {"post": True}})
    press(bar(page), "Undo")
    wait_until(lambda: page.title() and app.corrections.get(PLAIN.url(newest)) == {"post": False})
    assert not web.hits
