"""From text to the words that it is searched by.

Chinese, Japanese and Thai put no spaces between words, and Korean joins its particles to them. Such text is
indexed as overlapping pairs of characters, so that any part of it can be found with no dictionary.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache
from operator import add

from blogmap.text import HANGUL, UNSPACED_SCRIPTS

UNSPACED = UNSPACED_SCRIPTS + HANGUL
# In folded text. SQLite's `ascii` tokenizer, which reads it for the index, has the same rule.
SEPARATORS = r"\x00-\x2f\x3a-\x60\x7b-\x7f"

_WORD = re.compile(f"[^{SEPARATORS}]+")
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f][^\x00-\x7f]*")  # which is found faster than with a +
_UNSPACED_RUN = re.compile(f"[{UNSPACED}]+")
_HALF_WIDTH_KANA = re.compile("[\uff66-\uff9f]+")
# Accents; the vowel points of Hebrew and Arabic; and what only changes the look of a character.
_OPTIONAL = re.compile(
    "[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0640"
    "\u064b-\u065f\u0670\xad\u200c-\u200f\u2060\ufe00-\ufe0f\ufeff\U000e0100-\U000e01ef]"
)
# Unicode does not take these apart. Ukrainian and Russian count й and ї as letters of their own.
_SPELT_AS = {
    "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "ʼ": " ",
    "й": "й", "ї": "ї", "＋": "+", "＃": "#",
}  # fmt: skip
# The signs of C++, C# and F# become letters, or all three would be found as one letter.
_SIGNS = (  # folding leaves neither letter in any text
    ("+", re.compile(r"\+(?<=\b[a-z].)(?=\+)", re.ASCII), "⁺"),
    ("#", re.compile(r"#(?<=\b[a-z].)(?!\w)", re.ASCII), "﹟"),
)


class _Folds(dict[int, str]):
    def __missing__(self, code: int) -> str:
        self[code] = _fold_character(chr(code))
        return self[code]


_FOLDS = _Folds()


def composed(text: str) -> str:
    """With each letter as one character wherever Unicode has one, so that each can be folded alone."""
    if text.isascii():
        return text
    text = _HALF_WIDTH_KANA.sub(lambda kana: unicodedata.normalize("NFKC", kana[0]), text)
    return unicodedata.normalize("NFC", text)


def folded_characters(text: str) -> Iterator[str]:
    """What each character of a `composed` text becomes, to find a word's position in it."""
    return map(_FOLDS.__getitem__, map(ord, text))


def folded(text: str) -> str:
    """In lower case, without accents, and with no punctuation but ASCII's."""
    return _fold(text, _folded_run)


def indexed(text: str) -> str:
    """Text as the index takes it: folded, and with unspaced characters in pairs."""
    return _fold(text, _indexed_run)


def words_of(text: str) -> list[str]:
    """Its folded words. A run of unspaced characters is one."""
    return _WORD.findall(_UNSPACED_RUN.sub(r" \g<0> ", folded(text)))


def is_unspaced(word: str) -> bool:
    return bool(_UNSPACED_RUN.match(word))


def pairs(run: str) -> list[str]:
    """Each character with the next, and then the last alone, so that every character begins a term."""
    return [*map(add, run, run[1:]), run[-1]]


def _fold(text: str, fold_run: Callable[[str], str]) -> str:
    """Most text is nearly all ASCII, with the same few quotes and accents again and again."""
    if not text.isascii():
        text = _BEYOND_ASCII.sub(lambda run: fold_run(run[0]), text)
    text = text.lower()
    for sign, in_a_name, letter in _SIGNS:
        if sign in text:
            text = in_a_name.sub(letter, text)
    return text


def _folded_run(run: str) -> str:
    return composed(run).translate(_FOLDS)


@lru_cache(maxsize=1024)
def _indexed_run(run: str) -> str:
    return _UNSPACED_RUN.sub(lambda unspaced: f" {' '.join(pairs(unspaced[0]))} ", _folded_run(run))


def _fold_character(character: str) -> str:
    category = unicodedata.category(character)
    if character.isascii():
        return character.lower()
    if _OPTIONAL.match(character):
        return ""
    if spelling := _SPELT_AS.get(character.lower()):
        return spelling
    if category == "So":  # an emoji is a word
        return f" {character} "
    if category[0] not in "LM" and category not in ("Nd", "Nl", "Cn"):
        return " "
    if _UNSPACED_RUN.match(character):
        return character
    bare = _OPTIONAL.sub("", unicodedata.normalize("NFKD", character)).casefold()
    return unicodedata.normalize("NFC", "".join(_SPELT_AS.get(letter, letter) for letter in bare))
