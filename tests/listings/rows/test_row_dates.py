import json

import pytest

from blogmap.listings.listing_page import ListingPage
from blogmap.listings.page_rows import Extractor
from blogmap.listings.pipelines import entry_of
from blogmap.listings.queries.where import Where
from blogmap.listings.recipe import Recipe
from blogmap.listings.rows.row_dates import moment_of

MOMENT = 1712051200  # 2 April 2024


def as_json(date):
    return json.dumps([{"title": f"Story {n}", "url": f"/{n}", "date": date} for n in (1, 2)])


def as_html(date):
    return "".join(
        f'<article><h2><a href="/{n}">Story {n}</a></h2><time datetime="{date}"></time></article>'
        for n in (1, 2)
    )


@pytest.mark.parametrize("date", [MOMENT, str(MOMENT), MOMENT + 0.5, f"{MOMENT}000", MOMENT * 10**6])
@pytest.mark.parametrize(
    ("page", "field"),
    [(as_json, {}), (as_json, {"date": "date"}), (as_html, {}), (as_html, {"date": "time::attr(datetime)"})],
)
def test_a_unix_time_is_a_date_for_filters_and_for_the_feed(date, page, field):
    row, _ = Extractor(Recipe(field=field)).rows(ListingPage("https://news.example/", page(date)))
    filters = ('date >= "2024-04"', 'date == "2024-04-02"', 'date < "2024-04-02"')
    assert [Where(written, ["date"])(row) for written in filters] == [True, True, False]
    assert entry_of(row).published == MOMENT


def test_a_date_keeps_its_zone_and_is_otherwise_in_utc():
    assert (moment_of("1970-01-02T01:00+01:00"), moment_of("1970-01-02"), moment_of("")) == (
        86400,
        86400,
        None,
    )
