"""The names of the months. Those of other languages than English are in data/months.toml."""

import re
import tomllib
from functools import cache, lru_cache
from unicodedata import normalize

from blogmap.files import shipped

COMMON_LANGUAGES = ["de", "es", "fr", "it", "pt", "nl", "sv", "da", "nb", "fi", "pl", "ru", "tr"]
_ENGLISH = (
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
)  # fmt: skip
_IN_ENGLISH = {name[:n]: number for number, name in enumerate(_ENGLISH, 1) for n in (3, 9)} | {"sept": 9}
_SHORTEST = 3  # letters in an abbreviation


@lru_cache(maxsize=1024)
def month_number(word: str, language: str = "", in_prose: bool = False) -> int:
    """From 1 to 12, or 0 if `word` names no month.

    In prose a word may be anything, as in "Tablet 12 Pro 2020", where Czech would see December. So an
    abbreviation there needs a full stop, or must be the usual one in a common language.
    """
    name = _plain(word)
    if name in _IN_ENGLISH:
        return _IN_ENGLISH[name]
    surely_short = word.endswith(".") or not in_prose
    languages = list(_names()) if surely_short or len(name) > _SHORTEST + 1 else COMMON_LANGUAGES
    if (own := language.partition("-")[0]) in _names():
        languages = [own, *languages]
    for months in map(_months, languages):
        if name in months:
            return months[name]
    for months in map(_months, languages if surely_short and len(name) >= _SHORTEST else ()):
        if len(numbers := {number for whole, number in months.items() if whole.startswith(name)}) == 1:
            return numbers.pop()
    return 0


@cache
def _names() -> dict[str, list[str]]:
    return {"en": list(_ENGLISH)} | tomllib.loads(shipped("months.toml").read_text(encoding="utf-8"))


@cache
def _months(language: str) -> dict[str, int]:
    months = enumerate(_names()[language], 1)
    return {_plain(name): number for number, names in months for name in names.split()}


def _plain(word: str) -> str:
    """Without case, accents or a final stop."""
    return re.sub("[\u0300-\u036f]", "", normalize("NFD", word.casefold())).replace("ı", "i").rstrip(".")
