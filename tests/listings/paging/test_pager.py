import pytest

from blogmap.errors import WrongUsage
from blogmap.listings.page import Page
from blogmap.listings.paging import pager as paging
from blogmap.listings.paging.pager import Pager, Stop
from blogmap.listings.recipe import Recipe
from blogmap.listings.rows.extract import Extractor
from tests.listings.sites import paged, stories, story
from tests.web import Hit

SITE = "https://site.example"


def walk(site, start="/", **arguments):
    """The pages whose rows are used, and why it stopped. `site` is a dict of pages or a function of a Hit."""
    recipe = Recipe(SITE + start, **arguments)
    pager, extractor, read = Pager(recipe), Extractor(recipe), []
    with pytest.raises(Stop) as stop:
        while True:
            path = pager.url.removeprefix(SITE)
            page = Page(pager.url, site(Hit(pager.url, {}, 0)) if callable(site) else site[path])
            pager.arrive(page, rows := extractor.rows(page))
            read.append(path)
            pager.advance(page, len(rows))
    return read, str(stop.value)


def page(n, pager=""):
    return story(2 * n) + story(2 * n + 1) + pager


def test_next_on_the_last_page_is_itself_and_a_pager_starts_with_a_link_back():
    site = {
        "/": page(1, '<a href="/?page=2">Next</a>'),
        "/?page=2": page(2, '<div class=pager><a href="/?page=1">Back</a><a href="/?page=3">Next</a></div>'),
        "/?page=3": page(3, '<div class=pager><a href="/?page=2">Back</a><a href="/?page=3">Next</a></div>'),
    }
    assert walk(site) == (list(site), "that was the last page")
    loop = f"the next link leads back to {SITE}/?page=3: a loop"
    assert walk(site, next="a:contains('Next')") == (list(site), loop)


@pytest.mark.parametrize("pages", ["", "?page=", f"{SITE}/?page={{page}}"])
def test_a_site_that_repeats_its_last_page_beyond_the_end(pages):
    site = paged(stories(6), 2, link="", past_the_end="repeat")
    assert walk(site, "/?page=1", pages=pages) == (
        [f"/?page={n}" for n in (1, 2, 3)],
        "the next page repeats page 3",
    )


@pytest.mark.parametrize(
    ("beyond", "reason"),
    [
        ("<p>Nothing here.", "that was the last page; the next has no rows"),
        (story(4) + story(1), "the next page only repeats earlier rows"),
    ],
)
def test_other_ends_of_a_template(beyond, reason):
    site = paged(stories(4), 2, link="", past_the_end=beyond)
    assert walk(site, pages="/page/{page}/") == (["/", "/page/2/"], reason)


def test_an_offset_grows_by_the_rows_of_each_page():
    site = {"/l?x=1": page(1), "/l?x=1&start=2": page(2), "/l?x=1&start=4": ""}
    assert walk(site, "/l?x=1", pages="&start=")[0] == list(site)[:2]


def test_the_number_is_not_counted_on_where_a_pager_has_ended():
    assert walk({"/?page=2": page(2, '<a href="/?page=1">1</a> 2')}, "/?page=2")[0] == ["/?page=2"]


def test_pages_of_equal_matches_are_not_repeats():
    site = paged([f"<p>Hive {n} <i>Gold</i>" for n in range(6)], 2)
    assert walk(site, regex="<i>(?P<status>.*?)</i>")[0] == ["/", "/?page=2", "/?page=3"]


def test_an_endless_site_ends(monkeypatch):
    monkeypatch.setattr(paging, "MOST_EMPTY_PAGES", 3)
    site = paged([story(1), *["<hr>"] * 99], 1)
    assert walk(site, rows="article")[1] == "the last 3 pages had no rows"
    assert walk(site, max_pages=2) == (["/", "/?page=2"], "the limit of 2 pages (max_pages) was reached")


@pytest.mark.parametrize(
    "arguments", [{"pages": "/{n}/"}, {"pages": "ftp://x/"}, {"pages": "?p=", "next": "a"}]
)
def test_mistakes_are_refused(arguments):
    with pytest.raises(WrongUsage, match="pages"):
        Pager(Recipe(SITE, **arguments))
