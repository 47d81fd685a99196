"""The Links view in Chromium, from a real check to a patch that git applies."""

import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser import (
    DESKTOP,
    PHONE,
    bar,
    choose,
    is_too_wide,
    open_app,
    press,
    set_width,
    texts,
    wait_for_outputs,
)
from tests.link_health.pages import article
from tests.link_health.wayback_machine import WaybackMachine
from tests.neighbours import my_posts
from tests.stages.link_checks.test_check import days_pass
from tests.web import Reply, redirect

GONE, SHOP, OLD = (f"http://{name}.example/grafting-wax" for name in ("gone", "shop", "old"))
POSTS = {
    "2020-06-01-pears.md": f"[Wax]({GONE}), [a]({SHOP}), [b]({SHOP}-knife) ![](//pics.example/1.png)",
    "2021-06-01-plums.md": f"[Moved]({OLD}), <http://busy.example/>, <http://lost.example/a> and café.",
}


@pytest.fixture
def site(user, web):
    archive = WaybackMachine(web)
    for url in (GONE, SHOP, f"{SHOP}-knife"):
        archive.keep(url, "2020-05-01", article("Grafting wax"))
    web[OLD], web[OLD.replace("old", "new")] = redirect(OLD.replace("old", "new")), article("Grafting wax")
    web["http://busy.example/"] = Reply(status=403)
    site = user.file("site/_config.yml", "url: https://mine.example").parent
    for name, text in POSTS.items():
        user.file(f"site/_posts/{name}", f"---\ntitle: On {name[11:-3]}\n---\n{text}\n")
    user.crawl("archive", start=site, visit="no")
    for _ in range(2):
        user.crawl("links", "-s", "BLOGMAP_WAYBACK_DELAY=0")
        days_pass(user, 1)
    return site


def row(page, url):
    return page.locator(".links li li").filter(has=page.locator(f'a[href="{url}"]'))


def facts(page):
    return texts(page, ".links li li > div:first-child")


@pytest.mark.parametrize("width", [DESKTOP, PHONE])
def test_links_are_found_left_and_patched(page, site, start, width):
    set_width(page, width)
    open_app(page, app := start(), "links")
    assert texts(page, ".chip") == ["Dead 5", "Moved 1", "Unsure 1"]
    assert facts(page)[0] == f"{GONE[7:]} Wax · it answers 404 → web.archive.org/web/20200501120000/{GONE}"
    assert facts(page)[3] == (
        "pics.example/1.png picture it answers 404 Not in the patch: the Wayback Machine has no good capture"
    )
    assert not is_too_wide(page)
    assert texts(page, "#views [aria-current]") == ["Links 4"]
    page.keyboard.type("jj")
    assert page.locator(".item:focus a").first.get_attribute("href") == SHOP
    page.get_by_role("searchbox").fill("PLUMS")
    assert texts(page, ".links h3, .chip") == ["Dead 1", "Moved 1", "Unsure 1", "On plums"]
    choose(page, "Moved")
    assert facts(page) == [f"{OLD[7:]} Moved · it redirects permanently → new.example/grafting-wax"]
    page.get_by_role("searchbox").fill("")
    choose(page, "Dead")

    def offset():
        return row(page, "http://lost.example/a").bounding_box()["y"] - row(page, SHOP).bounding_box()["y"]

    before = offset()
    press(row(page, SHOP), "Leave host")
    wait_for_outputs(page)
    assert offset() == before
    expect(page.locator(".links .left")).to_have_count(2)
    press(row(page, GONE), "Leave link")
    wait_for_outputs(page)
    assert app.corrections == {"http://shop.example": {"mend": False}, GONE: {"mend": False}}
    press(bar(page), "Undo")
    expect(page.locator(".links .left")).to_have_count(2)

    with page.expect_download() as download:
        press(page, "Download the patch")
    expect(page.locator(".patch")).to_contain_text("The patch replaces 2 links in 2 files")
    subprocess.run(["git", "apply", download.value.path()], cwd=site, check=True)
    pears, plums = ((site / "_posts" / name).read_text() for name in POSTS)
    assert (pears.count("web.archive.org"), pears.count(f"({SHOP}")) == (1, 2)
    assert plums.endswith(POSTS["2021-06-01-plums.md"].replace("//old", "//new") + "\n")

    choose(page, "Left")
    press(row(page, SHOP), "Stop leaving it")
    wait_for_outputs(page)
    assert "mend" not in app.config_file.read_text()
    page.get_by_label("The folder of your blog").fill("nowhere")
    press(page, "Download the patch")
    expect(page.locator(".patch")).to_contain_text("nowhere is not a folder")


def test_the_first_check_is_started_from_the_page(page, user, web, start):
    web[OLD] = article("Grafting wax")
    user.crawl("archive", start=my_posts(user, OLD), visit="no")
    open_app(page, start(), "links")
    press(page, "Check them now")
    expect(page.get_by_text("1 of 1 link or picture")).to_be_visible()
