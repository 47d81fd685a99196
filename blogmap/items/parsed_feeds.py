"""A feed of any format, parsed."""

from dataclasses import dataclass, field, fields
from operator import attrgetter


@dataclass(slots=True)
class Enclosure:
    url: str
    type: str = ""
    length: int | None = None


@dataclass(slots=True)
class Entry:
    id: str = ""  # as written
    link: str = ""  # the absolute permalink, from behind the feed's proxy if it says; or empty
    proxy_link: str = ""  # the proxy's own address for it, if that differs
    title: str = ""  # plain text
    content: str = ""  # HTML
    summary: str = ""  # HTML
    author: str = ""  # the first
    published: float | None = None  # Unix time
    updated: float | None = None
    categories: list[str] = field(default_factory=list)
    enclosures: list[Enclosure] = field(default_factory=list)
    source_site: str = ""  # where a planet says that it copied the entry from
    source_title: str = ""
    external_url: str = ""  # what a link post points to
    base: str = ""  # what the relative addresses in its HTML start from
    coauthors: list[str] = field(default_factory=list)
    stub: str = ""  # HTML that its feed now shows in place of the text that is kept
    stub_seen: int = 0  # when that last changed

    @property
    def authors(self) -> list[str]:
        return [self.author, *self.coauthors] if self.author else []

    def __reduce__(self) -> tuple[type["Entry"], tuple[object, ...]]:
        """Entries are copied and pickled by the thousand, and the default way is three times slower."""
        return Entry, _values_of_entry(self)


_values_of_entry = attrgetter(*(part.name for part in fields(Entry)))


@dataclass(slots=True)
class Feed:
    title: str = ""  # plain text
    site: str = ""  # the absolute address of the site that it belongs to, or empty
    entries: list[Entry] = field(default_factory=list)
    ttl: float = 0  # seconds that it asks readers to wait
    older: str = ""  # the absolute address of its next page: prev-archive, next or next_url
    generator: str = ""
    authors: list[str] = field(default_factory=list)  # of the whole feed; its entries may name others
    description: str = ""  # plain text
    language: str = ""  # a tag in lower case, such as pt-br
    blogroll: str = ""  # the address of its writer's list of feeds


@dataclass(slots=True)
class KeptEntry:
    """An entry as it is archived: sanitised, under an id and a date that later polls do not change."""

    id: str  # an IRI, unique within its feed
    date: int
    updated: int
    site: str  # its feed's, when it was added or last edited
    entry: Entry

    @property
    def is_dated(self) -> bool:
        """If not, its `date` is only when it was first seen."""
        return bool(self.entry.published or self.entry.updated)


@dataclass(frozen=True, slots=True)
class Origin:
    """The feed that an entry came from, as far as a merged feed needs to know it."""

    title: str = ""
    site: str = ""
    host: str = ""  # that the feed is served from
    advertised: bool = False
    folder: str = ""
