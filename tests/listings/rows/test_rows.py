import pytest
from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from blogmap.listings.rows.record_groups import RowFinder
from blogmap.listings.rows.row_dates import day_in, iso_form
from blogmap.listings.rows.row_fields import row_from

SITE = "https://site.example"
NAMES = ["Bees in winter", "Moss", "A walk by the canal", "Old maps"]
MENU = "".join(f'<li><a href="/section/{n}">Section number {n}</a></li>' for n in range(30))
TEXT = "Some words about it, and enough of them to make up a summary."


def page(content):
    return (
        f"<nav><ul>{MENU}</ul></nav><div>{content}</div>"
        f"<div id=sidebar><ul>{MENU}</ul></div><footer>©</footer>"
    )


def each(template, names=NAMES):
    return "".join(
        template.format(n=n, name=name, url=f"/p/{n}", text=TEXT) for n, name in enumerate(names, 1)
    )


def rows(html, finder=None):
    found = (finder or RowFinder()).rows(LexborHTMLParser(html), f"{SITE}/")
    return [tuple(row.values()) for row in found]


POST = (
    '<article><h2><a href="{url}">{name}</a></h2>'
    '<time datetime="2024-03-0{n}">then</time><p>{text}</p></article>'
)
LISTICLE = "".join(
    f'<h3><a href="https://other.example/{{n}}/{k}">Thing {k}</a></h3><p>{{text}}</p>' for k in range(9)
)
TAGS = '<a href="/tag/a" rel=tag>a</a> <a href="/tag/b{n}" rel=tag>b</a>'
# The markup, and the date and summary of the first row.
LAYOUTS = {
    "posts": (each(POST), "2024-03-01", TEXT),
    "whole posts with lists in them": (
        each(POST.replace("</article>", LISTICLE + "</article>")),
        "2024-03-01",
        TEXT,
    ),
    "a list with dates": ("<ul>" + each('<li>{n} March 2024 » <a href="{url}">{name}</a>'), "2024-03-01", ""),
    "cards that are links": (
        each('<a class=card href="{url}"><img src=x><div class=title>{name}</div><div>€{n}</div></a>'),
        "",
        "€1",
    ),
    "a grid": (
        each(
            "<div class=row>{name}</div>",
            [
                "".join(
                    f'<div class=col><a href="/p/{n + 1}"><img></a>'
                    f'<a href="/p/{n + 1}">{NAMES[n]}</a> $5</div>'
                    for n in pair
                )
                for pair in ((0, 1), (2, 3))
            ],
        ),
        "",
        "$5",
    ),
    "a table": (
        "<table><tr><th>No<th>Name<th>Day"
        + each('<tr class="r{n}"><td>{n}<td><a href="{url}">{name}</a><td>0{n}.03.2024')
        + '<tr><td colspan=3><a href="?page=2">Next</a></table>',
        "2024-03-01",
        "1",
    ),
    "a tag left open": (each('<div class=item><h3><a href="{url}">{name}</a></h3>{text}'), "", TEXT),
    "a link laid over a card": (
        each(
            "<div class=card><h2>{name}</h2><p>{text}</p>"
            '<a href="/t/{n}">t{n}</a><a class=overlay href="{url}"></a></div>'
        ),
        "",
        TEXT,
    ),
    "a category above the title": (
        each(
            '<div class="post share-on"><h5><a href="/c/{n}">Kind {n}</a>'
            '</h5><h2><a href="{url}">{name}</a></h2><p>{text}</div>'
        ),
        "",
        TEXT,
    ),
    "a definition list": ("<dl>" + each('<dt><a href="{url}">{name}</a><dd>{text}'), "", TEXT),
    "dates that head definitions": (
        "<dl>" + each('<dt>2024-03-0{n}<dd><a href="{url}">{name}</a>'),
        "2024-03-01",
        "",
    ),
    "headings with no wrapper": (each('<h3><a href="{url}">{name}</a></h3><p>{text}</p><hr>'), "", TEXT),
    "lines": (each('2024/03/0{n} <a href="{url}">{name}</a><br>'), "2024-03-01", ""),
    "one day's heading over several posts": (
        "<h2>March 1, 2024</h2>"
        + each('<div class=post><h3><a href="{url}">{name}</a></h3><p>{text}</p></div>'),
        "2024-03-01",
        TEXT,
    ),
    "a title without a link": (
        each("<div class=item><h3>{name}</h3><p>{text}</p>" + TAGS + '<a href="{url}">Read more</a></div>'),
        "",
        TEXT,
    ),
    "a permalink after quoted links": (
        each(
            '<div class=post><h3>{name}</h3><p><a href="//o.example/{n}">Seen at number {n}</a></p>'
            '<p>{text}</p><a class=permalink href="{url}">#</a></div>'
        ),
        "",
        TEXT,
    ),
    "classes that differ": (
        each('<div class="is-new {name}"><b><a href="{url}">{name}</a></b> Gold</div>'),
        "",
        "Gold",
    ),
    "a pager in the list": (
        "<ul>" + each('<li><a href="{url}">{name}</a> ok') + '<li><a href="?p=2">Next</a>',
        "",
        "ok",
    ),
}


@pytest.mark.parametrize(("html", "date", "summary"), LAYOUTS.values(), ids=LAYOUTS)
def test_layouts(html, date, summary):
    found = rows(page(html))
    assert [row[:2] for row in found] == [(name, f"{SITE}/p/{n}") for n, name in enumerate(NAMES, 1)]
    assert found[0][2:] == (date, summary)


def test_rows_without_links_and_equal_rows_are_kept():
    html = "<table><tr><th>Name<th>Status" + "<tr><td>Hive<td>Gold" * 3 + "</table>"
    assert rows(page(html)) == [("Hive", "", "", "Gold")] * 3


def test_a_lead_story_comes_first():
    html = f"<section class=hero>{each(POST, ['Lead'])}</section><section class=rest>{each(POST)}</section>"
    assert [row[0] for row in rows(page(html))] == ["Lead", *NAMES]


def test_later_pages_may_have_one_row_or_none():
    finder, item = RowFinder(), '<li class=hit><a href="{url}">{name}</a> in stock</li>'
    assert len(rows(page(f"<ul>{each(item)}</ul>"), finder)) == 4
    assert rows(page(f"<ul>{each(item, ['Ferns'])}</ul>"), finder) == [
        ("Ferns", f"{SITE}/p/1", "", "in stock")
    ]
    assert rows(page("<ul><li class=hit>Nothing was found.</li></ul>"), finder) == []


@pytest.mark.parametrize(
    "html",
    [
        "",
        f"<nav><ul>{MENU}</ul></nav><div id=root></div>",
        f"<div id=top><h1>About</h1>Us</div><div id=text>"
        f"<p>{TEXT}</p><p>{TEXT}</p></div><div id=end><b>©</b> us</div>",
    ],
)
def test_a_page_that_lists_nothing_has_no_rows(html):
    assert rows(html) == []


def test_a_script_is_never_a_rows_address():
    assert {row[1] for row in rows(each('<li><a href="javascript:go({n})">{name}</a> new</li>'))} == {""}


def test_an_id_that_looks_like_a_year_is_a_row_like_any_other():
    assert len(rows("".join(f'<li><a href="/m/{n}">Hive {n}</a>' for n in range(1890, 1902)))) == 12


def test_deep_nesting_is_read():
    assert len(rows("<div>" * 3000 + each(POST))) == 4


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Posted on March 5th, 2024 by the hive", "2024-03-05"),
        ("5. März 2024", "2024-03-05"),
        ("5 de marzo de 2024", "2024-03-05"),
        ("5 juillet 2024", "2024-07-05"),
        ("5 марта 2024", "2024-03-05"),
        ("2024年3月5日", "2024-03-05"),
        ("05.03.2024", "2024-03-05"),
        ("25/03/2024", "2024-03-25"),
        ("03/25/2024", "2024-03-25"),
        ("05/03/2024", "05/03/2024"),
        ("31.02.2024", None),
        ("Model 2024", None),
    ],
)
def test_dates(text, wanted):
    assert (day_in(text) or None) == wanted


def test_an_ambiguous_date_is_not_guessed():
    assert iso_form("05/03/2024") == ""


ELEMENTS = "div li tr td table h2 dt dd article nav a p frameset"
TAG_SOUP = [
    *(f"<{end}{tag}>" for end in ("", "/") for tag in ELEMENTS.split()),
    *("<a href=/x>", "<a href=//[>", "<a href class>", "<br>", "<time datetime>", "<img alt>", "<!-- -->"),
    *(
        "<time datetime=0001-01-01T00:00+23:59>",
        "Next",
        "word ",
        "1 May 2020",
        "1 ſep 2020",
        "<div class=post>",
    ),
]


@given(
    st.lists(st.lists(st.sampled_from(TAG_SOUP) | st.text(max_size=4), max_size=12).map("".join), max_size=2)
)
def test_any_pages_give_rows_of_text(parts):
    finder = RowFinder()
    for part in parts:
        found = [*rows(part * 3, finder), tuple(row_from(part, SITE).values())]
        assert all(isinstance(value, str) for row in found for value in row)
