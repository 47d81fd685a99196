"""A folder of built HTML, read as the site that it would be."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote, unquote

from selectolax.lexbor import LexborHTMLParser
from w3lib.encoding import html_to_unicode

from blogmap.errors import BlogmapError
from blogmap.items.crawled_pages import Page
from blogmap.posts.crawl.bounds import Bounds, worth_reading
from blogmap.posts.crawl.page_reading import read_html, read_list
from blogmap.posts.detect.paths import is_index
from blogmap.posts.local_copies.documents import MAX_POST_SIZE, MEGABYTE, documents_in_folder
from blogmap.urls import absolute, address, host_of

UNKNOWN_ADDRESS = "https://blog.invalid/"
# The site's address is told from this many files, and this many characters of each.
_SAMPLE_FILES, _SAMPLE_LENGTH = 40, 100_000
_CANONICAL_VOTES = 100  # a page that names its own address outweighs any number of links in one page
_DRAFT = re.compile(r"(?:^|/)_?drafts/")
_FEED_OR_SITEMAP = re.compile(
    r"(?:feed|rss)/index\.html|(?:(?:feed|rss)/)?(?:feed|rss|atom|index|[\w-]*sitemap[\w-]*)\.(?:xml|rss|atom|rdf)"
)


class BuiltSite:
    def __init__(self, folder: Path, base: str, *, without: Path) -> None:
        self.folder = folder
        self._documents = documents_in_folder(folder, without)
        names = sorted(name for name in self._documents if not _DRAFT.search(name))
        self.files = [name for name in names if name.lower().endswith((".html", ".htm", ".xhtml", ".shtml"))]
        self.lists = [name for name in names if _FEED_OR_SITEMAP.fullmatch(name)]
        self.warnings: list[str] = []
        self.base = (base or self._stated_address()).rstrip("/") + "/"
        if self.base == UNKNOWN_ADDRESS:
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

    def _stated_address(self) -> str:
        """Where the files say that they are: each address that ends in a file's path votes for its start."""
        paths = {_served_as(name).rstrip("/") for name in self.files} - {""}
        votes = Counter[str]()
        for name in self.files[:: len(self.files) // _SAMPLE_FILES + 1]:
            html, own = LexborHTMLParser(self._text(name)[:_SAMPLE_LENGTH]), _served_as(name).rstrip("/")
            for node in html.css("link[rel=canonical], meta[property='og:url']"):
                url = node.attrs.sget("href") or node.attrs.sget("content")
                votes[_start_before(url, {own, own.removesuffix(".html")})] += _CANONICAL_VOTES
            votes.update(_start_before(link.attrs.sget("href"), paths) for link in html.css("a[href^=http]"))
        for name in self.lists:
            listed = re.findall(r">\s*(https?://[^/<\s]+)/([^<\s]+?)/?\s*<", self._text(name))
            votes.update(start for start, path in listed if unquote(path) in paths)
        if "CNAME" in self._documents:
            votes[f"https://{self._text('CNAME').strip()}"] += 1
        public = (start for start, _ in votes.most_common() if re.search(r"\.[a-z]", host_of(start)))
        return next(public, UNKNOWN_ADDRESS)

    def _bytes(self, name: str) -> bytes:
        if (file := self._documents[name]).size <= MAX_POST_SIZE:
            return file.content()
        limit = MAX_POST_SIZE // MEGABYTE
        self.warnings.append(f"{file.name} was not read: it is larger than {limit} MB, the limit.")
        return b""

    def _text(self, name: str) -> str:
        return html_to_unicode(None, self._bytes(name))[1]


def _start_before(url: str, paths: set[str]) -> str:
    """What is left of `url` when one of `paths` is taken from its end. Empty if it ends in none."""
    parts = _served_as(unquote(absolute("", url) or "")).rstrip("/").split("/")
    cuts = (cut for cut in range(3, len(parts) + 1) if "/".join(parts[cut:]) in paths)
    return "/".join(parts[: next(cuts, 0)])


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
