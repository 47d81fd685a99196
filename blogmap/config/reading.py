"""Reading blogmap.toml, with the checks that concern more than one value."""

import re
from pathlib import Path
from typing import Any, get_args

from blogmap.config.conversion import convert, parse_as
from blogmap.config.schema import Config, Correction, Kind
from blogmap.config.typed_values import Url
from blogmap.errors import BlogmapError
from blogmap.files import read_toml
from blogmap.urls import address_key, prefixes, without_keys


def read_config(path: Path) -> Config:
    return parse_config(read_toml(path), path)


def parse_config(document: dict[str, Any], path: Path) -> Config:
    config = parse_as(Config, document, path)
    if not config.kinds:
        raise BlogmapError(f'{path}: kinds is empty, which would list no blog. The default is ["person"].')
    if loop := _same_as_loop(config.corrections):
        problem = (
            "names that address itself" if len(loop) == 1 else f"makes a loop: {' → '.join([*loop, loop[0]])}"
        )
        remedy = "Keep same_as only on the addresses that the blog has left."
        raise BlogmapError(f"{path}: " + without_keys(f'corrections."{loop[0]}".same_as {problem}. {remedy}'))
    return config


def _same_as_loop(corrections: dict[Url, Correction]) -> list[str]:
    """Addresses that are each said to be the next. A site may be said to be one of its own folders."""
    targets = {
        address_key(url): (url, address_key(said.same_as))
        for url, said in corrections.items()
        if said.same_as
    }
    cleared: set[str] = set()
    for start in targets:
        chain, key = dict[str, str](), start
        while key in targets and key not in cleared:
            if key in chain:
                return list(chain.values())[list(chain).index(key) :]
            chain[key], target = targets[key]
            above = next((prefix for prefix in prefixes(target) if prefix in targets), "")
            key = "" if above == key != target else above
        cleared |= chain.keys()
    return []


def read_kinds(text: str) -> list[Kind]:
    """Such as "person, publication", or "all"."""
    kinds = get_args(Kind)
    try:
        words = list(kinds) if text.strip().lower() == "all" else re.findall(r"\w+", text)
        return list(convert(list[Kind], words or [text], ""))
    except ValueError:
        raise ValueError(f"must be all, or any of {', '.join(kinds)} with commas between") from None
