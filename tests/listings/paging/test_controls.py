"""Pagers that are not plain links, and the honest end of those that cannot be followed."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blogmap import next_page
from tests.listings.sites import story
from tests.listings.walks import ALL, LAST, SITE, document, path, query, three, walk

# In each, {n} is the next page's number, {current} this one's, and {offset} the rows so far.
CONTROLS = [
    '<button class="load-more" data-url="/more?offset={offset}">Load more</button>',
    '<button data-href="/more?page={n}">Mehr anzeigen</button>',
    '<button data-more-path="/more?page={n}">Show 3 more stories</button>',
    '<button data-url="/more" data-page="{n}">Load more</button>',
    '<button data-url="/more" data-current-page="{current}">Load more</button>',
    '<button data-url="/more?page={{page}}">Load more</button>',
    '<button data-next-page="{n}">Load more</button>',
    '<button data-url="/more?page={n}">Rhagor</button>',
    '<div class="infinite-scroll" data-next="/more?page={n}" hidden></div>',
    '<div id="sentinel" data-next-url="/?page={n}"></div>',
    '<span role="button" data-url="/more?page={n}">Next</span>',
    '<a href="#" class="more" data-url="/more?page={n}">More</a>',
    '<a class="load-more" href="/more/x{n}x">Load more</a>',
    "<button onclick=\"location.href='/?page={n}'\">Next</button>",
    "<a href=\"javascript:load('/more?page={n}')\">Older posts</a>",
    '<a href="/more/x{n}x">Load more</a>',
    '<button hx-get="/more?page={n}" hx-swap="outerHTML">Load more</button>',
    '<button data-hx-get="/more?page={n}">Plus de résultats</button>',
    '<button hx-get="/more" hx-vals=\'{{"page": {n}}}\'>More</button>',
    '<div hx-get="/more?offset={offset}" hx-trigger="revealed"></div>',
    '<div hx-get="/more/x{n}x" hx-trigger="intersect once"><img src="spinner.gif"></div>',
    '<turbo-frame id="more" loading="lazy" src="/more?page={n}"></turbo-frame>',
    '<form action="/"><input type="hidden" name="page" value="{n}"><button>Next</button></form>',
    "<form>Page <input type=number name=page value={current} max=3><button>Go</button></form>",
    "<form>Seite <input name=page value={current}> von 3</form>",
    "<form method=GET><input type=submit value=Weiter><input type=hidden name=offset value={offset}></form>",
    '<form><button name="page" value="1">1</button><button name="page" value="{n}">{n}</button></form>',
    "<form><button disabled>‹</button><button name=page value={n}>›</button></form>",
]


def site_with(control, wrap=lambda html, more: html):
    def site(hit):
        asked, in_path = query(hit), re.findall(r"\d+", path(hit))
        number = int(asked.get("page") or (in_path and in_path[0]) or int(asked.get("offset", 0)) // 3 + 1)
        html = three(number) + control.format(n=number + 1, current=number, offset=3 * number) * (number < 3)
        return document(html) if path(hit) == "/" else wrap(html, number < 3)

    return site


@pytest.mark.parametrize("control", CONTROLS)
def test_a_control_is_followed(control):
    done = walk(site_with(control))
    assert (done.numbers, done.end, len(done.asked)) == (ALL, LAST, 3)


@pytest.mark.parametrize(
    "wrap",
    [
        lambda html, more: {"html": html},
        lambda html, more: {
            "success": True,
            "data": {"content": html.partition("<button")[0], "has_more": more},
        },
        lambda html, more: html.partition("<button")[0],
        lambda html, more: [
            {"title": f"Story {n}", "url": f"/stories/{n}"} for n in re.findall(r"Story (\d)", html)
        ],
    ],
    ids=["HTML in JSON", "with a flag", "a fragment without a button", "records"],
)
@pytest.mark.parametrize("address", ["/more?offset={offset}", "/more/{n}"])
def test_what_a_control_brings(wrap, address):
    done = walk(site_with(f'<button data-url="{address}">Load more</button>', wrap))
    assert (done.numbers, done.failed) == (ALL, False)
    assert done.rows[-1]["url"] == f"{SITE}/stories/9"


@pytest.mark.parametrize(
    "select",
    [
        '<form><select name="page">{}</select><button>Go</button></form>',
        '<select name="page" onchange="go(this)">{}</select>',
        '<select onchange="location = this.value">{}</select>',
    ],
)
def test_a_select(select):
    def site(hit):
        number, value = int(query(hit).get("page", 1)), "{}" if "name" in select else "/?page={}"
        options = (
            f'<option value="{value.format(n)}" {"selected" * (n == number)}>Page {n}' for n in (1, 2, 3)
        )
        return document(three(number) + select.format("".join(options)))

    assert (walk(site).numbers, walk(site).end) == (ALL, LAST)


def test_a_select_is_sent_with_the_rest_of_its_form():
    select = '<select name="page"><option selected>1<option>2<option>3</select>'
    form = f'<form action="/list"><input type="hidden" name="in" value="bees">{select}</form>'
    assert next_page(document(three(1) + form), f"{SITE}/") == f"{SITE}/list?in=bees&page=2"


def test_a_page_that_begins_with_a_bracket_is_no_json():
    done = walk({"/": '["Spring' + document(three(1))})
    assert (done.numbers, done.end) == ([1, 2, 3], LAST)


@pytest.mark.parametrize("arguments", [{}, {"rows": "#list > tbody > tr"}])
def test_a_fragment_is_read_in_the_surroundings_of_the_first_rows(arguments):
    def lines(*numbers):
        return "".join(f'<tr><td><a href="/{n}">Story {n}</a><td>Gold' for n in numbers)

    def site(hit):
        if path(hit) == "/":
            return document(
                f'<table id=list>{lines(1, 2, 3)}</table><button hx-get="/more?after=3">More</button>'
            )
        return lines(4) if hit.headers.get("hx-request") else None

    assert walk(site, **arguments).numbers == [1, 2, 3, 4]


def test_the_last_row_may_itself_ask_for_more():
    def site(hit):
        number = int(query(hit).get("page", 1))
        asks = f'<article hx-get="/?page={number + 1}" hx-trigger="revealed">' if number < 3 else "<article>"
        return asks.join(three(number).rsplit("<article>", 1))

    assert walk(site).numbers == ALL


@pytest.mark.parametrize(
    "offer",
    [
        '<button onclick="more()">Load more</button>',
        "<button>Show more results</button>",
        '<a href="#" id="more">Mehr laden</a>',
        "<button>もっと見る</button>",
        '<div class="load-more">Load more</div>',
        '<button class="js-load-more">Rhagor</button>',
        '<div class="infinite-scroll-trigger"></div>',
        "<a href=\"javascript:__doPostBack('grid','Page$2')\">Next</a>",
        '<div class="pager"><b>1</b> <a href="javascript:go(2)">2</a> <a href="javascript:go(3)">3</a></div>',
        '<nav aria-label="Pagination"><button aria-label="Next page"><svg></svg></button></nav>',
        '<form method="post"><input type="hidden" name="page" value="2"><button>Next</button></form>',
        '<button hx-post="/more">Load more</button>',
        '<button data-page="2">Load more</button>',
        '<button data-url="/">Load more</button>',
        "<p>Showing 1–3 of 66</p>",
        "<p>Page 1 of 7</p>",
        '<a href="https://old.example/archive">Older posts</a>',
    ],
)
def test_an_offer_that_cannot_be_followed_is_not_the_end(offer):
    done = walk(lambda hit: document(three(1) + offer))
    assert (done.numbers, done.failed) == ([1, 2, 3], True)
    assert "offers more" in done.end and "-a pages=" in done.end and "last page" not in done.end
    assert not walk(lambda hit: document(three(1) + offer), max_pages=1).failed


@pytest.mark.parametrize(
    "html",
    [
        three(1) + "<button disabled>Load more</button>",
        three(1) + '<div style="display: none"><button>Load more</button></div>',
        three(1) + '<ul class="pagination"><li class="disabled"><a href="#">Next</a></ul>',
        three(1)
        + '<ul class=pagination><li class=active><a href="#">1</a><li><span class=next>Next</span></ul>',
        three(1) + '<div class="carousel"><button class="next">Next</button></div>',
        three(1) + '<a class="button">Older posts</a> <a href="#note">More below</a><p id="note">A note',
        three(1) + '<ul><li><a href="javascript:void(0)">1</a><li><a href="javascript:void(0)">2</a></ul>',
        three(1) + "<form>Page <input name=page value=1 max=1></form><form><input name=zip></form>",
        three(1) + "<aside><button>Show more</button></aside>",
        three(1) + '<section id="comments"><button>Load more</button></section>',
        three(1) + "<button>Learn more</button><button>Subscribe</button>",
        three(1) + '<a href="/archive/">More stories</a>',
        three(1) + '<select name="per_page"><option>10<option>20</select><p>Showing 1–3 of 3',
        three(1)
        + '<select name="archive"><option value="/2024/03/">March<option value="/2024/02/">February</select>',
        '<nav><button aria-haspopup="true">More</button></nav>' + three(1),
        "<p>About this list. <button>Show more</button></p>" + three(1),
        "".join(story(n, f'<button data-url="/stories/{n}/rest">Show more</button>') for n in (1, 2, 3)),
        story(1) + story(2) + story(3, "<button>Show more</button>"),
        story(1) + story(2) + story(3, "<p>Page 1 of 7 of my novel</p>"),
    ],
)
def test_what_offers_no_more_rows(html):
    done = walk({"/": document(html)})
    assert (done.numbers, done.end, done.asked) == ([1, 2, 3], LAST, ["/"])


def test_a_last_page_may_keep_the_label_of_the_link():
    site = {"/": three(1) + '<a href="/?page=2">Next</a>', "/?page=2": three(2) + '<a href="#">Next</a>'}
    assert walk(site).end == LAST


def test_a_button_that_every_page_has_does_not_outweigh_a_number_that_works():
    site = {f"/?page={n}": document(three(n) + "<button>Load more</button>") for n in (1, 2, 3)}
    done = walk(site, "/?page=1")
    assert (done.numbers, done.failed) == (ALL, False)


@pytest.mark.parametrize(
    "arguments", [{"next": "#go"}, {"next": "#go::attr(data-token)", "pages": "/more?page="}]
)
def test_next_may_name_a_button(arguments):
    site = site_with('<button id="go" data-link="/more?page={n}" data-token="{n}">Encore</button>')
    assert walk(site, **arguments).numbers == ALL


def test_a_next_selector_that_misses_a_pager_fails():
    done = walk({"/": three(1) + '<a href="?page=2">Next</a>'}, next="a.nxt")
    assert done.failed and "next=a.nxt finds no link" in done.end


def test_next_page_knows_controls_and_searches():
    assert (
        next_page('<button data-url="/more?page=2">Load more</button>', f"{SITE}/") == f"{SITE}/more?page=2"
    )
    assert next_page('<a href="/page/2/">Older</a>', f"{SITE}/?s=bees") is None


TAGS = st.sampled_from(["button", "a", "div", "form", "select", "option", "input", "turbo-frame"])
NAMES = st.sampled_from(
    [
        "href",
        "data-url",
        "data-page",
        "data-next",
        "hx-get",
        "hx-vals",
        "onclick",
        "name",
        "value",
        "class",
        "action",
    ]
)
VALUES = st.sampled_from(
    ["", "2", "²", "page", "load-more", "/?page=2", "//[", "{", "[1]", "go('?')", "9" * 5000]
)
LABELS = st.sampled_from(["", "1", "2", "Next", "Load more", "»", "1 of 9"])
ELEMENTS = st.tuples(TAGS, st.dictionaries(NAMES, VALUES, max_size=3), LABELS)


@given(st.lists(ELEMENTS, max_size=6))
def test_any_controls_end_with_a_reason(elements):
    html = "".join(
        f"<{tag} {' '.join(f'{name}={value!r}' for name, value in attributes.items())}>{label}"
        for tag, attributes, label in elements
    )
    assert walk(lambda hit: document(three(1) + html)).end
