"""JSON Feed 1 and 1.1. A value of the wrong type counts as missing."""

import json
from typing import Any

from blogmap.errors import BlogmapError
from blogmap.feeds.values import as_html, byte_count, timestamp, web_link
from blogmap.items.feeds import Enclosure, Entry, Feed
from blogmap.text import one_line, printable


def read_json_feed(body: bytes, url: str) -> Feed | None:
    try:
        feed = json.loads(body.decode("utf-8-sig", "replace"), strict=False)
    except RecursionError:
        raise BlogmapError("The feed is nested too deeply to read.") from None
    except ValueError:
        return None
    if "jsonfeed.org" not in _text(feed, "version") or not isinstance(feed.get("items"), list):
        return None
    return Feed(
        title=one_line(_text(feed, "title")),
        site=web_link(url, _text(feed, "home_page_url")),
        entries=[_entry(item, url) for item in _objects(feed, "items")],
        older=web_link(url, _text(feed, "next_url")),
        author=_author(feed),
    )


def _entry(item: dict[str, Any], url: str) -> Entry:
    link = web_link(url, _text(item, "url"))
    return Entry(
        id=_text(item, "id"),
        link=link,
        title=one_line(_text(item, "title")),
        content=_text(item, "content_html") or as_html(_text(item, "content_text")),
        summary=as_html(_text(item, "summary")),
        author=_author(item),
        published=timestamp(_text(item, "date_published")),
        updated=timestamp(_text(item, "date_modified")),
        categories=[one_line(tag) for tag in _list(item, "tags") if isinstance(tag, str)],
        enclosures=[
            Enclosure(href, one_line(_text(one, "mime_type")), byte_count(_text(one, "size_in_bytes")))
            for one in _objects(item, "attachments")
            if (href := web_link(url, _text(one, "url")))
        ],
        external_url=web_link(url, _text(item, "external_url")),
        base=link or url,
    )


def _author(owner: dict[str, Any]) -> str:
    authors = _objects(owner, "authors") or _objects(owner, "author")
    return ", ".join(name for one in authors if (name := one_line(_text(one, "name"))))


def _text(owner: dict[str, Any], name: str) -> str:
    value = owner.get(name)
    return printable(str(value)).strip() if type(value) in (str, int, float) else ""


def _list(owner: dict[str, Any], name: str) -> list[Any]:
    value = owner.get(name)
    return value if isinstance(value, list) else [value]


def _objects(owner: dict[str, Any], name: str) -> list[dict[str, Any]]:
    return [one for one in _list(owner, name) if isinstance(one, dict)]
