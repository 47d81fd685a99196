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
from blogmap.items.observations import Poll
from blogmap.items.parsed_feeds import Feed
from blogmap.items.posts import DroppedPost, Post, SourceRead
from blogmap.store.caches.search_index import unindexed_count
from blogmap.store.entries import add_entries, index_waiting_entries
from blogmap.store.listings import feed_key
from tests.circle import HOME, Circle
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
            "Grafting quinces & pears\nin March",
            is_mine=False,
            number=1,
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


def test_other_forms_of_a_word_follow_the_very_word(circle):
    circle.poll(
        "a",
        post(1, title="Quinces, quinces", content="Tried grafting"),
        post(2, content="One quince " + "and more " * 50),
        post(3, content="A quincentenary, and a try at a graft"),
    )
    assert titles(circle, "quince") == ["a 2", "Quinces, quinces"]
    assert titles(circle, '"quince"') == ["a 2"]
    assert titles(circle, '"a graft"') == ["a 3"]
    assert set(titles(circle, "trying grafts")) == {"a 3", "Quinces, quinces"}
    (result,) = search(circle, "tries quinces")
    assert [result.excerpt[start:end] for start, end in result.matches] == ["Tried"]


def test_an_abbreviation_has_no_other_forms(circle):
    circle.poll("a", post(1, content="Its nets"), post(2, content="IT"))
    assert (titles(circle, "it"), titles(circle, "net")) == (["a 2"], ["a 1"])


@pytest.mark.parametrize(("language", "found"), [("de-at", ["a 1"]), ("en", []), ("x-ü", []), ("", [])])
def test_forms_are_those_of_each_feeds_language(circle, language, found):
    circle.poll("a", post(1, content="In den Gärten"))
    feed = Feed("Notes of a", "http://a.example/", [post(1, content="Mit Kindern")], language=language)
    circle.save(Poll("http://a.example/feed", NOW + DAY, 200, feed=feed))
    assert titles(circle, "kind") == found


def test_a_name_with_a_sign_comes_before_the_bare_word(circle):
    circle.poll(
        "a",
        post(1, title="A net", content='The net held, says <a href="http://b.net/">b.net</a>'),
        post(2, content="It runs on <b>.NET</b> " + "and more " * 50),
        post(3, title="Nets"),
    )
    assert titles(circle, ".NET") == ["a 2", "A net", "Nets"]


def test_by_date_is_newest_first_in_any_form_and_the_undated_come_last(circle):
    undated = replace(post(9, content="quince"), published=None, updated=None)
    circle.poll(
        "a", post(1, content="quince"), post(2, content="quinces"), undated, post(3, content="quince")
    )
    results = search(circle, "quince", by_date=True)
    assert [result.title for result in results] == ["a 3", "a 2", "a 1", "a 9"]
    assert results[-1].published == ""
    assert "a 9" not in titles(circle, "quince", since=Day("2000"))


def test_a_blog_is_browsed_with_no_words(circle):
    circle.poll("a", post(1), post(40), post(2))
    circle.poll("b", post(3, "b"))
    assert titles(circle, " ", blog="a.example") == ["a 40", "a 2", "a 1"]
    assert titles(circle, "", blog="a.example", until=Day("2024-01")) == ["a 2", "a 1"]
    assert titles(circle, "") == titles(circle, "?", blog="a.example") == []


@pytest.mark.parametrize(
    ("blog", "found"),
    [
        ("kroy.example", ["kroy 1"]),
        ("Ann's notes", ["ann 2"]),
        ("ann", ["ann 2", "hannah 3"]),
        ("node.js", ["hannah 3"]),
        ("Kroy", ["kroy 1"]),
    ],
)
def test_a_blog_is_named_as_people_name_it(circle, blog, found):
    circle.poll("kroy", post(1, "kroy"), site="http://blog.kroy.example/", title="Kroy")
    circle.poll("ann", post(2, "ann"), title="Ann’s Notes")
    circle.poll("hannah", post(3, "hannah"), title="Node.js, after Kroy")
    assert sorted(titles(circle, "text", blog=blog)) == found


def test_a_merged_blog_goes_by_its_surviving_name(circle):
    circle.poll("old", post(1, "old"))
    circle.poll("new", post(2, "new"))
    circle.configure('[corrections]\n"old.example" = { same_as = "http://new.example/" }')
    for name in ("Notes of new", "new.example"):
        found = [(result.title, result.blog) for result in search(circle, "", blog=name)]
        assert found == [("new 2", "Notes of new"), ("old 1", "Notes of new")]
    assert SearchableFeeds(circle.workspace).names() == ["Notes of new"]


def test_the_users_posts_are_found_as_theirs_and_once(circle):
    circle.write("jam/", title="Jam", text="Marmalade of quinces, in .NET")
    circle.poll("mine", post(1, link=f"{HOME}jam/", content="Marmalade"), site=HOME)
    circle.poll("a", post(2, content="Marmalade of a net"))
    found = {(result.title, result.is_mine, result.published[:4]) for result in search(circle, "marmalade")}
    assert found == {("Jam", True, "2020"), ("a 2", False, "2024")}
    assert titles(circle, "marmalade", by_date=True) == titles(circle, "net", by_date=True) == ["a 2", "Jam"]
    assert titles(circle, ".net") == ["Jam", "a 2"]
    assert titles(circle, "quince") == titles(circle, "", blog="my blog") == ["Jam"]
    assert titles(circle, "marmalade", until=Day("2020")) == ["Jam"]
    assert titles(circle, "marmalade", blog="a.example") == ["a 2"]


def test_a_post_is_found_by_its_latest_text_for_as_long_as_it_counts(circle, monkeypatch):
    circle.write("jam/", text="Marmalade")
    circle.write("jam/", text="Jelly")
    circle.write("jam/")  # as when the pipelines have changed
    assert (titles(circle, "marmalade"), titles(circle, "jelly")) == ([], ["jam/"])
    monkeypatch.setattr("blogmap.store.caches.search_index.VERSION", "the next")
    circle.write("pie/", text="Jelly")
    circle.write("tart/", text="Jelly")
    assert len(titles(circle, "jelly")) == 3
    circle.save(DroppedPost(Post(f"{HOME}tart/", source=HOME)))
    circle.save(SourceRead(HOME, "a feed", HOME, only=[f"{HOME}jam/", f"{HOME}tart/"]))
    assert titles(circle, "jelly") == ["jam/"]
    circle.homes.clear()
    circle.configure("")
    assert titles(circle, "jelly") == []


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
