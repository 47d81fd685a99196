"""The rows of a page's HTML: found unaided, or chosen by CSS, XPath or a regular expression."""

import html
import re
from collections.abc import Iterable
from html import escape

from lxml import etree

from blogmap.errors import BlogmapError, WrongUsage
from blogmap.items.listing_rows import ADDRESS_FIELDS, Fields, Row
from blogmap.items.posts import Link
from blogmap.listings.listing_page import ListingPage
from blogmap.listings.rows.record_groups import Element, RowFinder
from blogmap.listings.rows.row_fields import row_from
from blogmap.listings.rows.selectors import Selector, markup_of, text_in, tree_of
from blogmap.text import one_line
from blogmap.urls import absolute

REGEX_SECONDS = 5  # for one page


class HtmlExtractor:
    def __init__(self, rows: Selector | None, fields: dict[str, Selector], *, adds_url: bool) -> None:
        self._adds_url = adds_url
        self._rows, self._fields, self._finder = rows, fields, RowFinder()
        self.surroundings = ""  # the opening tags of the elements around the first page's rows

    @property
    def found_known_rows(self) -> bool:
        """Whether the last page's rows were asked for by name, or were laid out as earlier ones."""
        return bool(self._rows) or self._finder.found_known_layout

    def rows(self, page: ListingPage) -> list[Row]:
        """None where a selector is only JMESPath and the page has JSON that it may be meant for."""
        selectors = filter(None, [self._rows, *self._fields.values()])
        if not all(selector.suits_html for selector in selectors) and page.documents:
            return []
        return self._chosen(self._rows, page) if self._rows else self._found(page)

    def _found(self, page: ListingPage) -> list[Row]:
        rows = self._finder.rows(page.html, page.base)
        self.surroundings = self.surroundings or _opening_tags(self._finder.around_rows)
        for row in rows if self._fields else ():
            row.update(self._values(tree_of(row.html), page.base))
        return rows

    def _chosen(self, selector: Selector, page: ListingPage) -> list[Row]:
        elements = selector.elements(page.tree)
        if elements and not self.surroundings:
            around_last = set(elements[-1].iterancestors())
            shared = [above for above in elements[0].iterancestors() if above in around_last]
            self.surroundings = _opening_tags((above.tag, dict(above.attrib)) for above in reversed(shared))
        rows = [self._row_of(element, page.base) for element in elements]
        return [row for row in rows if any(row.values())]  # not the head of a table

    def _row_of(self, element: etree._Element, base: str) -> Row:
        if not self._fields:
            return row_from(markup_of(element), base)
        links = [Link(anchor.get("href", ""), one_line(text_in(anchor))) for anchor in element.iter("a")]
        row = Row(self._values(element, base), base, markup_of(element), links)
        if self._adds_url:
            row["url"] = row_from(row.html, base).url
        return row

    def _values(self, element: etree._Element, base: str) -> Fields:
        return {
            name: selector.value(element, base, is_address=name in ADDRESS_FIELDS)
            for name, selector in self._fields.items()
        }


def _opening_tags(elements: Iterable[Element]) -> str:
    return "".join(
        "<{}{}>".format(
            tag, "".join(f' {name}="{escape(value or "")}"' for name, value in attributes.items())
        )
        for tag, attributes in elements
    )


class RowPattern:
    def __init__(self, written: str) -> None:
        import regex

        try:
            self._pattern = regex.compile(written)
        except (regex.error, RecursionError, OverflowError, ValueError) as error:
            raise WrongUsage(f"regex is not a regular expression: {error}.") from None
        self.fields = list(self._pattern.groupindex)
        if not self.fields:
            raise WrongUsage(r"regex needs a named group for each field, such as (?P<price>\d+).")

    def rows(self, page: ListingPage) -> list[Row]:
        try:
            matches = [found for found in self._pattern.finditer(page.text, timeout=REGEX_SECONDS)]  # noqa: C416
        except (TimeoutError, MemoryError):
            raise BlogmapError(
                f"regex took more than {REGEX_SECONDS} seconds on {page.url}. "
                "Avoid a repeat inside a repeat, and prefer [^<]* to .*"
            ) from None
        rows, end = [], None
        for found in matches:
            fields = {name: _unescaped(found[name] or "") for name in self.fields}
            for name in fields.keys() & ADDRESS_FIELDS:
                fields[name] = fields[name] and (absolute(page.base, fields[name]) or "")
            if any(fields.values()):
                rows.append(row := Row(fields, page.base))
                row.context, end = page.text[end or found.start() : found.end()], found.end()
        return rows


def _unescaped(source: str) -> str:
    """Only whole entities: the &copy=1 of an address is not a sign."""
    return one_line(re.sub(r"&#?\w{1,32};", lambda entity: html.unescape(entity[0]), source))
