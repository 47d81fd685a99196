"""`review` in Chromium, from a click to the files."""

import pytest
from filelock import FileLock
from lxml import etree
from playwright.sync_api import expect

from blogmap.items.parsed_feeds import Entry, Feed
from tests.answer.world import feed, site
from tests.browser import (
    DESKTOP,
    PHONE,
    bar,
    choose,
    close_details,
    details,
    go_to,
    is_too_wide,
    item,
    names,
    open_app,
    press,
    set_width,
    texts,
    wait_for_outputs,
)
from tests.neighbours import HOME, blog, feeds_in, merged_links, my_posts, opml, outputs, rss
from tests.review.app import PAID_FEED, PEOPLE, wait_until

MINE = {"https://kept.example": {"ignore": True}}


def correct(page, name, correction, typed=None, chosen=None):
    dialog = details(page, name)
    press(dialog, correction)
    if typed is not None:
        dialog.locator(".field input").fill(typed)
        if chosen:
            dialog.get_by_role("radio", name=chosen).check()
        assert not is_too_wide(page)
        press(dialog, "Save")
        expect(dialog.locator("form")).to_have_count(0)
    close_details(page)


@pytest.mark.parametrize("width", [DESKTOP, PHONE])
def test_every_action_reaches_the_files_and_can_be_undone(page, app, user, width):
    app.wait_for_outputs()
    config_before, lists_before = app.config_file.read_bytes(), lists(user)
    set_width(page, width)
    open_app(page, app)
    expected = dict(MINE)

    def is_saved(address, **said):
        expected[address] = said
        wait_until(lambda: page.title() and app.corrections == expected)

    press(item(page, "Larch"), "Follow")
    is_saved(site("larch"), follow=True)
    press(item(page, "Beech"), "Dismiss")
    is_saved(site("beech"), drop=True)
    correct(page, "Cedar", "Organisation")
    is_saved(site("cedar"), kind="organisation")
    correct(page, "Elm", "Rename", 'Elm "&" <b>more</b>')
    is_saved(site("elm"), title='Elm "&" <b>more</b>')
    correct(page, "Fir", "Merge into another", "as", "Ash")
    is_saved(site("fir"), same_as=site("ash"))
    correct(page, "Hazel", "It is my own address")
    is_saved(site("hazel"), own=True)
    go_to(page, "People", "Sites")
    choose(page, "All")
    correct(page, "Plain", "Set its feed", "plain.example/hidden.xml")
    is_saved(site("plain"), feed="https://plain.example/hidden.xml")
    correct(page, "shop.example", "Ignore the site")
    is_saved(site("shop"), ignore=True)
    correct(page, "host.example", "Set where it starts", "host.example/hers/")
    is_saved("https://host.example/hers", root="https://host.example/hers")
    go_to(page, "Subscriptions")
    press(item(page, "Sold"), "Accept new owner")
    is_saved(feed("sold"), accept=True)
    choose(page, "Never cited")
    press(item(page, "Paid"), "Drop")
    is_saved(feed("paid"), drop=True)
    assert "hunter2" not in page.content()

    wait_for_outputs(page)
    offered = [feed("larch"), feed("ash"), feed("elm"), feed("holly"), "https://plain.example/hidden.xml"]
    assert feeds_in(user, "new.opml") == offered
    assert feeds_in(user, "proposed.opml") == [feed("sold"), feed("quiet"), feed("still"), feed("larch")]
    assert sorted(feeds_in(user, "others.opml")) == [feed("cedar"), feed("gazette")]
    assert "https://casino.example/0" in merged_links(user)
    rows = {row["root"]: row for row in user.rows("blogs.csv")}
    assert [rows[site(name)]["status"] for name in ("hazel", "shop")] == ["own", "ignored"]
    assert (rows[site("elm")]["title"], site("fir") in rows) == ('Elm "&" <b>more</b>', False)
    assert "https://host.example/hers" in rows
    assert app.config_file.read_bytes().startswith(config_before)
    written = outputs(user)
    user.scrapy("export")
    assert outputs(user) == written

    go_to(page, "People")
    page.reload()
    expect(page.locator("main .name")).to_have_text(["Ash", 'Elm "&" <b>more</b>', "Holly", "Plain"])
    for _ in range(len(expected) - len(MINE)):
        press(bar(page), "Undo")
    wait_for_outputs(page)
    assert (app.config_file.read_bytes(), lists(user)) == (config_before, lists_before)
    assert PAID_FEED in feeds_in(user, "proposed.opml")
    choose(page, "To decide")
    expect(page.locator("main .name")).to_have_text([name.title() for name in PEOPLE])


def lists(user):
    return {file: content for file, content in outputs(user).items() if file.suffix in (".opml", ".csv")}


@pytest.mark.parametrize("width", [DESKTOP, PHONE])
def test_a_decision_of_another_day_can_be_taken_back(page, world, start, user, width):
    world.corrections = (
        '"ash.example" = { follow = true }\n"beech.example/feed" = { drop = true }\n'
        '"quiet.example/feed" = { drop = true }\n'
        '"cedar.example" = { same_as = "elm.example" }\n"shop.example" = { ignore = true }\n'
    )
    world.open().close()
    app = start()
    set_width(page, width)
    open_app(page, app, "people?show=following")
    press(item(page, "Ash"), "Unfollow")
    choose(page, "Dismissed")
    press(item(page, "Beech"), "Restore")
    go_to(page, "Subscriptions")
    choose(page, "Dropped")
    press(item(page, "Quiet"), "Keep")
    go_to(page, "People", "Sites")
    choose(page, "All")
    for name in ("Elm", "shop.example"):
        correct(page, name, "Remove")
    wait_for_outputs(page)
    assert app.corrections == {}
    assert feeds_in(user, "new.opml") == list(map(feed, PEOPLE))


def test_one_sitting_by_keyboard(page, app):
    open_app(page, app)
    page.keyboard.type("f")  # with no blog chosen
    page.keyboard.type("jfdfu")
    assert texts(page, ".decided :is(.name, .outcome)") == ["Ash", "following", "Beech", "dismissed"]
    assert texts(page, ".item:focus .name") == ["Cedar"]
    page.keyboard.type("djjjjf")
    page.get_by_role("button", name="Dismiss the remaining 4").press("Enter")
    assert "nobody left" in page.inner_text(".empty")
    page.get_by_role("link", name="Add the 2 that you follow to your reader").press("Enter")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download OPML").press("Enter")
    assert etree.parse(download.value.path()).xpath("//@xmlUrl") == [feed("ash"), feed("larch")]
    assert [list(app.corrections[site(name)]) for name in PEOPLE] == [["follow"], *[["drop"]] * 6, ["follow"]]

    go_to(page, "Subscriptions")
    choose(page, "Dormant")
    press(page, "Drop these 2")
    wait_for_outputs(page)
    assert [app.corrections[feed(name)] for name in ("quiet", "still")] == [{"drop": True}] * 2


def test_the_page_answers_before_the_server_does_and_keeps_its_place_after(page, app):
    open_app(page, app)
    held = []
    page.route("**/actions?*", lambda route: held.append(route))
    page.keyboard.type("jf")
    assert (texts(page, ".decided .name"), app.corrections) == (["Ash"], MINE)
    assert "Saving…" in bar(page).inner_text()
    wait_until(lambda: page.title() and held)
    held[0].continue_()
    wait_for_outputs(page)
    assert (texts(page, ".decided .name"), texts(page, ".item:focus .name")) == (["Ash"], ["Beech"])


def test_a_report_of_one_runs_arguments_gives_way_to_the_saved_answer(page, world, start, user):
    world.export(min_posts=8)
    with FileLock(user.workspace / ".lock"):
        open_app(page, start())
        expect(page.locator("main .name")).to_have_text([name.title() for name in PEOPLE])


def test_a_merge_is_a_choice_among_other_known_blogs(page, app):
    open_app(page, app)
    dialog = details(page, "Hazel")
    press(dialog, "Merge into another")
    choices = {"ha": [], "https://www.holly.example/": ["Holly holly.example"], "plain": [], "hollly": []}
    for typed, offered in choices.items():
        dialog.locator(".field input").fill(typed)
        assert texts(page, ".option") == offered
    press(dialog, "Save")
    assert (bar(page).count(), app.corrections) == (0, MINE)


def test_ignoring_a_host_leaves_the_separate_blogs_below_it(page, world, start):
    world.write("https://club.example/rules", "https://club.example/~north/a-post")
    open_app(page, app := start(), "sites?show=all&words=club")
    correct(page, "club.example", "Ignore the site")
    wait_for_outputs(page)
    page.reload()
    expect(page.locator("tbody [data-column=status]")).to_have_text(["Ignored", "Unvisited"])
    assert app.corrections == MINE | {site("club"): {"ignore": True}}


def test_what_cannot_be_saved_is_shown_and_put_back(page, app):
    open_app(page, app)
    dialog = details(page, "Ash")
    press(dialog, "Set its feed")
    dialog.locator(".field input").fill("not an address")
    press(dialog, "Save")
    expect(bar(page)).to_contain_text("Not saved: The address must be a web address")
    assert dialog.locator(".field input").input_value() == "not an address"
    press(bar(page), "OK")
    close_details(page)

    sound = app.config_file.read_text()
    app.config_file.write_text(broken := f'{sound}"{PAID_FEED}" = {{ folow = true }}')
    press(item(page, "Ash"), "Follow")
    expect(bar(page)).to_contain_text("Not saved: ")
    assert '"https://paid.example/feed".folow is not a known key' in bar(page).inner_text()
    assert (texts(page, ".decided"), app.config_file.read_text()) == ([], broken)
    press(bar(page), "OK")
    expect(bar(page)).to_contain_text("is not a known key")

    app.config_file.write_text(f'{sound}"ash.example" = {{ title = "Rowan" }}  # by hand\n')
    press(item(page, "Rowan"), "Follow")
    wait_for_outputs(page)
    assert (
        app.config_file.read_text()
        == f'{sound}"ash.example" = {{ title = "Rowan", follow = true }}  # by hand\n'
    )
    app.stop()
    expect(bar(page)).to_contain_text("does not answer")


def test_outputs_that_cannot_be_written_are_shown_and_tried_again(page, app, user):
    app.wait_for_outputs()
    (obstacle := user.workspace / "new.opml").unlink()
    obstacle.mkdir()
    open_app(page, app)
    press(item(page, "Ash"), "Dismiss")
    expect(bar(page)).to_contain_text(f"the outputs are not up to date. Cannot write {obstacle}")
    obstacle.rmdir()
    press(bar(page), "Try again")
    wait_for_outputs(page)
    assert feeds_in(user, "new.opml")[0] == feed("beech")


def test_it_waits_for_another_run_and_shows_what_a_poll_brings(page, app, user, web):
    app.wait_for_outputs()
    open_app(page, app)
    before = outputs(user)
    with FileLock(user.workspace / ".lock", timeout=0):
        press(item(page, "Ash"), "Dismiss")
        expect(bar(page)).to_contain_text("wait for another run")
        assert (outputs(user), app.corrections[site("ash")]) == (before, {"drop": True})
    wait_for_outputs(page)
    assert feed("ash") not in feeds_in(user, "new.opml")

    news = {"title": "Just in", "link": f"{site('beech')}/new", "pubDate": "01 Jan 2999 00:00:00 GMT"}
    web[feed("beech")] = rss(site("beech"), news, title="Beech")
    assert "polled" in user.crawl("feeds", force="yes").stderr
    expect(item(page, "Beech")).to_contain_text("Just in")


@pytest.mark.parametrize("width", [DESKTOP, PHONE])
def test_a_recommendation_can_be_followed_and_the_next_run_finds_its_feed(page, user, web, start, width):
    quince, medlar = blog(web, "http://quince.example/", title="Quince"), blog(web, "http://medlar.example/")
    cited = blog(web, "http://friend.example/")
    links = " ".join(f'I liked <a href="{url}">this</a>.' for url in (quince, medlar, f"{HOME}0/"))
    entry = {"title": "Reading", "link": cited, "description": links}
    web["http://friend.example/feed/"] = rss("http://friend.example/", entry, title="Friend")
    user.crawl("archive", start=my_posts(user, cited), opml=opml(user, "http://friend.example/feed/"))
    set_width(page, width)
    open_app(page, app := start(), "mentions")
    assert "links to your post Post 0" in page.inner_text(".posts")
    go_to(page, "People")
    choose(page, "Recommended")
    assert "Friend: Reading" in item(page, "Quince").inner_text()
    press(item(page, "Quince"), "Follow")
    press(item(page, "A blog"), "Dismiss")
    wait_for_outputs(page)
    assert app.corrections == {
        "http://quince.example": {"follow": True},
        "http://medlar.example": {"drop": True},
    }
    assert user.rows("recommended.csv") == []
    choose(page, "Dismissed")
    assert names(page) == ["medlar.example"]
    choose(page, "Following")
    user.crawl("feeds")
    expect(item(page, "Quince")).to_contain_text("Their latest posts")
    assert feeds_in(user, "new.opml") == ["http://quince.example/feed/"]


def test_another_origin_changes_nothing_even_with_the_token(page, app, web, faults):
    action = f'{{"name": "drop", "blogs": ["{app.id_of("Ash")}"]}}'
    web[f"{web.origin}/"] = "<p>Another page.</p>"
    page.goto(web.origin)
    target = app.address.replace("/?", "/actions?")
    post = "([url, body]) => fetch(url, {method: 'POST', mode: 'no-cors', body}).then(() => {}, () => {})"
    page.evaluate(post, [target, action])
    assert page.evaluate("url => fetch(url).then(() => 'read', () => 'refused')", app.address) == "refused"
    assert app.corrections == MINE
    faults.clear()
    open_app(page, app)
    page.evaluate(post, [target, action])
    assert app.corrections == MINE | {site("ash"): {"drop": True}}


@pytest.mark.parametrize("width", [DESKTOP, PHONE])
def test_searching_the_stored_entries(page, world, start, width):
    def entries(name, *years):
        text = "🍐 <p>Grafting a &lt;b&gt;café&lt;/b&gt; quince</p>"
        return [
            Entry(
                link=f"{site(name)}/{n}",
                title=f"{name} {n}",
                summary=text,
                published=(year - 1969.5) * 31_557_600,
            )
            for n, year in enumerate(years)
        ]

    for name, years in {"oak": (2019, 2021), "yew": [2023] * 25}.items():
        world.poll(name, feed=Feed(name.title(), site(name), entries(name, *years)))
    set_width(page, width)
    open_app(page, start(), "search")
    results, status = page.locator(".results h3"), page.locator(".results [role=status]")
    page.keyboard.type("CAFE graft*")
    expect(status).to_have_text("The best 20")
    assert texts(page, ".results li:first-child :is(p, mark)") == [
        "🍐 Grafting a <b>café</b> quince",
        "Grafting",
        "café",
    ]
    press(page, "Show more")
    expect(results).to_have_count(27)
    page.get_by_label("Blog:").fill("oak.example")
    expect(results).to_have_count(2)
    page.get_by_label("Since").fill("2020")
    expect(results).to_have_text(["oak 1"])
    page.reload()
    expect(results).to_have_text(["oak 1"])
    assert not is_too_wide(page)
    page.get_by_label("Until").fill("2020-12")
    expect(status).to_have_text("0 entries")
    page.get_by_label("Until").fill("soon")
    expect(status).to_contain_text("Until must be a date")
