"""The matching words in their context."""

import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import accumulate, islice
from typing import NamedTuple

from blogmap.search.words import composed, folded, folded_characters

EXCERPT_LENGTH = 200  # characters: two or three lines of a terminal
LEAD_IN = 60  # of them, before the first match
LONGEST_WORD = 20  # an excerpt is cut at a space if there is one so near
MOST_MATCHES = 200  # in one text, among which the best excerpt is sought

Span = tuple[int, int]


class Excerpt(NamedTuple):
    text: str
    matches: list[Span]  # where each begins and ends in `text`


class _Match(NamedTuple):
    start: int
    end: int
    words: str


def best_excerpt(texts: Iterable[str], pattern: re.Pattern[str]) -> Excerpt:
    """The passage with the most different matches, or else the opening of the first text."""
    texts = [composed(text) for text in texts if text]
    most, best = 0, (texts[0] if texts else "", list[_Match]())
    for text in texts:
        matches = _matches(text, pattern)
        for index, first in enumerate(matches):
            near = [match for match in matches[index:] if match.end <= first.start + EXCERPT_LENGTH - LEAD_IN]
            if (different := len({match.words for match in near or [first]})) > most:
                most, best = different, (text, matches[index:])
    return _cut(*best)


def _matches(text: str, pattern: re.Pattern[str]) -> list[_Match]:
    if not (found := list(islice(pattern.finditer(folded(text)), MOST_MATCHES))):
        return []
    # Folding changes lengths: ß becomes two letters, and an accent none.
    ends = array("l", accumulate(map(len, folded_characters(text))))
    matches = []
    for match in found:
        start, end = bisect_right(ends, match.start()), bisect_left(ends, match.end()) + 1
        end = max(end, bisect_right(ends, match.end()))  # with any accents that follow
        matches.append(_Match(start, end + (text[end - 1 : end + 1] == "++"), match[0]))
    return matches


def _cut(text: str, matches: list[_Match]) -> Excerpt:
    first = matches[0] if matches else _Match(0, 0, "")
    start = max(0, min(first.start - LEAD_IN, len(text) - EXCERPT_LENGTH))
    end = max(start + EXCERPT_LENGTH, first.end)
    if start and (space := text.find(" ", start - 1, min(start + LONGEST_WORD, first.start))) >= 0:
        start = space + 1
    if end < len(text) and (space := text.rfind(" ", max(end - LONGEST_WORD, first.end), end + 1)) >= 0:
        end = space
    before, after = "…" * bool(start), "…" * (end < len(text))
    shift = len(before) - start
    spans = [(match.start + shift, match.end + shift) for match in matches if match.end <= end]
    return Excerpt(before + text[start:end] + after, spans)
