"""RSS and Atom, as feedparser reads them."""

import io
from calendar import timegm
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from blogmap.feeds.values import as_html, byte_count, web_link
from blogmap.items.feeds import Enclosure, Entry, Feed
from blogmap.text import one_line, printable


def read_xml_feed(xml: bytes, url: str) -> Feed | None:
    import feedparser

    try:
        parsed = feedparser.parse(io.BytesIO(xml), sanitize_html=False, resolve_relative_uris=False)
    except Exception:
        return None
    if not parsed.get("version"):
        return None
    head = parsed.feed
    return Feed(
        title=_title(head),
        site=web_link(url, head.get("link")),
        entries=[_entry(one, url) for one in parsed.entries],
        ttl=60 * (byte_count(head.get("ttl")) or 0),
        older=web_link(url, _related(head, "prev-archive") or _related(head, "next")),
        generator=one_line(head.get("generator") or ""),
        author=one_line(head.get("author") or ""),
    )


def _entry(item: Any, url: str) -> Entry:
    own = web_link(url, item.get("link") if _related(item, "alternate") else "") or web_link(
        "", item.get("link")
    )
    link = web_link(url, item.get("feedburner_origlink")) or own
    content = max(map(_html, item.get("content") or [{}]), key=len)
    summary = _html(item.get("summary_detail") or {})
    source = item.get("source") or {}
    return Entry(
        id=printable(item.get("id") or ""),
        link=link,
        proxy_link=own if own != link else "",
        title=_title(item),
        content=content,
        summary=summary if summary != content else "",
        author=one_line(item.get("author") or ""),
        published=_moment(item, "published"),
        updated=_moment(item, "updated"),
        categories=[name for tag in item.get("tags") or [] if (name := one_line(tag.get("term") or ""))],
        enclosures=[
            Enclosure(href, one_line(one.get("type") or ""), byte_count(one.get("length")))
            for one in item.get("enclosures") or []
            if (href := web_link(url, one.get("href")))
        ],
        source_site=web_link(url, source.get("link") or source.get("href")),
        base=link or url,
    )


def _moment(item: Any, name: str) -> float | None:
    parsed = dict.get(item, f"{name}_parsed")
    return timegm(parsed) if parsed and 1970 < parsed[0] < 3000 else None


def _related(owner: Any, relation: str) -> str:
    return next((one.get("href") or "" for one in owner.get("links") or [] if one.get("rel") == relation), "")


def _html(detail: Any) -> str:
    value = printable(detail.get("value") or "")
    return as_html(value) if detail.get("type") == "text/plain" else value


def _title(owner: Any) -> str:
    html = _html(owner.get("title_detail") or {}).replace("<br>", " ")
    return one_line(LexborHTMLParser(html).text() if "<" in html or "&" in html else html)
