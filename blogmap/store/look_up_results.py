"""The latest look-up of each kind about each blog."""

from sqlite3 import Connection
from typing import TypeVar

from msgspec import convert

from blogmap.items.looked_up import LookUp
from blogmap.store.writing import from_json, save, to_json

FORMAT_3 = """
create table look_ups (kind text, key text, result text not null /* JSON */, primary key (kind, key));
"""

Kind = TypeVar("Kind", bound=LookUp)


@save.register
def _save_look_up(result: LookUp, db: Connection) -> None:
    row = type(result).__name__, result.key, to_json(result)
    db.execute("replace into look_ups values (?, ?, ?)", row)


def look_ups(db: Connection, kind: type[Kind]) -> dict[str, Kind]:
    rows = db.execute("select key, result from look_ups where kind = ?", (kind.__name__,))
    return {key: convert(from_json(result), kind) for key, result in rows}
