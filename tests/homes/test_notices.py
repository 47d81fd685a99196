"""Which addresses a post or a front page nominates, and which of them plainly."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blogmap.dates import DAY
from blogmap.homes.notices import (
    LONGEST_HTML,
    LONGEST_QUOTE,
    notices_in_last_posts,
    notices_in_post,
    notices_on_page,
)
from blogmap.homes.sentences import MOST_LINKS
from blogmap.items.parsed_feeds import Entry, Feed
from blogmap.urls import has_password, host_of, is_under

OLD, NEW = "https://old.example", "https://new.example/"
HERE, SPELT = f'<a href="{NEW}">here</a>', f'<a href="{NEW}">new.example</a>'
WEATHER = "<p>It rained all week, and the beans did not mind.</p>"


def how(notices):
    found = [notice for notice in notices if host_of(notice.url) == "new.example"]
    return "none" if not found else "plain" if found[0].is_plain else "hint"


@pytest.mark.parametrize(
    ("title", "html", "expected"),
    [
        ("", f"This blog has moved {HERE}.", "plain"),
        ("", f"<p>I have a new blog.</p><p>It is {HERE}.</p>", "plain"),
        ("Moved", "to new.example", "plain"),
        ("We are moving", f"Everything that I make after this spring will be kept at {SPELT}.", "plain"),
        (
            "",
            f"<p>My site is moving.</p><p>All of you who want more of it can follow me {HERE}.</p>",
            "plain",
        ),
        ("", "Dieser Blog ist umgezogen: https://new.example/kit.", "plain"),
        ("", f"ブログを{HERE}に移転しました。", "plain"),
        ("", f"<blockquote>This blog has moved {HERE}.</blockquote>{WEATHER}", "plain"),
        (
            "",
            f"<p>I have moved this blog.</p><p>The theme is one that I found on a rainy day {HERE}.</p>",
            "hint",
        ),
        ("", f"We moved to the coast in May, and the man who drove the van is {HERE}.", "hint"),
        ("", f"We moved to the coast in May, and the man who drove the van is at {SPELT}.", "hint"),
        ("Goodbye", f"{WEATHER}<p>The seeds that did so well this year were bought {HERE}.</p>", "hint"),
        ("", f"I have long used the engine that is sold {HERE}, ever since I moved my blog.", "hint"),
        ("", f"Ina has moved her blog {HERE}.", "hint"),
        ("", f'I moved my blog with <a href="{NEW}2020/01/a-guide/">a guide</a>.', "hint"),
        ("", f"I moved my blog, {'which was slow and dear, ' * 6}to software made {HERE}.", "hint"),
        ("", f"The blog post that moved me most in all of this year is {HERE}.", "hint"),
        ("", f"{WEATHER}<p>The seeds were bought {HERE}.</p>", "none"),
        ("", f"I have moved my blog from {SPELT}.", "none"),
        ("", f'My blog has moved. See <a href="{NEW}">the old one</a>.', "none"),
        ("", f"<p>Ina writes:</p><blockquote>My blog has moved {HERE}.</blockquote>", "hint"),
        ("Moved to new.example", WEATHER, "plain"),
        ("A look at new.example", WEATHER, "none"),
        ("", "My blog has moved. Write to kit@new.example!", "none"),
    ],
)
def test_a_post(title, html, expected):
    assert how(notices_in_post(Entry(link=f"{OLD}/last", title=title, content=html), OLD)) == expected


@pytest.mark.parametrize(
    "place", ['<a href="https://jekyllrb.com/">Jekyll</a>', "Next.js", '<a href="/new/">it</a>']
)
def test_a_new_engine_is_no_place(place):
    assert notices_in_post(Entry(link=f"{OLD}/last", content=f"I moved my blog to {place}."), OLD) == []


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (f"<div>I now blog {HERE}.</div>{WEATHER * 20}", "plain"),
        (f"<h1>Moved!</h1>{WEATHER * 2}<p>All that I have to say of beans is {HERE}.</p>", "hint"),
        (f"<h1>Moved!</h1>{WEATHER * 8}<p>All that I have to say of beans is {HERE}.</p>", "none"),
        (f"<p>My blog has moved.</p><aside>{HERE}</aside>", "hint"),
        (f'<p><a href="/2010/moved/">My blog has moved</a></p><p>{HERE}</p>', "none"),
        (f"<article>{WEATHER}</article><article>My blog has moved {HERE}.</article>", "none"),
        (f'<article><div class="post">My blog has moved {HERE}.</div></article><article></article>', "plain"),
        (f"<p>As I said long ago, my blog is moving {HERE}.</p>", "none"),
    ],
)
def test_a_front_page(html, expected):
    older = [Entry(content=html)] * ("long ago" in html)
    assert how(notices_on_page(html, f"{OLD}/", OLD, older)) == expected


@pytest.mark.parametrize(
    ("days_later", "expected"), [([], "plain"), ([10], "plain"), ([20], "none"), ([2, 1], "none")]
)
def test_a_blog_that_went_on_has_not_moved(days_later, expected):
    later = [Entry(content=WEATHER, published=(100 + days) * DAY) for days in days_later]
    notice = Entry(content=f"This blog has moved {HERE}.", published=100 * DAY)
    assert how(notices_in_last_posts(Feed(site=OLD, entries=[*later, notice]))) == expected


def test_the_limits():
    notice = f"<p>This blog has moved {HERE}.</p>"
    links = "".join(
        f'<p><a href="https://{n}.example/">a blog that moved</a></p>' for n in range(2 * MOST_LINKS)
    )
    assert len(notices_on_page(links, f"{OLD}/", OLD)) == MOST_LINKS
    assert how(notices_on_page(WEATHER * 5000 + notice, f"{OLD}/", OLD)) == "plain"
    assert how(notices_on_page(" " * LONGEST_HTML + notice, f"{OLD}/", OLD)) == "none"


PIECES = [
    *("<p>", "</p>", "<article>", "</article>", "<blockquote>", "<aside>", "</a>", "<svg>", "<table>", ". "),
    *("my blog has moved ", "移転", "new.example", "https://", "\U000f0001", "\U000f0000", "\0", "@"),
    *(
        f'<a href="{href}">'
        for href in (NEW, "/here", "javascript:x", "https://kit:key@new.example/", "http://[")
    ),
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=5), max_size=30).map("".join), st.text(max_size=9))
def test_any_page_gives_only_other_sites_and_short_quotes(html, title):
    for notice in [
        *notices_on_page(html, f"{OLD}/", OLD),
        *notices_in_post(Entry(title=title, content=html), OLD),
    ]:
        assert host_of(notice.url)
        assert not (is_under(notice.url, OLD) or has_password(notice.url))
        assert 0 < len(notice.quote) <= LONGEST_QUOTE + 1
