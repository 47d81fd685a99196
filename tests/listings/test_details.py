import json

import pytest

from blogmap.errors import WrongUsage
from blogmap.listings.detail_fields import details_on
from blogmap.listings.listing_page import ListingPage
from blogmap.listings.page_rows import Extractor
from blogmap.listings.recipe import Recipe
from tests.listings.sites import feed_of, numbers, paged, printed, stories
from tests.listings.walks import document
from tests.web import Reply

NEWS = "https://news.example/"
DETAILS = {"detail.author": ".by", "detail.content": "article p"}


def own_page(n):
    return document(
        f'<article><b class=by>Writer {n}</b><p>All of {n}.</p><p><a href="map">Map</a></p></article>',
        f"Story {n}",
    )


@pytest.fixture(autouse=True)
def news(web):
    web.sites["news.example"] = paged(stories(9), 3)
    for n in range(1, 12):
        web[f"{NEWS}stories/{n}"] = own_page(n)


def fetched(web):
    found = sorted(int(url.rpartition("/")[2]) for url in web.urls if "/stories/" in url)
    web.hits.clear()
    return found


def test_a_feed_has_the_full_text_and_no_page_is_fetched_twice(web, user):
    user.crawl("listing", start=NEWS, name="news", **DETAILS)
    assert fetched(web) == list(range(1, 10))
    web.sites["news.example"] = paged(stories(11), 3)
    for arguments, wanted in (({}, [10, 11]), ({"full": "yes"}, [])):
        rows = printed(user.crawl("listing", name="news", **arguments))
        assert [(row["author"], row["content"]) for row in rows] == [
            (f"Writer {n}", f"All of {n}. Map") for n in range(11, 0, -1)
        ]
        assert fetched(web) == wanted
        entry = feed_of(user, "news")[-1]
        assert (entry.author, entry.content[0].value) == (
            "Writer 1",
            f'<p>All of 1.</p><p><a href="{NEWS}stories/map">Map</a></p>',
        )


@pytest.mark.parametrize(
    ("where", "rows", "pages"),
    [("title < 6", [5, 4], [4, 5]), ("title != 8 and author < 8", [7, 6], [6, 7, 9])],
)
def test_only_rows_that_could_be_taken_are_fetched(web, user, where, rows, pages):
    assert numbers(printed(user.crawl("listing", start=NEWS, where=where, limit=2, **DETAILS))) == rows
    assert fetched(web) == pages


@pytest.mark.parametrize(
    ("reply", "status", "said"),
    [
        (Reply("", 403), 1, "Cannot read the details of 2 rows"),
        (
            document("<article><p>Wir sind gleich wieder da.</p></article>", "Wartung"),
            1,
            "stands in its place",
        ),
        (Reply("", 404), 0, "No details for 2 rows"),
    ],
)
def test_a_page_that_fails_costs_no_row_and_is_asked_again(web, user, reply, status, said):
    web[f"{NEWS}stories/1"] = web[f"{NEWS}stories/2"] = reply
    done = user.crawl("listing", start=NEWS, name="news", status=status, **DETAILS)
    assert said in done.stderr
    assert [row["content"] for row in printed(done)][-3:] == ["All of 3. Map", "", ""]
    web[f"{NEWS}stories/1"], web[f"{NEWS}stories/2"], web.hits = own_page(1), own_page(2), []
    user.crawl("listing", name="news")
    assert fetched(web) == [1, 2]
    assert feed_of(user, "news")[-1].content[0].value.startswith("<p>All of 1.")


def test_a_queries_file_bounds_the_requests_too(web, user):
    queries = user.file(
        "queries.toml", "[[query]]\nlimit = 1\n[[query]]\nwhere = 'title < 4 and author > 0'\nlimit = 1"
    )
    assert numbers(printed(user.crawl("listing", start=NEWS, queries=queries, **DETAILS))) == [9, 3]
    assert fetched(web) == [3, 9]


def test_a_notice_at_the_one_new_row_is_not_kept_as_its_text(web, user):
    user.crawl("listing", start=NEWS, name="news", **DETAILS)
    web.sites["news.example"] = paged(stories(10), 3)
    web[f"{NEWS}stories/10"] = document(
        "<article><p>Un instant, s'il vous plaît.</p></article>", "Maintenance"
    )
    assert printed(user.crawl("listing", name="news", status=1))[0]["content"] == ""
    web[f"{NEWS}stories/10"] = own_page(10)
    assert printed(user.crawl("listing", name="news"))[0]["content"] == "All of 10. Map"


@pytest.mark.parametrize("wrap", ["{}", '<script type="application/ld+json">{}</script>'])
def test_details_from_json(wrap):
    page = ListingPage(NEWS, wrap.format(json.dumps({"price": 9.5, "text": "1 < 2"})))
    prefix = "[0]." * ("script" in wrap)
    found = details_on(
        page, Extractor(Recipe(detail={"price": f"{prefix}price", "content": f"{prefix}text"})).details
    )
    assert (found.fields, found.content) == ({"price": 9.5, "content": "1 < 2"}, "1 &lt; 2")


@pytest.mark.parametrize(
    ("text", "rows", "field"),
    [
        ("".join(stories(1)), "article", "h2"),
        ('{"d": [{"title": "Story 1", "url": "/stories/1"}]}', "d", "title"),
    ],
)
def test_named_rows_gain_the_address_that_details_need(text, rows, field):
    extractor = Extractor(Recipe(rows=rows, field={"name": field}, detail={"by": "b"}))
    [row] = extractor.rows(ListingPage(NEWS, text))
    assert row == {"name": "Story 1", "url": f"{NEWS}stories/1", "by": "", "page": NEWS}
    assert list(row) == extractor.columns[:4]


def test_a_regex_must_give_the_address():
    with pytest.raises(WrongUsage, match="needs a group named url"):
        Extractor(Recipe(regex="(?P<name>.)", detail={"x": "p"}))


def test_a_page_past_the_limits_is_not_parsed_and_costs_only_its_own_fields(web, user):
    site = "https://large.example/"
    web[site] = "".join(f'<article><h2><a href="/{n}">Story {n}</a></h2></article>' for n in (1, 2, 3))
    web[f"{site}1"], web[f"{site}2"] = "<br>" * 200_001, "<p>" + "word " * 1_700_000
    web[f"{site}3"] = "<p>Story 3" + "<br>" * 110_000 + f"<!--{'x' * 4_500_000}-->"
    done = user.crawl("listing", start=site, **{"detail.text": "p"})
    assert [row["text"] for row in printed(done)] == ["", "", "Story 3"]
    assert "No details for 2 rows" in done.stderr

    web[site] = "<br>" * 500_001
    assert "more than 500,000 tags" in user.crawl("listing", start=site, status=1).stderr
