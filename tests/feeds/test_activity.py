import pytest

from blogmap.dates import DAY
from blogmap.feeds.activity import Activity, headline_of, posts_a_day
from blogmap.items.parsed_feeds import Entry

NOW = 20_000 * DAY


@pytest.mark.parametrize(
    ("ages", "words"),
    [
        ([n / 4 for n in range(10)], "4 posts a day"),
        ([*range(0, 63, 7), 4000], "1 post a week"),  # with an old one pinned
        ([0, 15, 30], "2 posts a month"),
        ([0, 100, 200], "4 posts a year"),
        ([0, 900, 1800], "less than 1 post a year"),
        ([0, 1], ""),
        ([n / DAY for n in range(20)], ""),  # all dated by one build
        ([0, 7, *[14] * 20], "1 post a week"),  # undated, so most have the time of the first poll
    ],
)
def test_how_often(ages, words):
    assert Activity(posts_a_day=posts_a_day([NOW - age * DAY for age in ages])).how_often == words


def test_a_note_with_no_title_or_date_is_shown_by_its_first_words():
    headline = headline_of(Entry(link="http://a.example/1", content=f"<p>{'word ' * 99}</p>"), NOW)
    assert headline == ("word " * 22 + "word…", "http://a.example/1", "")
