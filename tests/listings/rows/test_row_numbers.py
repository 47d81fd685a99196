"""For each number of group_scores.py and record_groups.py, two lists on one page that it decides between.

The counts record the balance as it is, so that a changed number shows which pages it would turn.
"""

import pytest
from selectolax.lexbor import LexborHTMLParser

from blogmap.listings.rows.record_groups import RowFinder

PLAIN = "<li><a href=/{n}>Thing {n}</a> {text}"
OWN = 8  # records in the list that is being weighed


def listed(template, number, first=100, length=40):
    return "".join(template.format(n=n, text="x" * length) for n in range(first, first + number))


def wins(html, rivals, finder=None):
    """Whether a list is chosen over a plain one with so many records."""
    page = LexborHTMLParser(f"<ol>{listed(PLAIN, rivals, 5000)}</ol>{html}")
    return not any(
        "Thing 5" in row.html for row in (finder or RowFinder()).rows(page, "https://site.example/")
    )


def own(template=PLAIN, length=40):
    return f"<ul>{listed(template, OWN, length=length)}</ul>"


TITLED = "<li><h3><a href=/{n}>Thing {n}</a></h3>{text}"
DATED = PLAIN + "<time></time>"
# A list, and the most plain records that it outweighs.
LISTS = {
    "plain": (own(), 7),
    "titled": (own(TITLED), 22),
    "with a permalink": (own("<li><a rel=bookmark href=/{n}>Thing {n}</a> {text}"), 22),
    "dated": (own(DATED), 14),
    "pictured": (own(PLAIN + "<img>"), 10),
    "with only a generic link": (own("<li><a href=/{n}>{n}</a> {text}", 400), 8),
    "with a heading and a generic link": (own("<li><h3>Thing</h3><a href=/{n}>{n}</a> {text}"), 7),
    "without links": (own("<li><b>Thing {n}</b> {text}", 400), 8),
    "of bare links": (own("<li><a href=/{n}>{text}{n}</a>", 400), 11),
    "of pictures": (own("<li><a href=/{n}><img></a>"), 1),
    "of few words": (own(length=1), 3),
    "of long texts": (own(length=5000), 37),
    "of spans": (own("<span><a href=/{n}>Thing {n}</a> {text}</span>", 400), 11),
    "that all lead to one place": (own("<li><a href=/{text}>Thing {n}</a> {text}", 400), 7),
    "inside one of several posts": (f"<article>{own(length=600)}</article><article></article>", 5),
    "inside the only post": (f"<article>{own()}</article>", 7),
    "in a sidebar": (f"<div class=sidebar>{own(TITLED + '<time></time>', 600)}</div>{'x' * 5000}", 6),
    "titled, in an aside": (f"<aside>{own(TITLED, 600)}</aside>{'x' * 5000}", 3),
    "dated, in an aside": (f"<aside>{own(DATED, 600)}</aside>{'x' * 5000}", 2),
    "in a wrapper that is named as a menu": (f"<div id=menu>{own(length=600)}</div>", 37),
}


@pytest.mark.parametrize(("html", "most"), LISTS.values(), ids=LISTS)
def test_what_a_list_is_worth(html, most):
    assert wins(html, most)
    assert not wins(html, most + 1)


def test_a_few_links_in_a_sidebar_are_not_the_rows_but_many_are():
    def rows(number):
        html = f"<div class=sidebar>{listed(PLAIN, number)}</div>{'x' * 5000}"
        return len(RowFinder().rows(LexborHTMLParser(html), "https://site.example/"))

    assert (rows(2), rows(4)) == (0, 4)


@pytest.mark.parametrize(("rivals", "is_chosen"), [(12, True), (20, False)])
def test_the_one_row_of_a_last_page_outweighs_a_new_list(rivals, is_chosen):
    finder, hit = RowFinder(), PLAIN.replace("<li>", "<li class=hit>")
    finder.rows(LexborHTMLParser(own(hit)), "https://site.example/")
    assert wins(f"<ul>{listed(hit, 1, 900)}</ul>", rivals, finder) is is_chosen


def test_a_list_longer_than_the_sample_is_weighed_and_given_whole():
    page = LexborHTMLParser(f"<ol>{listed(PLAIN, 1100, 5000)}</ol><ul>{listed(PLAIN, 1300, 1000)}</ul>")
    assert len(RowFinder().rows(page, "https://site.example/")) == 1300
