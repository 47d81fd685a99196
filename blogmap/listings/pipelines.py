"""The two item pipelines that only a listing's rows need."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Self

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DropItem

from blogmap.answer.matching.matcher import Matcher
from blogmap.feeds.field_values import as_html
from blogmap.items.listing_rows import Arrival, ListingRead, Row
from blogmap.items.parsed_feeds import Entry, Feed
from blogmap.listings.detail_fields import CONTENT
from blogmap.listings.listed_blogs import blog_fields
from blogmap.listings.queries.results import Results
from blogmap.listings.rows.row_dates import date_of, moment_of
from blogmap.store.entries import add_entries
from blogmap.store.listings import StoredListing, feed_key
from blogmap.urls import split

# A spider that reads listings has these as ITEM_PIPELINES_BASE, so they stay whatever ITEM_PIPELINES is.
ROW_PIPELINES = {
    "blogmap.listings.pipelines.AddBlogFields": 290,
    "blogmap.listings.pipelines.KeepRows": 10_000,  # after any pipeline of the user's
}


def entry_of(row: Row) -> Entry | None:
    """None unless the row has a title and an address."""
    if not (title := str(row.get("title") or "")) or not split(row.url):
        return None
    content, base = _content(row)
    return Entry(
        id=row.url,
        link=row.url,
        title=title,
        content=content,
        summary=as_html(str(row.get("summary") or "")),
        author=str(row.get("author") or ""),
        published=moment_of(date_of(row)),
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


@dataclass(eq=False)
class Delivery:
    """What the pipelines need to know of a listing that is being read."""

    results: Results
    matcher: Matcher
    blog_fields: list[str]
    stored: StoredListing | None  # None if nothing is to be kept
    site: str
    began: float = field(default_factory=time.time)
    unsaved: list[Row] = field(default_factory=list)  # of one page, which is one transaction

    @contextmanager
    def of(self, item: Row | ListingRead) -> Iterator[None]:
        """While an item goes down the pipelines. Other tasks may be sending theirs meanwhile."""
        token = _on_its_way.set((self, item))
        try:
            yield
        finally:
            _on_its_way.reset(token)

    def save(self) -> None:
        rows, self.unsaved = self.unsaved, []
        if not rows or not (stored := self.stored):
            return
        with stored.db:
            news = [row for row in rows if row.kept and (row.arrival is Arrival.READ or stored.differs(row))]
            stored.save_rows(rows)
            if entries := list(filter(None, map(entry_of, news))):
                add_entries(
                    stored.db, feed_key(stored.name), Feed(site=self.site, entries=entries), self.began
                )


_on_its_way: ContextVar[tuple[Delivery, Row | ListingRead] | None] = ContextVar("on its way", default=None)


def _row_in(item: object) -> tuple[Delivery, Row] | None:
    """A pipeline may have returned a new dict in place of the row."""
    delivery, row = _on_its_way.get() or (None, None)
    if not (delivery and isinstance(item, dict) and isinstance(row, Row)):
        return None
    if item is not row:
        row.clear()
        row.update(item)
    if isinstance(links := row.get("links"), list):  # set through an ItemAdapter
        row.links = links
        del row["links"]
    return delivery, row


class AddBlogFields:
    """Gives a row the root, status and feed of the blog that it points to, unless a pipeline has set them."""

    def process_item(self, item: object) -> object:
        if not (found := _row_in(item)):
            return item
        delivery, row = found
        if names := [name for name in delivery.blog_fields if name not in row]:
            row.update(blog_fields(row, delivery.matcher, names))
        return row


class KeepRows:
    """Comes last, so that every output has what the other pipelines made of a row.

    It drops the rows that no query takes. Dropped rows are stored too, so that later runs know them.
    """

    def __init__(self, crawler: Crawler) -> None:
        self.crawler = crawler
        self._deliveries: set[Delivery] = set()
        crawler.signals.connect(self._note_drop, signals.item_dropped)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def process_item(self, item: object) -> object:
        if isinstance(item, ListingRead) and (sent := _on_its_way.get()) and (stored := sent[0].stored):
            sent[0].save()
            with stored.db:
                stored.save_end(item)
        if not (found := _row_in(item)):
            return item
        delivery, row = found
        if delivery.unsaved and delivery.unsaved[-1].base != row.base:
            delivery.save()
        is_output = row.arrival is not Arrival.UNREACHED and delivery.results.take(row)
        row.kept = is_output or row.arrival is Arrival.UNREACHED
        if not is_output:
            raise DropItem("no query takes it", log_level="DEBUG")
        self._keep(delivery, row)
        return row

    def _note_drop(self, item: object) -> None:
        if isinstance(item, Row) and (sent := _on_its_way.get()):
            self._keep(sent[0], item)

    def _keep(self, delivery: Delivery, row: Row) -> None:
        self._deliveries.add(delivery)
        delivery.unsaved.append(row)

    def close_spider(self) -> None:
        """An interrupted run keeps the rows of the page that it was on."""
        try:
            for delivery in self._deliveries:
                delivery.save()
        except Exception as error:  # Scrapy would log it and end with status 0
            self.crawler.spider.run.fail_at_end(error)  # type: ignore[union-attr]
