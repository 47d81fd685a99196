import pytest

from tests.listings.walks import LAST, document, three, walk
from tests.web import Reply, redirect

MENU = "<nav>" + "".join(f'<a href="/{name}">{name}</a>' for name in ("about", "shop", "help")) + "</nav>"
NEXT = '<a rel=next href="/?page=2">Next</a>'
STATUS_LINKS = "".join(
    f'<li><a href="https://host.example/{n}">Our status page {n}</a> says more' for n in range(4)
)
STAND_INS = {
    "in German": document("<h1>Wartungsarbeiten</h1><p>Wir sind gleich wieder da.</p>", "Wartung"),
    "in Japanese": document("<p>ただいまメンテナンス中です。</p>", "メンテナンス"),
    "with the site's name": document('<a href="/">Home</a><h1>Een moment</h1>', "Onderhoud – The list"),
    "without a title": "<h1>Un instant…</h1><script>check()</script>",
    "with a list of links": document(f"<ul>{STATUS_LINKS}</ul>", "Mantenimiento"),
    "a redirect": redirect("/down", 302),
    "an error in JSON": {"error": "slow down"},
}


@pytest.mark.parametrize("stand_in", STAND_INS.values(), ids=STAND_INS)
@pytest.mark.parametrize("menu", [MENU, ""], ids=["menu", "no menu"])
@pytest.mark.parametrize(("start", "pager"), [("/", NEXT), ("/?page=1", "")], ids=["linked", "counted"])
def test_a_stand_in_is_no_end(stand_in, menu, start, pager):
    done = walk(
        {start: document(menu + three(1) + pager), "/?page=2": stand_in, "/down": STAND_INS["in German"]},
        start,
    )
    assert (done.numbers, done.failed) == ([1, 2, 3], True)
    assert done.end.startswith("Cannot read page 2")


@pytest.mark.parametrize("stand_in", ["", "Back soon", document("<h1>Back soon</h1>")])
def test_a_linked_page_without_the_menu_is_no_end(stand_in):
    assert walk({"/": document(MENU + three(1) + NEXT), "/?page=2": stand_in}).failed


@pytest.mark.parametrize(
    ("menu", "empty"),
    [
        (MENU, document(f"{MENU}<h1>Nichts gefunden</h1>", "Nichts gefunden")),
        ("", document("<p>No more stories.</p>")),
        ("", document("", "The list – Seite 2 von 2")),
        ("", document('<a href="/?page=1">Previous</a>', "Nothing found")),
    ],
)
@pytest.mark.parametrize(("start", "pager"), [("/", NEXT), ("/?page=1", "")], ids=["linked", "counted"])
def test_an_empty_page_in_the_template_is_the_end(menu, empty, start, pager):
    done = walk({start: document(menu + three(1) + pager), "/?page=2": empty}, start)
    assert (done.numbers, done.failed, done.end.startswith(LAST)) == ([1, 2, 3], False, True)


def test_any_page_may_follow_one_that_was_not_full():
    site = {"/?page=1": document(three(1)), "/?page=2": document(three(2).partition("</article>")[0])}
    assert not walk(site | {"/?page=3": document("<h1>Not found</h1>", "404")}, "/?page=1").failed


RECORDS = [{"title": f"Story {n}", "url": f"/{n}"} for n in (1, 2, 3)]


@pytest.mark.parametrize(
    ("second", "is_end"),
    [
        ({"count": 9, "results": []}, True),
        ({"count": 9, "results": None}, True),
        ({"count": 9}, True),
        ([], True),
        (Reply("", 204), True),
        (Reply("{}", 400), True),
        ({"message": "Wartung"}, False),
        ({"error": "slow down", "results": []}, False),
        ({"errors": [{"title": "Too many requests", "url": "/docs/limits"}]}, False),
        (Reply('{"results": [{"title": "Sto', type="application/json"), False),
        (document("<h1>Un instant</h1>"), False),
        ("Back soon", False),
    ],
)
def test_the_second_page_of_an_api(second, is_end):
    first = {"results": RECORDS, "count": 3}
    done = walk({"/?page=1": first, "/?page=2": second}, "/?page=1")
    assert (done.numbers, done.failed) == ([1, 2, 3], not is_end)


THEMED_NOTICE = document(f"{MENU}<h1>Zu viele Anfragen</h1>")


@pytest.mark.parametrize(("start", "pager"), [("/", NEXT), ("/?page=1", "")], ids=["linked", "counted"])
class TestANoticeInTheTemplate:
    def assert_is_no_end(self, site, start, evidence):
        done = walk(site, start)
        assert (done.numbers, done.failed) == ([1, 2, 3], True)
        assert done.end.startswith("Cannot read page 2")
        assert evidence in done.end

    def test_the_page_before_promises_rows(self, start, pager):
        site = {start: document(f"{MENU}{three(1)}<p>Page 1 of 3</p>{pager}"), "/?page=2": THEMED_NOTICE}
        self.assert_is_no_end(site, start, '"Page 1 of 3"')

    def test_the_pager_shows_further_pages(self, start, pager):
        numbers = '<p><b>1</b> <a href="/?page=2">2</a> <a href="/?page=3">3</a></p>'
        site = {start: document(MENU + three(1) + numbers + pager), "/?page=2": THEMED_NOTICE}
        self.assert_is_no_end(site, start, "further pages")

    def test_the_page_after_has_rows(self, start, pager):
        site = {start: document(MENU + three(1) + pager), "/?page=2": THEMED_NOTICE}
        self.assert_is_no_end(site | {"/?page=3": document(MENU + three(3))}, start, "the page after it")

    def test_it_now_stands_on_every_page(self, start, pager):
        pages = iter([document(MENU + three(1) + pager)])
        self.assert_is_no_end(lambda hit: next(pages, THEMED_NOTICE), start, "lost its rows too")


def test_an_api_that_counts_more_rows_than_it_gives_has_not_ended():
    site = {"/?page=1": {"results": RECORDS, "count": 9}, "/?page=2": {"results": [], "count": 9}}
    assert "its data counts 9 rows" in walk(site, "/?page=1").end
