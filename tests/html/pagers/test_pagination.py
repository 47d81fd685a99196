import pytest
from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from blogmap import next_page
from blogmap.html.pagers.page_numbers import counted_on
from blogmap.html.pagers.pagination import candidates_in, has_pager, next_page_in

SITE = "https://site.example"


def a(href, text, attributes=""):
    return f'<a href="{href}" {attributes}>{text}</a> '


def numbers(template, current, last, first=1):
    links = (f"<b>{n}</b> " if n == current else a(template.format(n), n) for n in range(first, last + 1))
    return f"<p>{''.join(links)}</p>"


PAGERS = {
    "rel=next in the head": ("/", '<link rel="next" href="/?cursor=x7">', "/?cursor=x7"),
    "older beats next": ("/page/2/", a("/", "Next") + a("/page/3/", "Older posts"), "/page/3/"),
    "previous is older": ("/page/2/", a("/page/3/", "« Previous") + a("/", "Next »", "rel=next"), "/page/3/"),
    "an arrow back to older pages": ("/blog/2/", a("/blog/3/", "←") + a("/blog/", "→"), "/blog/3/"),
    "pages that count down": ("/page/9/", a("/page/10/", "Newer") + a("/page/8/", "Older"), "/page/8/"),
    "earlier entries by offset": (
        "/?skip=10",
        a("/?skip=20", "Previous 10") + a("/", "Next 10"),
        "/?skip=20",
    ),
    "bare numbers": ("/list?n=4", numbers("?n={}", 4, 9), "/list?n=5"),
    "numbers under another path": ("/members", numbers("/find.cgi?page={}", 1, 5), "/find.cgi?page=2"),
    "numbers that count from 0": ("/news", "<b>1</b>" + a("?page=1", 2) + a("?page=2", 3), "/news?page=1"),
    "numbers for offsets": ("/f?o=25", a("?o=0", 1) + "<i>2</i>" + a("?o=50", 3) + a("?o=75", 4), "/f?o=50"),
    "numbers with none marked": (
        "/f",
        a("?start=0", 1) + a("?start=20", 2) + a("?start=40", 3),
        "/f?start=20",
    ),
    "a current page that is linked": (
        "/shop/x/2",
        f"<ul><li>{a('1', 1)}<li class=active>{a('2', 2)}<li>{a('3', 3)}<li>{a('9', '»')}</ul>",
        "/shop/x/3",
    ),
    "ranges": ("/r", "<b>1-10</b>" + a("?i=11", "11-20") + a("?i=21", "21-30"), "/r?i=11"),
    "numbers in brackets": ("/list_4_1.html", "[1] " + a("list_4_2.html", "[2]"), "/list_4_2.html"),
    "the next number, not the next ten": (
        "/b?pg=3",
        numbers("?pg={}", 3, 10) + a("?pg=11", "Next 10"),
        "/b?pg=4",
    ),
    "a single arrow, not a double": (
        "/l?o=0",
        f"<div class=pager>{a('?o=900', '»')}{a('?o=30', '›')}</div>",
        "/l?o=30",
    ),
    "an icon": ("/a", a("?after=t3", "<svg></svg>", 'aria-label="Next page"'), "/a?after=t3"),
    "a picture": ("/a.html", a("b.html", '<img src="/i/next.gif">'), "/b.html"),
    "a file for each page": ("/index.html", a("page2.html", "←"), "/page2.html"),
    "a number after the slug": ("/cars-for-sale", a("/cars-for-sale-page-2", "→"), "/cars-for-sale-page-2"),
    "a home page that starts /blog/": ("/", a("/blog/page/2/", "→"), "/blog/page/2/"),
    "more": ("/news", a("news?p=2", "More"), "/news?p=2"),
    "load more": ("/", a("/?before=1700", "Load more"), "/?before=1700"),
    "an unknown language, by its class": (
        "/",
        a("/search?updated-max=2020", "Hen gofnodion", "class=blog-pager-older-link"),
        "/search?updated-max=2020",
    ),
    "the same order, not another": (
        "/s?sort=a",
        a("?sort=b&page=2", "By price") + a("?sort=a&page=2", "→"),
        "/s?sort=a&page=2",
    ),
    "a base": ("/x/y", '<base href="/z/">' + a("?page=2#top", "Next"), "/z/?page=2"),
    "after the end of the document": ("/", "</body></html>" + a("/page/2", "Next"), "/page/2"),
    "the last page": ("/page/3/", numbers("/page/{}/", 3, 3) + a("/page/2/", "Next"), None),
    "a disabled link": ("/?page=3", f"<li class=disabled>{a('?page=4', 'Next')}", None),
    "a link to itself": ("/?page=3", a("?page=3", "Next"), None),
    "the next post": ("/2020/01/one/", a("/2020/02/two/", "Next", "rel=next"), None),
    "the older post": ("/2020/02/two.html", a("/2020/01/one.html", "Older Post"), None),
    "the next post by title": ("/?p=7", '<link rel="next" title="On bees" href="/?p=8">', None),
    "the next post by number": ("/archives/7", f"<nav class=post-navigation>{a('8', 'Next')}</nav>", None),
    "a title that says next": ("/", a("/what-next/", "What next for bees?"), None),
    "older comments": ("/bees/", a("/bees/comment-page-2/", "Older Comments"), None),
    "read more": ("/", a("/bees/", "Read more") + a("/about/", "More"), None),
    "a calendar": ("/", f"<table id=calendar><tr><td>1<td>{a('/2020/01/2/', 2)}<td>3</table>", None),
    "a thread's own pager": ("/forum?page=7", f"<p>1 {a('/thread?page=2', 2)}</p>", None),
    "a web ring": ("/", a("https://ring.example/next", "Next"), None),
    "a script": ("/", a("javascript:go(2)", "Next"), None),
    "rows per page": ("/l", a("?per_page=2", "Two at a time"), None),
}


@pytest.mark.parametrize(("here", "html", "wanted"), PAGERS.values(), ids=PAGERS)
def test_next_page(here, html, wanted):
    assert next_page(html, SITE + here) == (wanted and SITE + wanted)


LABELS = """Next page|Weiter|Page suivante|Siguiente|Próxima|Successiva|Volgende|Nästa|Seuraava|Następna|Další
Sonraki|Следующая|Далі|Επόμενη|הבא|التالي|下一页|次へ|다음|ถัดไป|Trang sau
Ältere Beiträge|Entradas antiguas|Articles plus anciens|Postagens mais antigas|過去の投稿"""


@pytest.mark.parametrize("label", LABELS.replace("\n", "|").split("|"))
def test_labels_in_many_languages(label):
    assert next_page(a("?k=a", "Home") + a("?k=b", f"{label} »"), f"{SITE}/l?k=c") == f"{SITE}/l?k=b"


def test_a_parsed_page_is_left_as_it_is():
    page = LexborHTMLParser(numbers("?page={}", 1, 3))
    before = page.html
    assert next_page_in(page, f"{SITE}/") == f"{SITE}/?page=2"
    assert page.html == before


@pytest.mark.parametrize(
    ("html", "wanted"),
    [
        (a("?page=1", "Back"), True),
        (a("/l", "« Previous"), True),
        (a("/l", "Shop", "class=next"), False),
        (a("?page=1", "Yn ôl"), True),
        (a("/l", 1), True),
        (a("?page=3", 3), False),
        (a("/other?page=1", 1), False),
    ],
)
def test_has_pager(html, wanted):
    assert has_pager(candidates_in(LexborHTMLParser(html), url := f"{SITE}/l?page=2"), url) is wanted


@pytest.mark.parametrize(
    ("here", "wanted"),
    [
        ("/l?page=9&size=20", "/l?page=10&size=20"),
        ("/l?pgnum=1", "/l?pgnum=2"),
        ("/l?offset=40", "/l?offset=60"),
        ("/page/3/", "/page/4/"),
        ("/list-page-09.html", "/list-page-10.html"),
        ("/2020/05/?id=7", None),
    ],
)
def test_counting_on_from_an_address(here, wanted):
    assert counted_on(SITE + here, 20) == (wanted and SITE + wanted)


PIECES = [
    "page",
    "/",
    "?",
    "=",
    "&",
    "-",
    "2",
    "٣",
    "²",
    "9" * 30,
    "start",
    "//",
    "[",
    "http:",
    "%",
    "#",
    ".html",
]
addresses = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)
labels = st.sampled_from(["Next", "»", "2", "3", "<b>1</b>", "Older", "<img alt>", "\ud800"]) | st.text(
    max_size=5
)


@given(addresses, st.lists(st.tuples(addresses, labels), max_size=5), st.sampled_from([SITE + "/", ""]))
def test_any_page_gives_a_web_address_or_nothing(here, links, site):
    found = next_page("".join(a(*link) for link in links), site + here)
    assert found is None or found.lower().startswith(("http://", "https://"))
    counted_on(site + here, 10)
