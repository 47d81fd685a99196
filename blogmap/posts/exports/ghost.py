"""Ghost's JSON export, of any version."""

import re
from collections.abc import Iterator
from typing import Any

from blogmap.items.posts import Post
from blogmap.posts.exports.blog import YES, ExportedBlog, stored_date
from blogmap.posts.exports.documents import Document, Documents, files_that_begin
from blogmap.posts.exports.ghost_editors import MEMBERS_CARD, lexical_as_html, mobiledoc_as_html
from blogmap.posts.exports.markdown import markdown_as_html
from blogmap.replies.json_fields import WRONG_SHAPE

_MARK = re.compile(r'\s*\{\s*"(?:db"\s*:\s*\[|(?:meta|data)"\s*:\s*\{)')
_POST_FIELD = (["db", None, "data", "posts", None], ["data", "posts", None])  # None: any item of an array
_DEPTHS_OF_A_FIELD = {len(path) + 1 for path in _POST_FIELD}
_PRIVATE_SITE = re.compile(r'"key"\s*:\s*"is_private"\s*,\s*"value"\s*:\s*"?true')
_LONGEST_SETTING = 200  # characters, with indentation


def find(documents: Documents) -> Documents:
    return files_that_begin(documents, lambda head: bool(_MARK.match(head)))


def read(documents: Documents, blog: ExportedBlog) -> Iterator[Post]:
    for document in documents.values():
        is_private_site = _is_private_site(document)
        for row in _rows(document):
            is_page = row.get("type", "post") != "post" or row.get("page", "").lower() in YES
            if row.get("status") != "published" or is_page:
                continue
            link = row.get("slug", "") and row["slug"] + "/"
            published = stored_date(row.get("published_at", ""))
            body = _body(document, row).replace("__GHOST_URL__/", blog.root)
            members_only = is_private_site or is_for_members(row.get("visibility", ""), body)
            yield blog.post(link, row.get("title", ""), published, body, members_only=members_only)


def is_for_members(visibility: str, body: str) -> bool:
    """Whether the post, or a card in it, is kept from visitors who have not signed in."""
    return visibility.lower() not in ("public", "") or MEMBERS_CARD in body


def _is_private_site(document: Document) -> bool:
    """Whether the whole site is behind a password. That setting comes after the posts."""
    tail = ""
    for chunk in document.chunks():
        if _PRIVATE_SITE.search(text := tail + chunk):
            return True
        tail = text[-_LONGEST_SETTING:]
    return False


def _body(document: Document, row: dict[str, str]) -> str:
    """Ghost's own exports have HTML. A file made for importing may have only what its editors store."""
    if html := row.get("html"):
        return html
    try:
        if lexical := row.get("lexical"):
            return lexical_as_html(lexical)
        if mobiledoc := row.get("mobiledoc"):
            return mobiledoc_as_html(mobiledoc)
    except WRONG_SHAPE:
        document.refuse(f'has no readable text for "{row.get("title", "")[:80]}". Export the blog again.')
    return markdown_as_html(row.get("markdown", ""))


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
        elif value is not None and len(path) in _DEPTHS_OF_A_FIELD and path[:-1] in _POST_FIELD:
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
