"""blogmap.toml: what it may hold, reading it, and editing it."""

from blogmap.config.conversion import key_name, read_as
from blogmap.config.reading import parse_config, read_config, read_kinds
from blogmap.config.schema import (
    Blogroll,
    Config,
    Correction,
    DigestFormat,
    Kind,
    MergedFeed,
    Reader,
    Source,
    Status,
)
from blogmap.config.typed_values import Day, Url, any_case

__all__ = [
    "Blogroll",
    "Config",
    "Correction",
    "Day",
    "DigestFormat",
    "Kind",
    "MergedFeed",
    "Reader",
    "Source",
    "Status",
    "Url",
    "any_case",
    "key_name",
    "parse_config",
    "read_as",
    "read_config",
    "read_kinds",
]
