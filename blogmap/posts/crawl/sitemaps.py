"""The entries of a sitemap or of an index of sitemaps, read in bounded memory."""

import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from lxml import etree

from blogmap.errors import BlogmapError

# The protocol allows 50 MB and 50,000 entries. Generators overstep the second, so that limit is higher.
LARGEST_LIST = 50 * 1024 * 1024  # bytes, when unpacked
MOST_ENTRIES = 100_000
MOST_DEPTH = 100
_CHUNK = 64 * 1024
_ENTRY_DEPTH, _FIELD_DEPTH = 2, 3  # as in <urlset><url><loc>
_ROOTS = ("urlset", "sitemapindex")
_BARE_AMPERSAND = re.compile(rb"&(?!#?\w+;)")


class Sitemap(NamedTuple):
    is_index: bool
    entries: list[tuple[str, str]]  # each address as written, and when it last changed


def unpacked(body: bytes) -> bytes:
    """The content of a .gz file, and any other as it is. Raises BlogmapError past the limit."""
    try:
        body = zlib.decompressobj(wbits=31).decompress(body, LARGEST_LIST + 1)
    except zlib.error:
        return body
    if len(body) > LARGEST_LIST:
        raise BlogmapError(f"it unpacks to more than {LARGEST_LIST >> 20} MB, the limit")
    return body


def parse_sitemap(body: bytes) -> Sitemap | None:
    """None if it is no sitemap. Raises BlogmapError past the limit."""
    reader = _Reader()
    parser = etree.XMLParser(target=reader, recover=True, resolve_entities=False)  # type: ignore[arg-type]
    with suppress(etree.XMLSyntaxError):
        for chunk in _chunks(body):
            parser.feed(chunk)
            if reader.root and reader.root not in _ROOTS:
                break
    return Sitemap(reader.root == "sitemapindex", reader.entries) if reader.root in _ROOTS else None


def _chunks(body: bytes) -> Iterator[bytes]:
    """From the first tag on, with bare ampersands mended, since a recovering parser would drop them."""
    is_wide = b"\0" in body[:4]  # UTF-16
    needs_mending = not is_wide and b"<![CDATA[" not in body
    start = 0 if is_wide else max(0, body.find(b"<"))
    while start < len(body):
        last_tag = body.rfind(b"<", start + 1, start + _CHUNK)
        end = last_tag if last_tag > 0 and needs_mending else start + _CHUNK  # never inside an entity
        yield _BARE_AMPERSAND.sub(b"&amp;", body[start:end]) if needs_mending else body[start:end]
        start = end


class _Reader:
    """Takes lxml's events, so that no tree is built."""

    def __init__(self) -> None:
        self.root, self.entries = "", list[tuple[str, str]]()
        self._depth, self._text, self._fields = 0, "", dict[str, str]()

    def start(self, tag: str, _attributes: object) -> None:
        self.root = self.root or _local_name(tag)
        self._depth, self._text = self._depth + 1, ""
        if self._depth > MOST_DEPTH and self.root in _ROOTS:
            raise BlogmapError(f"its elements are nested more than {MOST_DEPTH} deep, the limit")

    def data(self, text: str) -> None:
        if self._depth == _FIELD_DEPTH and len(self._text) < _CHUNK:
            self._text += text

    def end(self, tag: str) -> None:
        # A picture's <loc> lies deeper.
        if self._depth == _FIELD_DEPTH and (name := _local_name(tag)) in ("loc", "lastmod"):
            self._fields[name] = self._text.strip()
        elif self._depth == _ENTRY_DEPTH and self._fields.get("loc"):
            if len(self.entries) == MOST_ENTRIES:
                raise BlogmapError(f"it has more than {MOST_ENTRIES:,} entries, the limit")
            self.entries.append((self._fields["loc"], self._fields.get("lastmod", "")))
            self._fields = {}
        self._depth -= 1

    def close(self) -> None:
        pass


def _local_name(tag: str) -> str:
    return tag.rpartition("}")[2].rpartition(":")[2]
