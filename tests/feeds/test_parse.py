import json
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from blogmap.errors import BlogmapError
from blogmap.feeds.merging.temporary_store import TemporaryStore
from blogmap.feeds.parse import parse_feed
from blogmap.items.parsed_feeds import Enclosure, Entry, Feed
from tests.feeds.samples import DAY, NOON, NOW, rss

URL, SITE, LINK = "http://a.example/blog/feed", "http://a.example/", "http://a.example/one"
RSS = """<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/"
xmlns:atom="http://www.w3.org/2005/Atom"
xmlns:feedburner="http://rssnamespace.org/feedburner/ext/1.0"><channel>
<title>Café &amp;amp; tea</title><link>/</link><ttl>60</ttl>
<description>Hot &lt;i&gt;drinks&lt;/i&gt;</description><language>en_GB</language>
<generator>Engine</generator>
<atom:link rel="next" href="?page=2"/><image><title>Logo</title><link>/logo</link></image>
<item><title>a &lt; b</title><link>http://proxy.example/1</link><guid>17</guid>
<feedburner:origLink>http://a.example/one</feedburner:origLink><author>desk@a.example (The desk)</author>
<pubDate>Mo, 01 Jan 2024 14:00:00 CEST</pubDate><category>Tea</category><description>Short</description>
<content:encoded><![CDATA[<a href="two" onclick="x()">Long</a>]]></content:encoded>
<enclosure url="one.mp3" type="audio/mpeg" length="5"/><source url="http://b.example/rss">B</source></item>
<item><guid>http://a.example/two</guid></item>
<item><guid isPermaLink="false">http://a.example/?p=3</guid><link>javascript:alert(1)</link></item>
</channel></rss>"""
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="de">
<subtitle>1 &lt; 2</subtitle><title type="html">&lt;b&gt;A&lt;/b&gt;</title>
<link href="http://a.example/"/><link rel="prev-archive" href="old"/><author><name>The desk</name></author>
<entry xml:base="http://a.example/2024/"><id>tag:a.example,2024:1</id><title>&lt;b&gt; is bold</title>
<link rel="replies" href="c"/><link href="../one"/><link rel="enclosure" href="1.ogg"/><category term="Tea"/>
<published>2024-01-01T13:00:00+01:00</published><updated>2024-01-01T12:01:00Z</updated>
<summary>1 &lt; 2</summary>
<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">Hi <em>there</em></div></content>
<source><title>B</title><link href="http://b.example/"/></source></entry></feed>"""
RDF = """<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/"
xmlns:dc="http://purl.org/dc/elements/1.1/"><channel><title>A</title><link>http://a.example/</link></channel>
<item rdf:about="urn:a:1"><title>One</title><link>http://a.example/one</link>
<dc:creator>The desk</dc:creator><dc:date>2024-01-01T12:00:00Z</dc:date>
<dc:subject>Tea</dc:subject></item></rdf:RDF>"""
JSON = """{"version": "https://jsonfeed.org/version/1.1", "title": "A", "home_page_url": "/", "next_url": "2",
"description": "Drinks", "language": "fr", "authors": [{"name": "The desk"}, {"name": "Night desk"}],
 "items": [7, {"id": 1, "url": "/one",
"content_text": "1 < 2\\nyes",
"external_url": "http://b.example/", "date_published": "2024-01-01T12:00:00Z", "tags": ["Tea", 3],
"title": null, "attachments": [{"url": "/1.mp3", "mime_type": "audio/mpeg", "size_in_bytes": 5}]}]}"""

SAMPLES = {
    RSS: Feed(
        "Café & tea", SITE, ttl=3600, older=f"{URL}?page=2", generator="Engine",
        description="Hot drinks", language="en-gb",
        entries=[
            Entry(
                "17", LINK, "http://proxy.example/1", "a < b", '<a href="two" onclick="x()">Long</a>',
                "Short", "The desk", NOON, categories=["Tea"],
                source_site="http://b.example/rss", source_title="B",
                enclosures=[Enclosure("http://a.example/blog/one.mp3", "audio/mpeg", 5)], base=LINK,
            ),
            Entry("http://a.example/two", "http://a.example/two", base="http://a.example/two"),
            Entry("http://a.example/?p=3", base=URL),
        ],
    ),
    ATOM: Feed(
        "A", SITE, older="http://a.example/blog/old", authors=["The desk"],
        description="1 < 2", language="de",
        entries=[
            Entry(
                "tag:a.example,2024:1", LINK, "", "<b> is bold", "Hi <em>there</em>", "1 &lt; 2", "", NOON,
                NOON + 60, ["Tea"], [Enclosure("http://a.example/2024/1.ogg")], "http://b.example/", "B",
                base="http://a.example/2024/",
            )
        ],
    ),
    RDF: Feed(
        "A", SITE,
        [Entry("urn:a:1", LINK, "", "One", author="The desk", updated=NOON, categories=["Tea"], base=LINK)]
    ),
    JSON: Feed(
        "A", SITE, older="http://a.example/blog/2", authors=["The desk", "Night desk"],
        description="Drinks", language="fr",
        entries=[
            Entry(
                "1", LINK, content="1 &lt; 2<br>yes", published=NOON, categories=["Tea"], base=LINK,
                enclosures=[Enclosure("http://a.example/1.mp3", "audio/mpeg", 5)],
                external_url="http://b.example/",
            )
        ],
    ),
}  # fmt: skip


@pytest.mark.parametrize("document", SAMPLES, ids=["rss", "atom", "rdf", "json"])
def test_each_format(document):
    assert parse_feed(document.encode(), URL) == SAMPLES[document]


@pytest.mark.parametrize(
    ("document", "title"),
    [
        (rss("<title>Salt & pepper</title>"), "Salt & pepper"),
        (rss("<title>Caf&eacute;</title>"), "Café"),
        (rss("<title>Form\x0c feed</title>"), "Form feed"),
        (rss("<title>No&#xD800;&#99999999999;</title>"), "No\ufffd\ufffd"),
        (rss("<title>It&#146;s</title>"), "It’s"),
        (rss("<title>Cut</title><description>short")[:-30], "Cut"),
        (b"\n<b>Warning</b>: no such file\n<?xml version='1.0'?>" + rss("<title>Late</title>"), "Late"),
        (b'<!DOCTYPE rss [<!ENTITY % old SYSTEM "old.ent"> %old;]>' + rss("<title>Old</title>"), "Old"),
        (rss("<title>Café</title>").decode().encode("utf-16"), "Café"),
        (b'<?xml version="1.0" encoding="UTF-16"?>' + rss("<title>Odd</title>"), "Odd"),
        (b'<?xml version="1.0" encoding="UTF-16"?>' + rss("<title>Even</title>"), "Even"),
        (
            b' <?xml version="1.0" encoding="Shift_JIS"?>'
            + rss("<title>日本</title>").decode().encode("sjis"),
            "日本",
        ),
    ],
)
def test_ill_formed_and_legacy_feeds(document, title):
    assert [entry.title for entry in parse_feed(document, URL, "text/xml").entries] == [title]


def declared(encoding):
    return f'<?xml version="1.0" encoding="{encoding}"?>' if encoding else ""


@pytest.mark.parametrize(
    ("actual", "in_feed", "in_header"),
    [
        ("koi8-r", "", "KOI8-R"),
        ("cp1251", "windows-1251", "utf-8"),
        ("utf-8", "utf-8", "iso-8859-1"),
        ("utf-8", "iso-8859-1", "utf-8"),
        ("utf-8", "", "us-ascii"),
        ("utf-8-sig", "koi8-r", "koi8-r"),
        ("cp1251", "", ""),
    ],
)
def test_encodings(actual, in_feed, in_header):
    document = declared(in_feed) + rss("<title>Привет, это новый сад</title>").decode()
    feed = parse_feed(document.encode(actual), URL, f"text/html; charset={in_header}")
    assert feed.entries[0].title == "Привет, это новый сад"


@pytest.mark.parametrize("end", [b"</rss>", b""], ids=["whole", "ill-formed"])
@pytest.mark.parametrize(("in_feed", "in_header"), [("utf-8", ""), ("", "utf-8")])
def test_one_bad_byte_garbles_nothing_else(in_feed, in_header, end):
    document = declared(in_feed).encode() + rss({"title": "Сад"}, {"title": "Обрезано!"})
    feed = parse_feed(
        document.replace(b"!", b"\xd0").replace(b"</rss>", end), URL, f"a/b; charset={in_header}"
    )
    assert [entry.title for entry in feed.entries] == ["Сад", "Обрезано\ufffd"]


@pytest.mark.parametrize(
    ("link", "meant"),
    [
        ("www.b.example/one", "http://www.b.example/one"),
        ("www.b.example", "http://www.b.example"),
        ("b.example/one.html", "http://b.example/one.html"),
        ("b.example:8080", "http://b.example:8080"),
        ("example.org", "http://example.org"),
        ("a.example?p=1", "https://a.example?p=1"),
        ("//b.example/one", "https://b.example/one"),
        *(
            (path, f"https://a.example/blog/{path}")
            for path in (
                "page.html",
                "notes.md#top",
                "index.php/2024/one",
                "v1.2/one",
                "2024/b.example/",
                "one",
            )
        ),
    ],
)
def test_a_link_with_a_host_and_no_scheme_is_absolute(link, meant):
    feed = parse_feed(rss({"link": link}, site=link), "https://a.example/blog/feed")
    assert (feed.site, feed.entries[0].link) == (meant, meant)


def only_entry(xml, head=""):
    spaces = (
        b'<rss xmlns:media="http://search.yahoo.com/mrss/" xmlns:dc="http://purl.org/dc/elements/1.1/" '
        b'xmlns:itunes="http://www.itunes.com/DTDs/PodCast-1.0.dtd" '
    )
    document = rss(xml).replace(b"<rss ", spaces).replace(b"<channel>", f"<channel>{head}".encode())
    (entry,) = parse_feed(document, URL).entries
    return entry


@pytest.mark.parametrize(
    ("xml", "authors"),
    [
        ("<dc:creator>A</dc:creator><dc:creator>B</dc:creator><dc:creator>A</dc:creator>", ["A", "B"]),
        ("<author>a@a.example (A)</author><author>B &lt;b@a.example&gt;</author>", ["A", "B"]),
        ("<author>a@a.example</author><dc:creator>A</dc:creator>", ["A"]),
    ],
)
def test_every_author_once(xml, authors):
    assert only_entry(xml).authors == authors


def medium(name, more=""):
    return f'<media:content url="http://a.example/{name}" {more}/>'


@pytest.mark.parametrize(
    ("xml", "files"),
    [
        (medium("1.jpg") + medium("2", 'medium="image"'), [("1.jpg", "image/jpeg"), ("2", "image/*")]),
        (medium("1.png?w=1", 'width="1"') + medium("1.png?w=9", 'width="9"'), [("1.png?w=9", "image/png")]),
        (medium("p?n=1") + medium("p?n=2"), [("p?n=1", ""), ("p?n=2", "")]),
        ("<media:group>" + medium("a") + medium("b", 'isDefault="true"') + "</media:group>", [("b", "")]),
        (medium("1.jpg?w=1") + '<description>&lt;img src="https://a.example/1.jpg"></description>', []),
        (medium("b.mp3") + '<enclosure url="/a.mp3" type="audio/mpeg"/>', [("a.mp3", "audio/mpeg")]),
        ("<media:group>" * 1500 + medium("a") + "</media:group>" * 1500, [("a", "")]),
        (medium("player", 'type="application/x-shockwave-flash"'), []),
        ('<media:content url="https://0.gravatar.com/avatar/1" medium="image"/>', []),
        ('<media:content url="javascript:x()"/>', []),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_media_are_enclosed_once(xml, files):
    assert [(file.url.removeprefix(SITE), file.type) for file in only_entry(xml).enclosures] == files


@pytest.mark.parametrize(
    ("notes", "content"), [("Pears, and how to prune", "Pears, and how to prune"), ("Pears too", "")]
)
def test_a_podcasts_fuller_description_is_its_content(notes, content):
    entry = only_entry(f"<itunes:summary>{notes}</itunes:summary><description>Pears</description>")
    assert (entry.summary, entry.content) == ("Pears", content)


@pytest.mark.parametrize(("language", "date"), [("en-GB", "2/1/2024"), ("en", "1/2/2024"), ("", "2.1.2024")])
def test_the_feeds_language_orders_day_and_month(language, date):
    entry = only_entry(f"<pubDate>{date} 12:00</pubDate>", f"<language>{language}</language>")
    assert entry.published == NOON + DAY


def test_an_ordinary_feed_loads_no_slow_library():
    document = rss("<title>Salt & pepper</title><pubDate>Mon, 1 January 2024 12:00 GMT+02:00</pubDate>")
    code = (
        f"import sys, blogmap.feeds.prepare as p; feed = p.prepare_feed({document}, ''); "
        "assert feed.entries[0].published; "
        "assert not {'feedparser', 'dateutil', 'scrapy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[2])


@pytest.mark.parametrize(
    "body",
    [b"", b"Not found", b"<!doctype html><textarea><rss version='2.0'>", b"<opml/>", b'{"items": []}', b"{"],
)
def test_what_is_no_feed(body):
    assert parse_feed(body, URL) is None


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b'<!DOCTYPE rss [<!ENTITY a "aaaa">]>' + rss("<title>&a;</title>"), "declares XML entities"),
        (rss("<b>" * 3000), "nested more than 2,048"),
        (b'{"items":' + b"[" * 200_000, "nested too deeply"),
    ],
    ids=["entities", "xml", "json"],
)
def test_refusals(body, cause):
    with pytest.raises(BlogmapError, match=cause):
        parse_feed(body, URL)


def is_read_or_refused(body, content_type=""):
    with suppress(BlogmapError):
        if feed := parse_feed(body, URL, content_type):
            assert all(entry.link.lower().startswith("http") for entry in feed.entries if entry.link)
            with closing(TemporaryStore()) as archive:
                archive.add(feed, NOW)
                etree.fromstring(archive.atom())


NAMES = "link links title title_detail content source author authors tags id guid updated_parsed item"
PIECES = st.text(max_size=5) | st.sampled_from(
    [f"<{slash}{name}>" for name in NAMES.split() for slash in ("", "/")]
    + [
        "<content a='b'/>",
        "<links a='b'/>",
        "<source a='b'/>",
        "&#0;",
        "<![CDATA[",
        "http://[",
        "<!",
        "0000",
        '"',
    ]
)


@given(
    st.sampled_from(list(SAMPLES)),
    st.lists(st.tuples(st.integers(0, 1100), st.integers(0, 30), PIECES), max_size=5),
)
def test_no_damage_raises(document, cuts):
    for start, length, piece in cuts:
        document = document[:start] + piece + document[start + length :]
    is_read_or_refused(document.encode())


@given(st.binary(max_size=30), st.text(max_size=8))
def test_no_bytes_or_charset_raise(start, charset):
    is_read_or_refused(start + RDF.encode(), f"text/xml; charset={charset}")


@given(
    st.dictionaries(
        st.sampled_from(
            ["id", "url", "title", "tags", "author", "attachments", "content_html", "date_published"]
        ),
        st.recursive(
            st.none() | st.floats() | st.text(), lambda inner: st.lists(inner, max_size=2), max_leaves=3
        ),
    )
)
def test_no_json_item_raises(item):
    is_read_or_refused(json.dumps({"version": "https://jsonfeed.org/version/1", "items": [item]}).encode())


def test_an_endless_name_in_an_ill_formed_feed_is_cut():
    xml = f"<rss><channel>&<item><title>A</title><author>{'a' * 10**6}</author></item></channel></rss>"
    assert [entry.author for entry in parse_feed(xml.encode(), "http://a.example/").entries] == ["a" * 300]
