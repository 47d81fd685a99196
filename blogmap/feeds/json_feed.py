"""JSON Feed 1 and 1.1. A value of the wrong type counts as missing."""

import json
from typing import Any

from blogmap.errors import BlogmapError
from blogmap.feeds.values import as_html, timestamp, web_link, whole_number
from blogmap.items.feeds import Enclosure, Entry, Feed


def read_json_feed(body: bytes) -> Feed | None:
    try:
        feed = json.loads(body.decode("utf-8-sig", "replace"), strict=False)
    except RecursionError:
        raise BlogmapError("The feed is nested too deeply to read.") from None
    except ValueError:
        return None
    if "jsonfeed.org" not in _text(feed, "version") or not isinstance(feed.get("items"), list):
        return None
    return Feed(
        title=_text(feed, "title"),
        site=_text(feed, "home_page_url"),
        entries=[_entry(item) for item in _objects(feed, "items")],
        older=_text(feed, "next_url"),
        author=_author(feed),
    )


def _entry(item: dict[str, Any]) -> Entry:
    return Entry(
        id=_text(item, "id"),
        link=_text(item, "url") or web_link("", _text(item, "id")),
        title=_text(item, "title"),
        content=_text(item, "content_html") or as_html(_text(item, "content_text")),
        summary=as_html(_text(item, "summary")),
        author=_author(item),
        published=timestamp(_text(item, "date_published")),
        updated=timestamp(_text(item, "date_modified")),
        categories=[tag for tag in _list(item, "tags") if isinstance(tag, str)],
        enclosures=[
            Enclosure(_text(one, "url"), _text(one, "mime_type"), whole_number(_text(one, "size_in_bytes")))
            for one in _objects(item, "attachments")
        ],
        external_url=_text(item, "external_url"),
    )


def _author(owner: dict[str, Any]) -> str:
    authors = _objects(owner, "authors") or _objects(owner, "author")
    return ", ".join(name for one in authors if (name := _text(one, "name")))


def _text(owner: dict[str, Any], name: str) -> str:
    value = owner.get(name)
    return str(value) if type(value) in (str, int, float) else ""


def _list(owner: dict[str, Any], name: str) -> list[Any]:
    value = owner.get(name)
    return value if isinstance(value, list) else [value]


def _objects(owner: dict[str, Any], name: str) -> list[dict[str, Any]]:
    return [one for one in _list(owner, name) if isinstance(one, dict)]
