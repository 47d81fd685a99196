"""The answers of WordPress's REST API."""

import json
from typing import Any

from blogmap.dates import iso_date
from blogmap.html.links import plain_text
from blogmap.posts.platforms.served import Served, served_post, version_of
from blogmap.text import one_line, printable

FIELDS = "id,link,date,modified,status,title,content"


def api_posts(body: bytes) -> list[Served] | None:
    """None if `body` is not a list of posts."""
    try:
        rows = json.loads(body)
        return list(map(_served, rows)) if isinstance(rows, list) else None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None


def _served(row: dict[str, Any]) -> Served:
    title, body = (printable(row[name]["rendered"]) for name in ("title", "content"))
    post = served_post(one_line(row["link"]), plain_text(title), iso_date(row["date"]), body)
    is_public = row.get("status", "publish") == "publish" and not row["content"].get("protected")
    return Served(
        str(row["id"]), version_of(post, row.get("modified"), is_public), post if is_public else None
    )
