"""The names of the months. Those of other languages than English are dateparser's, loaded on first need."""

import re
from functools import cache, lru_cache
from unicodedata import normalize

# Where two languages give one name to different months, the earlier wins unless the text's language is known.
COMMON_LANGUAGES = ["en", "de", "es", "fr", "it", "pt", "nl", "sv", "da", "nb", "fi", "pl", "ru", "tr"]
LANGUAGES = [
    *COMMON_LANGUAGES, "uk", "cs", "sk", "hu", "ro", "el", "bg", "be", "mk", "sr", "sr-Latn", "hr", "sl",
    "ca", "gl", "eu", "et", "lv", "lt", "is", "id", "ms", "he", "ar", "hi", "bn", "zh", "eo",
]  # fmt: skip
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
    languages = LANGUAGES if surely_short or len(name) > _SHORTEST + 1 else COMMON_LANGUAGES
    if (own := language.partition("-")[0]) in LANGUAGES:
        languages = [own, *languages]
    for months in map(_months, languages):
        if name in months:
            return months[name]
    for months in map(_months, languages if surely_short and len(name) >= _SHORTEST else ()):
        if len(numbers := {number for whole, number in months.items() if whole.startswith(name)}) == 1:
            return numbers.pop()
    return 0


@cache
def _months(language: str) -> dict[str, int]:
    from dateparser.languages.loader import default_loader

    names = default_loader.get_locale(language).info
    return {_plain(name): number for number, month in enumerate(_ENGLISH, 1) for name in names[month]}


def _plain(word: str) -> str:
    """Without case, accents or a final stop."""
    return re.sub("[\u0300-\u036f]", "", normalize("NFD", word.casefold())).replace("ı", "i").rstrip(".")
