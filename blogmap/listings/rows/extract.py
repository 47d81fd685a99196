"""The rows of a page's HTML: found unaided, or chosen by CSS or XPath."""

from collections.abc import Iterable
from html import escape

from lxml import etree

from blogmap.items.posts import Link
from blogmap.items.rows import ADDRESS_FIELDS, Fields, Row
from blogmap.listings.page import ListingPage
from blogmap.listings.rows.fields import row_from
from blogmap.listings.rows.find import Element, RowFinder
from blogmap.listings.rows.selectors import Selector, markup_of, text_in, tree_of
from blogmap.text import one_line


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
