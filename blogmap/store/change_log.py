"""What has changed from run to run, and what was true when that was last looked at."""

from collections.abc import Iterable, Mapping
from sqlite3 import Connection
from typing import NamedTuple

FORMAT_2 = """
create table noticed (subject text primary key, state text not null) without rowid;
create table changes (
    number integer primary key,
    batch integer not null, -- the same for the changes that one run noticed
    at integer not null,
    kind text not null, name text not null, url text not null, detail text not null,
    told integer not null default 0 -- in a summary
);
"""


class Change(NamedTuple):
    kind: str  # its heading, such as "Newly cited"
    name: str  # its line in the summary. That is a log, so this holds nothing that may be a key
    url: str
    detail: str  # for feeds/changes.atom alone, which is private


def noticed_states(db: Connection) -> dict[str, str]:
    return dict(db.execute("select subject, state from noticed").fetchall())


def add_changes(db: Connection, changes: Iterable[Change], states: Mapping[str, str], now: float) -> None:
    """In one transaction, so that a killed run has noticed a change wholly or not at all."""
    (batch,) = db.execute("select ifnull(max(number), 0) + 1 from changes").fetchone()
    with db:
        db.executemany("replace into noticed values (?, ?)", states.items())
        db.executemany(
            "insert into changes (batch, at, kind, name, url, detail) values (?, ?, ?, ?, ?, ?)",
            [(batch, int(now), *change) for change in changes],
        )


def newest_batches(db: Connection, count: int) -> list[tuple[int, list[Change]]]:
    """When each was noticed, and its changes; newest first."""
    batches: dict[int, tuple[int, list[Change]]] = {}
    rows = db.execute(
        "select batch, at, kind, name, url, detail from changes "
        "where batch in (select distinct batch from changes order by batch desc limit ?) "
        "order by batch desc, number",
        (count,),
    )
    for batch, at, *change in rows:
        batches.setdefault(batch, (at, []))[1].append(Change(*change))
    return list(batches.values())


def newest_changes(db: Connection, count: int) -> list[tuple[int, int, Change]]:
    """The number of each, and when it was noticed; newest first."""
    query = "select number, at, kind, name, url, detail from changes order by number desc limit ?"
    return [(number, at, Change(*change)) for number, at, *change in db.execute(query, (count,))]


def untold_changes(db: Connection) -> list[Change]:
    rows = db.execute("select kind, name, url, detail from changes where not told order by number")
    return [Change(*row) for row in rows]


def mark_told(db: Connection) -> None:
    with db:
        db.execute("update changes set told = 1 where not told")
