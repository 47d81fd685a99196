import math

from hypothesis import given
from hypothesis import strategies as st

from blogmap.config import Url
from blogmap.items.crawled_pages import Heading, Page
from blogmap.store.writing import from_json, to_json


def test_an_item_keeps_the_shape_of_format_1_whatever_kind_of_text_it_holds():
    stored = from_json(to_json(Page(Url("https://own.example/"), headings=[Heading(1, "Über")])))
    assert (stored["url"], stored["headings"]) == ("https://own.example/", [[1, "Über"]])


@given(st.lists(st.text() | st.just("half \ud83d") | st.integers() | st.none()))
def test_whatever_a_site_says_comes_back_as_it_was(values):
    assert from_json(to_json({"values": values}).encode()) == {"values": values}


def test_a_number_that_only_older_formats_wrote_is_read():
    assert math.isnan(from_json('{"price": NaN}')["price"])
