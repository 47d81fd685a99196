"""A row as an entry of its listing's feed."""

from datetime import UTC

from blogmap.dates import parse_date
from blogmap.feeds.values import as_html
from blogmap.items.feeds import Entry
from blogmap.items.rows import Row
from blogmap.listings.details import CONTENT
from blogmap.listings.rows.dates import date_of
from blogmap.urls import split


def entry_of(row: Row) -> Entry | None:
    """None unless the row has a title and an address."""
    if not (title := str(row.get("title") or "")) or not split(row.url):
        return None
    moment, (content, base) = parse_date(date_of(row)), _content(row)
    return Entry(
        id=row.url,
        link=row.url,
        title=title,
        content=content,
        summary=as_html(str(row.get("summary") or "")),
        author=str(row.get("author") or ""),
        published=moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() if moment else None,
        base=base,
    )


def _content(row: Row) -> tuple[str, str]:
    """Its HTML, and what the relative links in that start from."""
    if row.get(CONTENT) != row.as_read.get(CONTENT):  # a pipeline has put text of its own there
        return as_html(str(row.get(CONTENT) or "")), row.base
    if row.details and CONTENT in row.details.fields:
        # Empty while its page fails, so that a teaser never replaces the full text.
        return row.details.content, row.details.base
    html = row.html.strip()
    if html.startswith(("<tr", "<li")):  # neither means anything outside its parent
        html = "<{0}>{1}</{0}>".format("table" if html[1] == "t" else "ul", html)
    return html, row.base
