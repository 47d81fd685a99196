"""What became of the pages that the user's posts link to."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

SECOND_LOOK = 20 * 3600  # seconds; under a day, so that tomorrow's run at the same hour takes it


class LinkState(StrEnum):
    OK = auto()
    MOVED = auto()
    DEAD = auto()
    UNSURE = auto()


class LinkKind(StrEnum):
    OUTWARD = auto()
    INNER = auto()  # to another page of the blog
    PICTURE = auto()


@dataclass(slots=True)
class LinkCheck:
    """The latest look at one page, with what it keeps of the earlier ones."""

    url: str
    at: float
    state: LinkState
    reason: str = ""
    moved_to: str = ""
    due: float = 0  # when to look again
    last_alive: float = 0
    dead_since: float = 0  # it has not been seen alive since
    unsure_since: float = 0
    is_confirmed: bool = False  # dead on two days and for the archive too, or moved to the same page
    awaits_archive: bool = False  # the Wayback Machine has yet to bear it out

    @property
    def has_held(self) -> bool:
        """Whether the page was found dead on two different days."""
        return bool(self.dead_since) and self.at - self.dead_since >= SECOND_LOOK


@dataclass(slots=True)
class CaptureSearch:
    """What the Wayback Machine has of a dead page."""

    url: str
    at: float
    captures: dict[str, str] = field(default_factory=dict)  # by the day of a citation; empty if none is good
    last_seen: float = 0  # when the archive got the page itself, if that is its latest capture
    failing_since: float = 0  # when the archive began to give no answer about it
    failed_at: float = 0
