import json

import pytest

from tests.listings.walks import ALL, LAST, SITE, document, query, three, walk
from tests.web import Reply


def records(page):
    return [{"id": n, "title": f"Story {n}", "url": f"/stories/{n}"} for n in ALL[3 * page - 3 : 3 * page]]


def api(parameter, envelope):
    """It heeds only `parameter`. `envelope` is given the records, the page, and whether more follow."""

    def site(hit):
        value = query(hit).get(parameter)
        is_offset = parameter in ("offset", "skip", "start")
        page = 1 if not value else int(value) // 3 + 1 if is_offset else int(value.strip("c=+"))
        return envelope(records(page), page, page < 3)

    return site


def cursor(page, more):
    return f"c+{page + 1}==" if more else None


APIS = {
    "an address": (
        "at",
        lambda rows, n, more: {"results": rows, "next": f"{SITE}/?at={n + 1}" if more else None},
    ),
    "a relative address": (
        "at",
        lambda rows, n, more: {"data": rows, "links": {"next": f"?at={n + 1}"} if more else {}},
    ),
    "HAL": (
        "at",
        lambda rows, n, more: {
            "_embedded": {"things": rows},
            "_links": {"next": {"href": f"/?at={n + 1}"}} if more else {},
        },
    ),
    "links by relation": (
        "at",
        lambda rows, n, more: {"items": rows, "links": [{"rel": "next", "href": f"/?at={n + 1}"}] * more},
    ),
    "OData": (
        "at",
        lambda rows, n, more: {"value": rows} | ({"@odata.nextLink": f"{SITE}/?at={n + 1}"} if more else {}),
    ),
    "a Link header": (
        "at",
        lambda rows, n, more: Reply(
            json.dumps(rows),
            type="application/vnd.api+json",
            headers={"Link": '</?at=1>; rel="first"' + f', </?at={n + 1}>; rel="next"' * more},
        ),
    ),
    "next_cursor": (
        "cursor",
        lambda rows, n, more: {"items": rows, "meta": {"next_cursor": cursor(n, more)}},
    ),
    "a cursor that is called next": ("after", lambda rows, n, more: {"items": rows, "next": cursor(n, more)}),
    "a token": (
        "pageToken",
        lambda rows, n, more: {"items": rows} | ({"nextPageToken": cursor(n, more)} if more else {}),
    ),
    "after": (
        "after",
        lambda rows, n, more: {
            "data": {"after": cursor(n, more), "children": [{"kind": "t3", "data": row} for row in rows]}
        },
    ),
    "GraphQL": (
        "after",
        lambda rows, n, more: {
            "data": {
                "posts": {
                    "edges": [{"node": row} for row in rows],
                    "pageInfo": {"hasNextPage": more, "endCursor": cursor(n, True)},
                }
            }
        },
    ),
    "parameters to continue with": (
        "from",
        lambda rows, n, more: (
            {"query": {"list": rows}} | ({"continue": {"from": cursor(n, more)}} if more else {})
        ),
    ),
    "the next number": (
        "page",
        lambda rows, n, more: {
            "posts": rows,
            "meta": {"pagination": {"page": n, "next": n + 1 if more else None}},
        },
    ),
    "the next offset": (
        "offset",
        lambda rows, n, more: {"posts": rows, "next_offset": 3 * n if more else None},
    ),
    "a count of pages": ("page", lambda rows, n, more: {"data": rows, "current_page": n, "total_pages": 3}),
    "a total": ("skip", lambda rows, n, more: {"products": rows, "total": 9, "skip": 3 * n - 3, "limit": 3}),
    "a total alone": ("offset", lambda rows, n, more: {"hits": {"total": {"value": 9}, "hits": rows}}),
    "a flag": ("page", lambda rows, n, more: {"items": rows, "hasMore": more}),
}


@pytest.mark.parametrize(("parameter", "envelope"), APIS.values(), ids=APIS)
def test_an_api_is_followed_to_its_end(parameter, envelope):
    done = walk(api(parameter, envelope))
    assert (done.numbers, done.end) == (ALL, LAST)
    assert len(done.asked) <= 5


@pytest.mark.parametrize(
    ("parameter", "start"),
    [("page", "/?page=1"), ("offset", "/?limit=3&offset=0"), ("_page", "/?_page=1"), ("offset", "/?limit=3")],
)
def test_a_bare_array_is_counted_on(parameter, start):
    done = walk(api(parameter, lambda rows, n, more: rows), start)
    assert (done.numbers, done.end) == (ALL, f"{LAST}; the next has no rows")


def test_a_reply_that_states_its_page_is_counted_on():
    assert walk(api("page", lambda rows, n, more: {"page": n, "items": rows})).numbers == ALL


def test_a_bare_array_without_a_number_is_one_page():
    assert walk({"/": records(1)}).asked == ["/"]


@pytest.mark.parametrize("is_stated", [True, False])
def test_pages_that_count_from_zero(is_stated):
    def site(hit):
        page = int(query(hit).get("page", 0))
        return {"hits": records(page + 1)} | ({"page": page, "nbPages": 3} if is_stated else {"total": 9})

    assert (walk(site).numbers, walk(site).failed) == (ALL, False)


@pytest.mark.parametrize(
    "facts", [{"has_more": True}, {"total": 66}, {"next_cursor": "x7"}, {"page": 1, "pages": 7}]
)
def test_an_api_that_has_more_but_heeds_no_guess_fails(facts):
    done = walk(lambda hit: {"items": records(1)} | facts)
    assert (done.numbers, done.failed, "last page" in done.end) == ([1, 2, 3], True, False)


@pytest.mark.parametrize(
    ("parameter", "value", "arguments"),
    [
        ("at", lambda n: f"/?at={n}", {}),
        ("weiter", lambda n: f"c{n}", {}),
        ("page", lambda n: n, {}),
        ("k", lambda n: f"c+{n}=", {"pages": "/?k={page}"}),
    ],
)
def test_next_is_jmespath(parameter, value, arguments):
    site = api(
        parameter, lambda rows, n, more: {"liste": rows, "x": {"weiter": value(n + 1) if more else None}}
    )
    done = walk(site, next="x.weiter", **arguments)
    assert (done.numbers, done.end) == (ALL, LAST)


def carrying(data, html='<div id="app"></div>'):
    return document(f'{html}<script id="__NEXT_DATA__" type="application/json">{json.dumps(data)}</script>')


def test_a_page_s_own_data_leads_on():
    site = api(
        "page", lambda rows, n, more: carrying({"props": {"pageProps": {"posts": rows, "hasNextPage": more}}})
    )
    assert (walk(site).numbers, walk(site).end) == (ALL, LAST)


def test_rows_in_the_html_are_not_the_last_while_the_page_s_data_has_more():
    done = walk(lambda hit: carrying({"posts": records(1), "hasMore": True}, three(1)))
    assert (done.rows[0]["summary"], done.failed) == ("What happened on day 1.", True)
