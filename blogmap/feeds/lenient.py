"""RSS and Atom of any version and in any state, as feedparser reads them."""

import io
import re
import warnings
from calendar import timegm
from typing import Any

from blogmap.feeds.values import as_html, as_text, plausible, rss_title, timestamp, web_link, whole_number
from blogmap.items.feeds import Enclosure, Entry, Feed

_REFERENCE = re.compile(rb"&#(?:[xX]([0-9a-fA-F]+)|(\d+))")
# feedparser looks for an e-mail address in each name, in time that grows with the square of its length.
_LONG_NAME = re.compile(
    rb"(<(?:\w+:)?(?:author|creator|publisher|managingEditor|webMaster)>(?:<!\[CDATA\[)?[^<\]]{300})[^<\]]++",
    re.IGNORECASE,
)


def read_leniently(xml: bytes) -> Feed | None:
    import feedparser

    document = io.BytesIO(_REFERENCE.sub(_character_or_nothing, _LONG_NAME.sub(rb"\1", xml)))
    try:
        with warnings.catch_warnings(action="ignore"):
            parsed = feedparser.parse(document, sanitize_html=False, resolve_relative_uris=False)
    except Exception:  # it fails in many ways on markup that is beyond repair
        return None
    if not parsed.get("version"):
        return None
    head, atom = parsed.feed, parsed.version.startswith("atom")
    return Feed(
        title=_title(head, atom),
        site=_link(head),
        entries=[_entry(item, atom) for item in parsed.entries],
        ttl=60 * (whole_number(_text(head, "ttl")) or 0),
        older=_related(head, "prev-archive") or _related(head, "next"),
        generator=_text(head, "generator"),
        author=_author(head, atom),
    )


def _character_or_nothing(reference: re.Match[bytes]) -> bytes:
    """feedparser gives up on a whole feed for one reference to a character that does not exist."""
    digits = (reference[1] or reference[2]).lstrip(b"0")[:8] or b"0"
    code = int(digits, 16 if reference[1] else 10)
    return reference[0] if code < 0xD800 or 0xDFFF < code <= 0x10FFFF else b"&#xFFFD"


def _entry(item: Any, atom: bool) -> Entry:
    content = max(item.get("content") or [{}], key=lambda one: len(_text(one, "value")))
    summary, source = item.get("summary_detail") or {}, item.get("source") or {}
    return Entry(
        id=_text(item, "id"),
        link=_text(item, "feedburner_origlink"),
        proxy_link=_link(item),
        title=_title(item, atom),
        content=_html(content),
        summary=_html(summary),
        author=_author(item, atom),
        published=_moment(item, "published"),
        updated=_moment(item, "updated"),
        categories=[_text(tag, "term") for tag in _list(item, "tags")],
        enclosures=[_enclosure(one) for one in _list(item, "links") if one.get("rel") == "enclosure"],
        source_site=_link(source) or _text(source, "href"),
        source_title=_text(source, "title"),
        external_url=_related(item, "related"),
        base=_text(content, "base") or _text(summary, "base"),
    )


def _enclosure(link: Any) -> Enclosure:
    kind = _text(link, "type").replace("text/html", "")  # feedparser's default for any link
    return Enclosure(_text(link, "href"), kind, whole_number(_text(link, "length")))


def _link(owner: Any) -> str:
    """feedparser falls back on the id, which is a link only if it is a whole address."""
    link = _text(owner, "link")
    return _related(owner, "alternate") if link == owner.get("id") and not web_link("", link) else link


def _related(owner: Any, relation: str) -> str:
    return next((_text(one, "href") for one in _list(owner, "links") if one.get("rel") == relation), "")


def _moment(item: Any, name: str) -> float | None:
    """feedparser knows more spellings of dates, but takes zones such as CEST for UTC."""
    parsed = dict.get(item, f"{name}_parsed")
    return timestamp(_text(item, name)) or (plausible(timegm(parsed)) if isinstance(parsed, tuple) else None)


def _author(owner: Any, atom: bool) -> str:
    if not atom:
        return _text(owner, "author")
    names = (_text(one, "name") or _text(one, "email") for one in _list(owner, "authors"))
    return next(filter(None, names), "")


def _title(owner: Any, atom: bool) -> str:
    title = _text(owner, "title")
    if not atom:
        return rss_title(title)
    return as_text(title) if "html" in _text(owner.get("title_detail"), "type") else title


def _html(detail: Any) -> str:
    return as_html(_text(detail, "value")) if detail.get("type") == "text/plain" else _text(detail, "value")


# feedparser files an unknown element under its name, so any key can hold a value of any type.
def _text(owner: Any, name: str) -> str:
    value = dict.get(owner, name) if isinstance(owner, dict) else None
    return value if isinstance(value, str) else ""


def _list(owner: Any, name: str) -> list[Any]:
    value = dict.get(owner, name) if isinstance(owner, dict) else None
    return value if isinstance(value, list) else []
