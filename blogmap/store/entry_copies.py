"""The stored copies of one post."""

from collections.abc import Collection, Mapping
from sqlite3 import Connection

from blogmap.feeds.copies import Copy, group_copies
from blogmap.items.parsed_feeds import Origin
from blogmap.store.entries import entry_by_number
from blogmap.store.writing import to_json


def related_holdings(db: Connection, number: int) -> list[tuple[int, int, int]]:
    """Each key, feed and entry that shared keys tie to this entry, however indirectly; oldest first."""
    return db.execute(
        """with recursive family (key) as (
            select key from post_keys where entry = ?
            union select next.key from family join post_keys holder using (key)
            join post_keys next on next.entry = holder.entry
        ) select key, feed, entry from family cross join post_keys using (key) order by seen""",
        (number,),
    ).fetchall()


def copies_of(db: Connection, number: int, origins: Mapping[int, Origin]) -> list[Copy]:
    """This entry and its copies in the feeds that have `origins`, the one that merged feeds show first.

    There are none if there is no such entry, or its own feed has no origin.
    """
    (own_feed,) = db.execute("select max(feed) from entries where number = ?", (number,)).fetchone()
    if own_feed not in origins:
        return []
    holdings = [(key, feed, entry) for key, feed, entry in related_holdings(db, number) if feed in origins]
    feeds = {entry: feed for _, feed, entry in holdings} | {number: own_feed}
    copies = {
        entry: Copy(entry, feed, origins[feed], entry_by_number(db, entry)) for entry, feed in feeds.items()
    }
    posts = group_copies((key, copies[entry]) for key, _, entry in holdings).values()
    return next((post for _, post in posts if copies[number] in post), [copies[number]])


def entry_number_at(db: Connection, link: str, feeds: Collection[int]) -> int:
    """Of the last copy in these feeds that has this link, or 0."""
    query = """select ifnull(max(number), 0) from entries
        where feed in (select value from json_each(?)) and json_extract(entry, '$.link') = ?"""
    return int(db.execute(query, (to_json(list(feeds)), link)).fetchone()[0])
