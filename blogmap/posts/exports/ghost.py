"""Ghost's JSON export, of any version."""

import re
from collections.abc import Iterator
from typing import Any

from blogmap.items.posts import Post
from blogmap.posts.exports.blog import YES, Blog, stored_date
from blogmap.posts.exports.documents import Document

_MARK = re.compile(r'\s*\{\s*"(?:db"\s*:\s*\[|(?:meta|data)"\s*:\s*\{)')
_POST_FIELD = (["db", None, "data", "posts", None], ["data", "posts", None])  # None: any item of an array


def is_ghost(head: str) -> bool:
    return bool(_MARK.match(head))


def read_ghost(document: Document, blog: Blog) -> Iterator[Post]:
    for row in _rows(document):
        is_page = row.get("type", "post") != "post" or row.get("page", "").lower() in YES
        if row.get("status") == "published" and not is_page:
            body = row.get("html", "").replace("__GHOST_URL__/", blog.root)
            link = row.get("slug", "") and row["slug"] + "/"
            yield blog.post(link, row.get("title", ""), stored_date(row.get("published_at", "")), body)


def _rows(document: Document) -> Iterator[dict[str, str]]:
    """The plain values of each post. ijson's own paths would cost the square of the depth."""
    path: list[str | None] = []
    row: dict[str, str] = {}
    for event, value in _events(document):
        if event in ("start_map", "start_array"):
            path.append(None)
            document.check_nesting(len(path))
        elif event == "map_key":
            path[-1] = value
        elif event in ("end_map", "end_array"):
            path.pop()
            if row and path in _POST_FIELD:
                yield row
                row = {}
        elif value is not None and len(path) in (4, 6) and path[:-1] in _POST_FIELD:
            row[path[-1] or ""] = str(value)


def _events(document: Document) -> Iterator[tuple[str, Any]]:
    import ijson

    events, unfinished = ijson.sendable_list(), 0
    parser = ijson.basic_parse_coro(events, use_float=True)
    try:
        for chunk in filter(None, document.chunks()):
            parser.send(chunk.encode())
            document.check_size(unfinished := 0 if events else unfinished + len(chunk))
            yield from events
            events.clear()
        parser.close()
    except (ijson.JSONError, UnicodeError):
        document.refuse("is cut short or is not valid JSON. Export the blog again.")
