"""The one way to read a feed, whatever its format and however badly it is written."""

import re
from codecs import BOM_UTF8

from blogmap.errors import BlogmapError
from blogmap.feeds.json_feed import read_json_feed
from blogmap.feeds.xml_feed import read_xml_feed
from blogmap.items.feeds import Feed

_PROLOG = re.compile(rb".*?(?=<\w)", re.DOTALL)


def parse_feed(body: bytes, url: str, content_type: str = "") -> Feed | None:
    """The RSS, Atom or JSON Feed that was fetched from `url`, or None if `body` is no feed.

    Its HTML is not sanitised. Raises BlogmapError, and nothing else, for a document that declares XML
    entities or is nested too deeply.
    """
    from feedparser.encodings import convert_to_utf8

    body = body.lstrip()
    if body.removeprefix(BOM_UTF8).lstrip().startswith(b"{"):
        return read_json_feed(body, url)
    # Without a charset in the header, the document's own declaration decides.
    charset = re.search(r"charset=\S+", content_type, re.IGNORECASE)
    headers = {"content-type": f"application/xml; {charset[0]}"} if charset else {}
    xml = convert_to_utf8(headers, body, {})
    if (prolog := _PROLOG.match(xml)) and b"<!ENTITY" in prolog[0]:
        raise BlogmapError("The feed declares XML entities, which are not read.")
    return read_xml_feed(xml, url)
