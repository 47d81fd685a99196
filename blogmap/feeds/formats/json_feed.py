"""JSON Feed 1 and 1.1. A value of the wrong type counts as missing."""

import json
from typing import Any

from blogmap.errors import BlogmapError
from blogmap.feeds.field_values import as_html, language_tag, people, timestamp, web_link, whole_number
from blogmap.feeds.formats.extensions import Extension, add_media
from blogmap.items.parsed_feeds import Enclosure, Entry, Feed


def read_json_feed(body: bytes) -> Feed | None:
    try:
        feed = json.loads(body.decode("utf-8-sig", "replace"), strict=False)
    except RecursionError:
        raise BlogmapError("The feed is nested too deeply to read.") from None
    except ValueError:
        return None
    if "jsonfeed.org" not in _text(feed, "version") or not isinstance(feed.get("items"), list):
        return None
    language = language_tag(_text(feed, "language"))
    return Feed(
        title=_text(feed, "title"),
        site=_text(feed, "home_page_url"),
        entries=[_entry(item, language) for item in _objects(feed, "items")],
        older=_text(feed, "next_url"),
        authors=_authors(feed),
        description=_text(feed, "description"),
        language=language,
    )


def _entry(item: dict[str, Any], language: str) -> Entry:
    author, *coauthors = _authors(item) or [""]
    entry = Entry(
        id=_text(item, "id"),
        link=_text(item, "url") or web_link("", _text(item, "id")),
        title=_text(item, "title"),
        content=_text(item, "content_html") or as_html(_text(item, "content_text")),
        summary=as_html(_text(item, "summary")),
        author=author,
        coauthors=coauthors,
        published=timestamp(_text(item, "date_published"), language),
        updated=timestamp(_text(item, "date_modified"), language),
        categories=[tag for tag in _list(item, "tags") if isinstance(tag, str)],
        enclosures=[
            Enclosure(
                _text(file, "url"), _text(file, "mime_type"), whole_number(_text(file, "size_in_bytes"))
            )
            for file in _objects(item, "attachments")
        ],
        external_url=_text(item, "external_url"),
    )
    add_media(entry, [Extension("image", {"url": _text(item, "image"), "medium": "image"})])
    return entry


def _authors(owner: dict[str, Any]) -> list[str]:
    return people(_text(author, "name") for author in _objects(owner, "authors") or _objects(owner, "author"))


def _text(owner: dict[str, Any], name: str) -> str:
    value = owner.get(name)
    return str(value) if type(value) in (str, int, float) else ""


def _list(owner: dict[str, Any], name: str) -> list[Any]:
    value = owner.get(name)
    return value if isinstance(value, list) else [value]


def _objects(owner: dict[str, Any], name: str) -> list[dict[str, Any]]:
    return [value for value in _list(owner, name) if isinstance(value, dict)]
