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
_SIGNED_WORD = re.compile(r"[.#@$]\w")


class Phrase(NamedTuple):
    """Folded words that must follow each other. Most phrases have only one."""

    words: tuple[str, ...]
    is_prefix: bool = False  # the last word may go on
    is_quoted: bool = False
    sign: str = ""  # that was typed before it, as in .NET or #rust
    forms: tuple[str, ...] = ()  # other words that will do for its only one

    def as_fts5(self) -> str:
        """In the index's query syntax. A word holds no ASCII punctuation, so there is nothing to escape."""
        if self.forms:
            return "({})".format(" OR ".join(f'"{word}"' for word in (*self.words, *self.forms)))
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
        pattern += f"(?:{'|'.join(map(re.escape, (self.words[-1], *self.forms)))})"
        if is_unspaced(self.words[-1]):
            return pattern
        return pattern + (f"{_SPACED_LETTER}*" if self.is_prefix else f"(?!{_SPACED_LETTER})")


def parse_query(typed: str) -> list[Phrase]:
    """The phrases that an entry must all hold. Only quotes and a final * have a meaning of their own."""
    if len(typed) > LONGEST_QUERY:
        raise WrongUsage(f"The search has {len(typed):,} characters, and the limit is {LONGEST_QUERY}.")
    phrases = (_phrase(quoted or bare, bool(quoted)) for quoted, bare in _PHRASE.findall(typed))
    return list(dict.fromkeys(phrase for phrase in phrases if phrase.words))


def _phrase(typed: str, is_quoted: bool) -> Phrase:
    sign = typed[0] if _SIGNED_WORD.match(typed) else ""
    return Phrase(tuple(words_of(typed)), bool(re.search(r"\w\*$", typed)), is_quoted, sign)


def pattern_for_any(phrases: Iterable[Phrase]) -> re.Pattern[str]:
    """The longest is tried first. With no phrases it finds nothing."""
    patterns = sorted({phrase.as_pattern() for phrase in phrases}, key=len, reverse=True)
    return re.compile("|".join(patterns) or "(?!)")


def keyword_test(keyword: str) -> Callable[[str], bool]:
    """Whether a folded text holds a merged feed's keyword.

    It is matched as a phrase in a search is. Nobody looks over the results, so .NET also needs its dot.
    """
    keyword = one_line(keyword)
    words, as_typed = tuple(words_of(keyword)), folded(keyword).strip()
    if not words:
        return lambda text: bool(as_typed) and as_typed in one_line(text)
    pattern = Phrase(words).as_pattern()
    if _SIGNED_WORD.match(keyword):
        pattern = f"(?<!{_SPACED_LETTER}){re.escape(keyword[0])}{pattern}"
    search = re.compile(pattern).search
    return lambda text: words[0] in text and bool(search(text))
