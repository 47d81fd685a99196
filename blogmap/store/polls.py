"""The state of each polled feed, and the permalinks that it has carried as its own."""

import json
from dataclasses import fields
from sqlite3 import Connection

from blogmap.feeds.state import FeedState
from blogmap.items.observations import Poll
from blogmap.store import entries
from blogmap.store.writing import save
from blogmap.urls import address

TABLES = """
create table polls (url text primary key, state text not null /* JSON */);
create table permalinks (address text, feed text, primary key (address, feed)) without rowid;
"""


def held_key(url: str) -> str:
    """Entries of a feed that changed hands are kept under this key, apart from its former owner's."""
    return f"held {url}"


@save.register
def _save_poll(poll: Poll, db: Connection) -> None:
    state = state_of(db, poll.url) or FeedState(poll.url)
    if (feed := poll.feed) and feed.entries:
        doubtful = state.has_entries and (state.new_owner or state.is_another_site(feed))
        changed_hands = doubtful and not entries.carries_over(db, poll.url, feed)
        state.new_owner = f"{feed.title} {feed.site}".strip() or "another site" if changed_hands else ""
        entries.add_entries(db, held_key(poll.url) if changed_hands else poll.url, feed, poll.at)
    # An empty feed must not rename the site, or the next owner's entries would seem to be the same site's.
    if feed and not state.new_owner and (feed.entries or not state.has_entries):
        state.note_contents(poll, feed)
        rows = [(address(link), poll.url) for link in poll.permalinks]
        db.executemany("insert or ignore into permalinks values (?, ?)", rows)
    if poll.failure:
        state.note_failure(poll)
    else:
        state.note_answer(poll)
    values = {one.name: getattr(state, one.name) for one in fields(state)}
    db.execute("replace into polls values (?, ?)", (poll.url, json.dumps(values)))


def state_of(db: Connection, url: str) -> FeedState | None:
    row = db.execute("select state from polls where url = ?", (url,)).fetchone()
    return FeedState(**json.loads(row[0])) if row else None


def all_states(db: Connection) -> dict[str, FeedState]:
    return {
        url: FeedState(**json.loads(state)) for url, state in db.execute("select * from polls order by url")
    }


def feeds_carrying(db: Connection, url: str) -> list[str]:
    return [feed for (feed,) in db.execute("select feed from permalinks where address = ?", (address(url),))]
