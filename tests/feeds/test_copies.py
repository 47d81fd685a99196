"""One post in several feeds."""

import pytest

from tests.feeds.samples import NOON, post

ONE = post(1)


def credits(reader):
    return sorted((entry.source.title, entry.title, entry.content[0].value) for entry in reader.read())


@pytest.mark.parametrize("planet_first", [True, False])
@pytest.mark.parametrize(
    "copy",
    [
        post(1, content="Cut…"),
        post(1, id="5", title="A: a 1", content="Cut…", published=NOON),
        post(1, id="http://planet.example/5", title="Retitled"),
        post(1, link="http://planet.example/go/5", content="Cut…"),
    ],
    ids=["as it is", "own id, with the author's name", "same text", "own link"],
)
def test_the_author_is_credited_and_the_first_id_stays(reader, copy, planet_first):
    first, second = [(ONE, "a"), (copy, "planet")][:: -1 if planet_first else 1]
    reader.poll(first[0], blog=first[1])
    ids = [entry.id for entry in reader.read()]
    reader.poll(second[0], blog=second[1])
    assert credits(reader) == [("A", ONE.title, ONE.content)]
    assert [entry.id for entry in reader.read()] == ids


@pytest.mark.parametrize(
    "other",
    [post(2, "b", id=ONE.id), post(2, "b", link=ONE.link), post(2, "b", link=ONE.link, title=ONE.title)],
    ids=["an id", "a link", "a link blog's commentary under the same title"],
)
def test_sharing_is_not_being_a_copy(reader, other):
    reader.poll(ONE)
    reader.poll(other, blog="b")
    assert credits(reader) == [("A", ONE.title, ONE.content), ("B", other.title, other.content)]
    assert [entry.id == ONE.id for entry in reader.read()] == [False, True]


def test_ids_that_are_not_full_belong_to_their_feed(reader):
    for blog in "ab":
        reader.poll(post(1, blog, id="1", title="Hello world"), blog=blog)
    assert len({entry.id for entry in reader.read()}) == 2


@pytest.mark.parametrize(
    "forgery",
    [{}, {"link": "http://thief.example/1"}, {"title": "Pills"}, {"id": "http://thief.example/1"}],
    ids=str,
)
def test_no_feed_overwrites_another(reader, forgery):
    reader.poll(post(1, "thief"), blog="thief", site="http://a.example/")
    reader.poll(ONE, url="http://proxy.example/a")
    reader.poll(post(1, content="Pills", updated=NOON * 2, **forgery), blog="thief")
    assert ("A", ONE.title, ONE.content) in credits(reader)


def test_a_third_feed_cannot_tie_two_posts_together(reader):
    other = post(2, "b")
    reader.poll(post(1, link=other.link, content=other.content), blog="thief")
    reader.poll(ONE)
    reader.poll(other, blog="b")
    assert credits(reader) == [("A", ONE.title, ONE.content), ("B", other.title, other.content)]


def test_a_held_feed_is_in_no_output(reader):
    reader.poll(ONE)
    reader.poll(post(1, content="Cut…"), blog="planet")
    reader.export()
    del reader.feeds["a"]
    assert credits(reader) == [("PLANET", ONE.title, "Cut…")]
