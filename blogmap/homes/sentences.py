"""A post or a page as sentences, each with the addresses that it links to or spells out."""

import re
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser

from blogmap.html.furniture import FURNITURE_TAGS, UNSEEN_TAGS
from blogmap.html.hyperlinks import link_of
from blogmap.text import one_line
from blogmap.urls import absolute, has_password, host_of
from blogmap.urls.vocabulary import is_file

MOST_LINKS = 500  # in one text; a notice comes before a list of hundreds
LONGEST_TEXT = 50_000  # characters; a notice stands at the start or at the end, so the middle is left out

_BLOCKS = "p, div, li, dt, dd, td, th, h1, h2, h3, h4, h5, h6, br, pre, blockquote"
_BREAK, _FIRST_MARK = "\U000f0000", 0xF0001  # private characters, of which one stands for each link
_PRIVATE = re.compile("[\U000f0000-\U000fffff]")
_END = re.compile(rf"{_BREAK}|(?<=[.!?])\s|(?<=[。！？])")
_SPELT_ADDRESS = re.compile(
    r"https?://[\w@~./%?=&-]*[\w/]|(?<![\w@./-])(?:[A-Za-z\d-]{1,63}\.){1,5}[a-z]{2,12}(?![\w@(-])"
    r"(?:/[\w@~./%-]*[\w/])?",
    re.ASCII,
)
_SOURCE_FILE = re.compile(r"[^/]*\.(?:js|ts|py|rb|md|php|html?|ya?ml|toml|conf)")


class NamedAddress(NamedTuple):
    url: str
    label: str
    before: str  # the words of its sentence that lead up to it

    @property
    def is_spelt_out(self) -> bool:
        return host_of(self.url) in self.label.lower()


class Sentence(NamedTuple):
    text: str
    prose: str  # without the links' labels
    addresses: list[NamedAddress]


GAP = Sentence("—", "—", [])  # between parts of a page that have nothing to do with each other


def sentences_of(page: LexborHTMLParser, url: str) -> list[Sentence]:
    """`page` is used up."""
    links: list[tuple[str, str]] = []

    def mark(target: str | None, label: str) -> str:
        if not target or has_password(target) or is_file(target) or len(links) == MOST_LINKS:
            return label
        links.append((target, label))
        return chr(_FIRST_MARK + len(links) - 1)

    def mark_spelt(found: re.Match[str]) -> str:
        spelt = found[0] if "://" in found[0] else f"https://{found[0]}"
        return found[0] if _SOURCE_FILE.fullmatch(found[0]) else mark(absolute(url, spelt), found[0])

    page.strip_tags(["head", *UNSEEN_TAGS])
    for anchor in reversed(page.css("a[href]")[:MOST_LINKS]):  # inner ones first
        link = link_of(anchor)
        anchor.replace_with(mark(absolute(url, link.url), _PRIVATE.sub("", link.text)))
    for selector, edge in ((_BLOCKS, _BREAK), (", ".join(FURNITURE_TAGS), _BREAK + GAP.text + _BREAK)):
        for block in page.css(selector):
            block.insert_before(edge)
            block.insert_after(edge)
    text = page.text()
    if len(text) > LONGEST_TEXT:
        text = text[: LONGEST_TEXT // 2] + _BREAK + text[-LONGEST_TEXT // 2 :]
    marked = filter(None, map(one_line, _END.split(_SPELT_ADDRESS.sub(mark_spelt, text))))
    by_mark = {chr(_FIRST_MARK + number): link for number, link in enumerate(links)}
    return [_sentence(text, by_mark) for text in marked]


def _sentence(marked: str, by_mark: dict[str, tuple[str, str]]) -> Sentence:
    addresses, start = [], 0
    for found in _PRIVATE.finditer(marked):
        url, label = by_mark.pop(found[0], ("", ""))  # the page may have such characters of its own
        addresses.append(NamedAddress(url, label, before=marked[start : found.start()]))
        start = found.end()
    text = "".join(named.before + named.label for named in addresses) + marked[start:]
    return Sentence(text, _PRIVATE.sub(" ", marked), [named for named in addresses if named.url])
