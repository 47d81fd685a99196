"""A command as the user would type it for one workspace, from any folder."""

import os
import shlex
import shutil
import sys
from pathlib import Path

OWN_SETTINGS = "blogmap.settings"


def command_line(words: str, folder: Path) -> str:
    """With a settings module of the user's own it is `scrapy`, since `blogmap` would not use that module."""
    module = os.environ.get("SCRAPY_SETTINGS_MODULE", OWN_SETTINGS)
    program = _program("blogmap" if module == OWN_SETTINGS else "scrapy")
    setting = (
        "" if module == OWN_SETTINGS or os.name == "nt" else f"SCRAPY_SETTINGS_MODULE={_quoted(module)} "
    )
    return f"{setting}{_quoted(program)} {words} --workspace {_quoted(str(folder))}"


def _program(name: str) -> str:
    """One in a virtual environment that is not activated needs its path."""
    installed = None if shutil.which(name) else shutil.which(name, path=Path(sys.executable).parent)
    return installed or name


def _quoted(word: str) -> str:
    if os.name == "nt":
        return f'"{word}"' if any(mark in word for mark in " &()^;,'") else word
    return shlex.quote(word)
