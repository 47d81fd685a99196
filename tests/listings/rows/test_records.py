"""Which elements of a group are records, and what each takes with it."""

import pytest
from selectolax.lexbor import LexborHTMLParser

from blogmap.listings.rows.record_groups import RowFinder

NAMES = ["Moss", "Ferns", "Reeds", "Lichen", "Heather", "Gorse"]
TEXT = "Some words about it, and enough of them to make up a summary."
ITEM = "<li><a href=/{name}>{name}</a> in stock</li>"
CARD = "<div class=card><b><a href=/{name}>{name}</a></b><p>{text}</p><i>Sold</i><u>€5</u></div>"
CELLS = "<tr><td><a href=/{name}>{name}</a><td>{text}<td>€5<td>Sold"
HEADED = "<h3><a href=/{name}>{name}</a></h3><p>{text}</p>"
PAGER = "<li><a href=?page=2>Next</a> Page 1 of 12, with 118 rows</li>"


def each(template, names=NAMES):
    return "".join(template.format(name=name, text=TEXT) for name in names)


def around(odd, template, at=3):
    return each(template, NAMES[:at]) + odd + each(template, NAMES[at:])


def rows(html, finder=None):
    return (finder or RowFinder()).rows(LexborHTMLParser(html), "https://site.example/")


def titles(html, finder=None):
    return [row["title"] for row in rows(html, finder)]


LEFT_OUT = {
    "an advert of another kind": around(
        CARD.replace("card><b>", "ad><em>").format(name="Ad", text=TEXT), CARD
    ),
    "a heading among cells": "<table>" + around("<tr><td><a href=/a>Odd</a>", CELLS),
    "a note among cells": "<table>" + around("<tr><td>Odd<td>note", CELLS),
    "a bare note among items": around("<li>Odd</li>", ITEM),
    "a head of plain cells": "<table><thead><tr><td>Name<td>Price<tbody>" + each("<tr><td>{name}<td>€5"),
    "a pager after a foot": each(ITEM) + PAGER + PAGER,
    "a pager above": PAGER + each(ITEM),
    "a table's foot": "<table><tfoot><tr><td>All<td>€30<tbody>" + each("<tr class={name}><td>{name}<td>€5"),
    "an empty item": each("<li>{name}</li>") + "<li></li>",
    "a header inside a post": each("<article><header><h2><a href=/{name}>{name}</a></h2></header></article>"),
    "a wrapper with a sidebar's class": f"<div class='content sidebar-right'>{each(ITEM)}</div><p>{TEXT * 9}",
}
KEPT = {
    "a title in another heading": around(
        "<div class=pinned><h2><a href=/a>Odd</a></h2></div>",
        "<div class={name}><h3><a href=/{name}>{name}</a></h3></div>",
    ),
    "a card with less in it": around("<div class=card><a href=/a>Odd</a></div>", CARD),
    "an item in bold": around("<li><b><a href=/a>Odd</a></b> sold</li>", ITEM),
    "cells without their link": "<table>" + around(f"<tr><td>Odd<td>{TEXT}<td>€5", CELLS),
    "a tag's link among the rows": around("<li><a href=/tag/odd/>Odd</a></li>", ITEM),
}


@pytest.mark.parametrize("html", LEFT_OUT.values(), ids=LEFT_OUT)
def test_what_is_no_record(html):
    assert titles(html) == NAMES


@pytest.mark.parametrize("html", KEPT.values(), ids=KEPT)
def test_a_record_of_another_shape(html):
    assert titles(html) == [*NAMES[:3], "Odd", *NAMES[3:]]


def test_the_last_row_is_no_pager_if_it_says_more_or_all_are_like_it():
    assert len(titles(each(ITEM) + f"<li><a href=/tag/odd/>Odd</a> {TEXT}</li>")) == 7
    assert len(titles(each("<li><a href=/tag/{name}/>{name}</a> 12 posts</li>"))) == 6


SUMMARIES = {
    "a heading without a link": (each("<h3>{name}</h3><p>{text} <a href=/{name}>¶</a></p>"), TEXT + " ¶"),
    "a long heading": (each(HEADED.replace("</a>", f"</a> <small>{TEXT}</small>") + "<p>End.</p>"), TEXT),
    "a line and a paragraph": (each("<div class=a><a href=/{name}>{name}</a></div><p>{text}</p>"), TEXT),
    "a link and its line": (each("<a href=/{name}>{name}</a> <i>in</i> <b>stock</b><br>"), "in stock"),
    "text between links": (each("<a href=/{name}>{name}</a> sold <i></i>"), "sold"),
    "an advert between two": (around("<p>Buy now</p>", "<div><a href=/{name}>{name}</a> sold</div>"), "sold"),
    "a box after a link's line": (each("<p class=a><a href=/{name}>{name}</a></p><br>"), ""),
    "a dated line": (each("<a href=/{name}>{name}</a> <i>sold</i> <i>5 March 2024</i><br>"), "sold"),
    "a heading in the tail": (each(HEADED.replace("<p>{text}</p>", "<h4>Sold</h4>")), "Sold"),
    "what follows the list": (each(HEADED) + f"<p>{TEXT}</p><div>The end</div>", TEXT),
    "a tail of twenty": (each(f"<h3><a href=/{{name}}>{{name}}</a></h3>{'<p>x</p>' * 20}"), "x " * 19 + "x"),
    "a tail of forty": (each(f"<h3><a href=/{{name}}>{{name}}</a></h3>{'<p>x</p>' * 40}"), ""),
}


@pytest.mark.parametrize(("html", "summary"), SUMMARIES.values(), ids=SUMMARIES)
def test_what_a_record_takes_with_it(html, summary):
    assert [(row["title"], row["summary"]) for row in rows(html)] == [(name, summary) for name in NAMES]


def test_a_reply_inside_a_record_is_a_record_of_its_own():
    reply = "<div class=item><h3><a href=/{name}>{name}</a></h3>sold<ul><li>"
    html = each(reply, NAMES[:2]) + "</ul></div>" + each(reply + "</ul></div>", NAMES[2:])
    assert [(row["title"], row["summary"]) for row in rows(html)] == [(name, "sold") for name in NAMES]


DAY = "5 March 2024"
POSTS = each("<div class=a><h3><a href=/{name}>{name}</a></h3></div>")


@pytest.mark.parametrize(
    ("html", "date"),
    [
        (f"<div class=date>{DAY}</div>{POSTS}", "2024-03-05"),
        (f"<h2>Tuesday, {DAY}</h2><div><div>{POSTS}", "2024-03-05"),
        (f"<h2>{DAY}</h2>{'<div>' * 5}{POSTS}", ""),
        (f"<p>{DAY}</p>{POSTS}", ""),
        (f"<h2>All that was for sale at the fair of {DAY}</h2>{POSTS}", ""),
        (f"<h2>{DAY}</h2><h2>Plants</h2>{POSTS}", "2024-03-05"),
        (f"<h2>1 May 2020</h2>{POSTS.replace('</h3>', f'</h3>{DAY}')}", "2024-03-05"),
    ],
)
def test_the_day_above_the_records(html, date):
    assert {row["date"] for row in rows(html)} == {date}


@pytest.mark.parametrize("line", [HEADED, "<a href=/{name}>{name}</a> <i>{text}</i><br>"])
def test_the_next_days_heading_belongs_to_the_next_record(line):
    found = rows(f"<h2>1 May 2020</h2>{around(f'<h2>{DAY}</h2>', line)}")
    assert [(row["date"], row["summary"]) for row in found[2:4]] == [
        ("2020-05-01", TEXT),
        ("2024-03-05", TEXT),
    ]


UNNAMED, MANY_KINDS = (
    "<div><b>{name}</b><p>sold</p></div>",
    "<div class={name}><b>{name}</b><p>sold</p></div>",
)
FEWEST = {
    "<article><h2><a href=/{name}>{name}</a></h2></article>": 1,
    "<div class=post><h2><a href=/{name}>{name}</a></h2></div>": 1,
    "<div class={name}><h2><a href=/{name}>{name}</a></h2></div>": 2,
    "<article><b>{name}</b><p>sold</p></article>": 2,
    "<li class={name}><b>{name}</b><p>sold</p></li>": 2,
    "<div class=item><b>{name}</b><p>sold</p></div>": 2,
    "<div><a href=/{name}><img></a> {name}</div>": 2,
    "<div class={name}><a href=/{name}><img></a> {name}</div>": 3,
    UNNAMED: 3,
    MANY_KINDS: 5,
}


@pytest.mark.parametrize(("template", "fewest"), FEWEST.items())
def test_how_many_it_takes(template, fewest):
    assert titles(each(template, NAMES[:fewest])) == NAMES[:fewest]
    assert titles(each(template, NAMES[: fewest - 1])) == []


def test_rows_of_another_layout_on_a_later_page():
    finder = RowFinder()
    assert titles(f"{each(CARD)}<ul>{each(ITEM, ['Shop', 'Help'])}</ul>", finder) == NAMES
    assert finder.found_known_layout
    assert titles(f"<ul>{each(ITEM, ['Shop', 'Help'])}</ul>", finder) == []
    assert titles(each("<li><b>{name}</b> is not found</li>"), finder) == []
    assert titles(f"<ol>{each(ITEM, ['Oak', 'Ash'])}</ol>", finder) == ["Oak", "Ash"]
    assert not finder.found_known_layout
    assert titles(each(CARD, ["Elm"]), finder) == ["Elm"]
    assert finder.found_known_layout
    assert titles(f"<ul>{each(ITEM, ['Shop', 'Help'])}</ul><frameset>", finder) == []


@pytest.mark.parametrize(
    "html", ["<frameset></frameset>", each("<p><b>{name}</b> {text}"), each("<pre>{name}<b>;</b></pre>")]
)
def test_prose_and_code_are_no_rows(html):
    assert titles(html) == []


def test_a_tags_link_is_a_pager_only_at_an_end():
    assert len(titles(around("<li><a href=/tag/odd/>Odd</a></li>", ITEM, at=2))) == 7


def test_pictures_alone_can_be_rows():
    assert titles(each("<li><a href=/{name}><img alt={name}></a></li>")) == NAMES
