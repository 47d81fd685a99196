import pytest

from blogmap.dates import DAY, HOUR
from blogmap.feeds.state import LONGEST_WAIT, TRUST_304_FOR, USUAL_WAIT, FeedState
from blogmap.items.observations import Poll, ReaderAsked
from blogmap.items.parsed_feeds import Entry, Feed
from blogmap.store.polls import state_of
from blogmap.store.writing import save
from tests.feeds.samples import post

URL, NOW = "http://a.example/feed", 1_800_000_000


def answered(feed, at=NOW, **details):
    state, poll = FeedState(URL), Poll(URL, at, 200, feed=feed, **details)
    state.note_contents(poll, feed)
    state.note_answer(poll)
    return state


def posted_every(gap, count=9):
    return Feed(entries=[Entry(published=NOW - n * gap) for n in range(count)])


@pytest.mark.parametrize(
    ("feed", "wait"),
    [
        (posted_every(30 * DAY), LONGEST_WAIT),
        (posted_every(DAY), 2 * DAY),
        (posted_every(60), USUAL_WAIT),
        (Feed(entries=[*posted_every(DAY, 8).entries, Entry(published=NOW - 900 * DAY)]), 2 * DAY),
        (Feed(entries=[Entry()] * 9), 6 * HOUR),
        (posted_every(60, count=2), LONGEST_WAIT),
    ],
)
def test_a_long_max_age_never_outlasts_the_turnover(feed, wait):
    assert answered(feed, fresh_for=30 * DAY).due == NOW + wait


def test_a_poll_under_a_wrong_clock_delays_nothing():
    state = answered(posted_every(DAY), at=NOW + 365 * DAY)
    assert state.is_due(NOW, force=False)
    assert not state.is_due(NOW + 365 * DAY + 60, force=False)


@pytest.mark.parametrize(("absent", "gone"), [(True, True), (False, False)])
def test_only_a_lasting_absence_is_gone(absent, gone):
    state, history = FeedState(URL), []
    for days in (0, 10, 20, 30):
        state.note_failure(Poll(URL, NOW + days * DAY, failure="it failed", absent=absent))
        history.append(state.gone)
    assert history == [False, False, False, gone]


def test_a_new_failure_is_due_at_once_and_an_old_one_daily():
    state = FeedState(URL)
    state.note_failure(Poll(URL, NOW, failure="it failed"))
    assert state.due == NOW
    state.note_failure(Poll(URL, NOW + 9 * DAY, failure="it failed"))
    assert state.due == NOW + 10 * DAY


@pytest.mark.parametrize(
    ("title", "site", "lapsed", "is_another"),
    [
        ("Field journal", "http://a.example/", False, False),
        ("Garden notes", "http://b.example/", False, False),
        ("Best casinos", "http://b.example/", False, True),
        ("Best casinos", "http://a.example/", True, True),
        ("Garden diary", "http://a.example/", True, False),
    ],
)
def test_a_new_owner_changes_name_and_host_or_either_after_a_lapse(title, site, lapsed, is_another):
    state = FeedState(URL, "Garden notes", "http://a.example/", lapsed=lapsed)
    assert state.is_another_site(Feed(title, site)) == is_another


def missed_for_weeks(state, status, start=NOW):
    for week in range(5):
        state.note_failure(Poll(state.url, start + week * 7 * DAY, status, "it is not there", absent=True))
    return state


@pytest.mark.parametrize(
    ("url", "status", "is_gone"),
    [("http://bridge:1200/bees", 0, False), ("http://bridge:1200/bees", 404, True), (URL, 0, True)],
)
def test_a_name_of_the_readers_own_network_is_never_gone(url, status, is_gone):
    assert missed_for_weeks(FeedState(url), status).gone == is_gone


@pytest.mark.parametrize(("last_entry", "is_gone"), [(NOW + DAY, False), (NOW - DAY, True), (2 * NOW, True)])
def test_a_feed_that_has_fed_the_reader_since_it_went_missing_is_not_gone(last_entry, is_gone):
    state = missed_for_weeks(FeedState(URL), 404)
    state.note_readers_word(ReaderAsked(URL, NOW + 30 * DAY, last_entry))
    assert not state.is_for_the_reader_to_say(NOW + 30.5 * DAY)
    assert state.gone == missed_for_weeks(state, 404, NOW + 31 * DAY).gone == is_gone


def test_a_stuck_304_is_found_out_by_a_plain_request_and_not_trusted_again(reader):
    def is_conditional_after(at, *numbers, etag="1"):
        feed = Feed(entries=list(map(post, numbers))) if numbers else None
        save(Poll(URL, at, 200 if feed else 304, feed=feed, etag=etag), reader.db)
        return bool(state_of(reader.db, URL).conditions(at + HOUR))

    later = NOW + TRUST_304_FOR
    assert [is_conditional_after(NOW, 1), is_conditional_after(NOW + 13 * DAY)] == [True, True]
    assert [is_conditional_after(later), is_conditional_after(later + HOUR, 1)] == [False, True]
    assert [is_conditional_after(2 * later, 1, 2), is_conditional_after(2 * later + HOUR, 1, 2)] == [
        False,
        False,
    ]
    assert is_conditional_after(2 * later + DAY, 1, 2, 3, etag="2")
