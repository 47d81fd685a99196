"""A page's rows: the choice between its HTML, its JSON and a regular expression."""

from blogmap.errors import WrongUsage
from blogmap.items.listing_rows import ADDRESS_FIELDS, BLOG_FIELDS, Row
from blogmap.listings.json_rows.json_extract import JsonExtractor
from blogmap.listings.json_rows.record_arrays import Array, ArrayFinder
from blogmap.listings.listing_page import ListingPage
from blogmap.listings.recipe import Recipe
from blogmap.listings.rows.html_extract import HtmlExtractor, RowPattern
from blogmap.listings.rows.row_fields import FIELDS
from blogmap.listings.rows.selectors import Selector

FEW_TEASERS = 5  # rows in the HTML that may stand for any of a longer list in the page's JSON


class Extractor:
    """Reads the pages of one listing in turn, and learns from the first where their rows are."""

    def __init__(self, recipe: Recipe) -> None:
        if recipe.regex and (recipe.rows or recipe.field):
            raise WrongUsage("regex gives the rows and their fields, so leave out rows and field.NAME.")
        self._pattern = RowPattern(recipe.regex) if recipe.regex else None
        self._rows = Selector("rows", recipe.rows) if recipe.rows else None
        self._fields = {
            name: Selector(f"field.{name}", text, in_row=True) for name, text in recipe.field.items()
        }
        self.details = {name: Selector(f"detail.{name}", text) for name, text in recipe.detail.items()}
        # With rows and fields both named, a row has only those fields; but its details need its address.
        adds_url = bool(self.details and self._rows and self._fields) and self._fields.keys().isdisjoint(
            ADDRESS_FIELDS
        )
        self._html = HtmlExtractor(self._rows, self._fields, adds_url=adds_url)
        self._json = JsonExtractor(self._rows, self._fields, adds_url=adds_url)
        self._is_first, self._renders = True, recipe.render
        self._reads_page_data = False  # its web pages have their rows in the JSON that they carry
        self._data_mirrors_rows = False  # or in both, so that the JSON may tell of further pages

        own = self._pattern.fields if self._pattern else list(self._fields)
        self.named_fields = [*dict.fromkeys([*own, *self.details])]
        for name in self.named_fields:
            if name == "page" or not name.isidentifier():
                raise WrongUsage(
                    f"A field cannot be named {name!r}. Use letters, digits and _, and not page."
                )
        listed = own if self._pattern or (self._rows and own) else [*FIELDS, *own]
        listed = [*listed, "url"] if adds_url else listed
        has_addresses = any(name in listed for name in ADDRESS_FIELDS)
        if self.details and not has_addresses:
            raise WrongUsage("detail.NAME reads each row's own page, so regex needs a group named url.")
        self.fields = [*dict.fromkeys([*listed, *self.details])]
        self.blog_fields = [name for name in BLOG_FIELDS if has_addresses and name not in self.fields]
        self.columns = [*self.fields, "page", *self.blog_fields]

    @property
    def surroundings(self) -> str:
        return self._html.surroundings

    @property
    def found_known_rows(self) -> bool:
        return bool(self._pattern or self._reads_page_data) or self._html.found_known_rows

    def rows(self, page: ListingPage) -> list[Row]:
        if self._pattern:
            rows = self._pattern.rows(page)
            if page.is_json and (array := self._json.find(page)):
                self._json.adopt(array, page)
        else:
            rows = self._of_json_reply(page) if page.is_json else self._of_web_page(page)
        self._is_first = False
        for row in rows:
            for name in self.details:
                row.setdefault(name, "")
            row["page"] = page.url
        return rows

    def why_none(self, page: ListingPage) -> str:
        """The error for a first page without rows."""
        if self._pattern:
            cause = "regex matches nothing on"
            remedy = "Compare it with the page's source; (?s) lets . span lines."
        elif not self._rows:
            cause = "Found no repeated rows on"
            remedy = f"Name them with -a rows={'JMESPATH' if page.is_json else 'CSS'} or -a regex=PATTERN."
        elif self._matches(self._rows, page):
            cause = "Every field is empty in the rows of"
            remedy = "Write each field's selector from inside a row."
        else:
            cause = f"rows={self._rows.written} matches nothing on"
            remedy = "Compare it with the JSON." if page.is_json else "Try it in a browser's inspector."
        if page.needs_javascript and not self._renders:
            remedy = f"The page seems to need JavaScript: add -a render=yes. Otherwise: {remedy}"
        return f"{cause} {page.url}. {remedy}"

    def _matches(self, rows: Selector, page: ListingPage) -> bool:
        return bool(
            (rows.suits_html and rows.elements(page.tree)) or (rows.suits_json and self._json.find(page))
        )

    def _of_json_reply(self, page: ListingPage) -> list[Row]:
        """Its records or, if it wraps HTML and no records with addresses, the rows of that."""
        if not self._rows:
            array = self._json.find(page)
            if page.markup and not (array and any(row.url for row in array.sample(page.base))):
                rows = self._html.rows(page)
                if rows or not self._is_first:
                    return rows
            return self._json.rows(array, page) if array else []
        if page.markup and (rows := self._html.rows(page)):
            return rows
        # CSS cannot read records. That is an error, unless there are none and so this may be the end.
        if not self._rows.suits_json and (page.markup or not _has_records(page)):
            return []
        return self._json.rows(array, page) if (array := self._json.find(page)) else []

    def _of_web_page(self, page: ListingPage) -> list[Row]:
        if self._reads_page_data and (array := self._json.find(page)):
            return self._json.rows(array, page)
        rows = self._html.rows(page)
        if rows and self._renders:  # the data that it came with does not grow with the page
            return rows
        may_have_data = not self._rows or (self._rows.suits_json and not rows)
        if may_have_data and (self._is_first or self._data_mirrors_rows) and (array := self._json.find(page)):
            if self._is_first and self._data_is_fuller(array, rows, page):
                self._reads_page_data = True
                return self._json.rows(array, page)
            if self._data_mirrors_rows or _are_among(rows, array, page):
                self._data_mirrors_rows = True
                self._json.adopt(array, page)
        return rows

    def _data_is_fuller(self, array: Array, rows: list[Row], page: ListingPage) -> bool:
        """Whether the rows in the HTML are none, a few teasers of the page's data, or a menu beside it."""
        if not rows or not array.records:
            return bool(array.records)
        for name, selector in self._fields.items():
            if not selector.suits_json or any(row[name] for row in rows):  # it was written for the HTML
                return False
        are_fewer, are_few = len(rows) < len(array.records), len(rows) <= FEW_TEASERS
        if _are_among(rows, array, page):
            return are_fewer and (are_few or _are_among(rows, Array((), array.records[: len(rows)]), page))
        is_menu = not any(row["date"] or row["summary"] for row in rows)
        return is_menu and ((are_few and are_fewer) or page.has_empty_mount)


def _has_records(page: ListingPage) -> bool:
    array = ArrayFinder().find(page.documents, page.base)
    return bool(array and array.records)


def _are_among(rows: list[Row], array: Array, page: ListingPage) -> bool:
    """Whether most of the rows are among the records, by address or by title."""
    known = {mark for row in array.rows(page.base) for mark in (row.url, row["title"])} - {""}
    return 2 * sum(row.url in known or row["title"] in known for row in rows) > len(rows)
