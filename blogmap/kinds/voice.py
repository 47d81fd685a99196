"""How often a text says "I" and "we", in whichever language it is written."""

import re
import tomllib
from collections import Counter
from functools import cache
from typing import NamedTuple

from blogmap.files import shipped
from blogmap.text import JOINED_SCRIPT, UNSPACED_WORD_LENGTH

LEAST_COMMON_SHARE = 0.06  # of a text's words; a language's dozen commonest make up a fifth of its prose
UNSAID = 2  # where verbs need no pronoun, each "I" that is written stands for this many
JOINED_SHARE = 0.5  # of the spaced words; a Japanese programmer's text is full of English ones
LONGEST_QUOTATION = 400  # characters; marks that are further apart are strays, such as those of inches

_QUOTES = zip('"„„“«「', '"“””»」', strict=True)
_QUOTATION = re.compile(
    "|".join(f"{start}[^{start}{end}\n]{{0,{LONGEST_QUOTATION}}}{end}" for start, end in _QUOTES)
)
_WORD = re.compile(r"[^\s,;:!?¿¡()\[\]'’…—–*।،]+")  # with its dots and slashes, so that "i.e." is not "I"
# A tutorial's or a proof's "we" is its writer and its reader.
_WE_OF_A_LESSON = re.compile(
    r"\b(?:if|when|once|now|then|so|here|that|how|what|do|can|where) we\b(?!['’][rv]e)"
    r"|\bwe(?:['’](?:ll|d)| (?:can\w*|could|will|would|should|must|m[ai]\w+|need|want|get|see|use|define|call"
    r"|have (?:to|an?|the)|do\w*|just|then|now|first|also|all|know|start|add|create))\b"
)


class Voice(NamedTuple):
    words: int = 0  # 0 if the language is not known
    singular: int = 0
    plural: int = 0


class _Language(NamedTuple):
    common: list[str]
    singular: list[str]
    plural: list[str]
    is_sparing: bool
    joined: re.Pattern[str] | None  # finds all of those, where spaces do not set them apart


def voice_of(text: str) -> Voice:
    """What is quoted is someone else's voice, and does not count."""
    text = _WE_OF_A_LESSON.sub(" ", _QUOTATION.sub(" ", text).lower())
    words = Counter(_WORD.findall(text))
    for word in [word for word in words if word.endswith(".")]:
        words[word.rstrip(".")] += words.pop(word)
    joined_words = 0 if text.isascii() else len(re.findall(JOINED_SCRIPT, text)) // UNSPACED_WORD_LENGTH
    is_joined = joined_words > words.total() * JOINED_SHARE
    total = joined_words if is_joined else words.total()

    counts = [
        (language, Counter(language.joined.findall(text)) if language.joined else words)
        for language in _languages()
        if bool(language.joined) == is_joined
    ]
    language, found = max(counts, key=lambda pair: _count(pair[0].common, pair[1]))
    if _count(language.common, found) < LEAST_COMMON_SHARE * total:
        return Voice()
    singular = _count(language.singular, found) * (UNSAID if language.is_sparing else 1)
    return Voice(total, singular, _count(language.plural, found))


def _count(wanted: list[str], found: Counter[str]) -> int:
    return sum(found.get(word, 0) for word in wanted)


@cache
def _languages() -> list[_Language]:
    languages = []
    for table in tomllib.loads((shipped("kinds") / "first_person.toml").read_text(encoding="utf-8")).values():
        common, singular, plural, neither = (
            table.get(name, "").split() for name in ("common", "singular", "plural", "neither")
        )
        longest_first = sorted([*common, *singular, *plural, *neither], key=len, reverse=True)
        joined = re.compile("|".join(longest_first)) if table.get("joined") else None
        languages.append(_Language(common, singular, plural, table.get("sparing", False), joined))
    return languages
