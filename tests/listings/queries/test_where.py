from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blogmap.errors import WrongUsage
from blogmap.listings.queries.where import Where


@pytest.mark.parametrize(
    ("written", "value", "wanted"),
    [
        ("x == 15000", "$15,000", True),
        ("x == 15000", "15.000 €", True),
        ("x == 15000.5", "15 000,50 zł", True),
        ("x < 0", "-$20", True),
        ("x < 1", "0.125", True),
        ("x\xa0<\xa02", 1.125, True),
        ("x == 0 and not x", 0, True),
        ('x == "true" and x != false', True, True),
        ("x > 40", "50%", True),
        ('x < "$15,000"', "$9,000", True),
        ("x < 5 or x >= 5", "Ask", False),
        ("x != 5", "", True),
        ('x < "b"', "", False),
        ('x == ""', "", True),
        ("x / 2 > 4 and -x < 0", "10 km", True),
        ("x / 0 > 1", "10", False),
        ("x in (1, 2)", "2 doors", True),
        ('x not in ["gold"]', "GOLD", False),
        ('"VAN" in x', "A caravan", True),
        ('x <= "2024-03"', "2024-03-31T10:00:00", True),
        ('x > "2024-03-04"', "5 March 2024", True),
        ('x > "2024-01-01"', "05/03/2024", False),
        ("x >= 2024", "2024-03-05", True),
        ("x\n> 1", "2", True),
    ],
)
def test_filters(written, value, wanted):
    assert Where(written, ["x"])({"x": value}) is wanted


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("prise < 5", "prise, which is not a field; did you mean price\\? The fields are price, status."),
        ("status == Gold", "The fields are price, status. Text goes in quotes."),
        ("status = 'Gold'", "cannot be read"),
        ("price < 15,000", "numbers without commas"),
        ("price > 2024-10-10", 'Write "2024-10-10"'),
        ("len(status) > 1", "may hold only"),
        ("status.upper", "may hold only"),
        ("price ** 9 ** 9", "may hold only"),
        ("not " * 200 + "price", "may hold only"),
        ("1" * 20_000, "longer than"),
    ],
    ids=lambda text: text[:20],
)
def test_mistakes_are_named(written, message):
    with pytest.raises(WrongUsage, match=message):
        Where(written, ["price", "status"])


WORDS = "x x x < > == != in not and or + - * / ( ) [ ] { } , 1 0 1e999 2.5 '' '$1' '2024-03' 'a'"


@given(
    st.lists(st.sampled_from(WORDS.split()), max_size=7).map(" ".join), st.text() | st.text("0129.,-€ %²٣")
)
def test_a_filter_is_refused_or_gives_an_answer(written, value):
    with suppress(WrongUsage):
        assert Where(written, ["x"])({"x": value}) in (True, False)
