"""The word lists of data/kinds/words.toml."""

import re
import tomllib
from functools import cache
from typing import Literal

from blogmap.files import shipped

WordList = Literal["publication", "organisation", "person", "staff", "company_talk", "business", "masthead"]


def word_from(name: WordList, text: str) -> str:
    """The first word of that list that the text holds, or else the empty string."""
    found = _patterns()[name].search(text.lower().replace("’", "'"))
    return found[0] if found else ""


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    patterns = {}
    for name, text in tomllib.loads((shipped("kinds") / "words.toml").read_text(encoding="utf-8")).items():
        whole = "|".join(word.replace("_", " ") for word in text.split() if "*" not in word)
        parts = [word.strip("*") for word in text.split() if "*" in word]
        patterns[name] = re.compile("|".join([rf"\b(?:{whole})\b", *parts]))
    return patterns
