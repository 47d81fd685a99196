"""The corrections in blogmap.toml: saving a change to them, and undoing it."""

import tomllib
from codecs import BOM_UTF8
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from blogmap.config.conversion import key_name
from blogmap.config.reading import parse_config
from blogmap.config.schema import Correction
from blogmap.config.toml_text import with_entries_changed
from blogmap.config.typed_values import Url
from blogmap.errors import BlogmapError
from blogmap.files import read_toml, replace_file
from blogmap.urls import address

TABLE = "corrections"
NOTHING = Correction()

Corrections = dict[Url, Correction]
Differences = dict[Url, dict[str, tuple[Any, Any]]]  # by address and key: the value before, and after


@dataclass(frozen=True)
class Saved:
    """What it takes to undo a change."""

    differences: Differences | None  # None if it was made outside the corrections
    content_before: bytes
    hash_after: int


def save_change(path: Path, change: Callable[[Corrections], Corrections]) -> Saved:
    """The file is read afresh, since the user may have edited it."""
    document, content = read_toml(path), path.read_bytes()
    before = parse_config(document, path).corrections
    after = change(before)
    if not (differences := _differences(before, after)):
        return Saved({}, content, hash(content))
    as_written = {
        Url(url): url for name, table in document.items() if key_name(name) == TABLE for url in table
    }
    changes = {
        as_written.get(url, str(url)): {
            key: None if new == getattr(NOTHING, key) else new for key, (_, new) in keys.items()
        }
        for url, keys in differences.items()
    }
    text = with_entries_changed(content.decode("utf-8-sig"), TABLE, changes)
    _check(text, after, path)
    changed = BOM_UTF8 * content.startswith(BOM_UTF8) + text.encode()
    replace_file(path, changed)
    return Saved(differences, content, hash(changed))


def save_edit(path: Path, edit: Callable[[Path], None]) -> Saved:
    """Any other change to the file. It can be undone only for as long as it is the last."""
    content = path.read_bytes()
    edit(path)
    return Saved(None, content, hash(path.read_bytes()))


def undo_change(path: Path, saved: Saved) -> None:
    """What the user has written since then stays."""
    if hash(path.read_bytes()) == saved.hash_after:
        replace_file(path, saved.content_before)
    elif (differences := saved.differences) is None:
        raise BlogmapError("blogmap.toml has been changed since.")
    else:
        save_change(path, lambda corrections: _reverted(corrections, differences))


def _reverted(corrections: Corrections, differences: Differences) -> Corrections:
    reverted = dict(corrections)
    for url, keys in differences.items():
        said = corrections.get(url, NOTHING)
        with suppress(ValueError):  # the old values may contradict a newer one
            if all(getattr(said, key) in values for key, values in keys.items()):
                reverted[url] = replace(said, **{key: old for key, (old, _) in keys.items()})
                continue
        raise BlogmapError(f"What blogmap.toml says of {address(url)} has been changed since.")
    return reverted


def _differences(before: Corrections, after: Corrections) -> Differences:
    differences = {}
    for url in before | after:
        old, new = vars(before.get(url, NOTHING)), vars(after.get(url, NOTHING))
        if old != new:
            differences[url] = {key: (old[key], new[key]) for key in old if old[key] != new[key]}
    return differences


def _check(text: str, wanted: Corrections, path: Path) -> None:
    """Nothing is saved that a run would refuse, such as a loop, or would read otherwise."""
    with suppress(tomllib.TOMLDecodeError):
        if not (wrong := _differences(parse_config(tomllib.loads(text), path).corrections, wanted)):
            return
        raise BlogmapError(
            f"{path} names {address(next(iter(wrong)))} more than once. Keep one of its lines."
        )
    raise BlogmapError(f"The corrections in {path} are laid out in a way that only you can change.")
