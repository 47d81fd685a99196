"""The one way into the store: each noun's module registers how its items are written, as JSON if need be."""

from functools import singledispatch
from sqlite3 import Connection

import msgspec

# It leaves a subclass of str, such as an address from blogmap.toml, to the hook.
to_json = msgspec.json.Encoder(enc_hook=str).encode
from_json = msgspec.json.decode


@singledispatch
def save(item: object, db: Connection) -> None:
    """Write an item, inside the caller's transaction. Results that are only bound for -o are not kept."""
