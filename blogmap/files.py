"""Reading the files that ship with blogmap or that the user wrote, and replacing outputs safely."""

import os
import re
import tomllib
from contextlib import suppress
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

from blogmap.errors import BlogmapError


def shipped(name: str) -> Traversable:
    """A file of data/, which is inside the package in a wheel or an egg and beside it in a checkout."""
    packaged = files("blogmap") / "data"
    return (packaged if packaged.is_dir() else Path(__file__).parent.parent / "data") / name


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise BlogmapError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise BlogmapError(f"{path} is not in UTF-8, which TOML requires. Save it again as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise BlogmapError(f"{path} is not valid TOML: {error}.") from None


def replace_file(path: Path, content: bytes) -> bool:
    """Give `path` this content in one step, unless it has it already. Says whether it changed."""
    with suppress(FileNotFoundError):
        if path.stat().st_size == len(content) and path.read_bytes() == content:
            return False
    path.parent.mkdir(parents=True, exist_ok=True)
    path = path.resolve()  # write through a symbolic link, not over it
    draft = path.with_name(f".{path.name}.tmp")
    try:
        with draft.open("wb") as file:
            with suppress(FileNotFoundError):
                draft.chmod(path.stat().st_mode)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    return True


def private_folder() -> Path:
    """For what belongs to this user and computer, and must not travel with a workspace."""
    from platformdirs import user_config_path

    return user_config_path("blogmap", appauthor=False) / "private"


def write_private_file(path: Path, content: bytes) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.touch(mode=0o600)
    path.chmod(0o600)
    replace_file(path, content)


def is_device_name(name: str) -> bool:
    """Whether Windows keeps this name, such as nul or con.txt, for a device, so that no file can have it."""
    return bool(re.match(r"(?i)(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)", name))
