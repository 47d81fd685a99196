"""The fields that a row takes from its own page."""

import hashlib
from collections import Counter
from collections.abc import Mapping

from blogmap.feeds.field_values import as_html, as_text
from blogmap.items.listing_rows import ADDRESS_FIELDS, Details, Fields
from blogmap.listings.json_rows.record_fields import as_markup
from blogmap.listings.listing_page import ListingPage
from blogmap.listings.main_text import main_text
from blogmap.listings.rows.selectors import Selector, text_in, tree_of
from blogmap.replies.wording import bears_title, words_in
from blogmap.text import one_line
from blogmap.urls import host_of

CONTENT = "content"  # the detail that is also the full text in the feed
AUTO = "auto"  # in place of a selector: the page's main text


def digest_of(selectors: Mapping[str, Selector]) -> str:
    """Stored details serve for as long as this stays the same."""
    written = sorted((name, selector.written) for name, selector in selectors.items())
    return hashlib.blake2b(ascii(written).encode(), digest_size=8).hexdigest()


def details_on(page: ListingPage, selectors: Mapping[str, Selector]) -> Details:
    details = Details(digest_of(selectors), {}, base=page.base)
    for name, selector in selectors.items():
        if name == CONTENT or selector.written == AUTO:
            markup = _content(page, selector)
            details.fields[name] = one_line(text_in(tree_of(markup)))
            details.content = markup if name == CONTENT else details.content
        else:
            details.fields[name] = _value(page, name, selector)
    return details


class DetailStandIns:
    """Tells a row's page from a notice in its place. That lacks the row's title and leads nowhere; and it is
    either the same at several addresses, or on a site whose other pages do have their titles.
    """

    def __init__(self) -> None:
        self._suspects: dict[str, tuple[str, int | None]] = {}  # by address: its name, and a hash of its look
        self._looks = Counter[int | None]()
        self._hosts_with_titles: set[str] = set()

    def add(self, url: str, page: ListingPage, title: str, fields: Fields) -> bool:
        """Says whether the page bears the title."""
        if page.is_json or not (words := words_in(title)):
            return False
        if bears_title(text := as_text(page.text), title):
            self.expect_titles_at(url)
            return True
        if page.landing.leads_nowhere:
            has_no_word = set(words_in(text)).isdisjoint(word for word in words if word.isalpha())
            look = hash((page.landing.fingerprint, repr(fields))) if has_no_word else None
            self._suspects[url] = page.title, look
            self._looks[look] += 1
        return False

    def expect_titles_at(self, url: str) -> None:
        self._hosts_with_titles.add(host_of(url))

    def evidence_against(self, url: str) -> str:
        if url not in self._suspects:
            return ""
        name, look = self._suspects.pop(url)
        is_stand_in = host_of(url) in self._hosts_with_titles or (look is not None and self._looks[look] > 1)
        return f'another page stands in its place, "{name[:80]}"' if is_stand_in else ""


def _value(page: ListingPage, name: str, selector: Selector) -> object:
    """On a web page, a selector that matches no element is tried on the JSON that the page carries."""
    is_address = name in ADDRESS_FIELDS
    if (
        not page.is_json
        and selector.suits_html
        and (text := selector.value(page.tree, page.base, is_address=is_address))
    ):
        return text
    documents = page.documents if selector.suits_json else []
    values = (selector.json_value(document, page.base, is_address=is_address) for document in documents)
    return next((value for value in values if value != ""), "")


def _content(page: ListingPage, selector: Selector) -> str:
    """All that the selector chooses, since a text is often several paragraphs."""
    if selector.written == AUTO:
        return main_text(page.markup, page.url).html
    if not page.is_json and selector.suits_html and (markup := selector.markup(page.tree)):
        return markup
    documents = page.documents if selector.suits_json else []
    texts = [
        text for document in documents for text in selector.json_matches(document) if isinstance(text, str)
    ]
    return as_markup("\n".join(texts)) if texts else as_html(str(_value(page, CONTENT, selector)))
