"""The one way into the store: each noun's module registers how its items are written, as JSON if need be."""

import json
from functools import singledispatch
from sqlite3 import Connection
from typing import Any

import msgspec

# The hook gets a subclass of str, such as an address from blogmap.toml, and whatever a pipeline has set.
_ENCODER = msgspec.json.Encoder(enc_hook=str)


def to_json(value: object) -> str:
    """The one codec of what is stored. It takes dataclasses and named tuples too."""
    try:
        return _ENCODER.encode(value).decode()
    except UnicodeEncodeError:  # half of a surrogate pair, which a site's JSON may hold
        return json.dumps(msgspec.to_builtins(value, enc_hook=str))


def from_json(stored: str | bytes) -> Any:
    try:
        return msgspec.json.decode(stored)
    except msgspec.DecodeError:  # the same, or a NaN of format 2
        return json.loads(stored)


@singledispatch
def save(item: object, db: Connection) -> None:
    """Write an item, inside the caller's transaction. Results that are only bound for -o are not kept."""
