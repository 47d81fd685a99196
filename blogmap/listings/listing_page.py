"""One downloaded page of a listing: HTML, JSON, or each inside the other. Each parser runs at most once."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from lxml import etree
from selectolax.lexbor import LexborHTMLParser

from blogmap.html.hyperlinks import base_of
from blogmap.html.markup import TANGLED, is_tangled
from blogmap.listings.json_rows.envelope import Envelope
from blogmap.listings.json_rows.json_documents import UnreadableJson, embedded_json, json_in, markup_in
from blogmap.listings.rows.selectors import tree_of
from blogmap.replies.landing import LARGEST_PAGE, Landing
from blogmap.replies.reply import Reply
from blogmap.replies.verdicts import ANSWER
from blogmap.replies.wording import wording_of
from blogmap.text import one_line

# A tag takes about a kilobyte once it is parsed. A row's page is parsed several times, and many at once.
MOST_TAGS, MOST_TAGS_OF_A_ROWS_PAGE = 500_000, 200_000
LARGEST_ROWS_PAGE = 8 * 1024 * 1024  # bytes

_LITTLE_TEXT = 300  # characters
_MOUNTS = "#root, #app, #__next, #__nuxt, app-root, main"
_WHOLE_DOCUMENT = re.compile(r"<(?:!doctype|html|head|body|title)[\s>]", re.IGNORECASE)
_TABLE_PART = re.compile(r"\s*<t(?:r|body)[\s>]", re.IGNORECASE)


class UnreadablePage(ValueError):
    """Its message completes "Cannot read the page: "."""


class ListingPage:
    def __init__(
        self, url: str, text: str, headers: Mapping[str, str] | None = None, within: str = ""
    ) -> None:
        """`within` has the opening tags of the elements into which a script would put a fragment of HTML."""
        self.url, self.text, self.headers = url, text, headers or {}
        self.json = self._parse_json()
        self.markup = markup_in(self.json) if self.is_json else text
        _check_tags(self.markup.count("<"), MOST_TAGS)
        if is_tangled(self.markup):
            raise UnreadablePage(TANGLED)
        self.is_fragment = not _WHOLE_DOCUMENT.search(self.markup, 0, 10_000)
        within = within or "<table>" * bool(_TABLE_PART.match(self.markup))
        self.html = LexborHTMLParser(within + self.markup if self.is_fragment else self.markup)
        self.base = base_of(self.html, url)
        # Whoever finds its records narrows this to the objects around them.
        self.envelope = Envelope([self.json] if isinstance(self.json, dict) else [])

    def _parse_json(self) -> Any:
        try:
            return json_in(self.text)
        except UnreadableJson as error:
            if "html" in self.headers.get("content-type", "") and "</" in self.text:
                return None  # a web page that happens to begin with a bracket
            raise UnreadablePage(str(error)) from None

    @property
    def is_json(self) -> bool:
        return self.json is not None

    @cached_property
    def documents(self) -> list[Any]:
        """The JSON that it is, or that it carries."""
        return [self.json] if self.is_json else list(embedded_json(self.html))

    @cached_property
    def tree(self) -> etree._Element:
        """The page as a browser has it, which is where users find their selectors."""
        return tree_of(self.html.html or "")

    @cached_property
    def landing(self) -> Landing:
        """For telling whether it is the page that was asked for."""
        return Landing(self.url, ANSWER, self.url, wording_of(self.markup[:LARGEST_PAGE], self.base))

    @property
    def title(self) -> str:
        return one_line(title.text()) if (title := self.html.css_first("title")) else ""

    @property
    def has_empty_mount(self) -> bool:
        """Whether it has an element that a script is meant to fill, with nothing in it."""
        return any(not mount.text(strip=True) for mount in self._content.css(_MOUNTS))

    @property
    def needs_javascript(self) -> bool:
        """It has scripts, and either little else or an empty element for them to fill."""
        if not self.html.css_first("script"):
            return False
        asks = any("javascript" in note.text().lower() for note in self.html.css("noscript"))
        text = self._content.body.text(strip=True) if self._content.body else ""
        return asks or len(text) < _LITTLE_TEXT or self.has_empty_mount

    @cached_property
    def _content(self) -> LexborHTMLParser:
        page = self.html.clone()
        page.strip_tags(["script", "style", "noscript", "template", "nav", "header", "footer"])
        return page


def page_of(reply: Reply, within: str = "") -> ListingPage:
    """Raises UnreadablePage with the reason."""
    if not reply.answered:
        raise UnreadablePage(reply.reason)
    if reply.body and not reply.text:
        raise UnreadablePage("it is neither a web page nor JSON")
    return ListingPage(reply.url, reply.text, reply.headers, within)


def rows_page_of(reply: Reply) -> ListingPage:
    """Likewise, for the page that one row leads to."""
    if reply.answered:
        if len(reply.body) > LARGEST_ROWS_PAGE:
            raise UnreadablePage(
                f"it is larger than {LARGEST_ROWS_PAGE >> 20} MB, the limit for a row's page"
            )
        _check_tags(reply.body.count(b"<"), MOST_TAGS_OF_A_ROWS_PAGE)
    return page_of(reply)


def _check_tags(tags: int, most: int) -> None:
    if tags > most:
        raise UnreadablePage(f"it has more than {most:,} tags, the limit")
