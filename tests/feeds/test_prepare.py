"""The work before the store, and the keys that stores already hold."""

import pickle
from unittest.mock import patch

import pytest

from blogmap.feeds.prepare import prepare_feed, prepared
from blogmap.items.parsed_feeds import Entry, Feed
from blogmap.store.entries import add_entries, changed_after
from tests.feeds.samples import NOON, NOW, post, rss


def test_a_prepared_feed_is_stored_without_being_worked_on_again(reader):
    document = rss({"title": "One", "description": "Hi<script>x()</script>"}, {})
    feed = pickle.loads(pickle.dumps(prepare_feed(document, "http://a.example/feed")))
    with (
        patch.multiple("blogmap.feeds.prepare", sanitised=None, marks_of=None),
        patch.multiple("blogmap.feeds.identity", marks_of=None, post_keys=None),
    ):
        for now in (NOW, NOW + 1):
            add_entries(reader.db, "a", feed, now)
    assert [(entry.title, entry.content) for entry in changed_after(reader.db, 0)] == [("One", "Hi")]


def test_an_entry_with_no_author_has_its_feeds():
    feed = prepared(Feed(entries=[post(1), post(2, author="C")], authors=["A", "B"]))
    assert [sighting.entry.authors for sighting in feed.sightings] == [["A", "B"], ["C"]]


def test_keys_are_those_that_release_1_0_0_made():
    entry = post(1, link="http://a.example/post-1/?utm_source=rss")
    (sighting,) = prepared(Feed(site="http://a.example/", entries=[entry])).sightings
    assert (sighting.exact, sighting.undated) == (-677027132424699897, -2139486055627752970)
    assert sighting.keys == {
        "id": -8182765866863983246,
        "link": 1232188564859066318,
        "path": 4226584175060376101,
        "title": -588628434665496896,
        "text": -1755221596904161465,
        "date": 5335275862370319337,
    }
    assert sighting.post_keys == [
        -3174961617772445433,
        -6837746999134121014,
        -5608547190794873936,
        6256481168937286801,
        -7696104444947601031,
    ]


@pytest.mark.parametrize(
    "entries",
    [
        [Entry(link="http://a.example/1?ref=rss")],
        [Entry(link=f"http://a.example/{n}?ref=rss", title="Links") for n in (1, 2)],
        [Entry(link="http://a.example/1?ref=rss&utm_medium=feed", published=NOON)],
        [Entry(content='<p>Look</p><iframe src="https://video.example/1"></iframe>')],
        [Entry(title="Sum", content="It is <svg><text>2</text></svg>")],
    ],
)
def test_an_entry_kept_with_less_cleaning_or_fewer_embeds_is_not_repeated(reader, entries):
    with (
        patch("blogmap.feeds.marks.without_tracking", lambda url: url.removesuffix("&utm_medium=feed")),
        patch("blogmap.feeds.sanitise.with_embeds_rewritten", str),
    ):
        reader.poll(*entries)
    reader.poll(*entries)
    assert len(reader.read()) == len(entries)
