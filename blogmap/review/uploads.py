"""Files that the user chooses in the page. A browser tells no path, so the workspace keeps a copy."""

import re
import secrets
import shutil
from collections.abc import AsyncIterable
from pathlib import Path

from blogmap.blogs.subscription_lists import MAX_LIST_BYTES
from blogmap.errors import WrongUsage
from blogmap.files import is_device_name

LARGEST = {"blog": 2**30, "subscriptions": MAX_LIST_BYTES}  # bytes, by what the file is for
LONGEST_NAME = 60  # characters, each of which may take four of the 255 bytes that a name has


async def keep_upload(
    workspace: Path, purpose: str, name: str, size: int, chunks: AsyncIterable[bytes]
) -> Path:
    """Each gets a folder of its own, so that a wrong one never takes the place of one that is in use."""
    if size > LARGEST[purpose]:
        remedy = " Type its path instead." if purpose == "blog" else ""
        raise WrongUsage(f"That file is over {LARGEST[purpose] >> 20:,} MB, too large to upload.{remedy}")
    file = workspace / "uploads" / f"{purpose}-{secrets.token_hex(4)}" / _safe_name(name)
    file.parent.mkdir(parents=True)
    try:
        with file.open("wb") as copy:
            async for chunk in chunks:
                copy.write(chunk)
    except BaseException:  # as when the page is closed, or the disk is full
        shutil.rmtree(file.parent)
        raise
    return file


def remove_other_uploads(workspace: Path, purpose: str, in_use: list[str]) -> None:
    for folder in workspace.glob(f"uploads/{purpose}-{'[0-9a-f]' * 8}"):
        if not any(Path(location).is_relative_to(folder) for location in in_use):
            shutil.rmtree(folder)


def _safe_name(name: str) -> str:
    """Its ending stays, since that can tell what it holds."""
    safe = re.sub(r"[^\w.-]+", "-", name)[-LONGEST_NAME:].strip(".-")
    return safe if safe and not is_device_name(safe) else f"file{'-' * bool(safe)}{safe}"
