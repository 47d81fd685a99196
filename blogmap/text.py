"""Other people's text, made safe to store, print and put in XML; and the scripts that it may be in."""

import re
from functools import lru_cache
from unicodedata import normalize

# Ranges for a regular expression. Thai, Lao, Burmese, Khmer, Chinese and Japanese put no space between words.
UNSPACED_SCRIPTS = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u3007\u3040-\u31ff\u3400-\u9fff\uf900-\ufaff"
    "\U00020000-\U0003ffff"
)
HANGUL = "\uac00-\ud7a3"  # Korean has spaces, but joins its particles to the word before
JOINED_SCRIPT = f"[{UNSPACED_SCRIPTS}{HANGUL}]"  # slow to compile, and seldom needed
UNSPACED_WORD_LENGTH = 2  # characters, about

_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Without the characters that XML or UTF-8 cannot hold, or that command a terminal."""
    is_plain = text.isprintable() or text.replace("\n", " ").isprintable()  # far faster than the pattern
    return text if is_plain else _UNWRITABLE.sub("", text)


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


@lru_cache(maxsize=4096)
def plain_key(name: str) -> str:
    """One spelling for next_page, nextPage, "Next page" and @next-page."""
    return re.sub(r"[\W_]", "", normalize("NFKC", name).lower())


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rsplit(" ", 1)[0] + "…"
