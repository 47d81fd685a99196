"""A folder of built HTML, read as the site that it would be."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote, unquote

from selectolax.lexbor import LexborHTMLParser
from w3lib.encoding import html_to_unicode

from blogmap.errors import BlogmapError
from blogmap.items.pages import Page
from blogmap.posts.crawl.bounds import Bounds
from blogmap.posts.crawl.reading import read_html, read_list
from blogmap.posts.crawl.unread import worth_reading
from blogmap.posts.detect.paths import is_index
from blogmap.urls import absolute, address, host_of

LARGEST_FILE = 32 * 1024 * 1024  # bytes
NOWHERE = "https://blog.invalid/"
_SAMPLE, _SAMPLE_LENGTH = 40, 100_000  # files, and characters of each, to tell the site's address by
_LIST = re.compile(
    r"(?:feed|rss)/index\.html|(?:(?:feed|rss)/)?(?:feed|rss|atom|index|[\w-]*sitemap[\w-]*)\.(?:xml|rss|atom|rdf)"
)


class BuiltSite:
    def __init__(self, folder: Path, base: str, *, without: Path) -> None:
        self.folder = folder
        files = (file for file in folder.rglob("*") if file.is_file())
        ours = without.is_relative_to(folder) and without != folder
        names = sorted(
            one.relative_to(folder).as_posix() for one in files if not (ours and one.is_relative_to(without))
        )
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
            url = self.base + quote(_served_as(name), safe="/=,+@~!$&'()*;:")
            if worth_reading(url, True) and name not in self.lists:
                try:
                    page = read_html(
                        self._text(name), url, selector, is_listing=url == self.base or is_index(address(url))
                    )
                except BlogmapError as refusal:
                    self.warnings.append(f"{self.folder / name} was not read: {refusal}.")
                    continue
                yield from _with_other_spelling(page)

    def _own_address(self) -> str:
        """The start that most links share which end in the path of a file."""
        paths = {_served_as(name).rstrip("/") for name in self.files}
        starts = Counter[str]()
        for name in self.files[:: len(self.files) // _SAMPLE + 1]:
            document, own = LexborHTMLParser(self._text(name)[:_SAMPLE_LENGTH]), _served_as(name).rstrip("/")
            for node in document.css("link[rel=canonical], meta[property='og:url'], a[href^=http]"):
                url = absolute("", node.attrs.sget("href") or node.attrs.sget("content")) or ""
                parts = _served_as(unquote(url)).rstrip("/").split("/")
                for cut in range(3, len(parts) + 1):
                    rest = "/".join(parts[cut:])
                    if (
                        (rest and rest in paths)
                        if node.tag == "a"
                        else rest in (own, own.removesuffix(".html"))
                    ):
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


def _with_other_spelling(page: Page) -> Iterator[Page]:
    """Static hosts serve a-post.html at a-post too."""
    other = page.url.removesuffix(".html")
    if other != page.url:
        if address(page.canonical) == address(other):
            page.url, other = other, page.url
        yield Page(other, "moved", next=page.url)
    yield page


def _served_as(name: str) -> str:
    return re.sub(r"(^|/)index\.html?$", r"\1", name)
