"""The two item pipelines that only a listing's rows need. spiders/listing.py gives their order."""

import time
from dataclasses import dataclass
from datetime import UTC
from typing import Self

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DropItem

from blogmap.answer.matching.matcher import Matcher
from blogmap.dates import parse_date
from blogmap.feeds.field_values import as_html
from blogmap.items.listing_rows import Arrival, ListingRead, Row
from blogmap.items.parsed_feeds import Entry, Feed
from blogmap.listings.detail_fields import CONTENT
from blogmap.listings.listed_blogs import blog_fields
from blogmap.listings.queries.results import Results
from blogmap.listings.rows.row_dates import date_of
from blogmap.store.entries import add_entries
from blogmap.store.listings import StoredListing, feed_key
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


@dataclass
class Delivery:
    """What the pipelines need to know of the listing that a spider is reading."""

    results: Results
    matcher: Matcher
    blog_fields: list[str]
    stored: StoredListing | None  # None if nothing is to be kept
    site: str
    row: Row | None = None  # the one that is on its way


class _RowPipeline:
    def __init__(self, crawler: Crawler) -> None:
        self.crawler = crawler

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    @property
    def delivery(self) -> Delivery:
        delivery: Delivery = self.crawler.spider.delivery  # type: ignore[union-attr]
        return delivery

    def row_in(self, item: object) -> Row | None:
        """A pipeline may have returned a new dict in place of the row."""
        if not isinstance(item, dict) or (row := self.delivery.row) is None:
            return None
        if item is not row:
            row.clear()
            row.update(item)
        if isinstance(links := row.get("links"), list):  # set through an ItemAdapter
            row.links = links
            del row["links"]
        return row


class AddBlogFields(_RowPipeline):
    """Gives a row the root, status and feed of the blog that it points to, unless a pipeline has set them."""

    def process_item(self, item: object) -> object:
        if (row := self.row_in(item)) is None:
            return item
        if names := [name for name in self.delivery.blog_fields if name not in row]:
            row.update(blog_fields(row, self.delivery.matcher, names))
        return row


class KeepRows(_RowPipeline):
    """Comes last, so that every output has what the other pipelines made of a row.

    It drops the rows that no query takes. Dropped rows are stored too, so that later runs know them.
    """

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._unsaved: list[Row] = []  # of one page, which is one transaction
        self._began = time.time()
        crawler.signals.connect(self._note_drop, signals.item_dropped)

    def process_item(self, item: object) -> object:
        if isinstance(item, ListingRead) and (stored := self.delivery.stored):
            self._save()
            with stored.db:
                stored.save_end(item)
        if (row := self.row_in(item)) is None:
            return item
        if self._unsaved and self._unsaved[-1].base != row.base:
            self._save()
        is_output = row.arrival is not Arrival.UNREACHED and self.delivery.results.take(row)
        row.kept = is_output or row.arrival is Arrival.UNREACHED
        if not is_output:
            raise DropItem("no query takes it", log_level="DEBUG")
        self._unsaved.append(row)
        return row

    def _note_drop(self, item: object) -> None:
        if isinstance(item, Row):
            self._unsaved.append(item)

    def close_spider(self) -> None:
        """An interrupted run keeps the rows of the page that it was on."""
        try:
            self._save()
        except Exception as error:  # Scrapy would log it and end with status 0
            self.crawler.spider.run.fail_at_end(error)  # type: ignore[union-attr]

    def _save(self) -> None:
        rows, self._unsaved = self._unsaved, []
        if not rows or not (stored := self.delivery.stored):
            return
        with stored.db:
            news = [row for row in rows if row.kept and (row.arrival is Arrival.READ or stored.differs(row))]
            stored.save_rows(rows)
            if entries := list(filter(None, map(entry_of, news))):
                feed = Feed(site=self.delivery.site, entries=entries)
                add_entries(stored.db, feed_key(stored.name), feed, self._began)
