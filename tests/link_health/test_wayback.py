import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blogmap.link_health.wayback import (
    ARCHIVE,
    LARGEST_INDEX,
    MOST_CAPTURES,
    capture_near,
    index_url,
    may_hold_key,
    read_index,
)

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


@pytest.mark.parametrize(
    "rest",
    [
        "feed?token=abc",
        "f.pdf?a=1&X-Amz-Signature=1",
        "p?access_code=7",
        "private/s3cr3t/feed",
        "d/1BxiMVs0XRA5nFMdKvBdBZjgm/edit",
        "s/x9k2mq7p4wz8r1t/a.zip",
        "123e4567-e89b-12d3-a456-426614174000",
        "?http%3A%2F%2Fme%3Aword%40b.example",
    ],
)
def test_an_address_that_may_hold_a_key_has_no_capture(rest):
    assert may_hold_key(f"http://a.example/{rest}")
    assert capture_near(f"http://a.example/{rest}") == ""


@pytest.mark.parametrize(
    "rest",
    [
        "2014/03/the-key-to-pears/",
        "a-post-3a4dab489f45",
        "Windows2000ServerSetupGuide",
        "?keyword=a&author=2",
    ],
)
def test_an_ordinary_address_has_one(rest):
    url = f"http://a.example/{rest}"
    assert capture_near(f"{url}", "2014-03-02T10:00") == f"{ARCHIVE}web/20140302/{url}"


VALUES = st.one_of(st.none(), st.integers(), st.text(max_size=8))
TIMESTAMPS = st.one_of(VALUES, st.text("0123456789", min_size=14, max_size=14), st.just(ROW[0]))
URLS = st.one_of(VALUES, st.text(max_size=8).map("http://a.example/".__add__))


@given(st.lists(st.one_of(VALUES, st.tuples(TIMESTAMPS, URLS, st.one_of(VALUES, st.just("200"))))))
def test_any_index_gives_only_addresses_within_the_archive(rows):
    for capture in index(*rows):
        assert capture.url.startswith(f"{ARCHIVE}web/{capture.timestamp}/")
        assert capture.url.isprintable()
