"""The one way to read a feed, whatever its format and however badly it is written."""

import re
from codecs import BOM_UTF8

from lxml import etree
from w3lib.encoding import html_body_declared_encoding, html_to_unicode

from blogmap.errors import BlogmapError
from blogmap.feeds.field_values import web_link
from blogmap.feeds.formats.json_feed import read_json_feed
from blogmap.feeds.formats.lenient import read_leniently
from blogmap.feeds.formats.repair import repaired
from blogmap.feeds.formats.strict import Unusual, read_strictly
from blogmap.items.parsed_feeds import Enclosure, Entry, Feed
from blogmap.text import one_line, printable

MAX_DEPTH = 2048  # libxml2's own limit

_ROOT = re.compile(
    rb"<(?:\w{1,20}:)?(?:rss|feed|rdf)[\s>/]|(?P<page><html[\s>]|<!doctype html)", re.IGNORECASE
)
_ENTITY = re.compile(rb"<!ENTITY\s+[^%\s]")


def parse_feed(body: bytes, url: str, content_type: str = "") -> Feed | None:
    """The RSS, Atom or JSON Feed that was fetched from `url`, or None if `body` is no feed.

    Its HTML is not sanitised. Raises BlogmapError, and nothing else, for a document that declares XML
    entities or is nested too deeply.
    """
    body = body.lstrip()
    if body[:100].removeprefix(BOM_UTF8).lstrip().startswith(b"{"):
        feed = read_json_feed(body)
    else:
        body = _in_utf_8(body, content_type)  # under one name, so that a large feed's other copies are freed
        body = _from_root(body)
        feed = _read_xml(body) if body else None
    return feed and _tidy(feed, url)


def _in_utf_8(body: bytes, content_type: str) -> bytes:
    # The feed's own declaration beats the header, which is often the server's default for every file.
    header = None if html_body_declared_encoding(body[:200]) else content_type
    return html_to_unicode(header, body)[1].encode()


def _from_root(xml: bytes) -> bytes:
    """So that no reader sees a DTD, or a server's warnings above the feed. Empty if it is no feed."""
    if not (root := _ROOT.search(xml)) or root["page"]:
        return b""
    if _ENTITY.search(xml, 0, root.start()):
        raise BlogmapError("The feed declares XML entities, which blogmap does not expand.")
    return xml[root.start() :]


def _read_xml(xml: bytes) -> Feed | None:
    """With lxml if it is well-formed or can be made so, and else with feedparser, which is far slower."""
    for attempt in (bytes, repaired):
        try:
            return read_strictly(well_formed := attempt(xml))
        except Unusual:
            return read_leniently(well_formed)
        except etree.XMLSyntaxError as error:
            if error.code == etree.ErrorTypes.ERR_RESOURCE_LIMIT:  # type: ignore[attr-defined]
                raise BlogmapError(f"The feed is nested more than {MAX_DEPTH:,} elements deep.") from None
    return read_leniently(b"&" + xml)  # feedparser's own strict attempt then fails at once


def _tidy(feed: Feed, url: str) -> Feed:
    """Readers give values as they are written. This makes addresses absolute and text printable."""
    feed.title, feed.description = one_line(feed.title), one_line(feed.description)
    feed.generator = one_line(feed.generator)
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
    entry.title, entry.source_title = one_line(entry.title), one_line(entry.source_title)
    entry.content, summary = printable(entry.content).strip(), printable(entry.summary).strip()
    entry.summary = summary if summary != entry.content else ""
    entry.categories = list(dict.fromkeys(filter(None, map(one_line, entry.categories))))
    entry.enclosures = [
        Enclosure(href, one_line(enclosure.type), enclosure.length or None)
        for enclosure in entry.enclosures
        if (href := web_link(base, enclosure.url))
    ]
    entry.source_site = web_link(base, entry.source_site)
    entry.external_url = web_link(base, entry.external_url)
