"""Ticking blogs in the report, and downloading them."""

from lxml import etree

from tests.browser import choose, go_to, item, press, texts
from tests.exporters.report.answers import PAID_FEED, answer_of, blog, crowd, neighbourhood, post, saying


def download(page):
    with page.expect_download() as started:
        press(page.locator("body > .bar"), "Download OPML")
    return etree.parse(started.value.path())


def ticked(page):
    return texts(page, "main .item:has(:checked) .name")


def test_the_download_holds_the_ticked_blogs_as_the_user_wrote_them(show):
    page = show(neighbourhood())
    assert download(page).xpath("//outline/@text") == ["Found by blogmap", "Orchard", "Átlas"]
    page.get_by_label("Tick Orchard").click()
    go_to(page, "People", "Sites")
    for name in ("Ledger", "Kiln"):
        item(page, name).get_by_role("checkbox").click()
    assert ticked(page) == ["Ledger", "Átlas", "Kiln"]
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


def test_ticks_outlast_a_reload_back_and_a_later_run(show, tmp_path):
    page = show(neighbourhood())
    press(page, "Clear")
    page.get_by_label("Tick Sleepy").click()
    (elsewhere := tmp_path / "elsewhere.html").write_text("Elsewhere")
    page.goto(elsewhere.as_uri())
    later = neighbourhood()
    later.blogs.reverse()
    for come_back in (page.go_back, page.reload, lambda: show(later)):
        come_back()
        assert ticked(page) == ["Sleepy"]
        assert download(page).xpath("//@xmlUrl") == ["https://sleepy.example/feed"]


def test_a_moved_subscription_downloads_with_its_new_address(show):
    answer = neighbourhood()
    answer.subscriptions[-1].moved_to = "https://walled.example/moved.xml"  # which is never cited
    page = show(answer, "subscriptions")
    press(page, "Clear")
    choose(page, "All")
    for name in ("Wanderer", "Walled"):
        page.get_by_label(f"Tick {name}").click()
    assert download(page).xpath("//@xmlUrl") == [
        "https://wanderer.example/atom.xml",
        "https://walled.example/moved.xml",
    ]


def test_a_new_blog_whose_feed_has_moved_downloads_with_its_new_address(show):
    moved = blog("orchard", "new", post("pears", "2024-01-01"), new_feed="https://orchard.example/new.xml")
    assert download(show(answer_of([moved]))).xpath("//@xmlUrl") == [moved.new_feed]


def test_all_that_a_search_finds_can_be_ticked_though_not_all_is_drawn(show):
    page = show(crowd(400), "sites?words=ring1")
    press(page, "Clear")
    press(page, "Tick these")
    assert len(download(page).xpath("//@xmlUrl")) == 100


def test_other_peoples_text_stays_text_in_the_download(show):
    text = '"/><outline xmlUrl="https://other.example/feed'
    assert download(show(saying(text)[0])).xpath("//outline[@xmlUrl]/@text") == [text]
