"""The links in other people's entries, as the pipelines left them."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from sqlite3 import Connection
from typing import NamedTuple

from blogmap.blogs.citing import cites_another_blog, given_root, site_key
from blogmap.feeds.contents import links_of
from blogmap.feeds.marks import key_of
from blogmap.items.entry_links import DroppedEntryLinks, EntryLink, EntryLinks
from blogmap.items.posts import Link
from blogmap.store.caches.cited_blogs import recount_cited_blogs
from blogmap.store.caches.link_queue import dequeue, has_queued
from blogmap.store.entries import entry_by_number
from blogmap.store.writing import from_json, save, to_json

FORMAT_2 = """
create table entry_links (
    entry integer, position integer, target text not null, root text not null,
    site integer not null, -- stands for the site that it leads to
    cites integer not null, -- it leads to another blog
    primary key (entry, position)
) without rowid;
create index entry_links_by_site on entry_links (site);
"""
ENTRIES_IN_AN_ITEM = 500  # bounds the memory that an item takes, and the work that a killed run loses

_site_number = lru_cache(maxsize=4096)(key_of)


class StoredLink(NamedTuple):
    feed: int
    entry: int
    target: str
    root: str


def next_queued(db: Connection, feed: int) -> EntryLinks | None:
    """The links of some of a feed's queued entries, as they were written."""
    rows = db.execute(
        """select number, site, links, json_extract(entries.entry, '$.link')
        from link_queue join entries on number = link_queue.entry
        where link_queue.feed = ? order by link_queue.entry limit ?""",
        (feed, ENTRIES_IN_AN_ITEM),
    ).fetchall()
    if not rows:
        return None
    query = """select json_extract(state, '$.title') from polls
        where url = (select key from entry_feeds where number = ?)"""
    (title,) = db.execute(query, (feed,)).fetchone() or [""]
    item = EntryLinks(rows[-1]["site"], title, [], feed)
    for number, site, links, url in rows:
        item.entries[number] = url or ""
        written = from_json(links) if links else links_of(entry_by_number(db, number).entry, site)
        item.links += [EntryLink(url, text, entry=number) for url, text in written]
    return item


@save.register
def _save_links(item: EntryLinks, db: Connection) -> None:
    _replace_links(db, item, item.links)


@save.register
def _save_dropped(item: DroppedEntryLinks, db: Connection) -> None:
    _replace_links(db, item.dropped, [])


def _replace_links(db: Connection, item: EntryLinks, links: list[Link]) -> None:
    rows = []
    for position, link in enumerate(links):
        if isinstance(link, EntryLink) and link.entry in item.entries:
            target, root = link.target or link.url, given_root(link)
            cites = cites_another_blog(target, root, item.url, item.entries[link.entry])
            rows.append((link.entry, position, target, root.url, _site_number(site_key(target, root)), cites))
    numbers = to_json(list(item.entries))
    db.execute("delete from entry_links where entry in (select value from json_each(?))", (numbers,))
    db.executemany("insert into entry_links values (?, ?, ?, ?, ?, ?)", rows)
    dequeue(db, item.feed, item.entries)
    if not has_queued(db, item.feed):
        recount_cited_blogs(db, item.feed)


def links_to(db: Connection, site_keys: Iterable[str]) -> Iterator[StoredLink]:
    """In the order in which their entries were first seen."""
    rows = db.execute(
        """select feed, number, target, root from entry_links cross join entries on number = entry_links.entry
        where entry_links.site in (select value from json_each(?)) order by number, position""",
        (to_json(list(map(key_of, site_keys))),),
    )
    return map(StoredLink._make, rows)
