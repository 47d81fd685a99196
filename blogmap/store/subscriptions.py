"""The last subscription list that could be read, and every feed that it has ever held."""

from sqlite3 import Connection

from blogmap.items.observations import SubscriptionsRead
from blogmap.store.writing import from_json, save, to_json

TABLES = "create table downloads (url text primary key, content blob not null);"
FORMAT_2 = """
alter table downloads rename to subscription_lists;
create table subscribed_feeds (url text primary key, folders text not null /* JSON */);
"""
FORMAT_3 = "create table ended_feeds (source text, url text, primary key (source, url)) without rowid;"


@save.register
def _save_list(read: SubscriptionsRead, db: Connection) -> None:
    db.execute("replace into subscription_lists values (?, ?)", (read.source, read.content))
    rows = [(url, to_json(folders)) for url, folders in read.folders.items()]
    db.executemany("replace into subscribed_feeds values (?, ?)", rows)
    db.execute("delete from ended_feeds where source = ?", (read.source,))
    db.executemany("insert into ended_feeds values (?, ?)", [(read.source, url) for url in read.ended])


def stored_list(db: Connection, source: str) -> bytes | None:
    row = db.execute("select content from subscription_lists where url = ?", (source,)).fetchone()
    return row[0] if row else None


def ended_feeds(db: Connection, source: str) -> set[str]:
    """Those that the user has dropped or replaced, and that this list was last seen to be without."""
    return {url for (url,) in db.execute("select url from ended_feeds where source = ?", (source,))}


def ever_subscribed(db: Connection) -> dict[str, list[tuple[str, ...]]]:
    """The folders in which each feed was last listed."""
    rows = db.execute("select url, folders from subscribed_feeds")
    return {url: list(map(tuple, from_json(folders))) for url, folders in rows}
