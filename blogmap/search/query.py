"""Search words as people type them, and what they match: in the index, and in a text."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from blogmap.errors import WrongUsage
from blogmap.search.words import SEPARATORS, UNSPACED, folded, is_unspaced, pairs, words_of
from blogmap.text import one_line

LONGEST_QUERY = 500  # characters; the index reads a list of entries for each word

_QUOTES = '"“”„‟«»＂「」『』〝〞'
# What is in quotes, the last of which need not be closed; or else what a space or a comma ends.
_PHRASE = re.compile(rf"[{_QUOTES}]([^{_QUOTES}]*)[{_QUOTES}]?|([^\s{_QUOTES},;，；、。]+)")
_SPACED_LETTER = f"[^{SEPARATORS}{UNSPACED}]"
_MARKED_WORD = re.compile(r"^[.#@$]\w")  # such as .NET or #rust


class Phrase(NamedTuple):
    """Folded words that must follow each other. Most phrases have only one."""

    words: tuple[str, ...]
    is_prefix: bool = False  # the last word may go on

    def as_fts5(self) -> str:
        """In the index's query syntax. A word holds no ASCII punctuation, so there is nothing to escape."""
        terms = [term for word in self.words for term in (pairs(word) if is_unspaced(word) else [word])]
        last, is_prefix = self.words[-1], self.is_prefix
        if is_unspaced(last):  # in the text it may go on, and then its last character is not a term alone
            is_prefix = len(last) == 1
            terms = terms if is_prefix else terms[:-1]
        return f'"{" ".join(terms)}"{"*" if is_prefix else ""}'

    def as_pattern(self) -> str:
        """A regular expression that finds the same in folded text."""
        pattern = "" if is_unspaced(self.words[0]) else f"(?<!{_SPACED_LETTER})"
        for word, following in zip(self.words, self.words[1:], strict=False):
            may_touch = is_unspaced(word) != is_unspaced(following)
            pattern += f"{re.escape(word)}[{SEPARATORS}]{'*+' if may_touch else '++'}"
        pattern += re.escape(self.words[-1])
        if is_unspaced(self.words[-1]):
            return pattern
        return pattern + (f"{_SPACED_LETTER}*" if self.is_prefix else f"(?!{_SPACED_LETTER})")


def parse_query(typed: str) -> list[Phrase]:
    """The phrases that an entry must all hold. Only quotes and a final * have a meaning of their own."""
    if len(typed) > LONGEST_QUERY:
        raise WrongUsage(f"The search has {len(typed):,} characters, and the limit is {LONGEST_QUERY}.")
    parts = (quoted or bare for quoted, bare in _PHRASE.findall(typed))
    phrases = (Phrase(tuple(words_of(part)), bool(re.search(r"\w\*$", part))) for part in parts)
    return list(dict.fromkeys(phrase for phrase in phrases if phrase.words))


def pattern_for_any(phrases: Iterable[Phrase]) -> re.Pattern[str]:
    """The longest is tried first."""
    patterns = sorted((phrase.as_pattern() for phrase in phrases), key=len, reverse=True)
    return re.compile("|".join(patterns))


def keyword_test(keyword: str) -> Callable[[str], bool]:
    """Whether a folded text holds a merged feed's keyword.

    It is matched as a phrase in a search is. Nobody looks over the results, so .NET also needs its dot.
    """
    keyword = one_line(keyword)
    words, as_typed = tuple(words_of(keyword)), folded(keyword).strip()
    if not words:
        return lambda text: bool(as_typed) and as_typed in one_line(text)
    pattern = Phrase(words).as_pattern()
    if _MARKED_WORD.match(keyword):
        pattern = f"(?<!{_SPACED_LETTER}){re.escape(keyword[0])}{pattern}"
    search = re.compile(pattern).search
    return lambda text: words[0] in text and bool(search(text))
