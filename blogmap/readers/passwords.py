"""Where the reader's password comes from: a variable, or else a private file outside the workspace.

A keyring is no use to a scheduled job: it is locked or absent under cron, and may then wait for ever.
"""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from blogmap.config import Reader
from blogmap.errors import BlogmapError
from blogmap.files import private_folder, write_private_file
from blogmap.readers.reader_api import PASSWORD_VARIABLE


def password_of(reader: Reader) -> str:
    """In an ASCII locale, as under cron, Python holds the other bytes of a variable as surrogates."""
    written = os.environ.get(PASSWORD_VARIABLE, "").encode(errors="surrogateescape")
    with suppress(FileNotFoundError):
        written = written or password_file(reader).read_bytes()
    return written.decode(errors="replace").strip("\r\n")


def save_password(reader: Reader, password: str) -> None:
    write_private_file(password_file(reader), password.encode(errors="replace"))


def keep_password_for_the_job(reader: Reader, typed: str = "") -> None:
    """A scheduled job does not see the variable."""
    if not (password := typed or password_of(reader)):
        raise BlogmapError(f"The job needs your feed reader's password. Set {PASSWORD_VARIABLE}, this once.")
    save_password(reader, password)


def password_file(reader: Reader) -> Path:
    """Named by the account, so that no edit of blogmap.toml sends the password to another server."""
    return private_folder() / f"password-{sha256(reader.list_url.encode()).hexdigest()[:16]}"
