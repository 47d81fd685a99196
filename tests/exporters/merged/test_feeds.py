"""The exporter: selections, pages and digests."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blogmap.config import MergedFeed
from blogmap.items.parsed_feeds import Enclosure
from tests.feeds.samples import DAY, NOON, Reader, chain, contents, post, times

pytestmark = pytest.mark.usefixtures("small_pages")


def test_a_whole_document(reader):
    sound = Enclosure("http://a.example/1.mp3", "audio/mpeg", 5)
    reader.poll(post(0, title="<b> & co", author="The desk", categories=['"Tea"'], enclosures=[sound]))
    (entry,) = reader.read()
    assert (entry.id, entry.link, entry.title, entry.author) == (
        post(0).id,
        post(0).link,
        "<b> & co",
        "The desk",
    )
    assert (entry.published, entry.tags[0].term) == ("2024-01-01T12:00:00Z", '"Tea"')
    assert entry.enclosures == [{"href": sound.url, "type": "audio/mpeg", "length": "5"}]
    assert (entry.source.title, entry.source.link) == ("A", "http://a.example/")


@pytest.mark.parametrize(
    ("choice", "titles"),
    [
        ({"folders": ["tech"]}, ["Zebra", "C++ tips"]),
        ({"folders": ["Tech / Old"]}, ["Zebra"]),
        ({"statuses": ["new"]}, ["apple"]),
        ({"min_posts": 2, "statuses": ["subscribed"]}, ["C++ tips"]),
        ({"keywords": ["c++", "RIPE fruit"]}, ["apple", "C++ tips"]),
        ({"keywords": ["app", "em"]}, []),
        ({"keywords": ["日本"]}, ["Zebra"]),
        ({"sort": "title"}, ["apple", "C++ tips", "Zebra"]),
        ({"sort": "blog"}, ["C++ tips", "Zebra", "apple"]),
    ],
    ids=str,
)
def test_definitions(reader, choice, titles):
    reader.poll(post(1, title="C++ tips"), folders=[("Tech",)], posts=2, cited=True)
    reader.poll(post(3, "b", title="Zebra", content="私は日本に"), blog="b", folders=[("Tech", "Old")])
    reader.poll(post(2, "c", title="apple", content="<em>Ripe</em> fruit"), blog="c", status="new", posts=5)
    reader.definitions = [MergedFeed("my picks")]
    assert reader.titles("my picks") == ["Zebra", "apple", "C++ tips"]
    reader.definitions = [MergedFeed("my picks", **choice)]
    assert reader.titles("my picks") == titles
    assert reader.titles("cited") == ["C++ tips"]


@pytest.mark.parametrize("name", ["../up", "", "a.atom", "NUL", "All", "good"])
def test_a_bad_name_stops_only_its_own_feed(reader, name):
    reader.definitions = [MergedFeed("good"), MergedFeed(name)]
    taken = name in ("All", "good")
    fault = (
        "is taken. Choose another"
        if taken
        else "cannot name a file. Use up to 60 letters, digits, spaces, - and _"
    )
    reader.export([f"{reader.workspace.config_file}: the feed name {name!r} {fault}."])
    assert sorted(contents(reader.workspace.folder)) == [
        "feeds/all.atom",
        "feeds/cited.atom",
        "feeds/good.atom",
    ]


def test_no_password_is_written(reader):
    url = "http://me:secret@a.example/feed?key=secret"
    reader.poll(post(1, id="http://me:secret@a.example/1"), url=url, title=url, site="")
    assert [one.source.title for one in reader.read()] == ["a.example"]
    assert b"secret" not in b"".join(contents(reader.folder).values())


def test_archive_pages(reader):
    reader.poll(*map(post, range(40)))
    assert reader.titles() == [f"a {n}" for n in reversed(range(40))]
    head, *pages = chain(reader.folder / "all.atom")
    assert len(pages) > 3 and len(head.entries) >= 3 and "fh_archive" not in head.feed
    for page in pages:
        assert "fh_archive" in page.feed
        assert [link.href for link in page.feed.links if link.rel == "current"] == ["../all.atom"]


def test_only_pages_whose_entries_changed_are_written(reader):
    reader.poll(*map(post, range(0, 80, 2)))
    reader.export()
    for late in (post(11), post(31), post(51), post(20, title="Edited")):
        before = times(reader.folder)
        reader.poll(late)
        reader.export()
        assert len(before.items() - times(reader.folder).items()) == 1


def test_deleted_overwritten_and_stray_pages_are_mended(reader):
    reader.poll(*map(post, range(40)))
    reader.export()
    before = contents(reader.folder)
    first, second, *_ = (reader.folder / "all").iterdir()
    first.unlink()
    second.write_bytes(b"x" * second.stat().st_size)
    (reader.folder / "all.atom").write_text("")
    (reader.folder / "all/1999-01-01.atom").write_text("")
    (reader.folder / "all/mine.atom").write_text("mine")
    reader.export()
    assert contents(reader.folder) == before | {"all/mine.atom": b"mine"}


def test_an_interrupted_export_is_finished_by_the_next(reader, monkeypatch):
    reader.poll(*map(post, range(40)))
    reader.export()
    reader.poll(post(3, title="Edited"))
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr("blogmap.exporters.output.replace_file", lambda *_: 1 / 0)
        reader.export()
    assert reader.titles()[-4:] == ["Edited", "a 2", "a 1", "a 0"]


STEP = st.tuples(
    st.sampled_from(["a", "b", "planet"]), st.sets(st.integers(0, 25), max_size=12), st.booleans()
)


@given(st.lists(STEP, min_size=1, max_size=5))
def test_exporting_after_each_step_ends_as_exporting_once(steps):
    results = []
    for often in (True, False):
        with TemporaryDirectory() as folder:
            reader = Reader(Path(folder))
            reader.definitions = [MergedFeed("odd", keywords=["True"]), MergedFeed("days", digest="daily")]
            for blog, numbers, cited in steps:
                author = "b" if blog == "b" else "a"
                reader.poll(*(post(n, author, content=f"{n} {cited}") for n in numbers), blog=blog)
                reader.feeds[blog].cited = cited
                if often:
                    reader.export()
            reader.export()
            results.append(contents(reader.folder))
            reader.workspace.close()
    assert results[0] == results[1]


def test_a_digest_appears_when_its_period_has_ended(reader, monkeypatch):
    reader.definitions = [MergedFeed("day", "News", digest="daily"), MergedFeed("week", digest="weekly")]
    reader.poll(post(0), post(6), post(7))
    midnight = NOON + 6 * DAY + DAY // 2
    monkeypatch.setattr("time.time", lambda: midnight - 1)
    assert (reader.titles("day"), reader.titles("week")) == (["News, 2024-01-01"], [])
    monkeypatch.setattr("time.time", lambda: midnight)
    assert reader.titles("day") == ["News, 2024-01-07", "News, 2024-01-01"]
    assert reader.titles("week") == ["week, week of 2024-01-01"]


@pytest.mark.parametrize(
    ("group", "headings", "credits"),
    [
        ("blog", ['<a href="http://a.example/">A</a>', '<a href="http://b.example/">B</a>'], ["", ""]),
        ("folder", ["Tech / Old", "Unfiled"], [" (A)", " (B)"]),
    ],
)
def test_a_digest_lists_its_posts(reader, group, headings, credits):
    reader.definitions = [MergedFeed("week", digest="weekly", group=group)]
    reader.poll(post(1, title="<i>"), folders=[("Tech", "Old")])
    reader.poll(post(2, "b", title=""), blog="b")
    assert [one.content[0].value.splitlines() for one in reader.read("week")] == [
        [
            *(f"<h2>{headings[0]}</h2>", "<ul>"),
            f'<li><a href="http://a.example/post-1/">&lt;i&gt;</a>{credits[0]}<br>Text 1 of a</li>',
            *("</ul>", f"<h2>{headings[1]}</h2>", "<ul>"),
            *(f'<li><a href="http://b.example/post-2/">Text 2 of b</a>{credits[1]}</li>', "</ul>"),
        ]
    ]


def test_pages_never_split_a_digest(reader):
    reader.definitions = [MergedFeed("week", digest="weekly")]
    reader.poll(*map(post, range(70)))
    assert [one.content[0].value.count("<li>") for one in reader.read("week")] == [7] * 10
    assert len(list(chain(reader.folder / "week.atom"))) > 3
