"""A reply is one of four things. Every stage learns from it only what its verdict allows."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto

from blogmap.replies.markers import is_challenge, is_parking_page


class Verdict(StrEnum):
    ANSWERED = auto()  # what was asked for; it may replace what is stored
    ABSENT = auto()  # it does not exist; once that has held, it may withdraw what is stored
    REFUSED = auto()  # nothing is learnt, so ask again later
    NOT_ITSELF = auto()  # another page stands in its place, so nothing is learnt either


class Obstacle(StrEnum):
    """What stood in the way, where that changes what blogmap does or says next."""

    NONE = ""
    BLOCKED = auto()  # the site turns blogmap away, and may well serve a person
    DOWN = auto()  # no connection, or no reply on it
    FORBIDDEN = auto()  # blogmap would not go there: robots.txt, a private address, a limit
    PARKED = auto()  # the domain is for sale


class Cause(StrEnum):
    """The reasons that a stage acts on. Their values are stored, and their wording is free to change."""

    OTHER = ""
    STATUS = auto()  # the HTTP status says it all
    CHALLENGE = auto()
    ROBOTS = auto()  # robots.txt forbids it, or cannot be read
    REPLACED = auto()  # quite another page stands where a stored one did
    NOTICE = auto()  # a short page without the title or the look of what was asked for
    ALL_ALIKE = auto()  # one page stands in for several


@dataclass(frozen=True, slots=True)
class Finding:
    """A verdict, with its reason in words. The reason never holds an address, which may be secret."""

    verdict: Verdict
    reason: str = ""
    obstacle: Obstacle = Obstacle.NONE
    cause: Cause = Cause.OTHER


ANSWER = Finding(Verdict.ANSWERED)
NO_SUCH_HOST = Finding(Verdict.ABSENT, "its host name does not resolve", Obstacle.DOWN)
SILENT = Finding(Verdict.REFUSED, "it took longer than the time limit", Obstacle.DOWN)
NOT_ASKED = Finding(Verdict.REFUSED, "its host left another request unanswered", Obstacle.DOWN)
POSTPONED = Finding(Verdict.REFUSED, "the site asked for a pause", Obstacle.BLOCKED)
PARKED = Finding(Verdict.NOT_ITSELF, "its domain is parked", Obstacle.PARKED)

_ANSWERS = (200, 203, 204, 206, 304)
_ABSENCES = (404, 410)
_BLOCKS = (202, 401, 402, 403, 429, 451)  # 202 is how some hosts start a captcha


def refusal(reason: str, obstacle: Obstacle = Obstacle.NONE, cause: Cause = Cause.OTHER) -> Finding:
    return Finding(Verdict.REFUSED, reason, obstacle, cause)


def stand_in(reason: str, cause: Cause = Cause.OTHER) -> Finding:
    return Finding(Verdict.NOT_ITSELF, reason, cause=cause)


def judge_reply(url: str, status: int, headers: Mapping[str, str], page: bytes) -> Finding:
    """All that one reply shows by itself. `page` is its body if that is HTML.

    An answer may yet prove to be a stand-in, by the evidence of landing.py.
    """
    if is_challenge(headers, page):
        verdict = Verdict.NOT_ITSELF if status in _ANSWERS else Verdict.REFUSED
        return Finding(verdict, "it answers with a challenge to programs", Obstacle.BLOCKED, Cause.CHALLENGE)
    if is_parking_page(url, page):
        return PARKED
    if status in _ANSWERS:
        return ANSWER
    if status in _ABSENCES:
        return Finding(Verdict.ABSENT, f"it answers {status}", cause=Cause.STATUS)
    obstacle = Obstacle.BLOCKED if status in _BLOCKS else Obstacle.NONE
    return refusal(f"it answers {status}", obstacle, Cause.STATUS)
