"""Subscription lists that were given as web addresses."""

from sqlite3 import Connection

from blogmap.items.observations import Download
from blogmap.store.writing import save

TABLES = "create table downloads (url text primary key, content blob not null);"


@save.register
def _save_download(download: Download, db: Connection) -> None:
    db.execute("replace into downloads values (?, ?)", (download.url, download.content))


def downloaded(db: Connection, url: str) -> bytes | None:
    row = db.execute("select content from downloads where url = ?", (url,)).fetchone()
    return row[0] if row else None
