"""A clue to a blog's kind, the word lists that give clues, and what the clues add up to.

There is no list of sites. For each number in this package, tests/kinds/test_numbers.py has the feeds that
need it.
"""

import re
import tomllib
from functools import cache
from typing import Literal, NamedTuple

from blogmap.config import Kind
from blogmap.files import shipped

# A blog is left out at STRONG, so a FAIR clue needs a second one, and a WEAK one several.
WEAK, FAIR, STRONG, DECISIVE = 1, 2, 3, 4
CLUES_NAMED = 3  # in a reason, which is one line beside a name

WordList = Literal["publication", "organisation", "person", "staff", "company_talk", "business", "masthead"]


class Clue(NamedTuple):
    kind: Kind | None  # None speaks against a person, and for neither of the others
    weight: int
    words: str


class Judgement(NamedTuple):
    kind: Kind
    reason: str
    is_known: bool = True


# To lose a person is worse than to offer a list of releases, so such a blog is offered, after the others.
UNKNOWN = Judgement("person", "too little shows who writes it", is_known=False)


def weigh(clues: list[Clue]) -> Judgement:
    """A byline alone shows no person, since a program signs its posts too."""
    weights = dict.fromkeys(("person", "publication", "organisation", None), 0)
    for clue in clues:
        weights[clue.kind] += clue.weight
    kind: Kind = "person"
    if weights["publication"] + weights["organisation"] + weights[None] - weights["person"] >= STRONG:
        is_publication = weights["publication"] >= max(WEAK, weights["organisation"])
        kind = "publication" if is_publication else "organisation"
    elif weights["person"] < FAIR:
        return UNKNOWN
    agreeing = [clue for clue in clues if clue.kind == kind or (kind != "person" and not clue.kind)]
    heaviest = sorted(agreeing, key=lambda clue: -clue.weight)[:CLUES_NAMED]
    return Judgement(kind, "; ".join(clue.words for clue in heaviest))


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
