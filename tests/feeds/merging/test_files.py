from contextlib import suppress
from pathlib import Path

import feedparser
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

import blogmap
from blogmap.feeds.merging.record_merge import merge_records
from tests.feeds.samples import rss
from tests.feeds.test_parse import SAMPLES

OLD = "<data><name>Kevin</name><name>Catherine</name></data>"
NEW = "<data><name>Brady</name><name>Timothy</name><name>Kevin</name></data>"


def item(n, host="a", **changes):
    link = f"http://{host}.example/{n}"
    date = f"{n:02} Jan 2024 12:00:00 GMT"
    return {
        "title": f"Post {n}",
        "link": link,
        "guid": link,
        "pubDate": date,
        "description": f"Text {n}",
    } | changes


@pytest.fixture
def files(tmp_path):
    def write(*documents):
        paths = [tmp_path / f"{n}.xml" for n in range(len(documents))]
        for path, document in zip(paths, documents, strict=True):
            path.write_bytes(document.encode() if isinstance(document, str) else document)
        return paths

    return write


def summary(content):
    return [(entry.title, entry.link, entry.source.title) for entry in feedparser.parse(content).entries]


def test_feeds_merge_by_identity(files):
    paths = files(
        rss(item(1), item(4, "b"), title="Planet", site="http://planet.example/"),
        rss(item(2), item(1)),
        rss(item(3, "new"), item(2, "new"), site="http://new.example/"),
        rss(item(3, "new", title="Edited"), site="http://new.example/"),
        rss(item(3, "new", title="Edited", description="Pills"), site="http://thief.example/"),
    )
    content = blogmap.merge_feeds(paths).content
    assert summary(content) == [
        ("Post 4", "http://b.example/4", "Planet"),
        ("Edited", "http://new.example/3", "A"),
        ("Post 2", "http://new.example/2", "A"),
        ("Post 1", "http://a.example/1", "A"),
    ]
    assert b"Pills" not in content


def test_the_output_may_be_an_input(files):
    archive, same, more = files(rss(item(1), item(2)), rss(item(2)), rss(item(3), {"description": "Undated"}))
    assert blogmap.merge_feeds(archive, same, output=archive) == (rss(item(1), item(2)), 2, False)
    assert blogmap.merge_feeds(more, archive, output=archive)[1:] == (4, True)
    assert blogmap.merge_feeds(archive, same, more, output=archive) == (archive.read_bytes(), 4, False)


def test_merging_any_format_again_adds_nothing(files, tmp_path):
    output = tmp_path / "out.atom"
    for path in files(*SAMPLES):
        assert blogmap.merge_feeds(path, output=output).written
        assert not blogmap.merge_feeds(output, path, output=output).written


@pytest.mark.parametrize(
    ("old", "new", "merged"),
    [
        (OLD, NEW, NEW.replace("</data>", "<name>Catherine</name></data>")),
        ('<d><name a="1" b="2"> x <!-- c -->\n y</name></d>', '<d><name b="2" a="1">x y</name></d>', None),
        ("<d><name>\n <i>x</i>\n</name></d>", "<d><name><i>x</i></name></d>", None),
        ('<d xmlns="urn:d"><name/></d>', '<p:d xmlns:p="urn:d"><p:name/></p:d>', None),
        ("<d><name>a b</name></d>", "<d><name>ab</name></d>", "<d><name>ab</name><name>a b</name></d>"),
        ("<d><name>a</name></d>", "<d/>", "<d><name>a</name></d>"),
        ("<d/>", "<d><name>a</name><name>a</name> text</d>", "<d><name>a</name> text</d>"),
        (
            "<d><name>a</name></d>",
            "<d>\n  <name>b</name>\n  <end/>\n</d>",
            "<d>\n  <name>b</name>\n  <name>a</name>\n  <end/>\n</d>",
        ),
        (
            '<d><s n="1"><name>a</name></s></d>',
            '<d><s n="1"><name>b</name></s><s n="2"><name>c</name></s></d>',
            '<d><s n="1"><name>b</name><name>a</name></s><s n="2"><name>c</name></s></d>',
        ),
    ],
)
def test_records(files, old, new, merged):
    content = blogmap.merge_feeds(*files(old, new), record="name").content
    assert content.decode().split("\n", 1)[1] == f"{merged or new}\n"


@pytest.mark.parametrize(
    ("document", "record", "cause"),
    [
        (OLD, None, "0.xml is not an RSS, Atom or JSON feed. To merge other XML, use --record TAG."),
        (OLD, "nam", "No file has a <nam> element; did you mean name?"),
        (OLD, "data", "<data> is a whole file."),
        ("<data><name>", "name", "0.xml is not well-formed XML: "),
        ('<!DOCTYPE d [<!ENTITY a "b">]><d><name>&a;</name></d>', "name", "0.xml declares XML entities"),
    ],
)
def test_failures_name_their_cause(files, document, record, cause):
    with pytest.raises(blogmap.BlogmapError) as failure:
        blogmap.merge_feeds(*files(document), record=record)
    assert cause in str(failure.value)


@given(st.lists(st.lists(st.sampled_from("abcdef"), min_size=1), min_size=1, max_size=4))
def test_records_of_later_files_come_first_and_none_is_lost(lists):
    documents = [
        (Path(), f"<d>{''.join(f'<n>{name}</n>' for name in names)}</d>".encode()) for names in lists
    ]
    content, total = merge_records(documents, "n", None)
    wanted = list(dict.fromkeys(name for names in reversed(lists) for name in names))
    assert [record.text for record in etree.fromstring(content)] == wanted
    assert merge_records([(Path(), content), *documents], "n", 0) == (None, total)


@given(
    st.lists(
        st.sampled_from(["<n>", "</n>", "<n/>", "<s><n>b</n></s>", "a", " ", "<!---->", "<?p?>", "&"]),
        max_size=8,
    )
)
def test_no_xml_raises(pieces):
    with suppress(blogmap.BlogmapError):
        documents = [f"<d>{''.join(pieces)}</d>".encode(), b"<d>x<n>a</n></d>"]
        for order in (documents, documents[::-1]):
            assert etree.fromstring(merge_records([(Path(), xml) for xml in order], "n", None)[0]).tag == "d"


def test_the_command(user):
    user.file("old.xml", OLD), user.file("new.xml", NEW), user.file("feed.xml", rss(item(1)))
    words = ("merge", "old.xml", "new.xml", "--record", "name", "-o", "old.xml")
    assert user.scrapy(*words).stderr == "Wrote 4 records to old.xml.\n"
    assert user.scrapy(*words).stderr == "old.xml already has all 4 records.\n"
    assert summary(user.scrapy("merge", "feed.xml").stdout) == [("Post 1", "http://a.example/1", "A")]
    assert (
        user.scrapy("merge", "no.xml", status=1).stderr
        == "Failed: Cannot read no.xml: No such file or directory.\n"
    )
    assert user.scrapy("merge", status=2).stderr == "Failed: Name the files to merge.\n"
    assert not user.workspace.exists()


def test_every_author_is_credited_and_survives_another_merge(files):
    (path,) = files(rss("<title>One</title><author>A</author><author>B</author>"))
    (again,) = files(blogmap.merge_feeds(path).content)
    (entry,) = feedparser.parse(blogmap.merge_feeds(again).content).entries
    assert entry.authors == [{"name": "A"}, {"name": "B"}]
