"""Rows as the matches of a regular expression over a page's source."""

import html
import re

from blogmap.errors import BlogmapError, WrongUsage
from blogmap.items.rows import ADDRESS_FIELDS, Row
from blogmap.listings.page import ListingPage
from blogmap.text import one_line
from blogmap.urls import absolute

REGEX_SECONDS = 5  # for one page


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
