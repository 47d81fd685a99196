"""For each weight, limit and guard of pagination.py and pager_links.py, a page that needs it.

These pages may be of any kind, as in a crawl, so nothing is known of them but their markup.
"""

import pytest
from selectolax.lexbor import LexborHTMLParser

from blogmap.html.pagers.pagination import next_page_in, shows_pages_beyond_the_next

SITE = "https://site.example"


def a(href, text, attributes=""):
    return f'<a href="{href}" {attributes}>{text}</a> '


def box(name, *inside):
    return f'<div class="{name}">{"".join(inside)}</div>'


def numbered(count):
    return "".join(a(f"/id/{n}x", n) for n in range(100, 100 + count))


ARROW, ICON = a("?k=b", "→"), "<i></i>"
# The page's address, its markup, and the next page.
PAGES = {
    "an arrow alone": ("/l", a("/l2b", "→"), None),
    "an arrow and another query": ("/l", ARROW, None),
    "an arrow, another query and a pager": ("/l", box("pager", ARROW), "/l?k=b"),
    "a pager five elements up": ("/l", box("pager", "<div><ul><li>", ARROW), "/l?k=b"),
    "a wrapper that is named as a pager": ("/l", box("pager", "<div>" * 6, ARROW), None),
    "a body that is named as a pager": ("/l", f"<body class=pager>{ARROW}", None),
    "next as its item's class": ("/l", box("next", ARROW), "/l?k=b"),
    "next as a class farther out": ("/l", box("next", "<p>", ARROW), None),
    "next and prev as one item's classes": ("/l", box("prev-next", ARROW), None),
    "an icon in a pager, named by its item": ("/l", box("pager", box("next", a("?k=b", ICON))), "/l?k=b"),
    "words in an item named next": ("/l", box("pager", box("next", a("?after=b", "Hive"))), None),
    "an icon that says nothing": ("/l", box("pager", a("?k=b", "<img src=logo.png>")), None),
    "a link that is named right": ("/l", box("pager", a("?k=b", "", "class=arrow-right")), None),
    "an icon with a title of its own": ("/l", a("?k=b", "<img alt=Next>", "title=Bees"), "/l?k=b"),
    "an unknown word on the next number": ("/l", a("?page=2", "Nesaf"), "/l?page=2"),
    "an unknown word on another order": ("/l", a("?page=2&sort=b", "Pris"), None),
    "more, with a cursor": ("/l", a("?after=x7", "More"), "/l?after=x7"),
    "more, of another series": ("/l", a("/other?after=x7", "More"), None),
    "more, with no position": ("/l", a("?k=b", "More"), None),
    "more, to a growing number": ("/l?n=1", a("?n=2", "More"), "/l?n=2"),
    "more, with rel=next": ("/l", a("?k=b", "More", "rel=next"), "/l?k=b"),
    "next among other words": ("/l", a("?after=x7", "Next steps"), None),
    "older beats next": ("/l?k=a", a("?k=b", "Next") + a("?k=c", "Older"), "/l?k=c"),
    "the next number beats older": ("/l", a("/old?after=7", "Older") + a("?page=2", "Next"), "/l?page=2"),
    "rel=next beats a number": (
        "/l",
        f"<p><b>1</b> {a('?k=b', 2)}</p>" + a("?k=c", "Next", "rel=next"),
        "/l?k=c",
    ),
    "a double arrow alone": ("/l", box("pager", a("?k=b", "»", "class=next")), "/l?k=b"),
    "a double arrow to a growing offset": ("/l", a("?start=20", "»"), "/l?start=20"),
    "an arrow to the end": ("/l", a("?start=900", "→", "class=last"), None),
    "an arrow that is also the last item": ("/l", a("?start=20", "→", 'class="next last"'), "/l?start=20"),
    "next as the last item": ("/l", a("?k=b", "Next", "class=last"), "/l?k=b"),
    "the last page": ("/l", box("pager", a("?start=900", "Last", "class=next")), None),
    "previous, with another query": ("/l", box("pager", a("?k=b", "Previous")), None),
    "rel=prev": ("/l", a("?k=b", "Next", "rel=prev"), None),
    "older among other words, leading back": (
        "/l?page=3",
        a("?page=2", "Older hives", "class=next rel=next"),
        None,
    ),
    "older as the class of a link that says newer": ("/l?page=3", a("?page=2", "Newer", "class=older"), None),
    "older as the class of a link to a post": ("/l", a("?k=b", "Hen", "class=older"), None),
    "a disabled link": ("/l", a("?page=2", "Next", "aria-disabled=true"), None),
    "the next number in a carousel": ("/l", box("slider", a("?page=2", "Next")), "/l?page=2"),
    "next in a carousel": ("/l", box("slider", a("?k=b", "Next")), None),
    "the current page by aria": ("/l", f"<p>{a('?k=a', 1, 'aria-current=page')}{a('?k=b', 2)}", "/l?k=b"),
    "the current page as a dead link": ("/l", f"<p>{a('#', 1)}{a('?k=b', 2)}", "/l?k=b"),
    "a count beside the current page": ("/l", f"<p><i>1</i> of <i>9</i> <b>1</b> {a('?k=b', 2)}", "/l?k=b"),
    "a row of plain numbers": ("/l", f"<p><i>7</i><i>8</i><i>9</i><b>1</b> {a('?k=b', 2)}", None),
    "a pager of a hundred pages": ("/l", f"<p>{numbered(100)}<b>1</b> {a('?k=b', 2)}", "/l?k=b"),
    "a number far down a long page": ("/l", f"<p>{ICON * 500}<b>1</b> {a('?k=b', 2)}", None),
    "numbers that count down": ("/l?page=9", f"<p><b>9</b> {a('?page=8', 8)}{a('?page=7', 7)}", "/l?page=8"),
    "an offset of one row": ("/l?start=1", f"<p><b>1</b> {a('?start=2', 2)}", "/l?start=2"),
    "a number alone": ("/l", a("?page=2", 2), "/l?page=2"),
    "an unnamed number alone": ("/l", a("?n=2", 2), None),
    "an unnamed number in a pager": ("/l", box("pager", a("?n=2", 2)), "/l?n=2"),
    "an offset that is not the second page's": ("/l", box("pager", a("?start=40", 3)), None),
    "an offset on a later page": ("/l?start=20", a("?start=40", 2), None),
    "an offset beside another current page": ("/l", f"<p><b>4</b> {a('?start=20', 2)}", None),
    "a number that leads farther": ("/l", box("pager", a("?page=9", 2), a("?page=8", 3)), None),
    "a number to another series": ("/l", f"<p><b>1</b> {a('/bees', 2)}", None),
    "a number in the address of another form": ("/l", f"<p><b>1</b> {a('/list/2', 2)}", "/list/2"),
    "a pager to another form": ("/l", box("pager", "<b>1</b>", a("/second", 2)), "/second"),
    "an offset to another form": ("/l?start=10", f"<p><b>2</b> {a('/find?start=20', 3)}", "/find?start=20"),
    "a later page to another form": ("/l?page=2", f"<p><b>2</b> {a('/find?page=3', 3)}", "/find?page=3"),
    "a thread's pager on a later page": ("/l?page=2", f"<p><b>6</b> {a('/thread?page=7', 7)}", None),
    "next, of one post, by a cursor": ("/l", a("?after=x7", "Next post"), None),
    "older, of one post, by a cursor": ("/l", box("pager", a("?after=x7", "Older post")), "/l?after=x7"),
    "the next page of comments": ("/bees", a("/bees/comment/page/3", "Next"), None),
    "next, by a post's id": ("/?p=7", box("post-nav", a("/?p=90", "Next")), None),
    "next, by another query": ("/l", box("post-nav", a("?k=b", "Next")), "/l?k=b"),
    "next page, to a named page": ("/l", a("/more-bees-here", "Next page"), "/more-bees-here"),
    "next, to a named page": ("/l", a("/more-bees-here", "Next"), None),
    "a title with the word page": ("/l", a("/x1", "Next page turner", "rel=next"), None),
    "a pager before many numbers": ("/l", numbered(900) + a("?page=2", "Next") + numbered(1500), "/l?page=2"),
    "a link amid very many": ("/l", numbered(1100) + a("?page=2", "Next") + numbered(1100), None),
}


@pytest.mark.parametrize(("here", "html", "wanted"), PAGES.values(), ids=PAGES)
def test_next_page(here, html, wanted):
    assert next_page_in(LexborHTMLParser(html), SITE + here) == (wanted and SITE + wanted)


@pytest.mark.parametrize("host", ["site.example", "old.shop.site.example"])
def test_a_pager_may_lead_to_a_parent_or_a_child_of_its_host(host):
    link = f"https://{host}/l?page=2"
    assert next_page_in(LexborHTMLParser(a(link, "Next")), "https://shop.site.example/l") == link


@pytest.mark.parametrize(
    ("html", "shows"),
    [(a("?page=3", 3), True), (a("?page=2", 2), False), (a("?page=3", "Last"), False), (a("/l-3", 3), False)],
)
def test_pages_beyond_the_next(html, shows):
    assert shows_pages_beyond_the_next(LexborHTMLParser(html), f"{SITE}/l") is shows
