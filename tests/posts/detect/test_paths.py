import pytest
from hypothesis import given
from hypothesis import strategies as st

from blogmap.dates import puts_day_first, resolved_day
from blogmap.html.written_dates import find_date
from blogmap.posts.crawl.bounds import worth_reading
from blogmap.posts.detect.paths import date_in, is_index, shape


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("/2020/01/a-post.html", ("/9/9/*", "2020-01", False)),
        ("/2020/Feb/3/tags", ("/9/9/9/*", "2020-02-03", False)),
        ("/2013/01/02/2012", ("/9/9/9/9", "2013-01-02", False)),
        ("/blog/2020-01-02-a-post", ("/blog/9-*", "2020-01-02", False)),
        ("/archives/000123.html", ("/archives/9", "", False)),
        ("/index.php?/archives/12-a-post.html", ("/index.php/archives/*", "", False)),
        ("?p=5", ("/?p", "", False)),
        ("?paged=5", ("/?paged", "", True)),
        ("/2007_09_01_archive.html", ("/*", "", True)),
        ("/strona/2", ("/strona/9", "", True)),
        ("/blog/index3.html", ("/blog/*", "", True)),
        ("/2020/05/seite/2", ("/9/9/seite/9", "2020-05", True)),
        ("/error-page-404", ("/*", "", False)),
        ("/pt-br/2020/01/a-post", ("/9/9/*", "2020-01", False)),
        ("/tag/birds/page/2", ("/tag/birds/page/9", "", True)),
    ],
)
def test_what_an_address_tells(path, expected):
    address = f"own.example{path}"
    assert (shape(address), date_in(address), is_index(address)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Posted Aug 17th, 2015 at 9",
        "17. August 2015",
        "17 de agosto de 2015",
        "2015年8月17日",
        "17 августа 2015",
        "17.8.2015",
    ],
)
def test_a_byline_gives_its_date(text):
    assert find_date(text) == "2015-08-17"


def test_day_and_month_are_told_apart_by_the_other_posts():
    dates = [find_date("3/4/09"), find_date("25/11/07")]
    assert [resolved_day(dates[0], puts_day_first(known)) for known in (dates, dates[:1])] == [
        "2009-04-03",
        "",
    ]


@given(
    st.lists(
        st.sampled_from([*"/?=&-. İſ", "2020", "02", "31", "may", "ſep", "page"]) | st.text(max_size=2)
    ).map("".join)
)
def test_any_text_is_read_without_error(text):
    assert shape(f"own.example/{text}").startswith("/")
    assert len(date_in(text)) in (0, 7, 10)
    assert len(resolved_day(find_date(text), True)) in (0, 10)
    assert worth_reading(f"http://own.example/{text}")[:18] in ("", "http://own.example")
