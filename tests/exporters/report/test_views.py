"""What the report shows, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from blogmap.config import Correction
from tests.browser import (
    DESKTOP,
    PHONE,
    choose,
    close_details,
    details,
    go_to,
    is_too_wide,
    item,
    names,
    press,
    set_width,
    texts,
)
from tests.exporters.report.answers import (
    answer_of,
    blog,
    crowd,
    health_of,
    neighbourhood,
    post,
    report_of,
    saying,
    with_links_back,
)


def facts(page):
    return dict(zip(texts(page, "#details dt"), texts(page, "#details dd"), strict=True))


def every_view(page):
    for tab in texts(page, "#tabs a"):
        go_to(page, tab)
        for view in texts(page, "#views a") or [None]:
            go_to(page, tab, *filter(None, [view]))
            yield


def everything_shown(page):
    """Goes through every view, list and blog's details. Yields at each."""
    for _ in every_view(page):
        yield
        for chip in page.locator("main .chip").all():
            chip.click()
            yield
        for name in page.locator("main .item .name").all():
            name.press("Enter")
            yield
            close_details(page)


def test_it_opens_on_people_with_enough_to_decide_by(show):
    page = show(neighbourhood())
    assert texts(page, "h1, #heading small, #tabs [aria-current], #warnings li") == [
        "The neighbourhood of mine.example",
        "4 posts (2021–2024) · 24 links to 14 sites · 7 subscriptions · 2 warnings",
        "People 3",
        "2 pages could not be read.",
        "list.opml: 1 outline has no address.",
    ]
    assert names(page) == ["Orchard", "Átlas", "Sleepy"]
    assert re.sub(r"\d+ years", "N years", texts(page, ".person")[0]) == (
        "Orchard orchard.example Pears, and how to keep them. 2 posts a week · last posted N years ago "
        "Their latest posts Pears of 2020-03-02 2020-03-02 Pears of 2020-02-01 2020-02-01 "
        "Cited in 4 of your posts On tea 2024-05-01 On maps 2024-02-01 On a bee’s year 2021-03-04"
    )
    choose(page, "Others")
    assert texts(page, ".person h2") == ["Gazette publication", "Lapsed unconfirmed"]


def test_it_names_the_command_for_its_workspace_and_has_no_lines_to_paste(show):
    page = show(neighbourhood(corrections={"https://orchard.example": Correction(kind="person")}))
    press(page.locator("#notices"), "Copy")
    page.get_by_role("button", name="Copied").wait_for()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.endswith("blogmap review --workspace '/home/me/my blog'")
    details(page, "Orchard")
    assert texts(page, "#details :is(code, .corrections li)") == [
        "orchard.example is of the kind person",
        copied,
    ]


def test_an_empty_answer_says_what_is_missing(show):
    page = show(answer_of())
    assert texts(page, "#heading small, .empty") == [
        "0 posts · 0 links to 0 sites",
        "There is nobody left to decide on.",
    ]
    go_to(page, "Subscriptions")
    assert "-a opml=FILE" in page.inner_text(".empty")
    assert page.locator(".bar").is_hidden()


def test_citations_are_grouped_by_post_and_called_the_users_own(show):
    page = show(neighbourhood())
    details(page, "Átlas")
    assert texts(page, "#details :is(section:last-child > h3, [data-list] > li)")[-4:-1] == [
        "Cited in 2 of your posts",
        "2024-02-01 On maps atlas link 1 · atlas.example/notes/1 atlas link 2 · atlas.example/notes/2",
        "2021-03-04 On a bee’s year atlas link 3 · atlas.example/notes/3",
    ]
    assert (facts(page)["Evidence"], facts(page)["Formerly"]) == ("Its host", "https://oldatlas.example")
    close_details(page)
    go_to(page, "People", "Sites")
    assert texts(page, "thead [data-column=posts]") == ["Your citing posts"]


@pytest.mark.parametrize(
    ("name", "health", "caution"),
    [
        ("Ember", "Gone", "Gone. It answers 410."),
        ("Sold", "Changed hands", "Changed hands. It is now https://sold.example/feed."),
    ],
)
def test_a_lapsed_feed_does_not_look_healthy(show, name, health, caution):
    page = show(neighbourhood(), "sites")
    assert health.lower() in item(page, name).inner_text()
    details(page, name)
    assert (texts(page, "#details .notice"), facts(page)["Health"]) == ([caution], health)


def test_details_open_at_their_top(show):
    many = [post(str(n), "2020-01-01") for n in range(40)]
    page = show(answer_of([blog("ash", "new", *many), blog("elm", "new", *many)]))
    page.set_viewport_size({"width": PHONE, "height": 400})
    dialog = details(page, "ash.example")
    press(dialog, "Show 35 more")
    dialog.evaluate("dialog => dialog.scrollTo(0, 150)")
    assert dialog.evaluate("dialog => dialog.scrollTop") == 150
    close_details(page)
    assert details(page, "elm.example").evaluate("dialog => dialog.scrollTop") == 0


def test_subscriptions_can_be_filtered_sorted_and_searched(show):
    page = show(neighbourhood(), "subscriptions")
    assert names(page) == ["Ember", "Sold", "Wanderer"]
    assert "its feed is now https://wanderer.example/atom.xml" in item(page, "Wanderer").inner_text()
    lists = {
        "Dormant": ["Flicker"],
        "Gone": ["Ember"],
        "Failing": ["Walled"],
        "Never cited": ["Walled", "Flicker"],
    }
    for label, listed in lists.items():
        choose(page, label)
        assert names(page) == listed
    page.get_by_role("button", name="Last posted").click()
    assert names(page) == ["Flicker", "Walled"]
    page.get_by_label("Search your subscriptions").fill("money")
    press(page, "Show 1 more among all")
    assert names(page) == ["Ledger"]


def test_an_ignored_subscription_is_not_called_never_cited(show):
    answer = neighbourhood()
    answer.subscriptions[-1].ignored = True
    page = show(answer, "subscriptions?show=uncited")
    assert names(page) == ["Flicker"]


def test_the_table_opens_on_people_and_lists_whom_the_user_has_stopped_citing(show):
    page = show(neighbourhood(), "sites")
    assert names(page) == ["Orchard", "Ledger", "Átlas", "Kiln", "Wanderer", "Ember", "Sold", "Sleepy"]
    lists = {
        "Publications": ["Gazette"],
        "No longer cited": ["Sleepy"],
        "Moved": ["Átlas"],
        "Unexplained": ["down.example", "later.example"],
    }
    for label, listed in lists.items():
        choose(page, label)
        assert names(page) == listed


def test_sites_can_be_sorted_and_filtered_by_status(show):
    page = show(neighbourhood(), "sites?show=all")
    for _ in range(2):
        page.get_by_role("button", name="Last cited").click()
        assert names(page)[-1] == "later.example"  # undated
    page.get_by_label("Status").select_option("new")
    press(page, "Site")
    assert names(page) == ["Gazette", "Lapsed", "Orchard", "Sleepy"]
    page.locator("[aria-sort=ascending] button").click()
    assert names(page) == ["Sleepy", "Orchard", "Lapsed", "Gazette"]
    assert texts(page, "main [role=status], [aria-sort=descending]") == ["4 sites", "Site"]


def test_search_takes_quotes_and_any_apostrophe_and_keeps_posts_apart(show):
    page = show(neighbourhood(), "sites")
    on_bees = ["Orchard", "Ledger", "Átlas", "Sleepy"]
    searches = {
        "ÁTLAS": ["Átlas"],
        "bee's": on_bees,
        "BEE’S": on_bees,
        '"a bee\'s year"': on_bees,
        "“bee‘s  year”": on_bees,
        "'a bee's'": on_bees,
        '"year bee': [],
        "tea kiln": ["Kiln"],
        "tea maps": [],  # Orchard is cited in a post on each
        "pears tea": ["Orchard"],
        "(": [],
        '"kil"': [],
        "iln": [],
        "kil*": ["Kiln"],
        '"a bee\'s ye*"': on_bees,
    }
    for words, found in searches.items():
        page.locator("main [type=search]").fill(words)
        assert names(page) == found, words


def test_search_shows_what_matched(show):
    page = show(neighbourhood(), "sites")
    page.locator("main [type=search]").fill('atl "bee\'s" "link 3"')
    assert texts(page, "tbody th") == [
        "Átlas atlas.example · formerly oldatlas.example In your post On a bee’s year · atlas link 3"
    ]
    assert texts(page, "mark") == ["Átl", "atl", "bee’s", "atl", "link 3"]
    page.locator("main [type=search]").fill("keep")
    assert texts(page, "small:has(mark)") == ["Pears, and how to keep them."]


def test_details_that_open_from_a_search_show_the_matching_posts_first(show):
    page = show(neighbourhood(), "sites")
    last = details(page, "Orchard").locator("[data-list=citations] > li > div > a").last.inner_text()
    close_details(page)
    page.locator("main [type=search]").fill(f'"{last}"')
    details(page, "Orchard")
    assert texts(page, "[data-list=citations] > li:first-child > div > a mark") == [last]


def test_the_search_and_the_filters_still_apply_after_back_and_reload(show, tmp_path):
    page = show(neighbourhood(), "sites")
    choose(page, "All")
    page.locator("main [type=search]").fill("tea")
    page.get_by_label("Status").select_option("new")
    (elsewhere := tmp_path / "elsewhere.html").write_text("Elsewhere")
    page.goto(elsewhere.as_uri())
    for come_back in (page.go_back, page.reload):
        come_back()
        controls = page.locator("main :is(input[type=search], select)").evaluate_all(
            "all => all.map(each => each.value)"
        )
        assert (controls, names(page)) == (["tea", "new"], ["Gazette", "Orchard"])


def test_an_address_with_unknown_choices_opens_the_usual_list(show):
    page = show(neighbourhood(), "sites?show=constructor&sort=__proto__&status=%")
    assert names(page)[:2] == ["Orchard", "Ledger"]


def test_a_large_answer_is_drawn_in_part_but_searched_whole(show):
    page = show(crowd(3000), "sites")
    assert page.locator("*").count() < 1500
    press(page, "Show 50 more of 2,970")
    assert len(names(page)) == 80
    page.locator("main [type=search]").fill("-2999")
    assert names(page) == ["ring3-2999.example"]


def test_dead_links_by_year_and_by_post(show):
    answer = neighbourhood()
    assert "crawl links" in show(answer, "links").inner_text(".empty")
    page = show(answer, "links", health_of(answer, "https://atlas.example"))
    assert texts(page, ".chart tr") == [
        "Cited in undated 2021 2024",
        "Share dead 0% 17% 13%",
        "Dead 0 1 2",
        "Links 3 6 15",
    ]
    assert texts(page, ".posts h3") == ["On maps", "On a bee’s year"]
    press(page, "2021: 1 of 6 links dead")
    assert texts(page, ".posts .list > li") == [
        "2021-03-04 On a bee’s year atlas.example/notes/3 atlas link 3 · it answers 404 "
        "→ archive.example/https://atlas.example"
    ]


def test_on_a_phone_a_tapped_year_stays_in_sight(show):
    answer = answer_of([blog("atlas", "new", *(post(year, f"{year}-06-01") for year in range(2005, 2025)))])
    page = show(answer, "links", health_of(answer, "https://atlas.example"))
    set_width(page, PHONE)
    (year := page.get_by_role("button", name="2010:")).click()
    expect(year).to_have_attribute("aria-pressed", "true")
    expect(year).to_be_in_viewport()


def test_mentions_are_listed_and_their_blog_is_marked(show):
    assert "No stored entry links" in show(neighbourhood(), "mentions").inner_text(".empty")
    page = show(with_links_back(neighbourhood()), "mentions")
    assert texts(page, "#views [aria-current], .posts li > div") == [
        "Mentions 1",
        "ledger replies Ledger links to your post On tea",
        "stranger replies stranger links to your post On tea",
    ]
    assert "Their links to your posts" in details(page, "Ledger").inner_text()
    assert texts(page, "#details [data-list=links-back] h3") == ["ledger replies"]
    close_details(page)
    page.get_by_role("link", name="Of the sites that you cite, 1 links back.").click()
    page.locator("main[data-view=sites]").wait_for()
    assert texts(page, "tbody th") == ["Ledger links back ledger.example"]


def test_a_recommendation_says_who_cited_it(show):
    page = show(with_links_back(neighbourhood()), "people?show=recommended")
    assert texts(page, ".person :is(h2, h3, li)") == [
        *("Notes at https://quince.example", "Their latest posts", "A post 2026-01-01"),
        *("Read by 2 of your people", "Ledger: Jam of 2025-01-02 2025-01-02", "Kiln"),
    ]
    details(page, "Notes at https://quince.example")
    assert texts(page, "[data-list=recommenders] > li") == [
        "Ledger last cited quince.example/jam Jam of 2025-01-02 2025-01-02",
        "Kiln last cited quince.example/jelly",
    ]


def test_the_keys_go_through_the_people_and_the_views(show):
    page = show(neighbourhood())
    for key in ("j", "j", "ArrowDown", "k", "x", "Enter"):
        page.keyboard.press(key)
    assert texts(page, "#details h2") == ["Átlas"]
    assert not page.locator("#details [type=checkbox]").is_checked()
    close_details(page)
    assert texts(page, ".item:focus .name") == ["Átlas"]
    page.keyboard.press("?")
    assert "Tick or untick" in page.inner_text("#keys")
    page.keyboard.press("Escape")
    page.keyboard.press("2")
    page.locator("main[data-view=subscriptions]").wait_for()
    choose(page, "All")
    page.keyboard.type("/kiln")
    assert names(page) == ["Kiln"]


@pytest.mark.parametrize("width", [DESKTOP, 320])
def test_nothing_is_too_wide_and_no_password_shows(page, show, width):
    set_width(page, width)
    answer = with_links_back(neighbourhood())
    answer.blogs[1].title = "Orchard" * 20
    show(answer, health=health_of(answer, "https://atlas.example"))
    shown = ""
    for _ in everything_shown(page):
        assert not is_too_wide(page)
        shown += page.inner_html("main") + page.inner_html("#details")
    assert "ledger.example/feed" in shown
    assert "hunter2" not in shown


def test_colours_follow_the_system_until_switched(show):
    page = show(answer_of())
    background = "getComputedStyle(document.documentElement).backgroundColor"
    light = page.evaluate(background)
    page.emulate_media(color_scheme="dark")
    page.get_by_role("button", name="Dark colours", pressed=True).wait_for()
    assert page.evaluate(background) != light
    page.click("#theme")
    page.reload()
    assert page.evaluate(background) == light


@pytest.mark.parametrize("text", ['</script><!--<script><img src=x alt="$style">\\', "javascript:void(0)"])
def test_other_peoples_text_stays_text(show, text):
    answer, health = saying(text)
    page = show(answer, health=health)
    assert names(page) == [text]
    for _ in everything_shown(page):
        assert page.locator("img, a:not([href^='#'])").count() == 0


def test_the_policy_runs_no_script_that_is_slipped_into_the_page(page, faults, tmp_path):
    slipped = (
        b'<script>ran = 1</script><script src="data:,ran = 1"></script><img src="data:," onerror="ran = 1">'
    )
    (path := tmp_path / "report.html").write_bytes(
        report_of(answer_of()).replace(b"<main>", slipped + b"<main>")
    )
    page.goto(path.as_uri())
    assert texts(page, "#tabs a")
    assert page.evaluate("window.ran") is None
    faults.clear()


def test_the_policy_forbids_requests(show, web, faults):
    page = show(answer_of())
    refused = """url => new Promise(done => {
        addEventListener("securitypolicyviolation", event => done(event.effectiveDirective));
        fetch(url).catch(() => {});
    })"""
    assert page.evaluate(refused, web.origin) == "connect-src"
    elsewhere = "url => import(url).then(() => 'ran', () => 'refused')"
    assert page.evaluate(elsewhere, f"{web.origin}/a.js") == "refused"
    assert web.hits == []
    faults.clear()
