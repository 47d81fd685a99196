"""A page's rows: found unaided, chosen by selectors, or matched by a regular expression."""

import html
import re
from typing import Any

from lxml import etree

from blogmap.errors import BlogmapError, WrongUsage
from blogmap.items.posts import Link
from blogmap.items.rows import Row
from blogmap.listings.page import Page
from blogmap.listings.recipe import Recipe
from blogmap.listings.rows.dates import iso_form
from blogmap.listings.rows.fields import FIELDS, row_from
from blogmap.listings.rows.find import RowFinder
from blogmap.listings.rows.selectors import Selector, markup_of, tree_of
from blogmap.text import one_line
from blogmap.urls import absolute

REGEX_SECONDS = 5  # for one page
ADDRESS_FIELDS = ("url", "link")
BLOG_FIELDS = ("root", "status", "feed_url")


class Extractor:
    def __init__(self, recipe: Recipe) -> None:
        if recipe.regex and (recipe.rows or recipe.field):
            raise WrongUsage("regex gives the rows and their fields, so leave out rows and field.NAME.")
        self._finder = RowFinder()
        self._regex = _compiled(recipe.regex) if recipe.regex else None
        self._rows = Selector("rows", recipe.rows) if recipe.rows else None
        self._fields = {
            name: Selector(f"field.{name}", one, in_row=True) for name, one in recipe.field.items()
        }
        named = list(self._regex.groupindex if self._regex else self._fields)
        for name in named:
            if name == "page" or not name.isidentifier():
                raise WrongUsage(
                    f"A field cannot be named {name!r}. Use letters, digits and _, and not page."
                )
        self.fields = named if self._regex or (self._rows and named) else [*dict.fromkeys([*FIELDS, *named])]
        self.has_addresses = any(name in self.fields for name in ADDRESS_FIELDS)
        self.blog_fields = [name for name in BLOG_FIELDS if self.has_addresses and name not in self.fields]
        self.columns = [*self.fields, "page", *self.blog_fields]

    def rows(self, page: Page) -> list[Row]:
        if self._regex:
            rows = self._matched(self._regex, page)
        elif self._rows:
            rows = [self._chosen(element, page.base) for element in self._rows.elements(page.tree)]
            rows = [row for row in rows if any(row.fields.values())]  # such as the head of a table
        else:
            rows = self._finder.rows(page.html, page.url)
            for row in rows if self._fields else ():
                row.fields |= self._values(tree_of(row.html), page.base)
        for row in rows:
            row.fields["page"] = page.url
            row.date = iso_form(row.fields.get("date", ""))
        return rows

    def why_none(self, page: Page) -> str:
        """The error for a first page without rows."""
        if self._regex:
            cause, remedy = (
                "regex matches nothing on",
                "Compare it with the page's source; (?s) lets . span lines.",
            )
        elif self._rows and self._rows.elements(page.tree):
            cause, remedy = (
                "Every field is empty in the rows of",
                "Write each field's selector from inside a row.",
            )
        elif self._rows:
            cause, remedy = (
                f"rows={self._rows.written} matches nothing on",
                "Try it in a browser's inspector.",
            )
        else:
            cause, remedy = "Found no repeated rows on", "Name them with -a rows=CSS or -a regex=PATTERN."
        if page.needs_javascript:
            remedy = (
                "The page seems to need JavaScript, which blogmap does not run: "
                f"start from the address that its script loads, or a plain version of the page. {remedy}"
            )
        return f"{cause} {page.url}. {remedy}"

    def _chosen(self, element: etree._Element, base: str) -> Row:
        if not self._fields:
            return row_from(markup_of(element), base)
        links = [Link(one.get("href", ""), one_line("".join(one.itertext()))) for one in element.iter("a")]  # type: ignore[arg-type]
        return Row(self._values(element, base), base, markup_of(element), links)

    def _values(self, element: etree._Element, base: str) -> dict[str, str]:
        return {
            name: selector.value(element, base, is_address=name in ADDRESS_FIELDS)
            for name, selector in self._fields.items()
        }

    def _matched(self, pattern: Any, page: Page) -> list[Row]:
        try:
            matches = [found for found in pattern.finditer(page.text, timeout=REGEX_SECONDS)]  # noqa: C416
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
                rows.append(Row(fields, page.base, context=page.text[end or found.start() : found.end()]))
                end = found.end()
        return rows


def _compiled(pattern: str) -> Any:
    import regex

    try:
        compiled = regex.compile(pattern)
    except (regex.error, RecursionError, OverflowError, ValueError) as error:
        raise WrongUsage(f"regex is not a regular expression: {error}.") from None
    if not compiled.groupindex:
        raise WrongUsage(r"regex needs a named group for each field, such as (?P<price>\d+).")
    return compiled


def _unescaped(source: str) -> str:
    """Only whole entities: the &copy=1 of an address is not a sign."""
    return one_line(re.sub(r"&#?\w{1,32};", lambda entity: html.unescape(entity[0]), source))
