"""The links in other people's entries."""

from dataclasses import dataclass, field

from blogmap.items.posts import Link


@dataclass(slots=True)
class EntryLink(Link):
    entry: int = 0  # the number under which its entry is stored


@dataclass(slots=True)
class EntryLinks:
    """The links in some entries of one feed. An item for each entry would cost more than its poll."""

    url: str  # the feed's site, or empty
    title: str  # the feed's
    links: list[Link]
    feed: int = 0
    entries: dict[int, str] = field(default_factory=dict)  # the address of each, by its number


@dataclass(slots=True)
class DroppedEntryLinks:
    """Links that a pipeline dropped. They are offered again when the pipelines change."""

    dropped: EntryLinks
