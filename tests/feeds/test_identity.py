"""One feed over time."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blogmap.dates import iso_moment
from blogmap.feeds.parse import parse_feed
from blogmap.items.observations import Poll
from blogmap.items.parsed_feeds import Entry, Feed
from blogmap.store.entries import carries_over, changed_after
from blogmap.store.writing import save
from tests.feeds.samples import DAY, NOON, NOW, Reader, contents, post, rss, times

ONE, TWO = post(1), post(2)
BY_LINK = post(1, id=ONE.link)
ELSEWHERE = "https://moved.example/post-1/"
MIDNIGHT = NOON + DAY / 2


def on_new_engine(n, **changes):
    link = f"http://a.example/posts/{n}.html"
    return post(
        n, **{"id": link, "link": link, "content": "Other", "published": MIDNIGHT + n * DAY} | changes
    )


def in_session(form, key):
    link = "http://a.example/" + form.format(key * 32)
    return Entry(link, link, title="Pears", content=f"{key} views")


SESSIONS = ["view.php?t=1&sid={}", "view.php?s={}&t=1", "1;jsessionid={}", "(S({}))/1", "1?PHPSESSID={}"]
SAME = {
    "a new engine": (ONE, on_new_engine(1)),
    "a new engine, with the same links": (ONE, on_new_engine(1, link=ONE.link, published=NOON - DAY / 2)),
    "a new engine that curls quotes": (post(1, title='It\'s "so"'), on_new_engine(1, title="It’s “so”")),
    "a new engine that does not": (post(1, title="It’s so…"), on_new_engine(1, title="It's so...")),
    "a new engine with no dates": (ONE, on_new_engine(1, content=f"{ONE.content} More", published=None)),
    "a new engine for notes": (post(1, title=""), on_new_engine(1, title="", content=ONE.content)),
    **{form: (in_session(form, "1"), in_session(form, "2")) for form in SESSIONS},
    "the scheme of the id": (ONE, post(1, id="https://a.example/?p=1")),
    "an edit of everything": (ONE, replace(TWO, id=ONE.id, link=ONE.link)),
    "an edit where the id is the link": (BY_LINK, replace(TWO, id=ONE.link, link=ONE.link)),
    "a new host": (BY_LINK, post(1, id=ELSEWHERE, link=ELSEWHERE)),
    "a new host and a new date": (BY_LINK, post(1, id=ELSEWHERE, link=ELSEWHERE, published=NOON)),
    "a new slug": (BY_LINK, post(1, id=TWO.link, link=TWO.link)),
    "a new slug and title": (ONE, post(1, link=TWO.link, title="Better")),
    "a new engine, in another zone": (ONE, post(1, id="7", content="New", published=ONE.published + 3600)),
    "a new title with no id": (post(1, id=""), post(1, id="", title="Better")),
    "tracking": (BY_LINK, replace(TWO, id=f"{ONE.link}?utm_source=rss", link=f"{ONE.link}?utm_source=rss")),
    "only text, restamped": (Entry(content="Hi", published=NOON), Entry(content="Hi", published=NOON + DAY)),
}
DISTINCT = {
    "a title and a day": (ONE, post(2, title=ONE.title, published=ONE.published + 60)),
    "a title, on a new engine": (ONE, on_new_engine(9, title=ONE.title)),
    "title and text, on a new engine": (ONE, on_new_engine(9, title=ONE.title, content=ONE.content)),
    "a title and a day, on another site": (ONE, on_new_engine(1, id="", link="http://b.example/x/1.html")),
    "a story's number": tuple(
        Entry(link=f"{ONE.link}?sid={n}", title="News", content=f"{n}") for n in (1, 2)
    ),
    "only an id": (ONE, post(2, id=ONE.id)),
    "only a link": (ONE, post(2, link=ONE.link)),
    "only a link, with no ids": (post(1, id=""), post(2, id="", link=ONE.link)),
    "only a title": (ONE, post(2, title=ONE.title)),
    "title and text": (ONE, post(2, title=ONE.title, content=ONE.content)),
    "title, text and link": (ONE, post(1, id=TWO.id, published=TWO.published)),
    "an id and a day": (post(1, published=NOON + DAY / 2), post(2, id=ONE.id, published=NOON + DAY / 2)),
    "a page, at two fragments": (post(1, id="", link=f"{ONE.link}#a"), post(2, id="", link=f"{ONE.link}#b")),
    "the home page": tuple(post(n, id="http://a.example/", link="http://a.example/") for n in (1, 2)),
    "a path and a title": (BY_LINK, post(2, id=ELSEWHERE, link=ELSEWHERE, title=ONE.title)),
}


@pytest.mark.parametrize(("before", "after"), SAME.values(), ids=SAME)
def test_one_post_keeps_its_id_and_place(reader, before, after):
    reader.poll(before)
    (first,) = reader.read()
    reader.poll(after, now=NOW + 1)
    assert [(entry.id, entry.published, entry.title) for entry in reader.read()] == [
        (first.id, first.published, after.title)
    ]


@pytest.mark.parametrize("together", [True, False])
@pytest.mark.parametrize(("first", "second"), DISTINCT.values(), ids=DISTINCT)
def test_two_posts_stay_two(reader, first, second, together):
    for entries in 2 * ([[first, second]] if together else [[first], [second]]):
        reader.poll(*entries)
    entries = reader.read()
    assert len(entries) == len({entry.id for entry in entries}) == 2


def test_an_import_that_gives_every_post_a_new_address_and_date(reader):
    reader.poll(*map(post, range(3)))
    reader.poll(*(on_new_engine(n, content=post(n).content, published=NOW) for n in range(4)))
    assert reader.titles() == ["a 3", "a 2", "a 1", "a 0"]


def test_a_feed_with_one_id_and_link_for_everything(reader):
    for n in range(4):
        reader.poll(*(post(number, id="x", link=ONE.link) for number in (n + 1, n)))
    assert reader.titles() == ["a 4", "a 3", "a 2", "a 1", "a 0"]


@pytest.mark.parametrize("dates", [(None, None), (NOW + 365 * DAY,) * 2, (NOW, NOW + DAY)], ids=str)
def test_a_missing_future_or_moving_date_is_fixed_at_first_sight(reader, dates):
    reader.poll(post(2, published=dates[0]), post(1, published=dates[0]))
    assert [(entry.title, entry.published) for entry in reader.read()] == [
        ("a 2", iso_moment(NOW)),
        ("a 1", iso_moment(NOW)),
    ]
    before = times(reader.folder)
    reader.poll(post(2, published=dates[1]), post(1, published=dates[1]), now=NOW + DAY)
    reader.export()
    assert times(reader.folder) == before


def test_two_past_versions_of_a_post_in_one_poll_do_not_multiply(reader):
    old, new = Entry("1"), Entry("1", ONE.link)
    for entries in ([old], [new], [old, new], [old, new], [old, new]):
        reader.poll(*entries)
    assert len(reader.read()) == 2


def test_a_stale_copy_of_the_feed_undoes_no_edit(reader):
    reader.poll(post(1, title="New", updated=NOON + 9 * DAY))
    reader.poll(post(1, title="Old", updated=NOON + 8 * DAY))
    assert reader.titles() == ["New"]


def test_a_feed_cut_short_anywhere_deletes_and_repeats_nothing(reader):
    items = [
        {
            "title": f"T{n}",
            "link": f"http://a.example/{n}",
            "guid": f"g{n}",
            "description": f"<p>Words {n}</p>",
        }
        for n in (1, 2)
    ]
    document = rss(*items)
    reader.poll(*parse_feed(document, "").entries)
    reader.export()
    before = contents(reader.folder)
    for end in range(len(document)):
        reader.poll(*(parse_feed(document[:end], "") or Feed()).entries, now=NOW + 1)
    reader.export()
    assert contents(reader.folder) == before


def test_a_form_feed(reader):
    reader.poll(*parse_feed(rss({"title": "One\x0cpage", "description": "a\x0cb"}), "").entries)
    assert reader.titles() == ["One page"]


def test_what_carries_over_and_what_changed(reader):
    reader.poll(ONE, TWO)
    reader.poll(post(1, content="<script>x()</script>Edited"), TWO, post(3), now=NOW + 5)
    assert [(entry.link, entry.content) for entry in changed_after(reader.db, 1)] == [
        (ONE.link, "Edited"),
        (post(3).link, post(3).content),
    ]
    assert list(changed_after(reader.db, 0, keys={"another"})) == []
    assert carries_over(reader.db, "key of a", Feed(entries=[post(9), TWO]))
    assert not carries_over(reader.db, "key of a", Feed(entries=[post(9, title=TWO.title)]))
    assert not carries_over(reader.db, "another", Feed(entries=[TWO]))


def sighting(n, change):
    """Post n after one of the things that happen to posts. Its author's name tells the test which it is."""
    changes = [{}, {"id": f"https://a.example/?p={n}"}, {"title": f"Better {n}"}, {"content": f"Edited {n}"}]
    changes += [{"link": f"http://a.example/renamed-{n}"}, {"published": NOON + n}, {"published": None}]
    return post(n, author=str(n), **changes[change])


POLL = st.tuples(
    st.sampled_from(["a", "planet"]), st.dictionaries(st.integers(0, 7), st.integers(0, 6), max_size=5)
)


@given(st.lists(POLL, min_size=1, max_size=6))
def test_polls_in_any_order_lose_and_repeat_nothing(polls):
    with TemporaryDirectory() as folder:
        reader = Reader(Path(folder))
        for blog, changes in polls:
            entries = [sighting(n, change if blog == "a" else 0) for n, change in changes.items()]
            reader.poll(*entries, blog=blog)
            reader.export()
            before = contents(reader.folder)
            reader.poll(*entries, blog=blog, now=NOW + 1)
            reader.export()
            assert contents(reader.folder) == before
        assert sorted(entry.author for entry in reader.read()) == sorted(
            {str(n) for _, seen in polls for n in seen}
        )
        reader.workspace.close()


MUDDLED = st.builds(
    Entry,
    id=st.sampled_from(["", "1", "urn:x:1", ONE.link]),
    link=st.sampled_from(["", ONE.link, TWO.link]),
    title=st.sampled_from(["", "x", "y"]),
    content=st.sampled_from(["", "p", "q"]),
    published=st.sampled_from([None, NOON, NOON + 2 * DAY]),
)


@given(st.lists(st.tuples(st.sampled_from("ab"), st.lists(MUDDLED, max_size=4)), min_size=1, max_size=4))
def test_even_muddled_polls_are_idempotent_and_give_distinct_ids(polls):
    with TemporaryDirectory() as folder:
        reader = Reader(Path(folder))
        for blog, entries in polls:
            reader.poll(*entries, blog=blog)
            count = len(list(changed_after(reader.db, 0)))
            reader.poll(*entries, blog=blog)
            assert len(list(changed_after(reader.db, 0))) == count
        ids = [entry.id for entry in reader.read()]
        assert len(ids) == len(set(ids))
        reader.workspace.close()


@pytest.mark.parametrize(("wrong_by", "published"), [(365 * DAY, None), (-30 * DAY, NOW - DAY)])
def test_a_date_that_came_from_a_wrong_clock_is_mended_by_the_next_poll(reader, wrong_by, published):
    reader.poll()
    key, feed = reader.feeds["a"].key, Feed(entries=[post(1), post(2, published=published)])
    for poll in (Poll(key, NOW + wrong_by, 200, feed=feed), Poll(key, NOW, 304)):
        with reader.db:
            save(poll, reader.db)
        dates = [entry.published for entry in reader.read()]
    assert dates == [iso_moment(published or NOW), iso_moment(post(1).published)]
