import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blogmap.errors import WrongUsage
from blogmap.listings.json_rows import json_documents
from blogmap.listings.listing_page import ListingPage, UnreadablePage
from blogmap.listings.page_rows import Extractor
from blogmap.listings.recipe import Recipe
from tests.listings.sites import story
from tests.listings.walks import SITE, walk


def rows(reply, **recipe):
    text = reply if isinstance(reply, str) else json.dumps(reply)
    found = Extractor(Recipe(**recipe)).rows(ListingPage(f"{SITE}/api/", text))
    return [{name: value for name, value in row.items() if name != "page"} for row in found]


BEES = {"title": "Bees & moss", "url": f"{SITE}/bees", "date": "2024-03-01", "summary": "In winter."}
RECORDS = {
    "plain": {"id": 7, "title": "Bees & moss", "url": "/bees", "date": "2024-03-01", "summary": "In winter."},
    "rendered HTML": {
        "date": "2024-03-01T00:00:00",
        "modified": "2025-01-01T00:00:00",
        "guid": {"rendered": f"{SITE}/?p=7"},
        "link": f"{SITE}/bees",
        "title": {"rendered": "Bees &amp; moss"},
        "content": {"rendered": "<p>All of it.</p>"},
        "excerpt": {"rendered": "<p>In winter.</p>\n"},
    },
    "wrapped": {
        "type": "articles",
        "attributes": {"headline": "Bees & moss", "publishedAt": "1 March 2024", "teaser": "In winter."},
        "links": {"self": "/bees"},
    },
    "beside an author and a picture": {
        "author": {"name": "Ann", "url": "/ann"},
        "image_url": "/bees.jpg",
        "url": f"{SITE}/api/7",
        "html_url": f"{SITE}/bees",
        "name": "Bees & moss",
        "updated_at": "2025-01-01",
        "created_at": "2024-03-01",
        "body": "In winter.",
    },
    "with longer names": {
        "post_title": "Bees & moss",
        "storyUrl": "../bees",
        "first_published": "2024-03-01",
        "short_description": "In winter.",
    },
    "in another language": {
        "nr": 7,
        "titel": "Bees & moss",
        "adresse": "/bees",
        "datum": "2024-03-01",
        "text": "In winter.",
    },
}


@pytest.mark.parametrize("record", RECORDS.values(), ids=RECORDS)
def test_the_usual_fields(record):
    assert rows([record]) == [BEES]


@pytest.mark.parametrize("moment", [1709294400, 1709294400.5, 1709294400000])
def test_unix_time(moment):
    assert rows([{"title": "Bees", "created": moment}])[0]["date"] == "2024-03-01T12:00:00Z"


def test_records_with_no_title_or_address_show_their_values():
    assert rows([{"x": 1, "y": 2.5}])[0]["summary"] == "x: 1, y: 2.5"


POSTS = [{"title": f"Story {n}", "url": f"/stories/{n}", "date": f"2024-03-0{n}"} for n in range(1, 7)]
MENU = [{"title": f"Section {n}", "url": f"/section/{n}"} for n in range(30)]
TITLES = [post["title"] for post in POSTS]


@pytest.mark.parametrize(
    "reply",
    [
        {"menu": MENU, "sections": MENU, "posts": POSTS},
        {"x": {"y": POSTS}, "featured": POSTS[:2]},
        {"list": [post | {"comments": POSTS[:3], "tags": MENU} for post in POSTS]},
        {"days": [{"day": "Monday", "events": POSTS[:3]}, {"day": "Tuesday", "events": POSTS[3:]}]},
        {"byId": {str(n): post for n, post in enumerate(POSTS)}},
        {"ROOT": {"id": 1}} | {f"Post:{n}": post for n, post in enumerate(POSTS)},
        [{"page": 1}, POSTS],
        ")]}'\n" + json.dumps(POSTS),
    ],
)
def test_the_records_among_other_arrays(reply):
    assert [row["title"] for row in rows(reply)] == TITLES


def test_no_results_are_not_made_up_for_by_the_tags():
    assert rows({"results": [], "tags": MENU}) == []


def test_named_fields_keep_their_types():
    record = {
        "n": 0,
        "price": 9.5,
        "sold": False,
        "by": {"name": " Ann "},
        "tags": ["a", "b"],
        "to": "x",
        "no": None,
    }
    fields = {name: name for name in record} | {"name": "by.name", "url": "to", "size": "length(no)"}
    wanted = record | {
        "by": '{"name": " Ann "}',
        "tags": "a, b",
        "no": "",
        "name": "Ann",
        "url": f"{SITE}/api/x",
        "size": "",
    }
    [row] = rows({"d": [record]}, rows="d", field=fields)
    assert (row, list(map(type, row.values()))) == (wanted, list(map(type, wanted.values())))


def test_jmespath_filters_rows_and_reads_arrays():
    assert rows({"d": [["a", 1], ["b", 2]]}, rows="d[?[1] > `1`]", field={"x": "[0]"}) == [{"x": "b"}]


def test_css_on_json_is_refused():
    with pytest.raises(WrongUsage, match="must be JMESPath"):
        rows(POSTS, rows=".advert")


def linked_data(value):
    return f'<script type="application/ld+json">{json.dumps(value)}</script>'


STATE = json.dumps({"props": {"nav": MENU, "posts": POSTS}})
ITEMS = [{"@type": "ListItem", "item": {"name": post["title"], "@id": post["url"]}} for post in POSTS]
CRUMBS = linked_data(
    {"@type": "BreadcrumbList", "itemListElement": [{"name": "A", "item": f"/{n}"} for n in range(9)]}
)
CARRIERS = {
    "a JSON script": f'<script id="__NEXT_DATA__" type="application/json">{STATE}</script>',
    "an assignment": f"<script>var a = {{b: 1}}; window.__STATE__ = {STATE}; go()</script>",
    "a parsed string": f"<script>window.data = JSON.parse({json.dumps(STATE)})</script>",
    "an attribute": f"<div id=app data-page='{STATE}'></div>",
    "a stream": "".join(
        f"<script>self.__next_f.push({json.dumps([1, part])})</script>"
        for part in (f"0:I[]\n5:{STATE[:99]}", STATE[99:])
    ),
    "a JSON-LD list": CRUMBS + linked_data({"@graph": [{"@type": "ItemList", "itemListElement": ITEMS}]}),
    "JSON-LD for each row": CRUMBS + "".join(linked_data({"@type": "BlogPosting"} | post) for post in POSTS),
}


@pytest.mark.parametrize("carrier", CARRIERS.values(), ids=CARRIERS)
@pytest.mark.parametrize("teasers", ["", story(2) + story(5)], ids=["no rows", "teasers"])
def test_json_inside_a_page(carrier, teasers):
    found = rows(f"<main>{teasers}</main>{carrier}")
    assert [(row["title"], row["url"]) for row in found] == [
        (post["title"], SITE + post["url"]) for post in POSTS
    ]


def test_selectors_reach_into_a_page_s_json():
    assert rows(CARRIERS["a JSON script"], rows="props.nav", field={"x": "title"})[0] == {"x": "Section 0"}


@pytest.mark.parametrize(
    "script", [f"window.searchIndex = {json.dumps(POSTS)}", f"x = {json.dumps({'related': POSTS})}"]
)
def test_other_data_does_not_replace_the_rows_of_the_html(script):
    assert len(rows(f"{story(2)}{story(5)}<script>{script}</script>")) == 2


def test_a_menu_beside_an_empty_mount_gives_way_to_the_data():
    menu = "".join(f'<li><a href="/section/{n}">The section number {n}</a>' for n in range(9))
    assert [
        row["title"] for row in rows(f'<ul>{menu}</ul><div id="app"></div>{CARRIERS["a JSON script"]}')
    ] == TITLES


def test_a_menu_in_json_is_no_listing():
    assert rows(f"{CRUMBS}<script>x = {json.dumps({'menu': MENU})}</script>") == []


def test_a_teaser_shows_how_a_slug_becomes_an_address():
    posts = [{"title": f"Story {n}", "slug": f"s-{n}"} for n in range(3)]
    page = f'<a href="/blog/s-1/">Read</a><script>x = {json.dumps({"posts": posts})}</script>'
    assert [row["url"] for row in rows(page)] == [f"{SITE}/blog/s-{n}/" for n in range(3)]


@pytest.mark.parametrize("levels", [json_documents.MOST_LEVELS + 1, 1_000_000])
def test_deep_json_is_refused(levels):
    assert rows("[" * json_documents.MOST_LEVELS + "]" * json_documents.MOST_LEVELS) == []
    with pytest.raises(UnreadablePage, match="nested more than 100 deep"):
        rows("[" * levels + "]" * levels)


def test_too_many_objects_are_refused_but_brackets_in_text_do_not_count(monkeypatch):
    monkeypatch.setattr(json_documents, "MOST_CONTAINERS", 10)
    assert len(rows([{"title": "[" * 99}] * 9)) == 9
    with pytest.raises(UnreadablePage, match="more than 10 objects and arrays"):
        rows([{}] * 10)


KEYS = "title url date id slug next has_more total page results links href cursor html errors continue 1 2 3"
LEAVES = st.sampled_from(
    [
        None,
        True,
        0,
        -1,
        2,
        10**400,
        1e308,
        float("nan"),
        "",
        "2",
        "²",
        "/a",
        "//[",
        "<p>",
        "2024-13-45",
        "\ud800",
    ]
)
DOCUMENTS = st.recursive(
    LEAVES | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=4)
    ),
    max_leaves=25,
)
PATHS = st.sampled_from(
    ["", "@", "results", "[]", "*", "[0]", "sum(@)", "to_number(title)", "{a: id}", "keys(@)"]
)


@given(DOCUMENTS, DOCUMENTS, PATHS, PATHS, PATHS, st.booleans())
def test_any_json_gives_writable_rows_and_a_reason_to_stop(
    first, later, of_rows, of_field, of_next, is_inside
):
    def site(hit):
        text = json.dumps(later if "?" in hit.url else {"results": [POSTS[0], first], "meta": later})
        return f'<script type="application/json">{text}</script>' if is_inside else text

    with suppress(WrongUsage):
        done = walk(site, rows=of_rows, field={"x": of_field} if of_field else {}, next=of_next)
        assert done.end
        json.dumps(done.rows, ensure_ascii=False, allow_nan=False).encode()
