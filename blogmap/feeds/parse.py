"""The one way to read a feed, whatever its format and however badly it is written."""

import re
from codecs import BOM_UTF8

from lxml import etree

from blogmap.errors import BlogmapError
from blogmap.feeds.json_feed import read_json_feed
from blogmap.feeds.lenient import read_leniently
from blogmap.feeds.strict import Unusual, read_strictly
from blogmap.feeds.values import web_link
from blogmap.items.feeds import Enclosure, Entry, Feed
from blogmap.text import one_line, printable

MAX_DEPTH = 2048  # libxml2's own limit

_ROOT = re.compile(
    rb"<(?:\w{1,20}:)?(?:rss|feed|rdf)[\s>/]|(?P<page><html[\s>]|<!doctype html)", re.IGNORECASE
)
_DECLARATION = re.compile(rb"\A.{0,3}<\?[^>]{0,200}>?")
_ENTITY = re.compile(rb"<!ENTITY\s+[^%\s]")


def parse_feed(body: bytes, url: str, content_type: str = "") -> Feed | None:
    """The RSS, Atom or JSON Feed that was fetched from `url`, or None if `body` is no feed.

    Its HTML is not sanitised. Raises BlogmapError, and nothing else, for a document that declares XML
    entities or is nested too deeply.
    """
    body = body.lstrip()
    if body.removeprefix(BOM_UTF8).lstrip().startswith(b"{"):
        feed = read_json_feed(body)
    else:
        feed = _read_xml(body, content_type)
    return feed and _tidy(feed, url)


def _read_xml(body: bytes, content_type: str) -> Feed | None:
    from feedparser.encodings import convert_to_utf8

    # Without a charset in the header, the document's own declaration decides.
    charset = re.search(r"charset=\S+", content_type, re.IGNORECASE)
    # A declaration that reads as ASCII is not UTF-16. It gets its own line, all of which feedparser searches.
    body = _DECLARATION.sub(lambda found: found[0].lower().replace(b"utf-16", b"utf-8") + b"\n", body)
    try:
        xml = convert_to_utf8({"content-type": f"application/xml; {charset[0]}"} if charset else {}, body, {})
    except ValueError:  # the name of the encoding is garbage
        xml = body
    if not (root := _ROOT.search(xml)) or root["page"]:
        return None
    if _ENTITY.search(xml, 0, root.start()):
        raise BlogmapError("The feed declares XML entities, which blogmap does not expand.")
    xml = xml[root.start() :]  # so no reader sees a DTD, or a server's warnings above the feed
    try:
        return read_strictly(xml)
    except Unusual:
        return read_leniently(xml)
    except etree.XMLSyntaxError as error:
        if "Excessive depth" in str(error):
            raise BlogmapError(f"The feed is nested more than {MAX_DEPTH:,} elements deep.") from None
        return read_leniently(b"&" + xml)  # feedparser's own strict attempt then fails at once


def _tidy(feed: Feed, url: str) -> Feed:
    """Readers give values as they are written. This makes addresses absolute and text printable."""
    feed.title, feed.author, feed.generator = (
        one_line(feed.title),
        _name(feed.author),
        one_line(feed.generator),
    )
    feed.site, feed.older = web_link(url, feed.site), web_link(url, feed.older)
    for entry in feed.entries:
        _tidy_entry(entry, url or feed.site)
    return feed


def _tidy_entry(entry: Entry, url: str) -> None:
    declared_base = web_link(url, entry.base)
    base = declared_base or url
    entry.id = printable(entry.id).strip()
    proxy_link = web_link(base, entry.proxy_link)
    entry.link = web_link(base, entry.link) or proxy_link
    entry.proxy_link = proxy_link if proxy_link != entry.link else ""
    entry.base = declared_base or entry.link or url
    entry.title, entry.author = one_line(entry.title), _name(entry.author)
    entry.source_title = one_line(entry.source_title)
    entry.content, summary = printable(entry.content).strip(), printable(entry.summary).strip()
    entry.summary = summary if summary != entry.content else ""
    entry.categories = list(dict.fromkeys(filter(None, map(one_line, entry.categories))))
    entry.enclosures = [
        Enclosure(href, one_line(one.type), one.length or None)
        for one in entry.enclosures
        if (href := web_link(base, one.url))
    ]
    entry.source_site, entry.external_url = (
        web_link(base, entry.source_site),
        web_link(base, entry.external_url),
    )


def _name(author: str) -> str:
    """RSS writes an author as `address (name)`."""
    address, _, name = (author := one_line(author)).partition(" (")
    return name[:-1] if "@" in address and " " not in address and name.endswith(")") else author
