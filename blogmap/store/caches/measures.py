"""What has been worked out from a feed's newest entries. It is a cache: a new or edited entry empties it."""

from collections.abc import Callable, Mapping
from sqlite3 import Connection
from typing import Any

from blogmap import __version__
from blogmap.feeds.marks import key_of
from blogmap.items.parsed_feeds import KeptEntry
from blogmap.store.entries import kept_entry
from blogmap.store.writing import from_json, to_json

FORMAT_2 = """
create table measures (
    feed integer, name text, version integer not null, value text not null /* JSON */,
    primary key (feed, name)
);
create trigger measures_expire after insert on entries begin delete from measures where feed = new.feed; end;
drop index entries_by_feed;
create index entries_by_feed on entries (feed, date);
"""
_NEWEST = (
    "from entries where feed = (select number from entry_feeds where key = ?) order by date desc, number"
)


def measured(
    db: Connection, name: str, inputs: Mapping[str, str], measure: Callable[[str], Any]
) -> dict[str, Any]:
    """The value of `measure`, as JSON gives it back, for each key in `inputs` that has entries.

    `inputs` gives, for each key, whatever else its value depends on.
    """
    values, fresh = {}, []
    rows = db.execute(
        """select key, number, version, measures.value from entry_feeds
        left join measures on feed = number and name = ? where key in (select value from json_each(?))""",
        (name, to_json(list(inputs))),
    )
    for key, feed, stored_version, value in rows.fetchall():
        if (version := key_of(__version__, inputs[key])) != stored_version:
            value = to_json(measure(key))
            fresh.append((feed, name, version, value))
        values[key] = from_json(value)
    if fresh and not db.execute("pragma query_only").fetchone()[0]:
        with db:
            db.executemany("replace into measures values (?, ?, ?, ?)", fresh)
    return values


def newest_entries(db: Connection, key: str, count: int) -> list[KeptEntry]:
    rows = db.execute(f"select id, date, updated, site, entry {_NEWEST} limit ?", (key, count))
    return [kept_entry(*row) for row in rows]


def newest_dates(db: Connection, key: str, count: int) -> list[int]:
    return [date for (date,) in db.execute(f"select date {_NEWEST} limit ?", (key, count))]
