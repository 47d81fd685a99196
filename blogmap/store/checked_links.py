"""The latest check of each cited page, and the captures found for the dead ones."""

from dataclasses import astuple
from sqlite3 import Connection

from blogmap.items.link_checks import CaptureSearch, LinkCheck, LinkState
from blogmap.store.writing import from_json, save, to_json

FORMAT_2 = """
create table link_checks (
    url text primary key,
    at real not null,
    state text not null,
    reason text not null,
    moved_to text not null,
    due real not null,
    last_alive real not null,
    dead_since real not null,
    unsure_since real not null
);
create table capture_searches (url text primary key, at real not null, captures text not null /* JSON */);
"""
# Format 2 took any permanent redirect for a move, and did not ask whether the archive still gets a dead page.
FORMAT_3 = """
alter table link_checks add column is_confirmed integer not null default 0;
alter table link_checks add column awaits_archive integer not null default 0;
update link_checks set due = 0 where state in ('moved', 'dead');
alter table capture_searches add column last_seen real not null default 0;
alter table capture_searches add column failing_since real not null default 0;
alter table capture_searches add column failed_at real not null default 0;
"""


@save.register
def _save_check(check: LinkCheck, db: Connection) -> None:
    db.execute("replace into link_checks values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", astuple(check))


@save.register
def _save_search(search: CaptureSearch, db: Connection) -> None:
    url, at, captures, *rest = astuple(search)
    db.execute("replace into capture_searches values (?, ?, ?, ?, ?, ?)", (url, at, to_json(captures), *rest))


def all_link_checks(db: Connection) -> dict[str, LinkCheck]:
    rows = db.execute("select * from link_checks")
    return {url: LinkCheck(url, at, LinkState(state), *rest) for url, at, state, *rest in rows}


def all_capture_searches(db: Connection) -> dict[str, CaptureSearch]:
    rows = db.execute("select * from capture_searches")
    return {url: CaptureSearch(url, at, from_json(captures), *rest) for url, at, captures, *rest in rows}
