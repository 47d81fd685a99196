import pytest

from blogmap.html.pagers.pager_words import Says, asks_for_more, read_label


@pytest.mark.parametrize(
    ("label", "says"),
    [
        ("Go to the next page of the search results", Says.NEXT),
        ("What the next ten years may hold for those who keep bees in the north", Says.OTHER),
        (">|", Says.WRONG_WAY),
        ("|", Says.NOTHING),
        ("-", Says.NOTHING),
        ("->", Says.ARROW),
    ],
)
def test_what_a_label_says(label, says):
    assert read_label(label).says is says


@pytest.mark.parametrize(
    ("label", "asks"),
    [
        ("Show me 20 more cars", True),
        ("Bees need more room than you think", False),
        ("More on this story", False),
        ("Learn more", False),
    ],
)
def test_more_of_the_list_and_not_of_one_thing(label, asks):
    assert asks_for_more(label) is asks
