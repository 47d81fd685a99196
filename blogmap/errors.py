"""Failures that the user can act on. Each message is one line: the cause, then the remedy."""

import logging
import sqlite3
from collections.abc import Iterable
from difflib import get_close_matches


class BlogmapError(Exception):
    """The job could not be done."""

    exit_status = 1


class WrongUsage(BlogmapError):
    """The command line is at fault."""

    exit_status = 2


def as_failure(error: BaseException) -> BlogmapError:
    """Any error as one line. Only a fault in blogmap itself shows its traceback."""
    if isinstance(error, BlogmapError):
        return error
    if isinstance(error, OSError):
        return BlogmapError(f"Cannot use {error.filename or 'a file'}: {error.strerror or error}.")
    if type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError):
        return BlogmapError(f"Cannot use the store: {error}. Check the workspace's disk and permissions.")
    logging.getLogger(__name__).error("This is a fault in blogmap:", exc_info=error)
    return BlogmapError(f"Stopped by an unexpected {type(error).__name__}. Nothing stored was lost.")


def suggestion(typed: str, known: Iterable[str]) -> str:
    """What to say after naming a word that is not one of `known`."""
    names = sorted(known)
    if close := get_close_matches(typed.lower(), names, n=1):
        return f"did you mean {close[0]}?"
    return f"the choices are {', '.join(names)}."
