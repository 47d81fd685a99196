"""Searching a real store."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blogmap.answer.search.hits import SearchResult, search_entries
from blogmap.answer.search.searchable import SearchableFeeds
from blogmap.config import Day
from blogmap.errors import WrongUsage
from blogmap.items.parsed_feeds import Feed
from blogmap.store.caches.search_index import unindexed_count
from blogmap.store.entries import add_entries, index_waiting_entries
from blogmap.store.listings import feed_key
from tests.circle import Circle
from tests.feeds.samples import DAY, NOON, NOW, post


def search(circle, words, **filters):
    return list(search_entries(circle.db, SearchableFeeds(circle.workspace), words, **filters))


def titles(circle, words, **filters):
    return [result.title for result in search(circle, words, **filters)]


def test_a_whole_result(circle):
    circle.poll("a", post(0, content="<p>Grafting <b>quin</b>ces &amp; pears</p><p>in March</p>"))
    assert search(circle, "march QUINCES") == [
        SearchResult(
            "http://a.example/post-0/",
            "a 0",
            "Notes of a",
            "http://a.example/",
            "2024-01-01T12:00:00Z",
            "Grafting quinces & pears in March",
            [(9, 16), (28, 33)],
        )
    ]
    assert search(circle, "amp") == search(circle, "p") == []


def test_the_title_counts_most_and_every_part_counts(circle):
    circle.poll(
        "a",
        post(1, title="Quinces"),
        post(2, content="Once quinces " + "and more " * 50),
        post(3, summary="Quinces, quinces"),
        post(4, categories=["quinces"]),
        *(post(n) for n in range(5, 15)),
    )
    found = titles(circle, "quinces")
    assert (found[0], set(found[1:3]), found[3:]) == ("Quinces", {"a 3", "a 4"}, ["a 2"])


@pytest.mark.parametrize(
    ("filters", "found"),
    [
        ({"blog": "a.example"}, {"a 0", "a 31"}),
        ({"blog": "https://www.b.example/"}, {"b 366"}),
        ({"blog": "NOTES OF B"}, {"b 366"}),
        ({"since": Day("2024-02")}, {"a 31", "b 366"}),
        ({"until": Day("2024")}, {"a 0", "a 31"}),
        ({"since": Day("2024-01-01"), "until": Day("2024-01-01")}, {"a 0"}),
        ({"blog": "a.example", "since": Day("2025"), "until": Day("9999")}, set()),
    ],
)
def test_filters(circle, filters, found):
    circle.poll("a", post(0), post(31))
    circle.poll("b", post(366, "b"))
    assert set(titles(circle, "text", **filters)) == found


@pytest.mark.parametrize(
    "filters", [{"blog": "nobody.example"}, {"since": Day("2025"), "until": Day("2024")}]
)
def test_a_filter_that_nothing_could_pass_is_refused(circle, filters):
    with pytest.raises(WrongUsage):
        search(circle, "text", **filters)


def test_copies_are_one_result_and_it_is_the_authors(circle):
    whole = post(1, content="An opening, and quinces")
    circle.planet(whole, post(2, "b"), post(3, "c"))
    circle.poll("a", replace(whole, content="An opening"))
    for words in ("opening", "quinces"):
        assert [(result.blog, bool(result.matches)) for result in search(circle, words)] == [
            ("Notes of a", True)
        ]
    assert [result.blog for result in search(circle, "text", blog="b.example")] == ["Notes of b"]


def test_an_ignored_site_is_left_out_even_of_a_planet(circle):
    circle.poll("a", post(1))
    circle.planet(post(1), post(2, "b"), post(3, "c"))
    circle.configure('[corrections]\n"a.example" = { ignore = true }')
    assert set(titles(circle, "text")) == {"b 2", "c 3"}


def test_a_new_owners_entries_are_left_out_until_they_are_accepted(circle):
    circle.poll("a", post(1))
    circle.poll("casino", post(2, "casino"), url="http://a.example/feed", title="Best bets", now=NOW + DAY)
    assert titles(circle, "text") == ["a 1"]
    circle.configure('[corrections]\n"a.example" = { accept = true }')
    assert set(titles(circle, "text")) == {"a 1", "casino 2"}


def test_a_listings_entries_are_found(circle):
    with circle.db:
        add_entries(circle.db, feed_key("shop"), Feed(entries=[post(1)]), NOW)
    assert [result.blog for result in search(circle, "text", blog="shop")] == ["shop"]


WORDS = ["pears", "quinces", "梨树", "café"]
STEPS = st.tuples(st.integers(0, 4), st.sampled_from(WORDS)) | st.sampled_from(["upgrade", "index"])


@given(st.lists(STEPS, max_size=12))
def test_the_index_follows_edits_and_upgrades_in_any_order(steps):
    with (
        TemporaryDirectory() as folder,
        pytest.MonkeyPatch.context() as patch,
        Circle(Path(folder)) as circle,
    ):
        patch.setattr("blogmap.store.entries.INDEXED_AT_ONCE", 2)
        latest = {}
        for turn, step in enumerate(steps):
            if step == "upgrade":
                patch.setattr("blogmap.store.caches.search_index.VERSION", str(turn))
            elif step == "index":
                index_waiting_entries(circle.db)
            else:
                number, latest[f"a {step[0]}"] = step
                circle.poll("a", post(number, content=step[1], updated=NOON + 9 * DAY + turn))
        while index_waiting_entries(circle.db):
            pass
        assert unindexed_count(circle.db) == 0
        for word in WORDS:
            assert sorted(titles(circle, word)) == sorted(title for title in latest if latest[title] == word)
