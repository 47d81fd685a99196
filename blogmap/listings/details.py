"""The fields that a row takes from its own page."""

import hashlib
from collections.abc import Mapping

from blogmap.feeds.values import as_html
from blogmap.items.rows import ADDRESS_FIELDS, Details, Fields
from blogmap.listings.json_rows.fields import as_markup
from blogmap.listings.page import ListingPage
from blogmap.listings.rows.selectors import Selector, text_in, tree_of
from blogmap.text import one_line

CONTENT = "content"  # the detail that is also the full text in the feed


def digest_of(selectors: Mapping[str, Selector]) -> str:
    """Stored details serve for as long as this stays the same."""
    written = sorted((name, selector.written) for name, selector in selectors.items())
    return hashlib.blake2b(ascii(written).encode(), digest_size=8).hexdigest()


def details_on(page: ListingPage, selectors: Mapping[str, Selector]) -> Details:
    fields: Fields = {name: _value(page, name, selector) for name, selector in selectors.items()}
    content = _content(page, selectors[CONTENT]) if CONTENT in selectors else ""
    if content:
        fields[CONTENT] = one_line(text_in(tree_of(content)))
    return Details(digest_of(selectors), fields, content, page.base)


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
    if not page.is_json and selector.suits_html and (markup := selector.markup(page.tree)):
        return markup
    documents = page.documents if selector.suits_json else []
    texts = [
        text for document in documents for text in selector.json_matches(document) if isinstance(text, str)
    ]
    return as_markup("\n".join(texts)) if texts else as_html(str(_value(page, CONTENT, selector)))
