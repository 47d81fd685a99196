"""Choosing subscriptions by the folders of the user's list."""

from collections.abc import Iterable
from unicodedata import normalize


def folders_named(names: Iterable[str], folders: Iterable[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """The folders that are named, by name or by path, or that are inside one that is."""
    wanted = [_path(name) for name in names]
    return [folder for folder in folders if any(path in _path("/".join(folder)) for path in wanted)]


def _path(name: str) -> str:
    parts = normalize("NFKC", name).strip("/").casefold().split("/")
    return f"/{'/'.join(part.strip() for part in parts)}/"
