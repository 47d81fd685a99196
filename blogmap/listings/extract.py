"""A page's rows: from its HTML or its JSON, found unaided or chosen by the user."""

from itertools import takewhile

from lxml import etree

from blogmap.errors import WrongUsage
from blogmap.items.posts import Link
from blogmap.items.rows import ADDRESS_FIELDS, BLOG_FIELDS, Fields, Row
from blogmap.listings.json_rows.extract import JsonExtractor
from blogmap.listings.json_rows.find import Array
from blogmap.listings.page import ListingPage
from blogmap.listings.recipe import Recipe
from blogmap.listings.rows.fields import FIELDS, row_from
from blogmap.listings.rows.find import RowFinder, opening_tag
from blogmap.listings.rows.patterns import RowPattern
from blogmap.listings.rows.selectors import Selector, markup_of, text_in, tree_of
from blogmap.text import one_line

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
        self._finder, self._json = RowFinder(), JsonExtractor(self._rows, self._fields)
        self._is_first, self._reads_page_data, self._data_mirrors_rows = True, False, False
        self._around_chosen = ""

        own = self._pattern.fields if self._pattern else list(self._fields)
        self.named_fields = [*dict.fromkeys([*own, *self.details])]
        for name in self.named_fields:
            if name == "page" or not name.isidentifier():
                raise WrongUsage(
                    f"A field cannot be named {name!r}. Use letters, digits and _, and not page."
                )
        listed = own if self._pattern or (self._rows and own) else [*FIELDS, *own]
        has_addresses = any(name in listed for name in ADDRESS_FIELDS)
        if self.details and not has_addresses:
            raise WrongUsage("detail.NAME reads each row's own page, so the rows need a field named url.")
        self.fields = [*dict.fromkeys([*listed, *self.details])]
        self.blog_fields = [name for name in BLOG_FIELDS if has_addresses and name not in self.fields]
        self.columns = [*self.fields, "page", *self.blog_fields]

    @property
    def surroundings(self) -> str:
        """The opening tags of the elements around the first page's rows."""
        return self._around_chosen or self._finder.surroundings

    @property
    def found_known_rows(self) -> bool:
        """Whether the last page's rows were asked for by name, or were laid out as earlier ones."""
        return bool(self._rows or self._pattern or self._reads_page_data) or self._finder.found_known_layout

    def rows(self, page: ListingPage) -> list[Row]:
        if self._pattern:
            rows = self._pattern.rows(page)
            if page.is_json and (array := self._json.find(page)):
                self._json.adopt(array, page)
        else:
            rows = self._of_json_reply(page) if page.is_json else self._of_web_page(page)
        self._is_first = False
        last_fields = dict.fromkeys(self.details, "") | {"page": page.url}
        for row in rows:
            row.update(
                {name: value for name, value in last_fields.items() if name == "page" or name not in row}
            )
        return rows

    def why_none(self, page: ListingPage) -> str:
        """The error for a first page without rows."""
        language = "JMESPATH" if page.is_json else "CSS"
        if self._pattern:
            cause = "regex matches nothing on"
            remedy = "Compare it with the page's source; (?s) lets . span lines."
        elif self._rows and (
            self._chosen_elements(page) or (self._rows.suits_json and self._json.find(page))
        ):
            cause = "Every field is empty in the rows of"
            remedy = "Write each field's selector from inside a row."
        elif self._rows:
            cause = f"rows={self._rows.written} matches nothing on"
            remedy = "Compare it with the JSON." if page.is_json else "Try it in a browser's inspector."
        else:
            cause = "Found no repeated rows on"
            remedy = f"Name them with -a rows={language} or -a regex=PATTERN."
        if page.needs_javascript:
            remedy = (
                "The page seems to need JavaScript, which blogmap does not run: start from the address of "
                f"the JSON that its script loads, which a browser's network panel shows. {remedy}"
            )
        return f"{cause} {page.url}. {remedy}"

    def _of_json_reply(self, page: ListingPage) -> list[Row]:
        """Its records or, if it wraps HTML and they are only such things as counts, the rows of that."""
        if self._rows and page.markup and (rows := self._of_markup(page)):
            return rows
        if self._rows and not self._rows.suits_json and not (page.markup == "" and self._is_first):
            return self._unless_it_has_records(page)
        array = self._json.find(page)
        if page.markup and not self._rows and not (array and any(row.url for row in array.sample(page.base))):
            return self._of_markup(page) or (self._json.rows(array, page) if array and self._is_first else [])
        return self._json.rows(array, page) if array else []

    def _unless_it_has_records(self, page: ListingPage) -> list[Row]:
        """No rows, for a reply that CSS cannot read; but its records must not pass for the listing's end."""
        array = JsonExtractor(None, {}).find(page)
        if self._rows and array and array.records and not page.markup:
            self._rows.json_matches(page.json)  # raises
        return []

    def _of_web_page(self, page: ListingPage) -> list[Row]:
        if self._reads_page_data and (array := self._json.find(page)):
            return self._json.rows(array, page)
        rows = self._of_markup(page)
        may_have_data = not self._rows or (self._rows.suits_json and not rows)
        if may_have_data and (self._is_first or self._data_mirrors_rows) and (array := self._json.find(page)):
            if self._is_first and self._data_is_fuller(array, rows, page):
                self._reads_page_data = True
                return self._json.rows(array, page)
            if self._data_mirrors_rows or _share_of(rows, array, page) > 0.5:
                self._data_mirrors_rows = True  # so its envelope speaks of these rows
                self._json.adopt(array, page)
        if self._is_first and not rows and self._rows and not page.documents:
            self._rows.elements(page.tree)  # raises if it is only JMESPath
        return rows

    def _data_is_fuller(self, array: Array, rows: list[Row], page: ListingPage) -> bool:
        """Whether the rows in the HTML are none, a few teasers of the page's data, or a menu beside it."""
        if not rows or not array.records:
            return bool(array.records)
        if any(
            not selector.suits_json or any(row[name] for row in rows)
            for name, selector in self._fields.items()
        ):
            return False
        if _share_of(rows, array, page) <= 0.5:
            is_menu = not any(row["date"] or row["summary"] for row in rows)
            return is_menu and len(rows) <= FEW_TEASERS and len(array.records) > len(rows)
        first_ones = Array((), array.records[: len(rows)])
        are_teasers = len(rows) <= FEW_TEASERS or _share_of(rows, first_ones, page) > 0.5
        return are_teasers and len(array.records) > len(rows)

    def _of_markup(self, page: ListingPage) -> list[Row]:
        if self._rows:
            elements = self._chosen_elements(page)
            if elements and self._is_first:
                self._around_chosen = _tags_around(elements)
            rows = [self._chosen(element, page.base) for element in elements]
            return [row for row in rows if any(row.values())]  # such as the head of a table
        rows = self._finder.rows(page.html, page.base)
        if all(selector.suits_html for selector in self._fields.values()) or not page.documents:
            for row in rows if self._fields else ():
                row.update(self._values(tree_of(row.html), page.base))
            return rows
        return []  # the fields are JMESPath, and so are meant for the page's data

    def _chosen_elements(self, page: ListingPage) -> list[etree._Element]:
        return self._rows.elements(page.tree) if self._rows and self._rows.suits_html else []

    def _chosen(self, element: etree._Element, base: str) -> Row:
        if not self._fields:
            return row_from(markup_of(element), base)
        links = [Link(anchor.get("href", ""), one_line(text_in(anchor))) for anchor in element.iter("a")]
        return Row(self._values(element, base), base, markup_of(element), links)

    def _values(self, element: etree._Element, base: str) -> Fields:
        return {
            name: selector.value(element, base, is_address=name in ADDRESS_FIELDS)
            for name, selector in self._fields.items()
        }


def _share_of(rows: list[Row], array: Array, page: ListingPage) -> float:
    """How many of the rows are among the records, by address or by title."""
    known = {mark for row in array.rows(page.base) for mark in (row.url, row["title"])} - {""}
    return sum(row.url in known or row["title"] in known for row in rows) / max(1, len(rows))


def _tags_around(elements: list[etree._Element]) -> str:
    first, last = (reversed(list(element.iterancestors())) for element in (elements[0], elements[-1]))
    shared = takewhile(lambda pair: pair[0] is pair[1], zip(first, last, strict=False))
    return "".join(opening_tag(element.tag, dict(element.attrib)) for element, _ in shared)
