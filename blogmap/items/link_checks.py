"""What became of the pages that the user's posts link to."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

SECOND_LOOK = 20 * 3600  # seconds; under a day, so that tomorrow's run at the same hour takes it


class LinkState(StrEnum):
    OK = auto()
    MOVED = auto()
    DEAD = auto()
    UNSURE = auto()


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
