"""What each platform's answers give as posts. tests/stages/ reads them over HTTP."""

import asyncio
import json
from contextlib import suppress
from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blogmap.posts.platforms.platform_archive import Interrupted, Offer, Unusable
from blogmap.posts.platforms.registry import ARCHIVES
from blogmap.replies.reply import Reply as Fetched
from blogmap.replies.verdicts import judge_reply
from blogmap.text import printable
from tests.posts.local_copies.samples import BLOG, BODY, CITED
from tests.stages.platforms import CHALLENGE, Blog, as_json
from tests.web import Reply

POST = f"{BLOG}cafe/"


def first_page(kind, *replies, site=BLOG):
    """The posts of the first page, with their bodies, from a server that gives these replies in turn."""
    queue = iter(replies)

    async def fetch(url, *, robots):
        reply = next(queue, Reply("", 404))
        headers, body = {name.lower(): value for name, value in reply.headers.items()}, reply.body.encode()
        return Fetched(
            url,
            judge_reply(url, reply.status, headers, body),
            reply.status,
            headers,
            body,
            decode=body.decode,
        )

    async def read():
        archive = ARCHIVES[kind](fetch, Offer(kind, f"{site}list", site), {})
        whole = [await archive.with_body(served) for served in await anext(archive.pages("all"), [])]
        return [served and served.post for served in whole]

    return asyncio.run(read())


def cited(post):
    return [link.url for link in post.links]


ROWS = {
    "wordpress-api": {
        "id": 1,
        "link": POST,
        "date": "",
        "title": {"rendered": "A"},
        "content": {"rendered": BODY},
    },
    "substack": {
        "id": 1,
        "slug": "a",
        "canonical_url": POST,
        "title": "A",
        "post_date": "",
        "audience": "everyone",
        "body_html": BODY,
    },
    "ghost": {"id": "1", "url": POST, "title": "A", "published_at": "", "visibility": "public", "html": BODY},
    "tumblr": {
        "id": "1",
        "url": POST,
        "unix-timestamp": 1,
        "regular-title": "A",
        "regular-body": BODY,
        "link-url": "",
    },
    "dev.to": {"id": 1, "url": POST, "title": "A", "published_at": ""},
}


def listing(kind, **changes):
    rows = [ROWS[kind] | changes]
    if kind == "ghost":
        return as_json({"posts": rows, "meta": {"pagination": {"total": 1}}})
    if kind == "tumblr":
        return Reply(f"var tumblr_api_read = {json.dumps({'posts-total': 1, 'posts': rows})};")
    return Reply(json.dumps(rows), headers={"X-WP-Total": "1"})


@pytest.mark.parametrize(
    ("kind", "changes", "members_only"),
    [
        ("substack", {}, False),
        ("substack", {"audience": "only_paid"}, True),
        ("substack", {"audience": "only_free"}, True),
        ("ghost", {}, False),
        ("ghost", {"visibility": "tiers"}, True),
        ("ghost", {"access": False}, True),
    ],
)
def test_posts_for_members_are_marked(kind, changes, members_only):
    [post] = first_page(kind, listing(kind, **changes))
    assert (post.url, post.title, cited(post), post.members_only) == (POST, "A", [CITED], members_only)


def test_a_paid_post_with_no_preview_is_still_a_post():
    [post] = first_page("ghost", listing("ghost", visibility="paid", html=None))
    assert (cited(post), post.members_only) == ([], True)


def test_substack_may_wrap_its_list_and_leave_the_bodies_out():
    row = ROWS["substack"]
    [post] = first_page("substack", as_json({"posts": [row | {"body_html": None}]}), as_json(row))
    assert cited(post) == [CITED]


def test_substacks_cards_are_links_and_its_restacks_are_no_posts():
    card = (
        f'<div class="digest-post-embed" data-attrs="{escape(json.dumps({"canonical_url": CITED}))}"></div>'
    )
    assert cited(*first_page("substack", listing("substack", body_html=card))) == [CITED]
    assert first_page("substack", listing("substack", type="restack")) == [None]


@pytest.mark.parametrize(
    "fields",
    [
        {"photo-caption": BODY},
        {"photo-link-url": CITED},
        {"quote-text": "Words", "quote-source": BODY},
        {"link-url": CITED, "link-text": "A piece", "link-description": "Good"},
        {"question": "Why?", "answer": BODY},
        {"video-player": f'<iframe src="{CITED}"></iframe>', "video-caption": False},
        {"audio-caption": BODY},
        {"reblogged-from-url": CITED},
    ],
)
def test_every_type_of_tumblr_post_cites(fields):
    [post] = first_page("tumblr", listing("tumblr", **{"regular-body": None} | fields))
    assert (cited(post), post.published) == ([CITED], "1970-01-01T00:00:01Z")


ARTICLE = f"""<div id="article-body"><h2><a href="#intro"></a>Intro</h2>{BODY}</div>
<div id="comments"><a href="https://commenter.example/">Nice</a></div>"""


@pytest.mark.parametrize(
    "replies", [[Reply(ARTICLE)], [Reply("<main></main>"), as_json({"body_html": BODY})]]
)
def test_a_dev_to_body_comes_from_the_page_or_else_the_api(replies):
    assert cited(*first_page("dev.to", listing("dev.to"), *replies)) == [CITED]


def test_a_dev_to_article_is_missing_only_if_nothing_stands_in_for_it():
    assert first_page("dev.to", listing("dev.to")) == [None]
    for reply in (Reply("<h1>Back soon</h1>"), CHALLENGE):
        with pytest.raises(Interrupted):
            first_page("dev.to", listing("dev.to"), reply)


def medium_story(body):
    url = "https://ann.medium.com/a-story-1f2e3d4c5b6a?source=rss-9a------2"
    item = f"""<item><title>A</title><link>{url}</link><guid isPermaLink="false">https://medium.com/p/1f2e3d4c5b6a</guid>
    <description>{escape(body.format(url=url))}</description></item>"""
    feed = f'<rss version="2.0"><channel><link>https://medium.com/@ann</link>{item}</channel></rss>'
    [post] = first_page("medium", Reply(feed), site="https://medium.com/@ann")
    assert post.url == "https://ann.medium.com/a-story-1f2e3d4c5b6a"
    return cited(post), post.members_only


def test_what_medium_adds_to_a_story_is_no_citation():
    own = '<a href="https://ann.medium.com/older-1a2b3c4d5e6f">before</a>'
    credit = '<hr><p><a href="{url}">A</a> was originally published in <a href="/pub">Pub</a>.</p>'
    assert medium_story(f"{BODY}<hr><p>{own}</p>{credit}") == ([CITED], False)
    snippet = (
        '<p class="medium-feed-snippet">It begins…</p><p><a href="{url}">Continue reading on Medium »</a></p>'
    )
    assert medium_story(snippet) == ([], True)


@pytest.mark.parametrize("size", [1, 2, 40])
@pytest.mark.parametrize(
    "body", ["<blockquote>And so on [...]</blockquote>", "Plain words", '<a href="{url}">This post</a>']
)
def test_no_way_of_writing_discards_bloggers_feed(size, body):
    assert len(first_page("blogger", Blog(size, BLOG, fold=body).atom(range(size)))) == size


@pytest.mark.parametrize("shorten", [("content", "summary"), ("Note 0 is", escape('<a href="#more">»</a>'))])
def test_bloggers_shortened_feeds_are_not_used(shorten):
    with pytest.raises(Unusable, match="excerpts"):
        first_page("blogger", Reply(Blog(3, BLOG).atom(range(3)).body.replace(*shorten)))


@pytest.mark.parametrize(
    ("kind", "reply", "is_shut"),
    [
        ("ghost", Reply("", 404), True),
        ("ghost", Reply("", 403), True),
        ("wordpress-api", CHALLENGE, False),
        ("ghost", Reply("", 429), False),
        ("ghost", Reply("<h1>Back soon</h1>"), False),
        ("substack", Reply("", 404), True),
        ("substack", Reply("", 403), False),
        ("tumblr", Reply("", 401), False),
        ("medium", Reply("<h1>Back soon</h1>"), False),
        ("guessed-medium", Reply("<h1>Back soon</h1>"), True),
        ("guessed-medium", Blog(1, BLOG).atom([0]), True),
    ],
)
def test_a_refusal_is_told_from_a_short_cut_that_is_shut(kind, reply, is_shut):
    with pytest.raises(Unusable) as failure:
        first_page(kind, reply)
    assert isinstance(failure.value, Interrupted) != is_shut


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: (
        st.lists(inner) | st.dictionaries(st.sampled_from(["rendered", "protected", "posts"]), inner)
    ),
    max_leaves=3,
)


@pytest.mark.parametrize("kind", ROWS)
@given(data=st.data())
def test_any_answer_gives_posts_or_a_reason(kind, data):
    changes = st.dictionaries(st.sampled_from(list(ROWS[kind])), VALUES, max_size=2)
    reply = data.draw(changes.map(lambda fields: listing(kind, **fields)) | VALUES.map(as_json))
    with suppress(Interrupted):
        for post in filter(None, first_page(kind, reply)):
            assert all(text == printable(text) for text in (post.url, post.title, post.published))
