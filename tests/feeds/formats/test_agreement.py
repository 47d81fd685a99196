"""The lxml reader and feedparser give the same feed, whatever is in it."""

from html import escape
from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st

from blogmap.feeds.formats.lenient import read_leniently
from blogmap.feeds.parse import parse_feed
from blogmap.feeds.sanitise import sanitised

SPACES = (
    'xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:content="http://purl.org/rss/1.0/modules/content/" '
    'xmlns:media="http://search.yahoo.com/mrss/" xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd" '
    'xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"'
)
XHTML = 'xmlns="http://www.w3.org/1999/xhtml"'
WORDS = st.lists(
    st.sampled_from(["pear", "Café", "R&D", "1 < 2", "it’s", '"so"', "сад", "CafÃ©", "It\x92s", "a\nb"]),
    min_size=1,
    max_size=6,
).map(" ".join)
URLS = st.sampled_from(["http://a.example/1", "https://b.example/?p=1&q=2", "/two", "www.c.example/3#x"])
MARKUP = st.lists(
    st.tuples(
        st.sampled_from(["{}", "<p>{}</p>", '<a href="two">{}</a>', "{}<br/>", '<img src="/1.jpg"/>{}']),
        WORDS,
    ).map(lambda piece: piece[0].format(escape(piece[1], quote=False))),
    min_size=1,
    max_size=3,
).map("".join)
NAMES = st.sampled_from(["The desk", "Garden & Co", "desk@a.example (Night desk)", "desk@a.example"])
DATES = st.sampled_from(
    [
        "Mon, 01 Jan 2024 14:00:00 CEST",
        "2024-01-01T12:00:00Z",
        "lun., 09 févr. 2026 10:00",
        "3/4/2020",
        "soon",
    ]
)


def written(texts):
    """Escaped, or in a CDATA section."""
    return texts.map(lambda text: escape(text, quote=False)) | texts.map("<![CDATA[{}]]>".format)


def element(opening, inside):
    return inside.map(lambda xml: f"<{opening}>{xml}</{opening.split()[0]}>")


def with_url(template):
    return URLS.map(lambda url: template.format(escape(url)))


def some_of(*parts):
    """Any of the parts, in any order."""
    chosen = st.tuples(*(st.just("") | part for part in parts))
    return chosen.flatmap(st.permutations).map("\n".join)


def several(part):
    return st.lists(part, min_size=1, max_size=3).map("".join)


TEXT, HTML = written(WORDS), written(MARKUP)
MEDIUM = st.builds(
    '<media:content url="http://a.example/{}" width="{}"/>'.format,
    st.sampled_from(["1.jpg", "2.png", "2.png?w=9", "3.mp3"]),
    st.integers(1, 3),
)
EXTENSIONS = [
    several(element("dc:creator", written(NAMES))),
    element("itunes:author", written(NAMES)),
    element("itunes:summary", HTML),
    element("itunes:subtitle", TEXT),
    element("itunes:keywords", TEXT),
    element("media:title", TEXT),
    several(MEDIUM),
    element("media:group", some_of(several(MEDIUM), element('media:description type="plain"', TEXT))),
]
ITEM = some_of(
    element("title", TEXT),
    element("link", written(URLS)),
    element("guid", written(URLS | WORDS)) | element('guid isPermaLink="false"', written(URLS)),
    element("description", HTML | MARKUP.map("<p>{}</p>".format)),
    element("content:encoded", HTML),
    element("author", written(NAMES)),
    element("pubDate", DATES),
    element("dc:date", DATES) | element("updated", DATES),
    several(element("category", TEXT)),
    several(with_url('<enclosure url="{}" type="audio/mpeg" length="5"/>')),
    element('source url="http://b.example/rss"', TEXT),
    *EXTENSIONS,
)
CHANNEL = some_of(
    element("title", TEXT),
    element("link", written(URLS)),
    element("description", HTML),
    element("language", st.sampled_from(["en-US", "de_DE"])),
    element("managingEditor", written(NAMES)),
    element("generator", TEXT),
    element("ttl", st.just("60")),
    st.just("<image><title>Logo</title><link>/logo</link></image>"),
)
ITEMS = several(element("item", ITEM))
RSS = st.builds(f'<rss version="2.0" {SPACES}><channel>{{}}{{}}</channel></rss>'.format, CHANNEL, ITEMS)
RDF = st.builds(
    f'<rdf:RDF xmlns="{{}}" {SPACES}><channel>{{}}</channel>{{}}</rdf:RDF>'.format,
    st.sampled_from(["http://purl.org/rss/1.0/", "http://my.netscape.com/rdf/simple/0.9/"]),
    CHANNEL,
    ITEMS,
)


def atom_text(name):
    return (
        element(name, TEXT)
        | element(f'{name} type="html"', HTML)
        | element(f'{name} type="text/html" mode="escaped"', HTML)
        | element(f'{name} type="xhtml"', element(f"div {XHTML}", MARKUP))
    )


def atom(opening, subtitle, published, updated):
    shared = [
        atom_text("title"),
        with_url('<link href="{}"/>'),
        several(element("author", element("name", written(NAMES)))),
    ]
    entry = some_of(
        *shared,
        element("id", st.just("tag:a.example,2024:1")),
        atom_text("summary"),
        atom_text("content"),
        element(published, DATES),
        element(updated, DATES),
        with_url('<link rel="enclosure" type="audio/ogg" href="{}"/>'),
        with_url('<link rel="related" href="{}"/>'),
        st.just('<category term="Tea &amp; cake"/>'),
        *EXTENSIONS,
    )
    head = some_of(*shared, atom_text(subtitle), with_url('<link rel="next" href="{}"/>'))
    return st.builds(
        f"<feed {opening} {SPACES}>{{}}{{}}</feed>".format, head, several(element("entry", entry))
    )


ATOM = atom('xmlns="http://www.w3.org/2005/Atom" xml:lang="fr"', "subtitle", "published", "updated")
OLD_ATOM = atom('xmlns="http://purl.org/atom/ns#" version="0.3"', "tagline", "issued", "modified")
FEEDS = RSS | RDF | ATOM | OLD_ATOM


def read(document, **readers):
    with patch.multiple("blogmap.feeds.parse", **readers):
        feed = parse_feed(document.encode(), "http://a.example/feed")
    feed.entries = list(map(sanitised, feed.entries))
    return feed


def with_lxml(document):
    return read(document, read_leniently=None)  # handing the feed on would be an error


@given(FEEDS)
def test_a_well_formed_feed(document):
    assert with_lxml(document) == read(document, read_strictly=read_leniently)


SLIPS = [("&amp;D", "&D"), ("é", "&eacute;"), ("pear", "pe\x02ar"), ("pear", "pe&#2;ar")]


@given(FEEDS, st.sampled_from(SLIPS), st.sampled_from(["", "\n<script>count()</script>"]))
def test_a_feed_with_slips_reads_as_it_would_without(document, slip, trailer):
    pieces = document.replace("]]>", "]]><![CDATA[").split("<![CDATA[")
    damaged = "".join(
        f"<![CDATA[{piece}" if n % 2 else piece.replace(*slip) for n, piece in enumerate(pieces)
    )
    assert with_lxml(damaged + trailer) == read(document, read_strictly=read_leniently)


@given(RSS | ATOM)
def test_a_feed_that_lacks_its_end_reads_as_the_whole_one(document):
    assert read(document.rpartition("</")[0], repaired=bytes) == with_lxml(document)
