"""Failures that the user can act on. Each message is one line: the cause, then the remedy."""

import logging
import sqlite3
from collections.abc import Iterable
from difflib import get_close_matches

EXIT_STATUS = "blogmap/exit_status"  # the stat in which a run leaves it


class BlogmapError(Exception):
    """The job could not be done."""

    exit_status = 1


class WrongUsage(BlogmapError):
    """The command line is at fault."""

    exit_status = 2


def is_fault_in_program(error: BaseException) -> bool:
    """Whether the cause is in blogmap or in a component added to it, and not in an input or on the disk."""
    is_store_error = type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError)
    return not (is_store_error or isinstance(error, BlogmapError | OSError))


def as_failure(error: BaseException) -> BlogmapError:
    """Any error as one line. Only a fault in a program shows its traceback."""
    if is_fault_in_program(error):
        logging.getLogger(__name__).error(
            "This is a fault in blogmap or in a component of yours:", exc_info=error
        )
        return BlogmapError(f"Stopped by an unexpected {type(error).__name__}. Nothing stored was lost.")
    if isinstance(error, BlogmapError):
        return error
    if isinstance(error, OSError):
        return BlogmapError(f"Cannot use {error.filename or 'a file'}: {error.strerror or error}.")
    if type(error) is sqlite3.DatabaseError:
        return BlogmapError(f"The store is damaged: {error}. Run `blogmap restore` to bring back its backup.")
    return BlogmapError(f"Cannot use the store: {error}. Check the workspace's disk and permissions.")


def suggestion(typed: str, known: Iterable[str]) -> str:
    """What to say after naming a word that is not one of `known`."""
    names = sorted(known)
    if close := get_close_matches(typed.lower(), names, n=1):
        return f"did you mean {close[0]}?"
    return f"the choices are {', '.join(names)}."
