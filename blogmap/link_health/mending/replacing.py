"""One source file with its links replaced, and every other byte as it was."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import quote

from w3lib.encoding import html_encoding

from blogmap.link_health.cited_pages import page_url
from blogmap.link_health.mending.finding import LinkInSource, is_html, links_in_source
from blogmap.urls import with_password_of, without_fragment

_TITLE_WITHIN = 2000  # characters from the start of a post's file

_HOST = re.compile(r"(?://|\b(?=www\.))(?:[^\s/@]{0,200}@)?([\w.-]*\w)", re.IGNORECASE)
_PLAIN = "%/:?#@!$&+,;=()"  # mean nothing to Markdown, HTML or a template, within an address
_PAIRED = re.compile(r"(?:[^()]|\([^()]*+\))*+")


class LinkInPost(NamedTuple):
    url: str
    replacement: str  # empty if the link stays
    post_url: str
    post_title: str


class Mended(NamedTuple):
    content: bytes
    pages: list[str]  # one for each link replaced


class Replacements:
    """A dead page has a capture for each post that cites it, so a file is matched with its post."""

    def __init__(self, citations: Iterable[LinkInPost]) -> None:
        self._citations = defaultdict[str, list[LinkInPost]](list)
        self._hosts = set[str]()
        for citation in citations:
            self._citations[page_url(citation.url)].append(citation)
            self._hosts |= _hosts_in(citation.url) if citation.replacement else set()

    def may_apply_to(self, text: str) -> bool:
        return not self._hosts.isdisjoint(_hosts_in(text))

    def mend(self, content: bytes, suffix: str) -> Mended:
        text, encoding = _decoded(content)
        if not self.may_apply_to(text):
            return Mended(content, [])
        links = {link: self._page_of(link) for link in links_in_source(text, suffix)}
        cited = (self._citations.get(page, []) for page in set(links.values()))
        links_shared = Counter(citation.post_url for citations in cited for citation in citations)
        pieces, pages, done, heading = [], [], 0, text[:_TITLE_WITHIN]

        def likelihood(citation: LinkInPost) -> tuple[int, bool]:
            return links_shared[citation.post_url], citation.post_title in heading

        for link in sorted(links, key=lambda link: link.start):
            citations = [each for each in self._citations.get(links[link], []) if each.replacement]
            if citations and link.start >= done:
                new = with_password_of(link.url, max(citations, key=likelihood).replacement)
                pieces += [text[done : link.start], _spelled(new, text, link, suffix)]
                pages.append(links[link])
                done = link.end
        return Mended("".join([*pieces, text[done:]]).encode(encoding), pages)

    def _page_of(self, link: LinkInSource) -> str:
        urls = [f"https:{link.url}", f"http:{link.url}"] if link.url.startswith("//") else [link.url]
        return next((page for page in map(page_url, urls) if page in self._citations), "")


def _hosts_in(text: str) -> set[str]:
    return {host.lower() for host in _HOST.findall(text)}


def _decoded(content: bytes) -> tuple[str, str]:
    """The text, and an encoding that gives the very same bytes back. Latin-1 always does."""
    with suppress(UnicodeError):
        encoding = html_encoding(None, content)
        if (text := content.decode(encoding)).encode(encoding) == content:
            return text, encoding
    return content.decode("latin-1"), "latin-1"


def _spelled(url: str, text: str, old: LinkInSource, suffix: str) -> str:
    """Another site chose this address, so nothing in it may end the link or start anything else."""
    has_fragment = text.startswith("#", old.end)
    url = quote(without_fragment(url) if has_fragment else url, _PLAIN, errors="replace")
    if suffix == ".rst" or not _PAIRED.fullmatch(url):
        url = url.replace("(", "%28").replace(")", "%29")
    before = text[max(0, old.start - 20) : old.start]
    if (
        is_html(suffix)
        or "&amp;" in text[old.start : old.end]
        or re.search(r"(?i)href\s*=\s*[\"']?$", before)
    ):
        return url.replace("&", "&amp;")
    url = re.sub(r"(&#?\w+);", r"\1%3B", url)  # it would be read as an entity
    is_bare = not (has_fragment or before.endswith(("](", "<")))
    if is_bare or suffix == ".rst":  # where a last underscore names a target
        return re.sub(r"[.,:;!?_~]$", lambda last: f"%{ord(last[0]):X}", url)
    return url
