import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blogmap.link_health.wayback import ARCHIVE, LARGEST_INDEX, MOST_CAPTURES, index_url, read_index

HEAD, ROW = ["timestamp", "original", "statuscode"], ["20190304050607", "http://a.example:80/b?c=1", "200"]


def index(*rows):
    return read_index(json.dumps([HEAD, *rows]).encode())


def test_captures_come_oldest_first_and_rows_that_are_none_are_passed_over():
    others = (["20191304050607", *ROW[1:]], [ROW[0], "javascript:a", "200"], [*ROW[:2], "-"], [], None)
    absence, page = index(ROW, *others, ["20050101000000", ROW[1], "410"])
    assert (absence.was_absent, page.was_absent) == (True, False)
    assert page.url == "https://web.archive.org/web/20190304050607/http://a.example/b?c=1"
    assert page.raw_url == "https://web.archive.org/web/20190304050607id_/http://a.example/b?c=1"


@pytest.mark.parametrize("body", [b"", b"<h1>Offline</h1>", b"{}", b'[["error"]]', b"[" * 100_000, b"[[\xff"])
def test_a_reply_that_is_no_index_is_not_taken_for_an_empty_one(body):
    assert (read_index(body), read_index(b"[]")) == (None, [])


def test_an_index_has_limits():
    assert len(index(*[ROW] * (MOST_CAPTURES + 1))) == MOST_CAPTURES
    assert read_index(b"[]" + b" " * LARGEST_INDEX) is None


def test_an_address_cannot_add_to_the_question():
    assert "url=http%3A%2F%2Fa.example%2F%2A%3Fb%26limit%3D1&matchType=exact" in index_url(
        "http://a.example/*?b&limit=1"
    )


VALUES = st.one_of(st.none(), st.integers(), st.text(max_size=8))
TIMESTAMPS = st.one_of(VALUES, st.text("0123456789", min_size=14, max_size=14), st.just(ROW[0]))
URLS = st.one_of(VALUES, st.text(max_size=8).map("http://a.example/".__add__))


@given(st.lists(st.one_of(VALUES, st.tuples(TIMESTAMPS, URLS, st.one_of(VALUES, st.just("200"))))))
def test_any_index_gives_only_addresses_within_the_archive(rows):
    for capture in index(*rows):
        assert capture.url.startswith(f"{ARCHIVE}web/{capture.timestamp}/")
        assert capture.url.isprintable()
