"""For each limit and guard by which a control or a count is believed, a page on either side of it."""

import pytest

from blogmap import next_page
from tests.listings.walks import LAST, SITE, document, three, walk
from tests.web import Reply

MORE = '<button data-url="/more?page=2">Load more</button>'
SCRIPTED = '<a href="javascript:go(2)">2</a>'


def words(length):
    return "word " * (length // 5)


def buttons(count):
    return "".join(f"<button>Buy {n}x</button>" for n in range(count))


def select(name, texts, values=None, chosen=0):
    pairs = enumerate(zip(texts, values or texts, strict=True), 1)
    options = "".join(f'<option value="{to}" {"selected" * (n == chosen)}>{text}' for n, (text, to) in pairs)
    return f'<select name="{name}">{options}</select>'


def in_pager(html):
    return f"<div class=pager>{html}</div>"


def box_and(text):
    return f"<form><input name=page value=1> of 12 {text}</form>"


ADDRESSES = {
    "before many buttons": (MORE + buttons(300), "/more?page=2"),
    "before very many buttons": (MORE + buttons(500), None),
    "above and below the rows": (MORE * 2, "/more?page=2"),
    "in each row": (MORE * 3, None),
    "in a hidden wrapper": (f"<div hidden><div>{MORE}", None),
    "in a page that a script reveals": (f"<div hidden><div><div>{MORE}", "/more?page=2"),
    "deep in a carousel": (f"<div class=carousel>{'<div>' * 5}{MORE}", None),
    "in a page that is named as one": (f"<div class=carousel>{'<div>' * 9}{MORE}", "/more?page=2"),
    "in a long script": (
        f"""<button onclick="{" " * 1500}go('/more?page=2')">Next</button>""",
        "/more?page=2",
    ),
    "in a very long script": (f"""<button onclick="x{";" * 2500}go('/more?page=2')">Next</button>""", None),
    "a box and its last page": (box_and(words(70)), "/?page=2"),
    "a box and a number far from the end": (box_and(words(150)), None),
    "a select of pages": (select("p", [1, 2, 3]), "/?p=2"),
    "a select at its second page": (select("page", [1, 2, 3], chosen=2), "/?page=3"),
    "a select at its end": (select("page", [1, 2], chosen=2), None),
    "a select of ranges": (select("start", ["1-10", "11-20"], [0, 10]), "/?start=10"),
    "a select of sizes": (select("page", [10, 20, 50]), None),
    "a select of quantities": (select("count", [1, 2, 3]), None),
    "a select in a pager": (in_pager(select("go", [1, 2, 3])), "/?go=2"),
    "a select of sizes in a pager": (in_pager(select("size", [1, 2, 3])), None),
    "a select of prices in a pager": (in_pager(select("price", ["1-10", "11-20"])), None),
    "a select of other pages": (select("go", [1, 2], ["/bees", "/moss"]), None),
    "a select of addresses in a pager": (in_pager(select("go", [1, 2], ["/bees", "/moss"])), "/moss"),
}


@pytest.mark.parametrize(("html", "wanted"), ADDRESSES.values(), ids=ADDRESSES)
def test_a_control(html, wanted):
    assert next_page(html, f"{SITE}/") == (wanted and SITE + wanted)


OFFERS = {
    "a script's number beside this page's": (f"<div>1 <span>{SCRIPTED}</span> {words(150)}</div>", True),
    "the same in prose": (f"<div>1 <span>{SCRIPTED}</span> {words(250)}</div>", False),
    "the same farther apart": (f"<div>1 <p><span>{SCRIPTED}</span></p></div>", False),
    "a count of large numbers": ("<p>Showing 10000001 to 10000003 of 20000000", True),
    "a count before others": ("<p>Page 1 of 3" + "<p>Rated 9 of 9" * 40, True),
    "a count before very many": ("<p>Page 1 of 3" + "<p>Rated 9 of 9" * 60, False),
}


@pytest.mark.parametrize(("html", "offers_more"), OFFERS.values(), ids=OFFERS)
def test_an_offer(html, offers_more):
    assert walk({"/": document(three(1)) + html}).failed is offers_more


@pytest.mark.parametrize(("length", "is_followed"), [(250, True), (400, False)])
def test_a_pager_in_an_unknown_language_is_short(length, is_followed):
    pager = in_pager(f'{words(length)} <a href="/ail">Cofnodion hŷn</a>')
    assert (walk({"/": three(1) + pager, "/ail": three(2)}).read == ["/", "/ail"]) is is_followed


@pytest.mark.parametrize(("form", "is_end"), [("", True), ("<form></form>", False)])
def test_a_snippet_after_the_last_rows_has_hardly_a_link(form, is_end):
    site = {"/?page=1": document(three(1)), "/?page=2": 'No more. <a href="/">Top</a>' + form}
    assert walk(site, "/?page=1").failed is not is_end


@pytest.mark.parametrize("status", [400, 416, 422])
def test_an_api_may_refuse_a_number_past_its_end(status):
    done = walk({"/?page=1": document(three(1)), "/?page=2": Reply("", status)}, "/?page=1")
    assert done.end == f"{LAST}; the next number answers {status}"
