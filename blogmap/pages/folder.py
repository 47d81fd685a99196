"""A folder of built HTML, read as the site that it would be."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote, unquote

from selectolax.lexbor import LexborHTMLParser
from w3lib.encoding import html_to_unicode

from blogmap.items.pages import Page
from blogmap.pages.bounds import Bounds
from blogmap.pages.paths import is_index
from blogmap.pages.reading import read_html, read_list
from blogmap.pages.unread import worth_reading
from blogmap.urls import absolute, address, host_of

LARGEST_FILE = 32 * 1024 * 1024  # bytes
NOWHERE = "https://blog.invalid/"
_SAMPLE = 40  # files that are asked for the site's address
_LIST = re.compile(
    r"(?:feed|rss)/index\.html|(?:(?:feed|rss)/)?(?:feed|rss|atom|index|[\w-]*sitemap[\w-]*)\.(?:xml|rss|atom|rdf)"
)


class BuiltSite:
    def __init__(self, folder: Path, base: str) -> None:
        self.folder = folder
        names = sorted(file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file())
        names = [name for name in names if not re.search(r"(?:^|/)(?:\.|node_modules/|_?drafts/)", name)]
        self.files = [name for name in names if name.lower().endswith((".html", ".htm", ".xhtml", ".shtml"))]
        self.lists = [name for name in names if _LIST.fullmatch(name)]
        self.warnings: list[str] = []
        self.base = (base or self._own_address()).rstrip("/") + "/"
        if self.base == NOWHERE:
            self.warnings.append(f"The pages in {folder} do not give their address. Name it with base=URL.")

    def pages(self, selector: str) -> Iterator[Page]:
        for name in self.lists:
            yield read_list(self._bytes(name), self.base + name, Bounds(self.base))
        for name in self.files:
            if worth_reading(url := self.base + quote(_served_as(name)), True) and name not in self.lists:
                is_listing = url == self.base or is_index(address(url))
                yield read_html(self._text(name), url, selector, is_listing=is_listing)

    def _own_address(self) -> str:
        """The start that most links share which end in the path of a file."""
        paths = {_served_as(name).rstrip("/") for name in self.files}
        starts = Counter[str]()
        for name in self.files[:: len(self.files) // _SAMPLE + 1]:
            document, own = LexborHTMLParser(self._text(name)), _served_as(name).rstrip("/")
            for node in document.css("link[rel=canonical], meta[property='og:url'], a[href^=http]"):
                url = absolute("", node.attrs.sget("href") or node.attrs.sget("content")) or ""
                parts = _served_as(unquote(url)).rstrip("/").split("/")
                for cut in range(3, len(parts) + 1):
                    rest = "/".join(parts[cut:])
                    if (rest and rest in paths) if node.tag == "a" else rest == own:
                        starts["/".join(parts[:cut])] += 1 if node.tag == "a" else 100
                        break
        for name in self.lists:
            for start, rest in re.findall(r">\s*(https?://[^/<\s]+)/([^<\s]+?)/?\s*<", self._text(name)):
                starts[start] += unquote(rest) in paths
        if (self.folder / "CNAME").is_file():
            starts[f"https://{self._text('CNAME').strip()}"] += 1
        public = [
            start for start, count in starts.most_common() if count and re.search(r"\.[a-z]", host_of(start))
        ]
        return public[0] if public else NOWHERE

    def _bytes(self, name: str) -> bytes:
        if (file := self.folder / name).stat().st_size <= LARGEST_FILE:
            return file.read_bytes()
        self.warnings.append(f"{file} was not read: it is larger than {LARGEST_FILE >> 20} MB, the limit.")
        return b""

    def _text(self, name: str) -> str:
        return html_to_unicode(None, self._bytes(name))[1]


def _served_as(name: str) -> str:
    return re.sub(r"(^|/)index\.html?$", r"\1", name)
