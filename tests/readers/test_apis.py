"""What each API makes of a reader's replies. tests/spiders/test_sync.py drives whole readers."""

import asyncio
import json
from contextlib import suppress
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blogmap.blogs.subscription_lists import read_subscriptions
from blogmap.config import Reader, Url
from blogmap.readers.plan import ReaderChange
from blogmap.readers.reader_api import FeedRefused, ReaderError, ReaderFeed, ReaderFolder, as_opml
from blogmap.replies.reply import Reply
from blogmap.replies.verdicts import SILENT, judge_reply
from blogmap.stages.reader_session import APIS

FEED = ReaderFeed("7", "https://wren.example/feed", "Wren", "", ())
PASSWORD = "quince4417"


def ok(content):
    return {"status": 0, "content": content}


# A sound reply to each call, by a word of its address or its body.
REPLIES = {
    "greader": {
        "ClientLogin": "Auth=ann/1\n",
        "0/token": "t0ken\n",
        "subscription/list": {
            "subscriptions": [{"id": "feed/7", "url": FEED.url, "title": "W", "categories": [{"label": "B"}]}]
        },
        "items/ids": {"itemRefs": [{"id": "31"}], "continuation": None},
        "items/contents": {
            "items": [
                {
                    "id": "tag:google.com,2005:reader/item/1f",
                    "origin": {"streamId": "feed/7"},
                    "crawlTimeMsec": "1770166819000",
                }
            ]
        },
        "subscription/edit": "OK",
        "subscription/export": f'<opml><body><outline text="W" xmlUrl="{FEED.url}"/></body></opml>',
        "tag/list": {"tags": [{"id": "user/-/label/Keep", "type": "tag"}]},
    },
    "feedbin": {
        "authentication": "",
        "taggings.json {": {"id": 4},
        "taggings": [{"feed_id": 9, "name": "B"}],
        "subscriptions.json {": {"id": 8, "feed_id": 10, "title": "O"},
        "subscriptions.json": [{"id": 7, "feed_id": 9, "title": "W", "feed_url": FEED.url, "site_url": None}],
        "starred_entries": [31],
        "entries.json?ids": [{"id": 31, "feed_id": 9}],
        "feeds/9/entries": [{"created_at": "2026-02-04T01:00:19.127893Z"}],
        "update.json": {},
        "subscriptions/7": "",
    },
    "ttrss": {
        '"login",': ok({"session_id": "k3"}),
        "getCategories": ok([{"id": 2, "title": "B"}]),
        "getFeedTree": ok(
            {"categories": {"items": [{"type": "category", "bare_id": 2, "name": "B", "items": []}]}}
        ),
        "getFeeds": ok([{"id": 7, "feed_url": FEED.url, "title": "W", "cat_id": 2}]),
        '"skip": 1}': ok([]),
        "getHeadlines": ok([{"id": 31, "feed_id": 7, "updated": 1770166819}]),
        "getLabels": ok([{"id": -1026}]),
        "subscribeToFeed": ok({"status": {"code": 1}}),
        "unsubscribeFeed": ok({"status": "OK"}),
        "logout": ok({"status": "OK"}),
    },
}


def reader_of(api, replies, url="https://reader.example/", sent=None):
    """A reply is text, a value for JSON, a Reply, or a function that gives one of those."""

    async def send(url, headers, body, method=""):
        request = f"{url} {(body or b'').decode()}"
        if sent is not None:
            sent.append(request)
        reply = next(reply for word, reply in (REPLIES[api] | replies).items() if word in request)
        reply = reply() if callable(reply) else reply
        if isinstance(reply, Reply):
            return reply
        text = reply if isinstance(reply, str) else json.dumps(reply)
        return Reply(url, judge_reply(url, 200, {}, b""), 200, {}, text.encode(errors="replace"))

    return APIS[api](send, Reader(api, Url(url), "ann"))


def whole_session(reader):
    """Gives the feeds, those of them with stars, and when each last had an entry."""

    async def use():
        await reader.log_in(PASSWORD)
        feeds = await reader.feeds()
        starred, folder, times = await reader.with_stars(feeds), await reader.folder_named("b"), []
        await reader.with_labels(feeds)
        await reader.export(feeds)
        await reader.subscribe("https://ann:s%40fe@owl.example/feed", "Owl", [folder] if folder else [])
        for feed in feeds:
            await reader.entry_count(feed)
            times.append(await reader.last_entry_time(feed))
            await reader.unsubscribe(feed)
        await reader.log_out()
        return feeds, starred, times

    return asyncio.run(use())


@pytest.mark.parametrize("api", APIS)
def test_sound_replies(api):
    [feed], starred, [time] = whole_session(reader_of(api, {}))
    assert (feed.url, feed.title, feed.folders[0].path, starred) == (FEED.url, "W", ("B",), {feed})
    assert int(time) == 1770166819


@pytest.mark.parametrize(
    "url", ["reader.example/tt", "https://reader.example/tt/api", "https://reader.example/tt/api/"]
)
def test_tiny_tiny_rss_is_found_however_its_url_ends_and_gets_a_feeds_password_apart(url):
    whole_session(reader_of("ttrss", {}, url, sent := []))
    assert {request.split()[0] for request in sent} == {"https://reader.example/tt/api/"}
    subscription = json.loads(next(request for request in sent if "subscribeTo" in request).partition(" ")[2])
    expected = {"feed_url": "https://owl.example/feed", "login": "ann", "password": "s@fe", "category_id": 2}
    assert expected.items() <= subscription.items()


@pytest.mark.parametrize(
    ("replies", "reason"),
    [
        ({"items/ids": []}, "is not that of"),
        ({"items/ids": {}}, "is not that of"),
        ({"items/contents": {"items": []}}, "which feed each starred or labelled entry is from"),
        ({"tag/list": []}, "is not that of"),
        ({"items/ids": {"itemRefs": [{"id": "31"}], "continuation": "31"}}, "does not end"),
    ],
)
def test_doubt_about_stars_never_passes_for_none(replies, reason):
    with pytest.raises(ReaderError, match=reason):
        whole_session(reader_of("greader", replies))


def test_the_limits():
    numbers = count()
    endless = {
        "items/ids": lambda: {"itemRefs": [{"id": next(numbers)} for _ in range(1000)], "continuation": 1}
    }
    for api, replies in {
        "greader": endless,
        "ttrss": {"getHeadlines": ok([{"feed_id": 7}] * 2000)},
        "feedbin": {"starred_entries": list(range(200_001))},
    }.items():
        with pytest.raises(ReaderError, match="more than 200,000 starred or labelled entries"):
            whole_session(reader_of(api, replies))
    for api, replies in {
        "greader": {"subscription/list": {"subscriptions": [{}] * 100_001}},
        "ttrss": {"getFeeds": ok([{}] * 100_001)},
        "feedbin": {"subscriptions.json": [{}] * 100_001},
    }.items():
        with pytest.raises(ReaderError, match="more than 100,000 feeds"):
            whole_session(reader_of(api, replies))


@pytest.mark.parametrize(
    ("api", "call"),
    [("greader", "subscription/edit"), ("ttrss", "subscribeToFeed"), ("feedbin", "subscriptions.json {")],
)
def test_one_slow_feed_is_no_failure_of_the_reader(api, call):
    with pytest.raises(FeedRefused, match="too long"):
        whole_session(reader_of(api, {call: Reply("", SILENT, 0, {}, b"")}))


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()) | st.just(PASSWORD),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["error", "id", "items"]), inner)
    ),
    max_leaves=3,
)


@st.composite
def damaged(draw, value):
    """`value` with one of its parts, at any depth, left out or replaced."""
    if not (isinstance(value, dict | list) and value and draw(st.integers(0, 4))):
        return draw(ANY_JSON)
    if isinstance(value, list):
        return [draw(damaged(value[0]))]
    name = draw(st.sampled_from(list(value)))
    others = {key: part for key, part in value.items() if key != name}
    return others if draw(st.integers(0, 5)) == 5 else others | {name: draw(damaged(value[name]))}


@pytest.mark.parametrize(("api", "call"), [(api, call) for api in REPLIES for call in REPLIES[api]])
@given(data=st.data())
def test_any_reply_gives_a_readable_list_or_a_reason_without_the_password(api, call, data):
    reader = reader_of(api, {call: data.draw(damaged(REPLIES[api][call]))})
    with suppress(FeedRefused):
        try:
            feeds, _, _ = whole_session(reader)
        except ReaderError as failure:
            assert PASSWORD not in str(failure)
        else:
            listed = read_subscriptions(as_opml(feeds), "the list", may_be_empty=True)
            assert len(listed.subscriptions) <= len(feeds)


@given(st.text(), st.text())
def test_any_title_and_folder_leave_the_list_whole(title, folder):
    feed = ReaderFeed("7", f"{FEED.url}?a=1&copy=2", f"<!ENTITY {title}", "", (ReaderFolder("2", (folder,)),))
    [subscription] = read_subscriptions(as_opml([feed]), "the list").subscriptions
    assert subscription.feed_url == feed.url


def test_a_plan_shows_no_key_and_no_password_of_a_feed():
    old = ReaderFeed("7", "https://ann:hunter2@wren.example/feed?token=abc123xyz", "", "", ())
    change = ReaderChange(
        "Wren\x1b",
        "it has moved",
        old,
        "https://wren.example/rss/k3yk3yk3y",
        (ReaderFolder("2", ("A", "B")),),
    )
    shown = change.as_data(applied=False)
    assert shown["line"] == (
        'replace  Wren (https://wren.example/feed?token=… -> https://wren.example/rss/…) in "A/B": '
        "it has moved; the reader loses its entries and settings"
    )
    assert not any(secret in str(shown) for secret in ("hunter2", "abc123xyz", "k3yk3yk3y"))


@pytest.mark.parametrize("export", ["<opml><body><outline", "<h1>Back soon</h1>"])
def test_half_an_export_is_no_backup(export):
    with pytest.raises(ReaderError, match="is not that of"):
        whole_session(reader_of("greader", {"subscription/export": export}))


def test_only_feedbin_has_an_address_that_goes_without_saying():
    assert Reader("feedbin", user="ann").url == "https://api.feedbin.com/v2"
    with pytest.raises(ValueError, match="needs the url"):
        Reader("greader", user="ann")
