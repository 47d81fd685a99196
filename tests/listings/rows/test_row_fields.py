"""The title, the date and the summary of one record."""

import pytest

from blogmap.listings.rows.row_fields import row_from

LINK = "<h2><a href=/x>Bees</a></h2>"
TEXT = "Some words about it, and enough of them to make up a summary."
TITLES = {
    "a card's heading": "<a href=/x><b class=name>Ann</b><h3>Bees</h3></a>",
    "a card's named part": "<a href=/x><b>New</b> <span class=title>Bees</span></a>",
    "a card's first line": "<a href=/x><div>Bees</div><div>In stock</div></a>",
    "a link with its date": "<a href=/x><time>5 March 2024</time><br>Bees</a>",
    "a link with its date in a line": "<a href=/x><b>5 March 2024</b><br>Bees</a>",
    "a link in parts": "<a href=/x><b>B</b>ees</a>",
    "a heading before a plain link": "<a href=/x>Ann</a><h2>Bees</h2>",
    "a heading before a generic link": "<b>New</b><h2>Bees</h2><a href=/x>12</a>",
    "a heading after an empty one": "<h2></h2><h3>Bees</h3><h4>Sold</h4>",
    "a link beside a date's heading": "<h2>5 March 2024</h2><a href=/x>Bees</a>",
    "a link beside a date's term": "<dl><dt>5 March 2024<dd><a href=/x>Bees</a></dl>",
    "a tag's link in a heading": "<h2>New: <a href=/tag/bees/>Bees</a></h2>",
    "a label that is cut": "<a href=/x title=Bees>Be…</a>",
    "a label that is whole": "<a href=/x title='Bees, by Ann'>Bees</a>",
    "a class": "<p>New<p class=title>Bees",
    "a property": "<p>New<p itemprop=name>Bees",
    "a class after empty ones": "<p>New" + "<i class=name></i>" * 3 + "<p class=title>Bees",
    "a picture's description": "<a href=/x><img alt=Bees></a><p>€5",
    "a line after a number and a date": "<tr><td>12<td>5 March 2024<td>Bees<td><a href=/x>¶</a>",
    "a class on a whole article": f"<p>Bees<div class=title-and-text>{TEXT * 4}</div>",
}


def field(name, html):
    return row_from(html, "https://site.example/")[name]


@pytest.mark.parametrize("html", TITLES.values(), ids=TITLES)
def test_title(html):
    assert field("title", html) == "Bees"


@pytest.mark.parametrize(
    ("html", "title"),
    [
        ("<a href=/x title='Click here'>And so…</a>", "And so…"),
        ("<a href=/x>And so…</a>", "And so…"),
        ("<h2><a href=/x><span class=name>Bees</span> in winter</a></h2>", "Bees in winter"),
        ("<a href=/x>Bees<br>in winter</a>", "Bees in winter"),
        (
            "<b>New</b><h2>Notes of 5 March 2024, on bees in winter</h2>",
            "Notes of 5 March 2024, on bees in winter",
        ),
        ("<b>New</b><h2><a href=/2024/03/>5 March 2024</a></h2>", "5 March 2024"),
        (f"<p>{'word ' * 100}", "word " * 38 + "word…"),
    ],
)
def test_other_titles(html, title):
    assert field("title", html) == title


@pytest.mark.parametrize(
    "html",
    [
        f"{LINK}<time datetime=2024-03-05>1 May 2020</time>",
        f"{LINK}<time>5 March 2024</time>",
        f"{LINK}<ins datetime=2020-05-01>Sold</ins> 5 March 2024",
        f"{LINK}<meta itemprop=datePublished content=2024-03-05>",
        f"{LINK}<abbr class=published title=2024-03-05>Tuesday</abbr>",
        f"{LINK}<abbr title=2020-05-01>Sold</abbr> 5 March 2024",
        f"{LINK}<b>5</b> <b>March</b> <b>2024</b>",
        f"{LINK}<p>Posted on 5 March 2024 by Ann, who keeps bees and grows pears in the north",
        "<h2><a href=/x>The storm of 1 May 2020 and what it did</a></h2><p>5 March 2024",
        f"<h2><a href=/x>5 March 2024</a></h2><p>{TEXT}",
    ],
)
def test_date(html):
    assert field("date", html) == "2024-03-05"


def test_a_date_in_prose_is_not_the_rows():
    assert field("date", f"{LINK}<p>It was 1 May 2020. {TEXT} {TEXT}") == ""


@pytest.mark.parametrize(
    ("html", "summary"),
    [
        (f"<p>Written by Ann, in the garden<p>{TEXT}", TEXT),
        (f"<p>Bees, as this page calls itself in its first line<p>{TEXT}", TEXT),
        (f"<p>Posted on 5 March 2024 by Ann, who keeps bees<p>{TEXT}", TEXT),
        (f"<p>{TEXT}<div class=excerpt>In short.</div>", "In short."),
        (f"<p>One<p>Two<p>Three<p>{TEXT}", TEXT),
        (f"{'<p>A line' * 6}<p>{TEXT}", f"{'A line ' * 6}{TEXT}"),
        ("<a href=/tag/a>hives</a><a href=/tag/b>honey</a>", "hives honey"),
        ("<b>H</b><i>iv</i>es<div>and</div>honey", "Hives and honey"),
        ("<b>Hi</b>v<b>es</b><!-- not this -->", "Hives"),
        (f"<p>{'word ' * 200}", "word " * 98 + "word…"),
    ],
)
def test_summary(html, summary):
    assert field("summary", LINK + html) == summary


def test_its_links_are_its_anchors_that_lead_somewhere():
    row = row_from(f"{LINK}<a name=top>Top</a><area href=/map><a href=/y>Ann</a>", "https://site.example/")
    assert [link.url for link in row.links] == ["/x", "/y"]


def test_a_frameset_has_no_fields():
    assert not any(row_from("<frameset></frameset>", "https://site.example/").values())
