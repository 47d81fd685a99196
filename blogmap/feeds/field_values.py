"""The values that every feed format holds: addresses, dates, numbers, names and text."""

import re
from collections.abc import Iterable
from datetime import UTC
from html import escape, unescape

from blogmap.dates import DAY, parse_date
from blogmap.text import one_line, printable
from blogmap.urls import absolute, host_of, web_address, without_password

LAST_MOMENT = 32_503_680_000  # the year 3000, which every system can still format

# A first segment with dots is a host if it begins with www., has a port, or ends as hosts do. Before a slash
# that is any word but a script's extension; with none it could be any file's, so only the commonest count.
_HOST_FIRST = re.compile(
    r"""www\.[\w-]+\.\w | (?:[\w-]++\.)++
    (?: [a-z]++:\d | (?!(?:php|aspx?|jsp|cgi|cfm|[sx]?html?|js|py|rb|app)/)[a-z]{2,}/
    | (?:com|org|net|edu|gov|io)(?:[?#]|$) )""",
    re.VERBOSE | re.IGNORECASE,
)
_BREAK = re.compile(r"</?(?:br|p|div|li|t[dh]|h\d|blockquote)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"<[a-zA-Z/!][^<>]*>")
_LONG_NUMBER = re.compile(r"&#\d{9,}")
_MAILBOX = re.compile(r"[^\s@]++@\S++ \((?P<after>.+)\)|(?P<before>.+) [(<][^\s@]++@\S+[)>]")
_LONGEST_NAME = 300

_WINDOWS_1252 = {byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(0x80, 0xA0)}
_WINDOWS_BYTES = {ord(character): byte for byte, character in _WINDOWS_1252.items()}
_MISREAD = re.compile(
    rf"[\x80-\x9f\xc2-\xf4](?:(?<=[\x80-\x9f])|[\x80-\xbf{''.join(_WINDOWS_1252.values())}])"
)


def web_link(base: str, href: str) -> str:
    """The absolute HTTP(S) address that `href` means, or empty. `blog.example/post` is not relative."""
    if not (href := href and printable(href).strip()):
        return ""
    if not href.startswith(("http://", "https://")):
        if (url := web_address(href)) and host_of(url) == host_of(base):
            href = web_address(href, base.partition(":")[0].lower())
        elif _HOST_FIRST.match(href):
            href = web_address(href)
    return href and without_password(absolute(base, href) or "")


def timestamp(text: str, language: str = "") -> float | None:
    """A date in a feed of this language, as Unix time. One with no zone is in UTC."""
    day_first = language not in ("", "en", "en-us")
    if not (moment := parse_date(text, day_first=day_first, language=language)):
        return None
    seconds = (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp() // 1
    return seconds if DAY < seconds < LAST_MOMENT else None  # engines write the year 1 or 1970 for "no date"


def language_tag(text: str) -> str:
    return one_line(text).lower().replace("_", "-")


def whole_number(text: str) -> int | None:
    text = text.strip()
    return int(text) if text.isdecimal() and len(text) < 19 else None


def people(authors: Iterable[str]) -> list[str]:
    """Each name once. RSS writes an author as `address (name)`."""
    names = (one_line(author)[:_LONGEST_NAME] for author in authors)
    return list(dict.fromkeys(filter(None, map(_without_mailbox, names))))


def _without_mailbox(author: str) -> str:
    mailbox = _MAILBOX.fullmatch(author) if "@" in author else None
    return mailbox["after"] or mailbox["before"] if mailbox else author


def unscrambled(text: str) -> str:
    """Undo what engines do to text: UTF-8 taken for Windows-1252, and that for Latin-1."""
    if text.isascii() or not _MISREAD.search(text):
        return text
    try:
        return text.translate(_WINDOWS_BYTES).encode("latin-1").decode().translate(_WINDOWS_1252)
    except UnicodeError:
        return text.translate(_WINDOWS_1252)


def as_html(text: str) -> str:
    return escape(text.strip(), quote=False).replace("\n", "<br>")


def as_text(html: str) -> str:
    """The words of some HTML. It builds no tree, so no markup can make it slow."""
    return " ".join(unescape(_LONG_NUMBER.sub("", _TAG.sub("", _BREAK.sub(" ", html)))).split())


def rss_title(title: str) -> str:
    """RSS does not say whether a title is text or HTML. An end tag or a reference means HTML."""
    return as_text(title) if re.search(r"</\w+>|&#?\w+;", title) else title
