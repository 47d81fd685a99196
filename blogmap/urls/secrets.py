"""The parts of an address that must not be shown: its password, and any key in its path or query."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from blogmap.urls.parts import origin_of, split

HIDDEN = "…"

_LOGIN = re.compile(r'(?<=://)(?:[^/?#\s"\\<>]|\\.)*@')
_LEADING_LOGIN = re.compile(r"^(\s*\w+://)([^/?#]*@)")
_LOGIN_WITHOUT_SCHEME = re.compile(r"^[^/:]*:[^/]*@")  # the colon tells it from a file named me@home.opml
_HOST_AND_MORE = re.compile(r"^(\w[^/?]*[.:][^/?]*[/?]).+")
_END = r"(?=[.,:;)]*(?:[\s<>\"]|$))"
_URL = re.compile(r"(https?://[^/?#\s]+)([^\s<>\"]*?)" + _END, re.IGNORECASE)
_TOKEN = re.compile(r"(?=\D*\d).{8,}")  # a folder's name is seldom so long and has a digit too
_WORD = re.compile(r"[^/?#&;=,'()]+")  # a message may put a quotation mark or a bracket after an address
_WITHOUT_SCHEME = re.compile(
    r"""(?<![\w./@:-])((?:[\w-]+\.)+[a-z]{2,}(?::\d+)?)([/?][^\s<>"]*?)""" + _END, re.IGNORECASE
)
# A key cannot be told from a folder's name, so only what many sites have in their addresses is let through.
_COMMON_WORD = re.compile(
    r"(?:(?:we)?blog|journal|posts?|notes|articles|archives?|news|writing|search|feeds?|rss2?|atom|index|default"
    r"|export|subscriptions|opml|api|paged?|format|key|token|[a-z]{1,2})(?:\.[a-z]{2,4})?|\d{1,4}|[~@]\w{1,20}",
    re.IGNORECASE,
)


def without_password(url: str) -> str:
    return _LEADING_LOGIN.sub(r"\1", url) if "@" in url else url


def has_password(url: str) -> bool:
    return url != without_password(url)


def without_passwords(text: str) -> str:
    """Prose, HTML or JSON without the user name and password of any address in it."""
    return _LOGIN.sub("", text) if "@" in text else text


def with_password_of(old: str, new: str) -> str:
    """`new` with the user name and password of `old`, if it is the same origin or its HTTPS twin."""
    login = _LEADING_LOGIN.match(old)
    same = origin_of(new) in (origin_of(old), origin_of(old.replace("http://", "https://", 1)))
    return new.replace("://", f"://{login[2]}", 1) if login and same else new


def host_alone(name: str) -> str:
    """Only the host of what may be an address without its scheme. Any other name stays as it is."""
    return _HOST_AND_MORE.sub(rf"\1{HIDDEN}", _LOGIN_WITHOUT_SCHEME.sub("", name))


def possible_keys(url: str) -> set[str]:
    """The words of an address's path and query that could be a key."""
    words = map(unquote, _WORD.findall(parts.rest)) if (parts := split(url)) else ()
    return {word for word in words if not _COMMON_WORD.fullmatch(word)}


def likely_keys(url: str) -> set[str]:
    """The words of its query that could be a key, and the tokens in its path."""
    query = unquote(url.partition("?")[2])
    return {word for word in possible_keys(url) if word in query or _TOKEN.fullmatch(word)}


def loses_a_key(old: str, new: str) -> bool:
    """Whether `new` lacks a password of `old`, a word of its query, or a token in its path."""
    return bool(likely_keys(old) - possible_keys(new)) or (has_password(old) and not has_password(new))


def without_keys(text: str) -> str:
    """For a message about what the user typed, in which any address may hold a key, and lack its scheme."""

    def hidden(url: re.Match[str]) -> str:
        return url[1] + _WORD.sub(lambda word: word[0] if _COMMON_WORD.fullmatch(word[0]) else HIDDEN, url[2])

    return _WITHOUT_SCHEME.sub(hidden, _URL.sub(hidden, without_passwords(text)))


class Secrets:
    """Keeps the keys in the user's own addresses out of a log, in whichever address they turn up."""

    def __init__(self) -> None:
        self._keys: set[str] = set()
        self._listed: set[str] = set()

    def add(self, url: str) -> None:
        self._keys |= possible_keys(url)

    def add_listed(self, urls: Iterable[str]) -> None:
        """Of so many addresses, only the likely keys are hidden in others too, or no word would be left."""
        for url in map(without_password, urls):
            self._listed.add(url)
            self._keys |= likely_keys(url)

    def hide(self, text: str) -> str:
        return _URL.sub(self._hidden_url, without_passwords(text))

    def hide_anywhere(self, text: str) -> str:
        """For an exception's text, which may hold any part of an address."""
        return re.sub(r"[\w%~+-]+(?:\.[\w%~+-]+)*", self._hidden_word, self.hide(text))

    def _hidden_url(self, url: re.Match[str]) -> str:
        if url[0] in self._listed:
            return without_keys(url[0])
        return url[1] + _WORD.sub(self._hidden_word, url[2])

    def _hidden_word(self, word: re.Match[str]) -> str:
        return HIDDEN if unquote(word[0]) in self._keys else word[0]
