"""Coming back to `review` after a week of polls."""

import time
from email.utils import formatdate

from playwright.sync_api import expect

from blogmap.dates import DAY
from tests.browser import bar, go_to, item, open_app, press, texts, wait_for_outputs
from tests.neighbours import HOME, blog, days_pass, my_posts, opml, rss
from tests.web import redirect


def post(name, title, days_ago=None, text="I wrote this myself."):
    date = {"pubDate": formatdate(time.time() - days_ago * DAY)} if days_ago else {}
    return {"title": title, "link": f"http://{name}.example/{title}/", "description": text, **date}


def test_the_second_week_opens_on_what_has_happened_since_the_first(page, user, web, start):
    def publish(name, *posts, at="feed/"):
        web[f"http://{name}.example/{at}"] = rss(
            f"http://{name}.example/", *posts, title=f"{name.title()}’s blog"
        )

    cited = [blog(web, f"http://{name}.example/") for name in ("ann", "bob", "cat")]
    for name, days in {"ann": 20, "bob": 30, "cat": 15, "dan": 40}.items():
        publish(name, post(name, f"{name}-first", days))
    user.crawl("archive", start=my_posts(user, cited), opml=opml(user, "http://dan.example/feed/"))
    open_app(page, app := start(), "")
    press(item(page, "Ann’s blog"), "Follow")  # so it has opened on People
    wait_for_outputs(page)
    go_to(page, "New")
    expect(page.locator(".latest h3")).to_have_text(["ann-first", "dan-first"])
    app.stop()

    reply = post("ann", "reply", 25, f'I answer <a href="{HOME}0/">you</a>.')  # found now, though it is old
    publish("ann", post("ann", "second", 2), post("ann", "ann-first", 20), reply, post("ann", "undated"))
    publish("dan", post("dan", "moving", 1), post("dan", "dan-first", 40), at="new/")
    web["http://dan.example/feed/"] = redirect("http://dan.example/new/")
    for _ in range(2):
        days_pass(user, 4)
        user.crawl("feeds")
    later = start()
    expect(bar(page)).to_contain_text(f"started again, at {later.host}")

    open_app(page, later, "")
    for _ in ("opened", "reloaded"):
        expect(page.locator(".latest h3")).to_have_text(
            ["moving", "second", "ann-first", "reply", "dan-first"]
        )
        assert texts(page, "[data-fresh] h3") == ["moving", "second", "reply"]
        assert texts(page, ".changes .tag") == ["mention", "moved"]
        assert texts(page, ".changes small")[0] == "Ann’s blog links to your post Post 0 · found today"
        page.reload()
    page.locator(".changes").get_by_role("link", name="reply").click()
    expect(page.locator("#reader .prose")).to_have_text("I answer you.")
    page.keyboard.press("Escape")
    page.locator(".awaiting a", has_text="to decide on").click()
    expect(page.locator("main .name")).to_have_count(2)

    later.stop()
    open_app(page, start(), "")
    expect(page.locator(".calm")).to_contain_text("No new mention")
    assert texts(page, "[data-fresh]") == []
    press(page, "What happened before")
    assert sorted(texts(page, ".changes .tag")) == ["mention", "moved"]
