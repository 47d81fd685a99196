"""A clue to a blog's kind, and what the clues add up to."""

from typing import NamedTuple

from blogmap.config import Kind

# A blog is left out at STRONG, so a FAIR clue needs a second one, and a WEAK one several.
WEAK, FAIR, STRONG, DECISIVE = 1, 2, 3, 4
CLUES_NAMED = 3


class Clue(NamedTuple):
    kind: Kind | None  # None speaks against a person, and for neither of the others
    weight: int
    words: str


def weigh(clues: list[Clue]) -> tuple[Kind, str]:
    """The kind, and the reason in words. In doubt it is a person."""
    weights = dict.fromkeys(("person", "publication", "organisation", None), 0)
    for clue in clues:
        weights[clue.kind] += clue.weight
    kind: Kind = "person"
    if weights["publication"] + weights["organisation"] + weights[None] - weights["person"] >= STRONG:
        is_publication = weights["publication"] >= max(WEAK, weights["organisation"])
        kind = "publication" if is_publication else "organisation"
    agreeing = [clue for clue in clues if clue.kind == kind or (kind != "person" and not clue.kind)]
    heaviest = sorted(agreeing, key=lambda clue: -clue.weight)[:CLUES_NAMED]
    return kind, "; ".join(clue.words for clue in heaviest) or "too little suggests otherwise"
