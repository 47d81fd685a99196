"""`blogmap.next_page`: the next page of a listing, from one page alone."""

from blogmap.html.markup import parse_html
from blogmap.html.pagers.kept_filters import drops_search
from blogmap.html.pagers.page_numbers import position_of
from blogmap.listings.paging.controls import LastRow, control_in
from blogmap.listings.paging.onward_links import OnwardLinks
from blogmap.text import printable


def next_page(html: str, url: str) -> str | None:
    """The address of the page that follows `html`, which was served at `url`. None if it shows none."""
    page, here = parse_html(printable(html)), position_of(url)
    if not (found := OnwardLinks().find(page, url)):
        number = 1 if here.is_offset else here.number or 1
        found = control.url if (control := control_in(page, url, number, LastRow())) else ""
    return found if found and not drops_search(url, found) else None
