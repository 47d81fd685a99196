"""The marks by which an entry is recognised, and the ids that it is given."""

import re
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple
from urllib.parse import quote, unquote

from blogmap.items.feeds import Entry
from blogmap.urls import address

_OUR_ID = "tag:blogmap.invalid,2025:"
_IRI = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:[^\s<>\"{}|\\^`]+")
# Not the list that cleans links, which may grow: stored keys are made with this one.
_TRACKING = re.compile(r"(?<=[?&#])(?:utm_\w+|fbclid|gclid|mc_[ce]id|source(?==rss))=[^&#]*&?")
_TAG = re.compile(r"<[^>]*>|&nbsp;")
_HOST = re.compile(r"tag:[^,]*,|[^/?#:]*(?::\d+)?(?=[/?#])")


class Marks(NamedTuple):
    """What two sightings of one entry may have in common. A mark that it lacks is empty."""

    id: str
    link: str
    path: str  # its id, or else its link, without the host
    title: str
    text: str
    date: str


def marks_of(entry: Entry) -> Marks:
    """Those of a sanitised entry."""
    own_id, link = comparable(original_id(entry.id)), comparable(entry.link)
    name = own_id or link
    text = entry.content or entry.summary or "".join(one.url for one in entry.enclosures)
    date = entry.published or entry.updated
    return Marks(
        id=own_id,
        link=link,
        path=name[host.end() :] if (host := _HOST.match(name)) else name,
        title=entry.title.casefold(),
        text=text and _text_mark(text),
        date=str(int(date)) if date else "",
    )


@lru_cache(maxsize=1024)  # a new entry is marked for its own feed, then for its copies
def _text_mark(html: str) -> str:
    """The same for the same words, whatever their markup. A post that is only an image has no words."""
    return _digest("".join(_TAG.sub("", html).split()) or html).hex()


@lru_cache(maxsize=1024)
def comparable(name: str) -> str:
    """An id or a link without its scheme or tracking parameters. The fragment stays: it may be the post."""
    page, _, fragment = _TRACKING.sub("", name).partition("#")
    return address(page.rstrip("?&")) + (fragment and f"#{fragment}")


def is_full(entry_id: str) -> bool:
    """Whether an id is an IRI, and so means the same in any feed."""
    return bool(_IRI.fullmatch(entry_id))


def scoped_id(entry_id: str, *scope: str) -> str:
    """An IRI in place of an id that is missing, local to its feed or taken. The original can be read back."""
    return f"{_OUR_ID}{_digest(entry_id, *scope).hex()}:{quote(original_id(entry_id), safe='/:')}"


def original_id(entry_id: str) -> str:
    ours = entry_id.startswith(_OUR_ID)
    return unquote(entry_id.removeprefix(_OUR_ID).partition(":")[2]) if ours else entry_id


def key_of(*values: str) -> int:
    """A number that stands for these values, and that SQLite can hold."""
    return int.from_bytes(_digest(*values), signed=True)


def _digest(*values: str) -> bytes:
    return blake2b("\0".join(values).encode(errors="replace"), digest_size=8).digest()
