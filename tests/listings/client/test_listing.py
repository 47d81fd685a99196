import asyncio

import pytest

from blogmap import BlogmapError, Listing
from tests.listings.sites import numbers, paged, stories
from tests.web import Reply

NEWS = "https://news.example/"


@pytest.fixture(autouse=True)
def news(web, user, monkeypatch):
    web.sites["news.example"] = paged(stories(9), 3)
    monkeypatch.chdir(user.folder)
    for name, value in web.env.items():
        monkeypatch.setenv(name, value)


def test_queries_are_lazy_and_share_one_crawl(web, user):
    listing, called = Listing(NEWS), []
    every, odd = listing.query(), listing.query(lambda row: row["title"][-1] in "13579", limit=3)
    callback = listing.query(
        callback=lambda row: (called.append(row), len(called) == 4 and callback.cancel())
    )
    assert web.urls == []
    assert (numbers([next(every)]), web.urls) == ([9], [NEWS])
    late = listing.query(limit=1)
    every.cancel()
    assert [numbers(rows) for rows in (odd, every, late, called)] == [[9, 7, 5], [], [9], [9, 8, 7, 6]]
    assert web.urls == [NEWS, f"{NEWS}?page=2"]
    assert listing.outcome == "6 rows, 2 pages read. Stopped because no more were asked for."
    assert list(user.folder.iterdir()) == []


def test_it_works_twice_and_inside_an_event_loop(user):
    listing = Listing(NEWS, name="news", workspace=user.workspace)

    async def inside():
        for row in listing:  # leaving the loop frees the workspace
            first = row
            break
        return [first], [row async for row in listing]

    assert list(map(numbers, asyncio.run(inside()))) == [[9], list(range(9, 0, -1))]
    assert len(user.rows("listings/news/rows.csv")) == 9


def test_a_failure_is_raised_after_the_rows_so_far(web):
    web[f"{NEWS}?page=2"], rows = Reply(status=403), []
    listing = Listing(NEWS)
    listing.query(callback=rows.append)
    with pytest.raises(BlogmapError, match=r"Cannot read page 2, .*: it answers 403"):
        listing.run()
    assert numbers(rows) == [9, 8, 7]


def test_mistakes_are_raised_before_any_crawl():
    with pytest.raises(BlogmapError, match="The fields are title, url"):
        Listing(NEWS).query("price > 1")
    with pytest.raises(BlogmapError, match="Give workspace="):
        Listing(NEWS, visit=True)


def test_details_are_fetched_as_they_are_asked_for_and_warnings_are_logged(web, caplog):
    web["https://news.example/all"] = "".join(stories(40))
    web.sites["news.example"] = lambda hit: (
        None if "robots" in hit.url else f"<h1>Story</h1><b>{hit.url[-2:]}</b>"
    )
    with Listing(f"{NEWS}all", details={"day": "b", "price": ".prise"}) as listing:
        assert [row["day"] for row in listing.query("day < 40", limit=1)] == ["39"]
    assert len(web.urls) == 3
    assert "Nothing matched in any row for price" in caplog.text


def test_numbers_in_json_stay_numbers(web):
    web[NEWS] = Reply(
        '{"cars": [{"n": 1.5, "sold": true}, {"n": 1500, "sold": false}]}', type="application/json"
    )
    rows = Listing(NEWS, rows="cars", fields={"n": "n", "sold": "sold"}).query("n < 2 and sold == true")
    assert list(rows) == [{"n": 1.5, "sold": True, "page": NEWS}]
