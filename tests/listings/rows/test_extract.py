from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blogmap.errors import BlogmapError, WrongUsage
from blogmap.listings.listing_page import ListingPage
from blogmap.listings.page_rows import Extractor
from blogmap.listings.recipe import Recipe
from blogmap.listings.rows import html_extract

URL = "https://site.example/list/"
TABLE = """<table><tr><th>Name<th>Price
<tr class=r><td><a href="a?x=1&amp;y=2">Big <b>red</b> van</a> <img src="/a.png">
<td>$5<br>or less<script>x</script>
<tr class=r><td><a href="javascript:b()">Bus</a><td>$1234567</table>"""


def rows(html=TABLE, **recipe):
    found = Extractor(Recipe(**recipe)).rows(ListingPage(URL, html))
    assert all(row.pop("page") == URL for row in found)
    return [dict(row) for row in found]


@pytest.mark.parametrize(
    ("name", "selector", "wanted"),
    [
        ("x", "a", ["Big red van", "Bus"]),
        ("x", "a::text", ["Big van", "Bus"]),
        ("x", "td\xa0a", ["Big red van", "Bus"]),
        ("x", "a ::text", ["Big red van", "Bus"]),
        ("x", "td:last-child", ["$5 or less", "$1234567"]),
        ("x", "td[2]/text()", ["$5 or less", "$1234567"]),
        ("x", "//a", ["Big red van", "Bus"]),
        ("x", "count(*) * 1000000 + 1", ["2000001"] * 3),
        ("x", "img::attr(src)", ["https://site.example/a.png"]),
        ("url", "a", [f"{URL}a?x=1&y=2"]),
        ("url", ".//a/@href", [f"{URL}a?x=1&y=2"]),
    ],
)
def test_fields(name, selector, wanted):
    assert rows(rows="tbody > tr", field={name: selector}) == [{name: value} for value in wanted]


def test_a_field_may_be_a_comment():
    assert rows("<p><!-- id 7 -->", rows="p", field={"x": "comment()"}) == [{"x": "id 7"}]


def test_rows_alone_have_the_usual_fields():
    first = {"title": "Big red van", "url": f"{URL}a?x=1&y=2", "date": "", "summary": "$5 or less"}
    assert rows(rows="//tr[td]")[0] == first


def test_fields_alone_are_added_to_the_rows_that_are_found():
    html = "".join(f'<li><a href="{n}">Car {n}</a> <i>${n}</i></li>' for n in range(3))
    wanted = {"title": "Car 2", "url": f"{URL}2", "date": "", "summary": "$2", "price": "$2"}
    assert rows(html, field={"price": "i"})[2] == wanted


def test_a_regex_has_back_references_and_gives_text():
    html = '<b id="x?a&copy=1">R&amp;D</b> <i id="y">no</b>'
    regex = r'<(?P<tag>\w) id="(?P<url>[^"]*)">(?P<title>[^<]*)</(?P=tag)>'
    assert rows(html, regex=regex) == [{"tag": "b", "url": f"{URL}x?a&copy=1", "title": "R&D"}]


def test_a_regex_has_a_time_limit(monkeypatch):
    monkeypatch.setattr(html_extract, "REGEX_SECONDS", 0.05)
    with pytest.raises(BlogmapError, match="regex took more than"):
        rows("a" * 60 + "!", regex=r"(?P<x>(a|aa)+)$")


@pytest.mark.parametrize(
    ("recipe", "message"),
    [
        ({"rows": "div..a"}, "rows is neither CSS nor XPath"),
        ({"rows": "a::text"}, "must choose elements"),
        ({"field": {"x": "a::txt"}}, "field.x is neither"),
        ({"field": {"page": "a"}}, "cannot be named 'page'"),
        ({"regex": "("}, "not a regular expression"),
        ({"regex": "(a)"}, "named group"),
        ({"regex": "(?P<a>a)", "rows": "a"}, "leave out rows"),
    ],
)
def test_mistakes_are_named(recipe, message):
    with pytest.raises(WrongUsage, match=message):
        rows(**recipe)


@pytest.mark.parametrize(
    ("html", "blames_javascript"),
    [
        ('<div id="root"></div><script src="app.js"></script>', True),
        (f"<p>{'Words. ' * 99}<script></script>", False),
    ],
)
def test_no_rows_says_what_to_try(html, blames_javascript):
    message = Extractor(Recipe()).why_none(ListingPage(URL, html))
    assert ("-a rows=CSS" in message, "JavaScript" in message) == (True, blames_javascript)


PIECES = "a tr * . / // :: text attr(href) @ [ ] ( ) 1 , > :not( comment() node() | .. \\ $ \0"
selectors = st.lists(st.sampled_from(PIECES.split()), min_size=1, max_size=4).map("".join)


@given(selectors, selectors, st.sampled_from([TABLE + "<!-- -->", ""]) | st.text())
def test_any_selectors_are_refused_or_give_text(of_rows, of_field, html):
    with suppress(WrongUsage):
        found = rows(html, rows=of_rows, field={"x": of_field, "url": of_field})
        assert all(isinstance(value, str) for row in found for value in row.values())
