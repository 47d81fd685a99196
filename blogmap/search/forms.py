"""The other forms of a word, such as its plural.

The index holds words as they were written. A search looks among them for those that share a stem, so polls
spend nothing on stemming, and an exact match can be told from the rest.
"""

from collections.abc import Callable, Iterable
from os.path import commonprefix

import Stemmer

from blogmap.search.query import Phrase

SHORTEST_INFLECTED = 3  # letters; a shorter word is more likely an abbreviation, such as AI
_NORWEGIAN = {"nb": "no", "nn": "no"}  # Snowball has one stemmer for both standards


def stemming_language(tag: str) -> str:
    """For a feed's language, such as pt-br. English stands in for one that is not given or has no stemmer."""
    code = tag.partition("-")[0]
    try:
        Stemmer.Stemmer(code := _NORWEGIAN.get(code, code), 0)
    except (KeyError, UnicodeError):
        return "en"
    return code


def with_other_forms(phrase: Phrase, language: str, words_from: Callable[[str], Iterable[str]]) -> Phrase:
    """`words_from` gives the known words that begin in some way. Only a lone, unquoted word has forms."""
    word = phrase.words[0]
    is_exact = phrase.is_quoted or phrase.is_prefix or len(phrase.words) > 1
    if is_exact or len(word) < SHORTEST_INFLECTED or not word.isalpha():
        return phrase
    stem_of = Stemmer.Stemmer(language, 0).stemWord
    stem = stem_of(word)
    beginning = commonprefix([word, stem])  # noqa: RUF071 (these are no paths)
    if beginning.endswith(("e", "i", "y")):  # which may give way: tries and trying, make and making
        beginning = beginning[:-1]
    known = words_from(beginning) if len(beginning) > 1 else ()
    return phrase._replace(forms=tuple(form for form in known if form != word and stem_of(form) == stem))
