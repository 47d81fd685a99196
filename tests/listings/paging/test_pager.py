from itertools import count

import pytest

from blogmap.errors import WrongUsage
from blogmap.listings.paging import pager
from blogmap.listings.paging.pager import Pager
from blogmap.listings.recipe import Recipe
from tests.listings.sites import paged, stories, story
from tests.listings.walks import ALL, LAST, SITE, document, path, query, three, walk


def pages_and_end(site, start="/", **arguments):
    done = walk(site, start, **arguments)
    assert not done.failed, done.end
    return done.read, done.end


def page(n, pager=""):
    return story(2 * n) + story(2 * n + 1) + pager


def test_next_on_the_last_page_is_itself_and_a_pager_starts_with_a_link_back():
    site = {
        "/": page(1, '<a href="/?page=2">Next</a>'),
        "/?page=2": page(2, '<div class=pager><a href="/?page=1">Back</a><a href="/?page=3">Next</a></div>'),
        "/?page=3": page(3, '<div class=pager><a href="/?page=2">Back</a><a href="/?page=3">Next</a></div>'),
    }
    assert pages_and_end(site) == (list(site), LAST)
    loop = f"the next link leads back to {SITE}/?page=3: a loop"
    assert pages_and_end(site, next="a:contains('Next')") == (list(site), loop)


@pytest.mark.parametrize("pages", ["", "?page=", f"{SITE}/?page={{page}}"])
def test_a_site_that_repeats_its_last_page_beyond_the_end(pages):
    site = paged(stories(6), 2, link="", past_the_end="repeat")
    wanted = [f"/?page={n}" for n in (1, 2, 3)], "the next page repeats page 3"
    assert pages_and_end(site, "/?page=1", pages=pages) == wanted


@pytest.mark.parametrize(
    ("beyond", "reason"),
    [
        ("<p>Nothing here.", f"{LAST}; the next has no rows"),
        (None, f"{LAST}; the next number answers 404"),
        (story(4) + story(1), "the next page only repeats earlier rows"),
    ],
)
def test_other_ends_of_a_template(beyond, reason):
    site = paged(stories(4), 2, link="", past_the_end=beyond)
    assert pages_and_end(site, pages="/page/{page}/") == (["/", "/page/2/"], reason)


def test_an_offset_grows_by_the_rows_of_each_page():
    site = {"/l?x=1": page(1), "/l?x=1&start=2": page(2), "/l?x=1&start=4": ""}
    assert walk(site, "/l?x=1", pages="&start=").read == list(site)[:2]


def test_the_number_is_not_counted_on_where_a_pager_has_ended():
    assert walk({"/?page=2": page(2, '<a href="/?page=1">1</a> 2')}, "/?page=2").asked == ["/?page=2"]


def test_pages_of_equal_matches_are_not_repeats():
    site = paged([f"<p>Hive {n} <i>Gold</i>" for n in range(6)], 2)
    assert walk(site, regex="<i>(?P<status>.*?)</i>").read == ["/", "/?page=2", "/?page=3"]


def test_an_endless_site_ends(monkeypatch):
    monkeypatch.setattr(pager, "MOST_EMPTY_PAGES", 3)
    site = paged([story(1), *["<hr>"] * 99], 1)
    assert walk(site, rows="article").end == "the last 3 pages had no rows"
    limit = "the limit of 2 pages (max_pages) was reached"
    assert pages_and_end(site, max_pages=2) == (["/", "/?page=2"], limit)


def test_a_page_that_has_all_rows_so_far_gives_only_its_new_ones():
    def site(hit):
        count = int(query(hit).get("page", 1))
        return "".join(map(three, range(1, count + 1))) + f'<a href="?page={count + 1}">More</a>' * (
            count < 3
        )

    assert walk(site).numbers == ALL


def test_show_more_may_raise_the_number_of_rows():
    def site(hit):
        count = int(query(hit).get("shown", 3))
        return "".join(stories(9, 10 - count)) + f'<a href="?shown={count + 3}">Show more</a>' * (count < 9)

    assert walk(site).numbers == ALL[::-1]


def test_a_wrapper_of_the_rows_is_no_pager():
    assert walk({"/": f'<div id="pagina">{"".join(stories(12))}<a href="/about">About</a></div>'}).asked == [
        "/"
    ]


@pytest.mark.parametrize("arguments", [{"pages": "/{n}/"}, {"pages": "ftp://x/"}])
def test_mistakes_are_refused(arguments):
    with pytest.raises(WrongUsage, match="pages"):
        Pager(Recipe(SITE, **arguments))


# The second and the third page, and the markup of the links to the older and the newer page.
ODD_PAGERS = {
    "arrows on files that count down": (
        ("/index-2.html", "/index-1.html"),
        '<a rel=next href="{}">»</a>',
        '<a rel=prev href="{}">«</a>',
    ),
    "numbers that count down from far above": (
        ("/page/8/", "/page/7/"),
        '<a href="{}">←</a>',
        '<a href="{}">→</a>',
    ),
    "next, where the numbers count down": (
        ("/?page=5", "/?page=4"),
        '<a href="{}">Next</a>',
        '<a href="{}">Previous</a>',
    ),
    "labels and classes the wrong way round": (
        ("/b.html", "/c.html"),
        '<nav class=pagination><a class=prev href="{}">Newer</a></nav>',
        '<nav class=pagination><a class=next href="{}">Older</a></nav>',
    ),
    "no name for the pager": (
        ("/2019.html", "/2018.html"),
        '<a href="{}">Previous posts</a>',
        '<a href="{}">Later</a>',
    ),
    "a pager that is named as for posts": (
        ("/blog/page2/", "/blog/page3/"),
        '<div class=post-nav><a href="{}">Newer</a></div>',
        '<div class=post-nav><a href="{}">Later</a></div>',
    ),
    "an unknown language": (
        ("/ail", "/trydydd"),
        '<ul class=pager><li><a href="{}">Cofnodion hŷn</a></ul>',
        '<ul class=pager><li><a href="{}">Cofnodion newydd</a></ul>',
    ),
    "icons alone": (
        ("/p/x7", "/p/k2"),
        '<div id=paginator><a href="{}"><i class=left></i></a></div>',
        '<div id=paginator><a href="{}"><i class=right></i></a></div>',
    ),
}


@pytest.mark.parametrize(("paths", "older", "newer"), ODD_PAGERS.values(), ids=ODD_PAGERS)
def test_the_only_link_of_a_first_pager_leads_on(paths, older, newer):
    second, third = paths
    site = {
        "/": document(three(1) + older.format(second)),
        second: document(three(2) + newer.format("/") + older.format(third)),
        third: document(three(3) + newer.format(second)),
    }
    assert pages_and_end(site) == (list(site), LAST)


def test_a_numbered_pager_that_counts_down():
    def site(hit):
        number = int(query(hit).get("page", 3))
        links = (f"<b>{n}</b>" if n == number else f'<a href="?page={n}">{n}</a>' for n in (3, 2, 1))
        return f"{three(4 - number)}<p>{' '.join(links)}</p>"

    assert (walk(site).numbers, walk(site).end) == (ALL, LAST)


@pytest.mark.parametrize("start", ["/page/3/", "/list-3.html"])
@pytest.mark.parametrize("link", ['<a href="{}">« Previous</a>', '<a class=next href="{}">Newer</a>'])
def test_the_one_link_of_a_last_page_leads_back(start, link):
    site = {start: f"{three(3)}<nav class=pagination>{link.format(start.replace('3', '2'))}</nav>"}
    assert pages_and_end(site, start) == ([start], LAST)


def searchable(link, *, on_every_page):
    """Its search finds the first six stories of nine, and its pager forgets the search."""

    def site(hit):
        number = int(
            query(hit).get("page") or path(hit).strip("/").rpartition("/")[2].replace("bees", "") or 1
        )
        is_search = ("q" in query(hit) or "bees" in path(hit)) and (on_every_page or number == 1)
        rows = three(number) if is_search else three(4 - number).replace("stories", "others")
        return document(rows + f'<a href="{link.format(number + 1)}">Next</a>' * (number < 3 - is_search))

    return site


@pytest.mark.parametrize("link", ["?page={}", "/page/{}/", "?q=&page={}"])
def test_a_search_that_the_pager_drops_is_put_back_where_the_site_heeds_it(link):
    done = walk(searchable(link, on_every_page=True), "/?q=bees")
    assert ([row["title"] for row in done.rows], done.end) == ([f"Story {n}" for n in ALL[:6]], LAST)


@pytest.mark.parametrize(("start", "said"), [("/?q=bees", "drops q"), ("/tag/bees/", "leaves this part")])
def test_a_link_out_of_the_search_is_no_next_page(start, said):
    done = walk(searchable("/page/{}/", on_every_page=False), start)
    assert (done.numbers, done.failed, said in done.end) == ([1, 2, 3], False, True)


@pytest.mark.parametrize("start", ["/?from_mail=monday", "/?utm_source=x", "/?kind=all"])
def test_a_parameter_that_changes_nothing_may_be_dropped(start):
    pages = {f"/page/{n}/": three(n) + f'<a href="/page/{n + 1}/">Next</a>' * (n < 3) for n in (1, 2, 3)}
    assert walk(pages | dict.fromkeys(["/", start], pages["/page/1/"]), start).numbers == ALL


@pytest.mark.parametrize("link", ["/search/bees/page/2", "/?cursor=x7", "/results?searchid=8a7f01c&page=2"])
def test_a_link_may_carry_the_search_in_another_form(link):
    site = {"/?q=bees": f'{three(1)}<a href="{link}" rel=next>Next page</a>', link: three(2)}
    assert walk(site, "/?q=bees").asked == list(site)


def numbered_from(first, control=""):
    def site(hit):
        number = int(query(hit).get("page", first))
        more = control.format(this=number, next=number + 1) * (number - first < 2)
        return document(three(number - first + 1) + more)

    return site


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize(
    ("control", "arguments"),
    [
        ("", {"pages": "?page={page}"}),
        ('<a href="?page={next}">Next</a>', {}),
        ('<button data-page="{this}">Load more</button>', {}),
        ('<button data-page="{next}">Load more</button>', {}),
    ],
)
def test_pages_may_count_from_zero_or_one(first, control, arguments):
    for start in ("/", f"/?page={first}"):
        done = walk(numbered_from(first, control), start, **arguments)
        assert (done.numbers, done.failed) == (ALL, False)


@pytest.mark.parametrize(
    ("record", "pages", "failed"),
    [
        (lambda n, tick: {"title": f"Story {n}", "summary": f"Seen {tick} times"}, 2, False),
        (lambda n, tick: {"title": f"Story {(n + tick) % 3}"}, 2, False),
        (lambda n, tick: {"title": f"Story {n}", "url": f"/{n}?token={tick}"}, 11, True),
    ],
    ids=["a counter", "another order", "a token"],
)
def test_an_api_that_ignores_its_page_number(record, pages, failed):
    ticks = count()

    def site(hit):
        tick = next(ticks)
        return [record(n, tick) for n in range(3)]

    done = walk(site, "/?page=1")
    assert (len(done.asked), done.failed) == (pages, failed)


def test_pages_may_have_rows_of_the_same_names():
    def seasons(last):
        def site(hit):
            season = int(query(hit)["page"])
            return [{"title": f"Episode {n}", "url": f"/{season}/{n}"} for n in (1, 2) if season <= last]

        return site

    assert len(walk(seasons(8), "/?page=1").rows) == 16
    assert len(walk(seasons(30), "/?page=1", max_pages=50).rows) == 60
