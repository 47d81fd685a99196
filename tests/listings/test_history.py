"""A saved listing through bad days: nothing is withdrawn on the word of one, and each is asked again."""

import json
import sqlite3
from contextlib import closing

import pytest

from blogmap.dates import DAY, HOUR
from blogmap.items.listing_rows import ListingNotes, Row
from blogmap.listings.history import RowOrder, is_due
from tests.conftest import CHECKOUT
from tests.listings.sites import feed_of, let_days_pass, numbers, paged, printed, stories
from tests.listings.walks import document
from tests.web import Reply, redirect

NEWS, SECOND = "https://news.example/", "https://news.example/?page=2"
NOTICE = document("<h1>Prace konserwacyjne</h1><p>Wracamy wkrótce.</p>", "Przerwa")
LINKS = "".join(f'<li><a href="https://host.example/{n}">Stan usługi numer {n}</a> tutaj' for n in range(5))


def stored(user):
    return numbers(user.rows("listings/news/rows.csv"))


def down_from(newest, oldest=1):
    return list(range(newest, oldest - 1, -1))


@pytest.mark.parametrize(
    ("url", "reply", "cause"),
    [
        (SECOND, NOTICE, 'another page stands in its place, "Przerwa"'),
        (SECOND, redirect(f"{NEWS}down", 302), "another page stands in its place"),
        (SECOND, redirect(NEWS, 302), "The listing ends without 8 rows"),
        (SECOND, Reply("", 404), "it answers 404"),
        (NEWS, NOTICE, "Cannot read page 1"),
        (NEWS, document(f"<ul>{LINKS}</ul>", "Przerwa"), "another page stands in its place"),
    ],
    ids=["notice", "redirect to one", "redirect home", "missing", "first page", "first page with links"],
)
def test_a_bad_day_withdraws_nothing_and_the_next_run_reads_everything(web, user, url, reply, cause):
    web.sites["news.example"], web[f"{NEWS}down"] = paged(stories(9), 3), NOTICE
    user.crawl("listing", start=NEWS, name="news")
    web.sites["news.example"], web[url] = paged(stories(11), 3), reply
    assert cause in user.crawl("listing", name="news", status=1).stderr.splitlines()[-1]
    assert stored(user) == down_from(9 if url == NEWS else 11)
    del web[url]
    assert "4 pages read" in user.crawl("listing", name="news").stderr
    assert stored(user) == sorted(numbers(feed_of(user, "news")), reverse=True) == down_from(11)


@pytest.mark.parametrize("link", ["/?page={}", ""], ids=["linked", "counted"])
def test_a_missing_page_is_believed_after_a_week_and_the_loss_is_counted(web, user, link):
    web.sites["news.example"] = paged(stories(9), 3, link)
    user.crawl("listing", start=f"{NEWS}?page=1", name="news")
    web[SECOND] = Reply("", 404)
    user.crawl("listing", name="news", full="yes", status=1)
    assert stored(user) == down_from(9)
    let_days_pass(user, 8)
    assert "6 rows withdrawn" in user.crawl("listing", name="news").stderr
    assert stored(user) == down_from(9, 7)
    del web[SECOND]  # a great loss is looked into again, although the first page has nothing new
    user.crawl("listing", name="news")
    assert stored(user) == down_from(9)


def test_a_listing_that_ends_naturally_may_shrink_at_once_and_is_read_whole_each_month(web, user):
    web.sites["news.example"] = paged(stories(12), 3, link="")
    user.crawl("listing", start=f"{NEWS}?page=1", name="news")
    web.sites["news.example"] = paged(stories(12, 9), 3, link="")
    assert len(printed(user.crawl("listing", name="news"))) == 12
    let_days_pass(user, 31)
    assert "8 rows withdrawn" in user.crawl("listing", name="news").stderr


def test_a_listing_that_release_1_cut_short_heals(web, user):
    with closing(sqlite3.connect(user.file("workspace/blogmap.sqlite", ""))) as db:
        db.executescript((CHECKOUT / "tests/store/format_1.sql").read_text())
    user.file("workspace/listings/shop/listing.toml", 'start = "http://shop.example/"')
    items = [f'<li><a href="/item/{n}">Item number {n}</a></li>' for n in range(9)]
    web.sites["shop.example"], web["http://shop.example/?page=2"] = paged(items[1:], 2), NOTICE
    user.crawl("listing", name="shop", status=1)
    kept = [(row["title"][-1], row["root"]) for row in user.rows("listings/shop/rows.csv")]
    assert kept == [(n, "http://shop.example") for n in "120"]
    del web["http://shop.example/?page=2"]
    assert len(printed(user.crawl("listing", name="shop"))) == 8


@pytest.mark.parametrize(
    ("flags", "arguments", "rows"),
    [
        (["-s", "CLOSESPIDER_ITEMCOUNT=4"], {}, 4),
        (["-s", "CLOSESPIDER_PAGECOUNT=3"], {}, 6),  # robots.txt is one
        ([], {"limit": 2}, 2),
        ([], {"max_pages": 1}, 3),
    ],
)
def test_a_limit_for_one_run_writes_its_rows_and_withdraws_nothing(web, user, flags, arguments, rows):
    web.sites["news.example"] = paged(stories(9), 3)
    user.crawl("listing", start=NEWS, name="news")
    web.sites["news.example"] = paged(stories(12), 3)
    done = user.crawl(
        "listing", "-O", "rows.json", "-O", "-:jsonl", *flags, name="news", full="yes", **arguments
    )
    assert (
        numbers(printed(done))
        == numbers(json.loads((user.folder / "rows.json").read_text()))
        == down_from(12)[:rows]
    )
    assert stored(user) == list(dict.fromkeys([*down_from(12)[:rows], *down_from(9)]))
    assert numbers(printed(user.crawl("listing", name="news"))) == down_from(12)


def test_no_key_of_the_start_address_reaches_the_log(web, user):
    start = f"{NEWS}SECRET1/list?key=SECRET2/x=="
    web[start] = "".join(stories(3)) + '<a href="?key=SECRET2%2Fx%3D%3D&page=2">Next</a>'
    runs = [
        user.crawl("listing", "-L", "DEBUG", start=start, name="news", status=1, **{"detail.x": "b"}),
        user.crawl("listing", start=NEWS, name="news", status=2),
    ]
    assert "Cannot read page 2" in runs[0].stderr
    assert "SECRET" not in "".join(
        [(user.workspace / "runs/listing.json").read_text(), *(run.stderr for run in runs)]
    )


def test_an_empty_page_withdraws_nothing_until_it_has_held(web, user):
    web.sites["news.example"] = paged(stories(9), 3)
    user.crawl("listing", start=NEWS, name="news")
    web[SECOND] = web[f"{NEWS}?page=3"] = document("<p>Wir sind gleich wieder da.</p>")
    assert "ends without 6 rows" in user.crawl("listing", name="news", full="yes", status=1).stderr
    assert stored(user) == down_from(9)
    let_days_pass(user, 8)
    assert "6 rows withdrawn" in user.crawl("listing", name="news").stderr


def test_new_rows_are_found_at_the_end_of_a_listing(web, user):
    web.sites["news.example"] = paged(stories(9)[::-1], 3)
    user.crawl("listing", start=NEWS, name="news")
    web.sites["news.example"] = paged(stories(11)[::-1], 3)
    assert numbers(printed(user.crawl("listing", name="news"))) == down_from(11)[::-1]


class Earlier(set):
    def has(self, row):
        return row["title"] in self


@pytest.mark.parametrize(
    ("titles", "days", "believed", "newest_first"),
    [
        ("abcdefgh", "", None, None),
        ("abcdefgh", "87654321", None, True),
        ("abcdefgh", "18765432", None, True),  # a pinned row
        ("abcdefgh", "12345678", None, False),
        ("abcdefgh", "87564345", None, False),
        ("XYabcdefgh", "", None, True),
        ("abcXdefgh", "", None, True),
        ("abcdXefgh", "987654321", True, False),
        ("abcdefgh", "87654321", False, False),
    ],
)
def test_old_pages_are_skipped_only_where_new_rows_come_first(titles, days, believed, newest_first):
    order = RowOrder(Earlier("abcdefgh"))
    dates = (f"2024-03-0{day}" for day in days)
    order.add([Row({"title": title, "date": next(dates, "")}, NEWS) for title in titles])
    assert order.is_newest_first(believed) is newest_first


@pytest.mark.parametrize(
    ("hours_ago", "failing_for", "due"),
    [(0, None, False), (23, None, False), (23.9, None, True), (-48, None, True), (0, 0, True), (2, 6, False)],
)
def test_a_daily_listing_is_due(hours_ago, failing_for, due):
    now = 1e9
    ran_at = now - hours_ago * HOUR
    notes = ListingNotes(
        ran_at=ran_at, failing_since=0 if failing_for is None else ran_at - failing_for * HOUR
    )
    assert is_due(notes, DAY, now) is due
