"""Where the workspace was when it was last used, and the absolute paths that depend on that."""

from collections.abc import Mapping
from pathlib import Path
from sqlite3 import Connection

FORMAT_2 = "create table location (folder text not null);"
_PATH_COLUMNS = (
    ("posts", "source"),
    ("post_texts", "source"),
    ("pages", "source"),
    ("judged_pages", "source"),
    ("sources", "source"),
    ("subscription_lists", "url"),
)


def last_folder(db: Connection) -> Path | None:
    row = db.execute("select folder from location").fetchone()
    return Path(row[0]) if row else None


def local_paths(db: Connection) -> set[Path]:
    """Of the sources and the subscription lists that have been read."""
    rows = db.execute("select source from sources union select url from subscription_lists")
    return {Path(name) for (name,) in rows if Path(name).is_absolute()}


def note_move(db: Connection, folder: Path, renamed: Mapping[Path, Path]) -> None:
    with db:
        for table, column in _PATH_COLUMNS:
            rows = [(str(new), str(old)) for old, new in renamed.items()]
            db.executemany(f"update or replace {table} set {column} = ? where {column} = ?", rows)
        db.execute("delete from location")
        db.execute("insert into location values (?)", (str(folder),))
