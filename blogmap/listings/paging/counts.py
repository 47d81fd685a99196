"""What a page's own numbers say: that there is more, and where it may be."""

import re
from collections import deque
from typing import NamedTuple
from urllib.parse import parse_qsl

from blogmap.html.pagers.page_numbers import with_parameters
from blogmap.items.listing_rows import Row
from blogmap.listings.listing_page import ListingPage
from blogmap.text import counted

_PAGE_SIZE_KEY = re.compile(
    r"(?i)_?limit|per_?page|(?:page_?)?size|count|rows|max_?results|page\[(?:size|limit)\]"
)
_MOST_COUNTS = 50  # the last of a page, since its rows may be full of them
_LONGEST_SO_FAR = 30  # characters before the "of", as in "100001 to 100020"
_LAST_NUMBER = re.compile(r"(?<=[/=_-])\d{1,9}(?=\D*$)")
_OF_ALL = re.compile(r"\d (?:out of|of|von|sur|de|di|van|av|z|из) (?:about )?(?P<all>\d[\d,.]{0,10})\b")
_SO_FAR = re.compile(
    r"(?:\b(?P<page>page|seite|p[aá]gina|strona|страница) "
    r"|(?<![\d,.])(?P<first>\d{1,9}) ?(?:[-–]|to) ?|(?<![\d,.]))"
    r"(?P<last>\d{1,9})$",
    re.IGNORECASE,
)


class PagesSoFar(NamedTuple):
    """Where a page stands in its listing."""

    number: int
    rows_before: int
    rows: int  # with its own


def offer_by_count(page: ListingPage, rows: list[Row], progress: PagesSoFar) -> str:
    """Words such as "Page 1 of 7" or "Showing 1–10 of 66", or the like in the page's data."""
    envelope = page.envelope
    if envelope.total > progress.rows:
        return f"its data counts {counted(envelope.total, 'row')}"
    if envelope.page and max(envelope.page[1], progress.number) < envelope.pages:
        return f"its data counts {counted(envelope.pages, 'page')}"
    text = " ".join(page.html.body.text(separator=" ").split()) if page.html.body else ""
    in_rows = "\n".join(str(value) for row in rows for value in row.values()) if _OF_ALL.search(text) else ""
    for of_all in deque(_OF_ALL.finditer(text), maxlen=_MOST_COUNTS):
        end = of_all.start() + 1
        if so_far := _SO_FAR.search(text, max(0, end - _LONGEST_SO_FAR), end):
            last, said = int(so_far["last"]), text[so_far.start() : of_all.end()]
            on_page = last - int(so_far["first"]) + 1 if so_far["first"] else 0
            fits = so_far["page"] or on_page == len(rows) or (not on_page and last == progress.rows)
            if fits and last < int(re.sub(r"\D", "", of_all["all"])) and said not in in_rows:
                return f'"{said}"'
    return ""


def is_full(url: str, rows: list[Row]) -> bool:
    """Whether a page has as many rows as its address asks for."""
    asked = parse_qsl(url.partition("?")[2])
    return any(_PAGE_SIZE_KEY.fullmatch(key) and value == str(len(rows)) for key, value in asked)


def guessed_addresses(page: ListingPage, progress: PagesSoFar) -> list[str]:
    """For an address without a number: by the names that the page's data uses, and then by the usual ones."""
    ways = []
    if stated := page.envelope.page:
        ways += [("page", stated[1] + 1), (stated[0], stated[1] + 1)]
    if stated := page.envelope.offset:
        ways += [(stated[0], stated[1] + progress.rows - progress.rows_before)]
    ways += [("offset", progress.rows)]
    if not page.envelope.page:
        ways += [("page", 1), ("page", 2)]  # they may count from 0
    return [with_parameters(page.url, {key: str(value)}) for key, value in dict.fromkeys(ways)]


def unnamed_number_on(url: str, progress: PagesSoFar) -> str:
    """For an address such as /more/2 or /more?o=10, whose last number is this page's, or its offset."""
    if not (found := _LAST_NUMBER.search(url)):
        return ""
    after = {progress.rows_before: progress.rows, progress.number: progress.number + 1}.get(int(found[0]))
    return f"{url[: found.start()]}{after}{url[found.end() :]}" if after else ""
