"""The marks by which an entry is recognised, and the ids that it is given.

A key is the hash of one or more marks. Stores hold keys, so the way that a mark is made must stay as it is.
"""

import re
from hashlib import blake2b
from typing import NamedTuple
from urllib.parse import quote, unquote

from blogmap.items.parsed_feeds import Entry
from blogmap.urls import address, without_tracking

_OUR_ID = "tag:blogmap.invalid,2025:"
_IRI = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:[^\s<>\"{}|\\^`]+")
_TAG = re.compile(r"<[^>]*>")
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
    text = entry.content or entry.summary or "".join(enclosure.url for enclosure in entry.enclosures)
    date = entry.published or entry.updated
    return Marks(
        id=own_id,
        link=link,
        path=without_host(own_id or link),
        title=entry.title.casefold(),
        text=text_mark(text),
        date=str(int(date)) if date else "",
    )


def text_mark(html: str) -> str:
    """The same for the same words, whatever their markup. A post that is only an image has no words."""
    text = _TAG.sub("", html).replace("&nbsp;", "").replace(" ", "")  # which leaves `split` little to do
    return html and _digest("".join(text.split()) or html).hex()


def comparable(name: str) -> str:
    """An id or a link without its scheme or tracking parameters."""
    return without_scheme(without_tracking(name))


def without_scheme(name: str) -> str:
    """Unlike in an `address`, the fragment stays: it may be the post."""
    page, _, fragment = name.partition("#")
    return address(page.rstrip("?&")) + (fragment and f"#{fragment}")


def without_host(name: str) -> str:
    """What follows the host in a comparable id or link."""
    return name[host.end() :] if (host := _HOST.match(name)) else name


def is_iri(entry_id: str) -> bool:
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
