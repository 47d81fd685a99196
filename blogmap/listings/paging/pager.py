"""Which page a listing reads next, and why it stops."""

import hashlib
import re
from urllib.parse import urljoin

from blogmap.errors import WrongUsage
from blogmap.html.links import plain_text
from blogmap.html.pagers.page_numbers import counted_on, position_of
from blogmap.html.pagers.pagination import has_pager, next_page_in
from blogmap.items.rows import Row
from blogmap.listings.page import Page
from blogmap.listings.recipe import Recipe
from blogmap.listings.rows.selectors import Selector
from blogmap.text import counted
from blogmap.urls import address, web_parts, without_password

MOST_PAGES = 100_000  # unless max_pages says otherwise
MOST_EMPTY_PAGES = 100  # in a row, each with a link to the next, as in an endless calendar
LAST_PAGE = "that was the last page"


class Stop(Exception):
    """The listing has ended. The message says why."""


def template_of(pages: str) -> str:
    template = re.sub(r"(?i)\{(?:page)?\}|%7Bpage%7D", "{page}", pages.strip())
    if "{" in template.replace("{page}", "", 1):
        raise WrongUsage("pages may hold {page} once, and nothing else in braces.")
    return template if "{page}" in template else template + "{page}"


class Pager:
    def __init__(self, recipe: Recipe) -> None:
        if recipe.next and recipe.pages:
            raise WrongUsage("next and pages each say where the next page is. Give one of them.")
        self.url, self.count = recipe.start, 0
        self.guessed = False  # no link led to this page, so it may well not exist
        self._most = recipe.max_pages or MOST_PAGES
        self._next = Selector("next", recipe.next) if recipe.next else None
        self.template = recipe.pages and _resolved(recipe.start, template_of(recipe.pages))
        self._has_pager, self._empty = False, 0
        self._seen = {address(recipe.start)}
        self._contents: dict[bytes, int] = {}
        self._addresses: set[int] = set()

    def arrive(self, page: Page, rows: list[Row]) -> None:
        """Count the page that `url` led to. Raises Stop if its rows are not to be used."""
        if address(page.url) != address(self.url):
            if self.guessed and position_of(page.url).number != position_of(self.url).number:
                raise Stop(f"{LAST_PAGE}; the next number leads back to {page.url}")
            if address(page.url) in self._seen:
                raise Stop(f"the next page redirects to {page.url}, which was read already: a loop")
            self._seen.add(address(page.url))
        if rows:
            if earlier := self._contents.get(content := _content(page, rows)):
                raise Stop(f"the next page repeats page {earlier:,}")
            addresses = {hash(row.url) for row in rows}
            if self.guessed and all(row.url for row in rows) and addresses <= self._addresses:
                raise Stop("the next page only repeats earlier rows")
            self._contents[content] = self.count + 1
            self._addresses |= addresses
        elif self.guessed and not next_page_in(page.html, page.url):
            raise Stop(f"{LAST_PAGE}; the next has no rows")
        self._empty = 0 if rows else self._empty + 1
        self.count += 1

    def advance(self, page: Page, rows: int) -> None:
        """Set `url` to the page after this one. Raises Stop if there is none to read."""
        if self._next:
            linked = self._next.value(page.tree, page.base, is_address=True).partition("#")[0]
            if not linked:
                raise Stop(LAST_PAGE if self.count > 1 else f"next={self._next.written} finds no link on it")
        else:
            linked = next_page_in(page.html, page.url) or ""
        if self.template:
            url = linked if self._number_in(linked) else self._by_template(rows)
        else:
            self._has_pager = self._has_pager or bool(linked) or has_pager(page.html, page.url)
            url = linked or (not self._has_pager and counted_on(page.url, rows)) or ""
        if not url:
            raise Stop(LAST_PAGE)
        if address(url) in self._seen:
            raise Stop(f"the next link leads back to {without_password(url)}: a loop")
        if self.count >= self._most:
            raise Stop(f"the limit of {counted(self._most, 'page')} (max_pages) was reached")
        if self._empty >= MOST_EMPTY_PAGES:
            raise Stop(f"the last {MOST_EMPTY_PAGES} pages had no rows")
        self._seen.add(address(url))
        self.url, self.guessed = url, url != linked

    def _number_in(self, url: str) -> str:
        before, _, after = address(self.template).partition("{page}")
        found = re.fullmatch(rf"{re.escape(before)}(\d{{1,9}}){re.escape(after)}", address(url))
        return found[1] if found else ""

    def _by_template(self, rows: int) -> str:
        is_offset = position_of(self.template.replace("{page}", "1")).is_offset
        written = self._number_in(self.url) or str(position_of(self.url).number or int(not is_offset))
        number = int(written) + (rows if is_offset else 1)
        return self.template.replace("{page}", str(number).zfill(len(written)))


def _resolved(start: str, template: str) -> str:
    try:
        url = start + template if template.startswith("&") else urljoin(start, template)
    except ValueError:
        url = ""
    if not web_parts(url.replace("{page}", "1")):
        raise WrongUsage("pages must be a web address, or relative to start, such as /page/{page}/.")
    return url


def _content(page: Page, rows: list[Row]) -> bytes:
    """What makes two pages the same. Counters and clocks change between requests, and addresses do not.

    A few matched words, such as ten statuses, can recur by chance, so the text around them counts too.
    """
    if all(row.url for row in rows) and len({row.url for row in rows}) > 1:
        parts = [row.url for row in rows]
    else:
        parts = [repr(row.fields | {"page": ""}) + plain_text(row.html or row.context) for row in rows]
    return hashlib.sha256("\n".join(parts).encode(errors="replace")).digest()
