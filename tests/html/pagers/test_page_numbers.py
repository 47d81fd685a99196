import pytest

from blogmap.html.pagers.page_numbers import Step, counted_on, position_of, step, without_paging

SITE = "https://site.example"
STEPS = {
    Step.SAME: ["/l?page=2 /l/?page=2#top"],
    Step.NEXT: [
        "/l /l?page=2",
        "/l/page/2/ /l/page/3/",
        "/l?page=0 /l?page=1",
        "/l?page=1&start=9 /l?page=2",
    ],
    Step.ONWARD: [
        "/l /l?start=20",
        "/l?start=20 /l?start=40",
        "/l?n=4 /l?n=5",
        "/l /l?n=2",
        "/ /blog/page/2/",
        "/news /news-2",
        "/list_4_1.html /list_4_2.html",
    ],
    Step.FARTHER: ["/l /l?page=3", "/news /news-3", "/list_4_1.html /list_4_3.html"],
    Step.BACK: [
        "/l?page=2 /l",
        "/l?start=40 /l?start=20",
        "/l /l?start=1",
        "/l?page=3 /other?page=2",
        "/l?n=4 /l?n=3",
        "/l?n=4 /l",
        "/news-2 /news",
    ],
    Step.CURSOR: [
        "/l /l?after=x7",
        "/l /l?page=1",
        "/l?n=1 /l?n=9",
        "/l?page=2 /l?sort=b",
        "/l?sort=a /l?sort=b&page=2",
        "/l?page=2&after=a /l?page=2&after=b",
    ],
    Step.ELSEWHERE: [
        "/l /blog/page/2/",
        "/?q=a /blog/page/2/",
        "/?page=1 /blog/page/2/",
        "/ /blog/page/3/",
        "/l?page=2 /other",
        "/l?page=2 /other?page=3",
        "/news /shop-2",
        "/list_4_1.html /list_5_2.html",
    ],
}


@pytest.mark.parametrize(("pair", "wanted"), [(pair, way) for way, pairs in STEPS.items() for pair in pairs])
def test_how_one_address_lies_from_another(pair, wanted):
    assert step(*(position_of(SITE + path) for path in pair.split())) is wanted


@pytest.mark.parametrize(
    ("path", "number", "is_paged"),
    [
        ("/l?page=3&start=40", 3, True),
        ("/page/2/?page=3", 3, True),
        ("/l?page=about", None, False),
        ("/l?start=now", None, False),
        ("/l?after=x7", None, True),
    ],
)
def test_its_number(path, number, is_paged):
    position = position_of(SITE + path)
    assert (position.number, position.has_number_or_cursor) == (number, is_paged)


@pytest.mark.parametrize(
    ("paged", "series"),
    [
        ("l?page=2&q=a", "l?q=a"),
        ("l?offset=9", "l"),
        ("l?before=1700", "l"),
        ("l?page=about", "l?page=about"),
        ("l?id=7", "l?id=7"),
    ],
)
def test_its_series(paged, series):
    assert without_paging(f"site.example/{paged}") == f"site.example/{series}"


@pytest.mark.parametrize(("here", "wanted"), [("/l?p=1", "/l?p=2"), ("/l/start/40", "/l/start/60")])
def test_counting_on(here, wanted):
    assert counted_on(SITE + here, 20) == SITE + wanted
