"""Finding and reading the stored entries in `review`."""

import json
import random
import re

import pytest
from playwright.sync_api import expect

from blogmap.items.parsed_feeds import Entry, Feed
from tests.answer.world import site
from tests.browser import DESKTOP, PHONE, details, is_too_wide, item, open_app, press, set_width, texts
from tests.review.app import wait_until

YEAR = 31_557_600
UNCLEANED = """
<script>window.ran = 1</script><img src="x" onerror="window.ran = 1"><svg onload="window.ran = 1"></svg>
<a href="javascript:window.ran = 1">script</a> <a href="">here</a> <a href="?">query</a> <a href="#x">part</a>
<iframe src="/"></iframe><form action="/actions"><button>Go</button></form>
<meta http-equiv="refresh" content="0">
<p id="details" class="bar" onclick="window.ran = 1">Plain words</p>
"""


def grove(world, *entries):
    world.poll("oak", feed=Feed("Oak’s Grove", site("oak"), list(entries)))


def entry(name, year=None, content="<p>Of quinces.</p>"):
    published = year and (year - 1969.5) * YEAR
    link = f"{site('oak')}/{name}"
    return Entry(link=link, base=link, title=name, content=content, published=published)


@pytest.mark.parametrize("width", [DESKTOP, PHONE])
def test_an_entry_opens_whole_and_its_pictures_load_only_on_request(page, world, start, web, width):
    web[picture := f"{web.origin}/pear.png"] = "not quite a picture"
    content = f"""<h1>Grafting</h1><p>See <a href="/tools">my tools</a>.</p><pre>{"long " * 80}</pre>
        <img src="{picture}" alt="A pear"><p>The end.</p>"""
    grove(world, entry("Spring", 2020, content))
    set_width(page, width)
    open_app(page, start(), "search?words=grafting")
    page.get_by_role("link", name="Spring").click()
    reader = page.locator("#reader")
    expect(reader.locator(".prose :is(h3, p, .picture)")).to_have_text(
        ["Grafting", "See my tools.", "A pear", "The end."]
    )
    addresses = {link.inner_text(): link.get_attribute("href") for link in reader.locator("a").all()}
    assert [addresses[name] for name in ("my tools", "Original", "Wayback Machine")] == [
        "https://oak.example/tools",
        "https://oak.example/Spring",
        "https://web.archive.org/web/20200702/https://oak.example/Spring",
    ]
    assert (is_too_wide(page), web.hits) == (False, [])
    with page.expect_request(picture) as sent:
        press(reader, "Load 1 picture")
    assert not sent.value.all_headers().get("referer")
    page.go_back()
    expect(reader).to_be_hidden()
    assert texts(page, ".results h3") == ["Spring"]


def test_markup_that_the_store_let_through_runs_nothing_and_leads_nowhere(page, world, start, faults):
    grove(world, entry("Spring", 2020))
    open_app(page, start(), "search?blog=oak.example")
    page.route("**/entry?*", lambda route: route.fulfill(json=route.fetch().json() | {"markup": UNCLEANED}))
    page.get_by_role("link", name="Spring").click()
    page.get_by_text("Plain words").click()
    markup = " ".join(page.inner_html(".prose").split())
    assert markup == 'script here query part <p class="">Plain words</p>'
    assert page.evaluate("window.ran") is None
    faults[:] = [
        fault for fault in faults if "Content Security Policy" not in str(fault)
    ]  # said while parsing


def test_no_soup_of_tags_gives_an_attribute_that_runs_loads_or_leads_home(page, app, faults):
    pieces = [
        *re.findall("<[^>]*>", UNCLEANED),
        *(
            f"<{slash}{tag}>"
            for slash in ("", "/")
            for tag in ("math", "mtext", "table", "noscript", "style", "video")
        ),
        *('<a href="https://b.example/">', '<mi href="/">', '<img src="https://b.example/" name="body">'),
        *("<!--", "-->", '<p title="', '">', "words", '<input name="childNodes">', "<frameset>"),
    ]
    chance = random.Random(1)
    soups = ["".join(chance.choices(pieces, k=12)) for _ in range(500)]
    open_app(page, app)
    attributes = page.evaluate(
        """async soups => {
            const { safeElements } = await import("review/markup.js");
            const holder = document.createElement("div");
            holder.append(...soups.flatMap(safeElements));
            const attributes = [...holder.querySelectorAll("*")].flatMap(each => [...each.attributes]);
            return attributes.map(({ name, value }) => [name, value]);
        }""",
        soups,
    )
    assert {name for name, _ in attributes} <= {"class", "data-alt", "href", "rel", "target", "title"}
    assert {value for name, value in attributes if name == "href"} == {"https://b.example/"}
    faults[:] = [fault for fault in faults if "Content Security Policy" not in str(fault)]


def test_a_blog_is_browsed_with_no_words_and_the_keys_go_through_its_entries(page, world, start):
    grove(world, entry("Timeless"), entry("Old", 2001), entry("Late", 2021))
    open_app(page, start(), "search")
    page.get_by_label("Blog:").fill("oak's")
    page.wait_for_function("document.querySelector('datalist').options.length == 1")
    assert page.get_attribute("datalist option", "value") == "Oak’s Grove"
    expect(page.locator(".results h3")).to_have_text(["Late", "Old", "Timeless"])
    assert texts(page, ".results .day") == ["2021-07-02", "2001-07-02", "undated"]
    page.get_by_label("Search your posts").press("ArrowDown")
    page.keyboard.type("j\n")
    expect(page.locator("#reader h2")).to_have_text("Old")
    page.keyboard.press("Escape")
    expect(page.locator(".item:focus h3")).to_have_text("Old")


def test_a_cards_headlines_open_in_the_reader_and_its_details_lead_to_the_rest(page, app):
    open_app(page, app)
    item(page, "Ash").get_by_role("link", name="Part 1").click()
    expect(page.locator("#reader h2")).to_have_text("Part 1")
    press(page.locator("#reader"), "Close")
    details(page, "Ash").get_by_role("link", name="Read all").click()
    expect(page.locator(".results h3")).to_have_text(["Part 0", "Part 1", "Part 2"])


def test_results_are_marked_as_mine_can_be_sorted_and_never_stand_under_other_words(page, world, start):
    grove(world, entry("Quince quince", 2001), entry("Late", 2021, "<p>A quince, and much else besides.</p>"))
    world.write("ash", year=2010, text="My quince has flowered.")
    open_app(page, start(), "search?words=quince")
    expect(page.locator(".results h3").first).to_have_text("Quince quince")
    press(page, "Newest first")
    expect(page.locator(".results h3")).to_have_text(["Late", "A post yours", "Quince quince"])

    held = []
    page.route("**/search?*", lambda route: held.append(route), times=1)
    page.get_by_label("Search your posts").fill("flowered")
    wait_until(lambda: page.title() and held)
    assert texts(page, ".results h3") == []
    held[0].abort()
    expect(page.locator(".results h3")).to_have_text(["A post yours"])


def test_an_entry_that_is_not_stored_is_refused_in_words(app):
    for query in ("number=99999", f"number={'9' * 30}", "number=-1", "url=x&blog=ash.example", ""):
        status, body = app.request(f"entry?{query}")
        assert (status, json.loads(body)) == (400, {"failure": "blogmap has no copy of that entry."})
