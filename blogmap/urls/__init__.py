"""One vocabulary for web addresses. A `url` can be fetched; its `address` is the spelling to compare by."""

from blogmap.urls.parts import (
    Parts,
    absolute,
    address,
    address_key,
    host_of,
    is_under,
    last_segment,
    origin_of,
    path_segments,
    prefixes,
    split,
    web_parts,
    with_origin_of,
    without_fragment,
    without_query,
)
from blogmap.urls.secrets import (
    Secrets,
    has_password,
    host_alone,
    possible_keys,
    with_password_of,
    without_password,
    without_passwords,
)
from blogmap.urls.tracking import is_tracking, without_tracking
from blogmap.urls.typed import typed_address, web_address

__all__ = [
    "Parts",
    "Secrets",
    "absolute",
    "address",
    "address_key",
    "has_password",
    "host_alone",
    "host_of",
    "is_tracking",
    "is_under",
    "last_segment",
    "origin_of",
    "path_segments",
    "possible_keys",
    "prefixes",
    "split",
    "typed_address",
    "web_address",
    "web_parts",
    "with_origin_of",
    "with_password_of",
    "without_fragment",
    "without_password",
    "without_passwords",
    "without_query",
    "without_tracking",
]
