"""The entries whose links have yet to go through the pipelines."""

from collections.abc import Iterable, Mapping
from sqlite3 import Connection

from blogmap.feeds.contents import WrittenLink
from blogmap.store.writing import to_json

FORMAT_2 = """
create table link_queue (
    feed integer, entry integer,
    links text, -- JSON: [url, text] for each; null if they must be read from the entry
    primary key (feed, entry)
);
create table link_rules (rules text not null); -- the fingerprint of the table and the pipelines last used
insert into link_rules values ('');
"""


def enqueue(db: Connection, feed: int, links: Mapping[int, list[WrittenLink]]) -> None:
    rows = ((feed, entry, to_json(written)) for entry, written in links.items())
    db.executemany("replace into link_queue values (?, ?, ?)", rows)


def enqueue_all_if_rules_changed(db: Connection, without_keys: str, *, anyway: bool = False) -> None:
    """Feeds whose keys begin with `without_keys` are left out."""
    if anyway or db.execute("select rules != rules_in_use() from link_rules").fetchone()[0]:
        with db:
            db.execute(
                """insert or ignore into link_queue (feed, entry) select feed, number from entries
                where feed in (select number from entry_feeds where instr(key, ?) != 1)""",
                (without_keys,),
            )
            db.execute("update link_rules set rules = rules_in_use()")


def dequeue(db: Connection, feed: int, entries: Iterable[int]) -> None:
    db.executemany(
        "delete from link_queue where feed = ? and entry = ?", ((feed, entry) for entry in entries)
    )


def queued_counts(db: Connection) -> dict[int, int]:
    """By feed."""
    return dict(db.execute("select feed, count(*) from link_queue group by feed").fetchall())


def has_queued(db: Connection, feed: int) -> bool:
    return bool(db.execute("select 1 from link_queue where feed = ?", (feed,)).fetchone())
