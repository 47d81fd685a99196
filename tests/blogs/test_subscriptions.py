from contextlib import suppress
from dataclasses import astuple

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from blogmap.blogs import opml_tree, subscription_lists
from blogmap.blogs.opml import write_opml
from blogmap.blogs.subscription_lists import read_subscriptions
from blogmap.errors import BlogmapError

A, B, C = (f'<outline text="{name}" xmlUrl="https://{name}.example/feed"/>' for name in "abc")
MENDED = "mine.opml, line {}: the XML is ill-formed, and was mended."
FOAF = """<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:f="http://xmlns.com/foaf/0.1/"
    xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:rss="http://purl.org/rss/1.0/">
  <f:Group><f:name>Planet</f:name><f:member><f:Agent><f:name>Café notes</f:name>
    <f:weblog><f:Document rdf:about="https://a.example/">
      <rdfs:seeAlso><rss:channel rdf:about="https://a.example/feed?a=1&amp;b=2"/></rdfs:seeAlso>
    </f:Document></f:weblog>
  </f:Agent></f:member></f:Group>
</rdf:RDF>"""


def opml(*lines):
    return "\n".join(['<opml version="2.0"><head/><body>', *lines, "</body></opml>"])


def read(text):
    return read_subscriptions(text.encode() if isinstance(text, str) else text, "mine.opml")


def facts(text):
    listed = read(text)
    return [astuple(one)[:4] for one in listed.subscriptions], listed.warnings


def plain(name, *folders):
    return f"https://{name}.example/feed", name, "", list(folders)


def test_each_feed_comes_once_with_its_site_and_every_folder():
    text = opml(
        f'<outline title="Work"><outline title="Deep">{A}</outline>{B}</outline>',
        '<outline text="2" xmlUrl="https://a.example/feed" htmlUrl="https://a.example/" category="/Fun"/>',
        C,
    )
    first = "https://a.example/feed", "a", "https://a.example/", [("Work", "Deep"), ("Fun",)]
    assert facts(text) == ([first, plain("b", ("Work",)), plain("c")], [])


@pytest.mark.parametrize("query", ["?a=1&b=2", "?a=1&copy=2&reg=3"])
def test_a_bare_ampersand_leaves_the_address_whole(query):
    text = opml(A, f'<outline text="b" xmlUrl="https://b.example/{query}"/>', C)
    second = f"https://b.example/{query}", "b", "", []
    assert facts(text) == ([plain("a"), second, plain("c")], [MENDED.format(3)])


@pytest.mark.parametrize(
    ("outline", "title"),
    [
        ('<outline text="The "b" blog" xmlUrl="https://b.example/feed"/>', 'The "b" blog'),
        ('<outline text="b &> <c>" xmlUrl="https://b.example/feed"/>', "b &> <c>"),
        ('<outline text="caf&eacute;" xmlUrl="https://b.example/feed"/>', "café"),
        ('<outline text="b" description="<a href="x">y</a>" xmlUrl="https://b.example/feed"/>', "b"),
        ('<outline text="b xmlUrl="https://b.example/feed"/>', "b"),
        ('<outline xmlUrl="https://b.example/feed text="b"/>', "b"),
        ("<outline text=b xmlUrl=https://b.example/feed/>", "b"),
        ("<outline text=“b” xmlUrl=“https://b.example/feed”/>", "b"),
        ('<outline text="b" xmlUrl="https://b.example/feed">', "b"),
        ('<outline text="b" xmlUrl="https://b.example/feed"', "b"),
    ],
)
def test_a_broken_outline_is_mended_and_disturbs_no_other(outline, title):
    found, warnings = facts(opml('<outline text="F">', outline, A, "</outline>", C))
    assert found == [("https://b.example/feed", title, "", [("F",)]), plain("a", ("F",)), plain("c")]
    assert len(warnings) == 1
    assert "ill-formed" in warnings[0]


@pytest.mark.parametrize(
    "outline",
    [
        "<OUTLINE TEXT='a' xmlurl = ' https://a.example/feed '></OUTLINE>",
        '<outline text="" title="a" type="RSS" url="https://a.example/feed"/>',
        '<outline text="a" xmlUrl="feed:https://a.example/feed" htmlUrl="javascript:alert(1)"/>',
        '<outline text="a" xmlUrl="https:://a.example/feed"/>',
        f'<!-- {B} -->{A}<outline text="Old" isComment="TRUE"><outline text="Older">{C}</outline></outline>',
    ],
)
def test_other_spellings_give_the_same_subscription(outline):
    assert facts(opml(outline)) == ([plain("a")], [])


@pytest.mark.parametrize("written", ["feed://a.example/rss", "a.example/rss", "//a.example/rss"])
def test_an_address_without_http_can_be_polled(written):
    assert facts(opml(f'<outline xmlUrl="{written}"/>')) == ([("http://a.example/rss", "", "", [])], [])


def test_an_outline_that_gives_no_feed_is_named_by_its_line():
    text = opml(
        '<outline text="More" type="include" url="https://b.example/more.opml"/>',
        '<outline text="Script" xmlUrl="exec:~/secret"/>',
        '<outline text="Site" htmlUrl="https://c.example/"/>',
        '<outline text="Empty folder"/>',
        A,
    )
    assert facts(text) == (
        [plain("a")],
        [
            'mine.opml, line 2: "More" refers to another list or page, which is not read.',
            'mine.opml, line 3: the feed of "Script" is not a web address, and is left out.',
            'mine.opml, line 4: "Site" has no readable feed address (xmlUrl), and is left out.',
        ],
    )


def test_half_an_address_in_a_cut_file_is_not_a_feed():
    found, warnings = facts(opml(A, B).partition("b.example/fe")[0] + "b.example/fe")
    assert found == [plain("a")]
    assert warnings == [
        MENDED.format(3),
        "mine.opml, line 3: the file is cut short, so feeds may be missing.",
    ]


@pytest.mark.parametrize(
    ("declared", "encoding"),
    [("utf-8", "utf-8-sig"), ("iso-8859-1", "latin-1"), ("utf-16", "utf-16"), ("utf-16", "utf-8")],
)
def test_encodings(declared, encoding):
    text = f'<?xml version="1.0" encoding="{declared}"?>\r\n' + opml(A.replace('"a"', '"Café"'))
    assert facts(text.encode(encoding)) == ([("https://a.example/feed", "Café", "", [])], [])


@pytest.mark.parametrize(("ampersand", "warnings"), [("&amp;", []), ("&", [MENDED.format(5)])])
def test_foaf(ampersand, warnings):
    feed = "https://a.example/feed?a=1&b=2", "Café notes", "https://a.example/", [("Planet",)]
    assert facts(FOAF.replace("&amp;", ampersand)) == ([feed], warnings)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "https://a.example/feed",
        "<a>&#xD800;",
        "<html><body>Sign in</body></html>",
        opml('<outline text="Buy milk"/>'),
        '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/">'
        '<channel rdf:about="https://a.example/feed"/></rdf:RDF>',
    ],
)
def test_what_is_no_list_is_an_error(text):
    with pytest.raises(BlogmapError, match=r"mine\.opml is not a subscription list"):
        read(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('<!DOCTYPE opml [<!ENTITY a "b">]>' + opml(A), "declares XML entities"),
        (opml('<outline text="F">' * 101 + A), "line 2: folders nest over 100 deep"),
        (opml("<outline " + " ".join(f'a{n}=""' for n in range(201)) + "/>"), "over 200 attributes"),
        (opml(A * 201), "over 200 outlines"),
        (" " * (2**20 + 1), "over 1 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_limits(text, cause, monkeypatch):
    monkeypatch.setattr(opml_tree, "MAX_OUTLINES", 200)
    monkeypatch.setattr(subscription_lists, "MAX_LIST_BYTES", 2**20)
    with pytest.raises(BlogmapError, match=cause):
        read(text)


PIECES = st.sampled_from(
    [
        *(
            A,
            B,
            "<outline",
            "</outline>",
            '<outline text="F">',
            "/>",
            ">",
            "<",
            '"',
            "'",
            "=",
            " ",
            "&",
            "\n",
        ),
        *(
            " xmlUrl=",
            ' isComment="true"',
            ' xmlns:x="urn:x"',
            ' xmlns:xml="a"',
            ' x:y="1"',
            ' xml:lang="en"',
        ),
        *(' type="source"', ' xmlns="u"', "&#0;", "&#xD800;", "&#12;", "<!--", "-->", "<title>", "\x00"),
        *FOAF.replace("><", ">\n<").splitlines(),
    ]
)


@given(st.lists(PIECES | st.text(max_size=3), max_size=30).map("".join).map(str.encode) | st.binary())
def test_whatever_can_be_read_is_written_back_as_strict_xml(data):
    with suppress(BlogmapError):
        listed = read(data)
        written = write_opml("Mine", listed)
        etree.fromstring(written)
        assert [one.feed_url for one in read(written).subscriptions] == [
            one.feed_url for one in listed.subscriptions
        ]


def test_the_largest_list_is_the_one_that_the_manual_states():
    with pytest.raises(BlogmapError, match="over 32 MB"):
        read(" " * (32 * 2**20 + 1))
