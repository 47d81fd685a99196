import re
import time

import pytest

from blogmap.config import Day
from blogmap.dates import DAY
from blogmap.items.observations import Poll
from blogmap.items.posts import SourceRead
from tests.answer.world import HOME, feed, site
from tests.feeds.samples import chain

GONE = {"status": 410, "failure": "it answers 410", "absent": True}
REFUSED = {"status": 503, "failure": "it answers 503"}


def entries(world):
    return next(chain(world.workspace / "feeds/changes.atom")).entries


@pytest.fixture
def known(world):
    """Ash is subscribed to, and Birch only cited."""
    world.subscribe("ash")
    for name in ("ash", "birch"):
        world.blog(name)
        world.write(name, year=2010)
    assert (world.export(), entries(world)) == ([], [])
    return world


def test_each_change_is_told_once(known):
    known.blog("cedar")
    known.write("cedar", "birch", "https://en.wikipedia.org/wiki/Tree")
    known.poll("ash", moved_to=feed("new-ash"))
    known.poll("birch", **GONE)
    assert known.export() == [
        "Newly cited: cedar.example (new, unknown)",
        "Moved: ash.example",
        "Gone: birch.example",
    ]
    assert known.export() == []
    known.poll("birch")
    assert known.export() == ["Back: birch.example"]
    assert [entry.title for entry in entries(known)] == [
        "Back: birch.example",
        "Newly cited: cedar.example (new, unknown). Moved: ash.example. Gone: birch.example",
    ]
    assert f"its feed is now at {feed('new-ash')}" in entries(known)[1].content[0].value


def test_a_bad_day_is_no_change(known):
    known.write("cedar")
    known.visit("cedar", failure="it answers 503", failing_since=time.time())
    known.poll("birch", **GONE)
    assert len(known.export()) == 2
    for outcome in (REFUSED, {"status": 404, "failure": "it answers 404", "absent": True}, {}):
        known.poll("ash", **outcome)
        known.poll("birch", **outcome or GONE)
        assert known.export() == []
        known.blog("cedar")


def test_a_site_with_no_feed_goes_and_comes_back(known):
    known.write("plain")
    known.visit("plain", root=site("plain"))
    known.export()
    known.visit("plain", failure="its host name does not resolve", failing_since=time.time() - 40 * DAY)
    assert known.export() == ["Gone: plain.example"]
    known.visit("plain", root=site("plain"))
    assert known.export() == ["Back: plain.example"]


def test_a_blog_under_another_name_is_not_newly_cited(known):
    known.blog("new-birch")
    known.visit("birch", landed=f"{site('new-birch')}/2020/01/a-post")
    assert (known.export(), known.export()) == (["Moved: new-birch.example"], [])
    known.corrections = '"new-birch.example" = { same_as = "third.example" }'
    known.blog("third")
    assert known.export() == []


def test_a_short_link_is_told_as_the_blog_that_it_leads_to(known):
    known.write("https://bit.ly/abc")
    assert known.export() == []
    known.blog("cedar")
    known.corrections = '"bit.ly/abc" = { same_as = "cedar.example" }'
    assert known.export() == ["Newly cited: cedar.example (new, unknown)"]


def test_the_arguments_of_one_run_change_nothing(known):
    known.write("cedar", year=2011)
    assert known.export(since=Day(2020), opml="") == ["Newly cited: cedar.example (unvisited)"]
    assert (known.export(title=re.compile("No such")), known.export(min_posts=5), known.export()) == (
        [],
        [],
        [],
    )


def test_a_run_that_is_killed_before_its_summary_leaves_it_to_the_next(known):
    known.poll("ash", **GONE)
    known.export(killed=True)
    (known.workspace / "feeds/changes.atom").unlink()
    assert (known.export(), known.export(), len(entries(known))) == (["Gone: ash.example"], [], 1)


def test_the_rest_of_a_half_read_blog_is_no_news(world):
    world.write("ash")
    world.export(is_whole=False)
    world.write("birch")
    world.record(SourceRead(HOME, "a feed", HOME))
    assert world.export() == []
    world.write("cedar")
    assert len(world.export()) == 1


def test_the_summary_holds_no_key(known):
    secret = f"{site('paid')}/s3cret/feed"
    known.subscribe(secret)
    known.record(Poll(secret, time.time(), **GONE))
    known.write(f"{site('members')}/k3y/2020/01/a-post", members_only=True)
    assert known.export() == ["Newly cited: members.example/… (unvisited)", "Gone: paid.example/…"]
