"""The report in Chromium."""

import tomllib
from itertools import combinations
from math import dist
from statistics import mean

import pytest
from lxml import etree

from blogmap.config import Correction
from tests.exporters.report.answers import PAID_FEED, answer_of, blog, crowd, neighbourhood, post, saying


def texts(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_inner_texts()]


def names(page):
    return texts(page, ".blog .name")


def open_row(page, name):
    page.locator(".blog .name").get_by_text(name, exact=True).click()


def open_everything(page):
    for one in page.locator("summary, .blog .name").all():
        one.click()


def download(page):
    with page.expect_download() as started:
        page.get_by_role("button", name="Download OPML").click()
    return etree.parse(started.value.path())


def boxes(page, selector):
    return page.locator(selector).evaluate_all(
        "all => all.map(one => ({name: one.textContent, ...one.getBoundingClientRect().toJSON()}))"
    )


def test_it_opens_on_the_answer(show):
    page = show(neighbourhood())
    assert texts(page, "h1, #summary, #warnings li") == [
        "The neighbourhood of mine.example",
        "4 posts (2021–2024) with 17 links to 10 sites, compared with your 7 subscriptions.",
        "2 pages could not be read.",
        "list.opml: 1 outline has no address.",
    ]
    assert texts(page, "#answer :is(h2, li, summary):visible") == [
        "3 to add",
        "Orchard orchard.example 4 posts",
        "Átlas atlas.example · Aggregated 2 posts",
        "Sleepy dormant sleepy.example 1 post",
        "2 moved",
        "Wanderer Feed: http://wanderer.example/feed → https://wanderer.example/feed",
        "Átlas Your links: oldatlas.example → atlas.example",
        "1 gone",
        "Ember HTTP 410 · cited 2 times",
        "Changed hands (1)",
        "Failing, but not given up (1)",
        "Blocked: may still work in your reader (1)",
        "1 never cited",
        "Flicker failing flicker.example/feed · last post 2023-01-02",
    ]
    assert texts(page, "#unexplained li:has(li)") == [
        "down.example Unreachable · HTTP 503 down.example/notes/1 in On tea · 2024-05-01",
        "later.example Unvisited later.example/notes/1 in Without an address",
    ]


def test_an_empty_answer_says_what_is_missing(show):
    page = show(answer_of())
    assert texts(page, "#summary, #gone, #years p, #unexplained p") == [
        "0 posts with 0 links to 0 sites.",
        "– gone Give your reader’s subscription list with -a opml=FILE to find out.",
        "No post that cites a blog has a date.",
        "Every link is explained.",
    ]
    assert page.locator("#ticks").is_hidden()


def test_years_count_dated_links_and_keep_the_gaps(show):
    page = show(neighbourhood())
    assert texts(page, "#years thead th") == ["Blog", "2021", "2022", "2023", "2024"]
    assert texts(page, "#years tbody tr:first-child > *") == ["Orchard", "1", "", "", "2"]
    show(answer_of([blog("old", "new", post("now", "2024-01-01"), post("then", "0001-01-01"))]))
    assert texts(page, "#years thead th") == ["Blog", "1", "2024"]


def test_search_filter_and_sort(show):
    page = show(neighbourhood())
    for words, found in {"ÁTLAS": ["Átlas"], "tea kiln": ["Kiln"], "dormant": ["Sleepy"], "(": []}.items():
        page.fill("#search", words)
        assert names(page) == found
    page.fill("#search", "")
    for _ in range(2):
        page.get_by_role("button", name="Last cited").click()
        assert names(page)[-1] == "later.example"  # undated
    page.select_option("#status", "new")
    page.get_by_role("button", name="Site", exact=True).click()
    assert names(page) == ["Lapsed", "Orchard", "Sleepy"]
    page.get_by_role("button", name="Site", exact=True).click()
    assert names(page) == ["Sleepy", "Orchard", "Lapsed"]
    assert texts(page, "#found, [aria-sort=descending]") == ["3 of 10 sites", "Site"]


def test_a_row_opens_to_its_evidence(show):
    page = show(neighbourhood())
    open_row(page, "Orchard")
    assert texts(page, ".opened li")[::3] == [
        "2024-05-01 On tea orchard link 1 · orchard.example/notes/1 Evidence: its host",
        "undated Without an address orchard link 4 · orchard.example/notes/4 Evidence: its host",
    ]
    assert texts(page, ".opened li:last-child a") == ["orchard.example/notes/4"]
    open_row(page, "Orchard")
    assert texts(page, ".opened") == []


def test_the_download_holds_the_ticked_blogs_as_the_user_wrote_them(show):
    page = show(neighbourhood())
    assert download(page).xpath("//outline/@text") == ["Found by blogmap", "Orchard", "Átlas"]
    page.locator("#to-add").get_by_label("Tick Orchard").uncheck()
    assert not page.locator("#blogs").get_by_label("Tick Orchard").is_checked()
    page.select_option("#status", "subscribed")
    page.get_by_role("button", name="Tick these").click()
    opml = download(page)
    assert opml.xpath("//outline/@text") == [
        "Money",
        "My ledger",
        "Rest",
        "Kiln",
        "Found by blogmap",
        "Átlas",
    ]
    assert opml.xpath("//@xmlUrl | //@colour") == [
        *(PAID_FEED, "green", "http://kiln.example/rss", "https://atlas.example/feed")
    ]


def test_the_download_holds_a_new_blog_whose_feed_has_moved(show):
    moved = blog("orchard", "new", post("pears", "2024-01-01"))
    moved.new_feed = "https://orchard.example/new.xml"
    assert download(show(answer_of([moved]))).xpath("//@xmlUrl") == [moved.new_feed]


def test_a_large_answer_is_drawn_in_part_but_searched_and_ticked_whole(show):
    page = show(crowd(10_000))
    assert page.locator("*").count() < 2_000
    page.click("#more-blogs")
    assert len(names(page)) == 120
    page.fill("#search", "-9999")
    assert names(page) == ["ring3-9999.example"]
    assert len(download(page).xpath("//@xmlUrl")) == 10_000


def test_corrections_are_lines_to_copy(show):
    page = show(neighbourhood(corrections={"https://plain.example": Correction(ignore=True)}))
    open_row(page, "plain.example")
    assert texts(page, ".opened .paste") == []  # it waits for the feed's address
    lines = []
    for kind, typed in {
        "feed": 'plain.example/"a"\\',
        "same_as": "http://b.example",
        "own": "",
        "root": "",
    }.items():
        page.select_option(".opened select", kind)
        if typed:
            page.fill(".opened input", typed)
        lines.append(tomllib.loads(page.inner_text(".opened .paste code")))
        assert ("replace it" in page.inner_text(".correction")) == (kind != "root")
    assert lines == [
        {"https://plain.example": {"feed": 'https://plain.example/"a"\\'}},
        {"https://plain.example": {"same_as": "http://b.example"}},
        {"https://plain.example": {"own": True}},
        {"https://plain.example/notes": {"root": "https://plain.example/notes"}},
    ]
    page.get_by_text("Changed hands (1)").click()
    page.get_by_text("I still want it").click()
    page.locator("#gone").get_by_role("button", name="Copy").click()
    page.get_by_role("button", name="Copied").wait_for()
    assert (
        page.evaluate("navigator.clipboard.readText()") == '"https://sold.example/feed" = { accept = true }'
    )


@pytest.mark.parametrize("width", [1280, 340])
def test_the_map_is_legible_and_keeps_circles_together(page, show, width):
    page.set_viewport_size({"width": width, "height": 800})
    show(crowd(200))
    nodes, marks = boxes(page, ".node"), boxes(page, ".node .mark")
    assert len(nodes) >= 12
    assert marks[0]["width"] > marks[-1]["width"]
    apart = {True: [], False: []}
    for a, b in combinations(nodes + boxes(page, ".you"), 2):
        assert a["right"] <= b["x"] or b["right"] <= a["x"] or a["bottom"] <= b["y"] or b["bottom"] <= a["y"]
        apart[a["name"][:5] == b["name"][:5]].append(dist((a["x"], a["y"]), (b["x"], b["y"])))
    assert mean(apart[True]) < 0.7 * mean(apart[False])


def test_the_map_by_keyboard(show):
    page = show(neighbourhood())
    assert "shop.example" not in texts(page, ".node")
    page.get_by_role("button", name="Not a blog 1").press("Space")
    assert "shop.example" in texts(page, ".node")
    for key in ("Tab", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    assert texts(page, "dialog[open] :is(h2, h3)") == ["Ledger", "3 links in 3 posts", "Correct it"]
    page.keyboard.press("Escape")
    assert page.locator(":focus").get_attribute("aria-label") == "Ledger: Subscribed, 3 links in 3 posts"
    assert texts(page, ".faded") == ["later.example"]  # the one blog that shares no post with it
    page.keyboard.press("Tab")
    assert page.locator(":focus").get_attribute("id") == "search"


def test_on_a_phone_nothing_is_too_wide_and_no_password_shows(show):
    page = show(neighbourhood())
    page.set_viewport_size({"width": 320, "height": 640})
    open_everything(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    assert "ledger.example/feed" in page.inner_html("main")
    assert "hunter2" not in page.inner_html("main")


def test_colours_follow_the_system_until_switched(show):
    page = show(answer_of())
    background = "getComputedStyle(document.documentElement).backgroundColor"
    light = page.evaluate(background)
    page.emulate_media(color_scheme="dark")
    page.get_by_role("button", name="Dark colours", pressed=True).wait_for()
    assert page.evaluate(background) != light
    page.click("#theme")
    assert page.evaluate(background) == light


@pytest.mark.parametrize("text", ['</script><!--<script><img src=x alt="$style">\\', "javascript:void(0)"])
def test_other_peoples_text_stays_text(show, text):
    page = show(saying(text))
    open_everything(page)
    assert names(page) == [text, text]
    assert page.locator("img, a:not([href^='#'])").count() == 0
    assert tomllib.loads(page.inner_text(".opened .paste code")) == {text: {"ignore": True}}
    assert download(page).xpath("//outline[@xmlUrl]/@text") == [text]


def test_the_policy_forbids_requests(show, web, faults):
    page = show(answer_of())
    refused = """url => new Promise(done => {
        addEventListener("securitypolicyviolation", event => done(event.effectiveDirective));
        fetch(url).catch(() => {});
    })"""
    assert page.evaluate(refused, web.env["http_proxy"]) == "connect-src"
    faults.clear()
