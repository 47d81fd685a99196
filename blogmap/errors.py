"""Failures that the user can act on. Each message is one line: the cause, then the remedy."""

from collections.abc import Iterable
from difflib import get_close_matches


class BlogmapError(Exception):
    """The job could not be done."""

    exit_status = 1


class WrongUsage(BlogmapError):
    """The command line is at fault."""

    exit_status = 2


def suggestion(typed: str, known: Iterable[str]) -> str:
    """What to say after naming a word that is not one of `known`."""
    names = sorted(known)
    if close := get_close_matches(typed.lower(), names, n=1):
        return f"did you mean {close[0]}?"
    return f"the choices are {', '.join(names)}."
