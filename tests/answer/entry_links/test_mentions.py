from dataclasses import replace

import pytest

from blogmap.answer.changes import notice_changes
from blogmap.items.observations import Visit
from blogmap.store.change_log import mark_told, untold_changes
from blogmap.store.visits import one_link_key
from tests.circle import HOME, linking
from tests.feeds.samples import DAY, NOON, NOW, post

POST = f"{HOME}2020/growing-quinces/"
ENTRY = "http://a.example/post-1/"


@pytest.fixture(autouse=True)
def my_posts(circle):
    circle.write(
        "2020/growing-quinces/", "http://a.example/x", other_urls=[f"{HOME}?p=7", f"{HOME}old/q.html"]
    )
    circle.write("2020/growing-pears/", "http://b.example/x", "https://short.example/q")


def mentions(circle):
    return [(mention.post.url, mention.entry_url) for mention in circle.answer().mentions]


def test_any_address_of_a_post_counts_once_and_no_other_does(circle):
    circle.configure(
        '[corrections]\n"before.example/blog" = { own = true }\n"github.com/me" = { own = true }\n'
        '"alias.example" = { same_as = "mine.example" }'
    )
    circle.write("q.html", home="https://twin.example/", title="2020/growing-quinces/")
    circle.save(Visit(one_link_key("https://bit.ly/q"), "https://bit.ly/q", NOW, landed=POST))
    mine = [
        "http://www.mine.example/2020/Growing-Quinces?utm_source=x#top",
        f"{POST}index.html?replytocom=5&b=1",
        f"{POST}amp/",
        f"{POST}comment-page-2/#comment-9",
        f"https://web.archive.org/web/2021/{POST}",
        "https://www.google.com/url?q=https%3A%2F%2Fmine.example%2F2020%2Fgrowing-quinces%2F&sa=D",
        f"{HOME}index.php?p=7&cpage=1",
        f"{HOME}old/q",
        "http://before.example/blog/?p=7",
        "http://before.example/blog/2009/01/growing_quinces.html",
        "http://alias.example/2020/growing-quinces/",
        "https://twin.example/q.html",
        "https://bit.ly/q",
    ]
    others = [
        HOME,
        f"{HOME}?p=70",
        f"{HOME}2020/",
        f"{HOME}2020/growing-quinces-again/",
        "http://before.example/blog/tag/growing-quinces/",
        "http://before.example/other/growing-quinces/",
        "https://github.com/me/growing-quinces",
        "https://mine.example.org/2020/growing-quinces/",
        "https://bit.ly/other",
    ]
    entries = [linking(n, "a", url, url + "#again") for n, url in enumerate(mine + others)]
    circle.poll("a", *entries)
    assert mentions(circle)[::-1] == [(POST, entry.link) for entry in entries[: len(mine)]]


def test_on_a_platform_a_neighbours_post_is_not_mine(circle):
    circle.write("2020/01/plums.html", home="https://me.blogspot.com/")
    urls = "http://me.blogspot.co.uk/2020/01/plums.html?m=1", "https://you.blogspot.com/2020/01/plums.html"
    circle.poll("a", linking(1, "a", urls[0]), linking(2, "a", urls[1]))
    assert mentions(circle) == [("https://me.blogspot.com/2020/01/plums.html", ENTRY)]


def test_my_own_posts_mention_nothing_wherever_they_are_copied(circle):
    mine = linking(1, "mine", POST, link=f"{HOME}2020/not-read-yet/")
    circle.poll("mine", mine, url="https://feeds.feedburner.com/mine", site=HOME)
    circle.planet(mine, post(2, "b"), post(3, "c"))
    circle.poll("mirror", replace(mine, title="Another title"))
    assert mentions(circle) == []


@pytest.mark.parametrize("planet_first", [True, False])
def test_a_planets_copy_is_no_second_mention(circle, planet_first):
    entry = linking(1, "a", POST)
    retitled = replace(entry, id="", title="Read this", content=f"Quoted: {entry.content}")
    steps = [
        lambda: circle.planet(entry, post(2, "b"), post(3, "c")),
        lambda: circle.poll("digest", retitled),
        lambda: circle.poll("a", entry),
    ]
    for step in steps if planet_first else steps[::-1]:
        step()
    answer = circle.answer()
    assert [(mention.entry_url, mention.blog) for mention in answer.mentions] == [(ENTRY, "Notes of a")]
    assert [blog.root for blog in answer.blogs if blog.links_back] == ["http://a.example"]
    assert [known.site for known in answer.subscriptions if known.links_back] == ["http://a.example/"]


def test_a_blog_that_is_known_only_from_a_planet_links_back(circle):
    circle.planet(post(1), linking(2, "b", POST), post(3, "c"))
    answer = circle.answer()
    assert [(mention.blog, mention.blog_url) for mention in answer.mentions] == [
        ("Notes of b", "http://b.example/")
    ]
    assert [blog.root for blog in answer.blogs if blog.links_back] == ["http://b.example"]
    assert not answer.subscriptions[0].links_back


def test_a_link_post_mentions_what_it_points_to(circle):
    circle.poll("a", post(1, external_url=POST), post(2, link=POST))
    assert mentions(circle) == [(POST, "http://a.example/?p=2"), (POST, ENTRY)]


def test_edits_filters_and_corrections(circle):
    circle.poll("a", post(1))
    circle.poll("a", linking(1, "a", POST, updated=NOON + 2 * DAY))
    circle.configure("since = 2024")
    assert mentions(circle) == [(POST, ENTRY)]
    circle.configure('[corrections]\n"a.example" = { ignore = true }')
    assert mentions(circle) == []
    circle.configure("")
    circle.poll("a", linking(1, "a", "http://b.example/", updated=NOON + 3 * DAY))
    assert mentions(circle) == []


def told(circle):
    notice_changes(circle.workspace, circle.answer(), is_whole=True)
    changes = [change.url for change in untold_changes(circle.db) if change.kind == "Mentioned by"]
    mark_told(circle.db)
    return changes


def test_each_is_told_once_and_what_is_found_at_first_never(circle):
    assert told(circle) == []  # as after `visit=no`
    circle.poll("a", linking(1, "a", POST), linking(2, "a", "https://second.example/plums"))
    assert told(circle) == []
    circle.write("plums", home="https://second.example/")
    assert (told(circle), len(mentions(circle))) == ([], 2)

    entry = linking(3, "b", POST)
    circle.planet(entry, post(4, "c"), post(5, "d"))
    assert told(circle) == [entry.link]
    circle.poll("b", entry)
    circle.poll("a", linking(1, "a", f"{HOME}?p=7", updated=NOON + 2 * DAY))
    assert (told(circle), len(mentions(circle))) == ([], 3)
