import pytest
from hypothesis import given
from hypothesis import strategies as st

from blogmap.dates import iso_date, parse_date


@pytest.mark.parametrize(
    ("text", "iso"),
    [
        ("2020-06-01", "2020-06-01"),
        ("Mon, 01 Jun 2020 23:00:00 PDT", "2020-06-01T23:00:00-07:00"),
        ("January 5, 2024", "2024-01-05"),
        ("June 2020", ""),
        ("Monday 12:00", ""),
    ],
)
def test_a_date_keeps_its_local_day_and_nothing_is_filled_in(text, iso):
    assert iso_date(text) == iso


@given(st.text("0123456789-+:/. TZJunePM", max_size=30) | st.text())
def test_any_text_is_a_date_or_nothing(text):
    assert bool(iso_date(text)) == bool(parse_date(text))
