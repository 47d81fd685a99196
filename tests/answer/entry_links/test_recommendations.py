import time

import pytest

from blogmap.answer.entry_links.recommendations import ENTRIES_SHOWN
from blogmap.answer.model import Recommender
from blogmap.blogs.citing import LONGEST_SERIES
from blogmap.feeds.activity import Headline
from blogmap.items.looked_up import BlogrollRead
from tests.circle import linking
from tests.feeds.samples import DAY, post

YEAR = 365 * DAY


def at(name):
    return f"https://{name}.example/2020/01/a-post/"


def roots(circle, **kinds):
    return [blog.root.partition("://")[2] for blog in circle.recommendations(**kinds)]


def cite(circle, person, *urls, years_ago=0.01):
    now = time.time()
    circle.poll(person, linking(1, person, *urls, published=now - years_ago * YEAR), now=now)


def test_who_cites_it_and_where(circle):
    circle.poll("a", linking(1, "a", at("x")), linking(9, "a", "http://www.x.example/blog/two"), post(3))
    circle.poll("b", linking(5, "b", f"https://web.archive.org/web/2021/{at('x')}?utm_source=b"))
    (blog,) = circle.recommendations()
    a_entries = [Headline(f"a {n}", f"http://a.example/post-{n}/", f"2024-01-{n + 1:02}") for n in (9, 1)]
    assert (blog.last_cited, blog.people) == (
        "2024-01-10",
        [
            Recommender("Notes of a", "http://a.example/", "http://www.x.example/blog/two", a_entries),
            Recommender(
                "Notes of b", "http://b.example/", at("x"), [Headline("b 5", post(5, "b").link, "2024-01-06")]
            ),
        ],
    )


def test_more_people_and_later_citations_come_first(circle):
    for person in "abc":
        cite(circle, person, at("long-ago"), years_ago=15)
    for person in "de":
        cite(circle, person, at("two"), years_ago=1)
    cite(circle, "f", *(f"{at('one')}{n}" for n in range(9)), "https://gadget.example/")
    circle.poll("g", linking(1, "g", at("undated"), published=None), now=time.time())
    assert roots(circle) == [f"{name}.example" for name in ("two", "one", "undated", "long-ago", "gadget")]


def test_only_visited_blogs_of_a_wanted_kind_are_listed(circle):
    for person in "ab":
        cite(circle, person, *map(at, ("paper", "tool", "releases")))
    cite(circle, "c", at("wren"))
    assert circle.answer().recommendations == []
    kinds = {"paper": "publication", "tool": None, "releases": "unknown"}
    assert roots(circle, **kinds) == ["wren.example", "releases.example"]
    assert circle.candidates() == []
    circle.configure(
        'kinds = ["person", "publication", "organisation"]\n'
        '[corrections]\n"releases.example" = { kind = "organisation" }'
    )
    assert roots(circle) == ["paper.example", "releases.example", "wren.example"]


def test_a_blogroll_counts_beside_the_citations(circle):
    cite(circle, "a", at("both"))
    cite(circle, "b", at("cited"))
    for person in "abc":
        circle.poll(person, post(2, person))
        sites = ["https://both.example", "https://listed.example", "http://b.example"][
            : 3 if person != "b" else 1
        ]
        circle.save(BlogrollRead(f"http://{person}.example/feed", sites=sites))
    found = {
        blog.root[8:]: [(by.title[-1], by.in_blogroll) for by in blog.people]
        for blog in circle.recommendations()
    }
    assert list(found.items()) == [
        ("both.example", [("a", True), ("b", True), ("c", True)]),
        ("listed.example", [("a", True), ("c", True)]),
        ("cited.example", [("b", False)]),
    ]


def test_a_person_counts_once(circle):
    entry = linking(1, "a", at("x"))
    circle.poll("a", entry)
    circle.poll("a", linking(2, "a", at("x")), url="http://a.example/notes.xml")
    circle.poll("reposts", entry)
    assert [len(blog.people) for blog in circle.recommendations()] == [1]


def test_what_is_no_recommendation(circle):
    circle.write("p", "http://cited.example/", "http://cited-too.example/blog/a-post")
    circle.poll("subscribed", post(1, "subscribed"))
    circle.configure(
        'since = 2024\n[corrections]\n"followed.example" = { follow = true }\n'
        '"owned.example" = { own = true }\n'
        '"ignored.example" = { ignore = true }\n"dropped.example" = { drop = true }\n'
        '"alias.example" = { same_as = "subscribed.example" }'
    )
    names = [
        "mine",
        "cited",
        "cited-too",
        "subscribed",
        "followed",
        "owned",
        "ignored",
        "dropped",
        "alias",
        "a",
    ]
    others = [
        "http://cited.example/weeknotes/2020/01/a-post",
        "https://photos.a.example/2020/01/a-post",
        "https://www.amazon.com/dp/1",
        "https://en.wikipedia.org/wiki/Quince",
        "https://bit.ly/abc",
        "https://docs.tool.example/guide",
        "https://inks.example/products/blue-black-ink",
        "https://pictures.example/2020/01/large.JPG",
        "https://share.example/add?url=http%3A%2F%2Fa.example%2Fpost-1%2F",
        "https://save.example/#u=a.example/post-1/",
    ]
    cite(circle, "a", *map(at, names), *others, at("stranger") + "?ref=a.example")
    assert roots(circle) == ["stranger.example"]


def test_neighbours_on_one_host_are_other_people(circle):
    for site in ("https://a.blogspot.com/", "https://medium.com/@b", "https://college.example/~c/"):
        cited = (
            "https://x.blogspot.com/2020/01/p.html",
            "https://medium.com/@y/p",
            "https://college.example/~z/p",
        )
        circle.poll(site, linking(1, "", *cited, f"{site}/older", link=f"{site}/1", id=""), site=site)
    found = {blog.root: len(blog.people) for blog in circle.recommendations()}
    assert found == {"https://x.blogspot.com": 3, "https://medium.com/@y": 3, "https://college.example/~z": 3}


@pytest.mark.parametrize(
    ("with_it", "entries", "is_template"),
    [
        (range(2), 2, True),
        (range(0, 6, 2), 6, True),
        (range(30 - LONGEST_SERIES - 1, 30), 30, True),
        (range(30 - LONGEST_SERIES, 30), 30, False),
        (range(0, 30, 3), 30, False),
        (range(2), 3, False),
    ],
)
def test_a_link_that_the_feed_repeats_is_its_template(circle, with_it, entries, is_template):
    for n in range(entries):
        circle.poll("a", linking(n, "a", *[f"https://sponsor.example/?from={n}"] * (n in with_it)))
    assert roots(circle) == ([] if is_template else ["sponsor.example"])


def test_only_people_whom_the_user_reads_recommend(circle):
    news = [linking(n, "news", at(f"story{n}"), published=1.7e9 + 3600 * n) for n in range(12)]
    circle.poll("news", *news)
    circle.planet(linking(1, "p", at("x")), post(2, "q"), post(3, "r"))
    for person in ("firm", "dropped", "ignored", "mine", "left", "friend"):
        cite(circle, person, at(f"by-{person}"))
    circle.write("p")
    del circle.feeds["http://left.example/feed"]
    corrections = (
        '[corrections]\n"firm.example" = { kind = "organisation" }\n'
        '"dropped.example/feed" = { drop = true }\n'
        '"ignored.example" = { ignore = true }\n'
    )
    circle.configure(corrections)
    assert roots(circle) == ["by-friend.example"]
    circle.configure(corrections + '"news.example" = { kind = "person" }')
    assert len(roots(circle)) == 13


def test_publications_crowd_nobody_out_of_a_full_list(circle, monkeypatch):
    monkeypatch.setattr("blogmap.answer.entry_links.recommendations.MOST_RECOMMENDATIONS", 2)
    circle.configure(
        "[corrections]\n" + "".join(f'"{name}.example" = {{ kind = "publication" }}\n' for name in "pq")
    )
    for feed in "pqa":
        cite(circle, feed, at("hyped"), at("puffed"))
    for person in "bc":
        cite(circle, person, at("liked"))
    assert roots(circle) == ["liked.example", "hyped.example"]


def test_only_a_feeds_newest_entries_count(circle, monkeypatch):
    monkeypatch.setattr("blogmap.store.caches.cited_blogs.ENTRIES_COUNTED", 2)
    monkeypatch.setattr("blogmap.store.links_in_entries.ENTRIES_IN_AN_ITEM", 2)
    circle.poll("a", *(linking(n, "a", at(f"x{n}")) for n in (2, 1, 3)))
    assert roots(circle) == ["x3.example", "x2.example"]


def test_everyone_is_named_and_the_latest_have_their_entries_shown(circle):
    for n in range(ENTRIES_SHOWN + 2):
        circle.poll(f"p{n}", linking(n, f"p{n}", at("x")))
    (blog,) = circle.recommendations()
    assert [len(person.entries) for person in blog.people] == [1] * ENTRIES_SHOWN + [0, 0]
    assert blog.people[-1].title == "Notes of p0"
