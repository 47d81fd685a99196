"""The one way into the store. Each noun's module registers how its items are written."""

from functools import singledispatch
from sqlite3 import Connection


@singledispatch
def save(item: object, db: Connection) -> None:
    """Write an item, inside the caller's transaction. Results that are only bound for -o are not kept."""
