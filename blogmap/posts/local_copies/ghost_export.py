"""Ghost's JSON export, of any version, with the JSON that its editors store: Lexical and Mobiledoc."""

import json
import re
from collections.abc import Iterator
from typing import Any

from blogmap.html.hyperlinks import anchor_to
from blogmap.items.posts import Post
from blogmap.posts.local_copies.blog import YES, ExportedBlog, stored_date
from blogmap.posts.local_copies.documents import Document, Documents, files_that_begin
from blogmap.posts.local_copies.markdown import markdown_as_html
from blogmap.replies.api_json import WRONG_SHAPE

MEMBERS_CARD = "kg-gated-block:begin nonMember:false"  # as Ghost marks it in HTML
_NOT_ON_THE_WEB = ("email", "email-cta")
_ADDRESS_FIELDS = ("url", "href", "buttonUrl", "productUrl")
_HTML_FIELDS = (
    "html", "caption", "calloutText", "heading", "content", "header", "subheader", "productDescription",
    "textValue",
)  # fmt: skip
_MOBILEDOC_TEXT, _MOBILEDOC_LIST, _MOBILEDOC_CARD = 1, 3, 10  # the kinds of section

_MARK = re.compile(r'\s*\{\s*"(?:db"\s*:\s*\[|(?:meta|data)"\s*:\s*\{)')
_POST_FIELD = (["db", None, "data", "posts", None], ["data", "posts", None])  # None: any item of an array
_DEPTHS_OF_A_FIELD = {len(path) + 1 for path in _POST_FIELD}
_PRIVATE_SITE = re.compile(r'"key"\s*:\s*"is_private"\s*,\s*"value"\s*:\s*"?true')
_LONGEST_SETTING = 200  # characters, with indentation


def lexical_as_html(stored: str) -> str:
    return _lexical_node(json.loads(stored)["root"])


def mobiledoc_as_html(stored: str) -> str:
    mobiledoc, html = json.loads(stored), []
    for kind, *section in mobiledoc["sections"]:
        if kind == _MOBILEDOC_CARD:
            html.append(_card(*mobiledoc["cards"][section[0]][:2]))
        elif kind in (_MOBILEDOC_TEXT, _MOBILEDOC_LIST):
            for markers in section[1] if kind == _MOBILEDOC_LIST else [section[1]]:
                html += _mobiledoc_links(markers, mobiledoc.get("markups", []))
    return "".join(html)


def _lexical_node(node: dict[str, Any]) -> str:
    if node.get("type") in ("link", "autolink"):
        return anchor_to(node.get("url") or "", _lexical_text(node))
    if "children" in node:
        return "".join(map(_lexical_node, node["children"]))
    return _card(node.get("type", ""), node)


def _lexical_text(node: dict[str, Any]) -> str:
    return node.get("text") or "".join(map(_lexical_text, node.get("children", [])))


def _mobiledoc_links(markers: list[Any], markups: list[Any]) -> list[str]:
    """A marker is a run of text, with the markups that open before it and the number that close after it."""
    links: list[tuple[str, list[str]]] = []
    depth = link_depth = 0
    for is_atom, opened, closed, text in markers:
        for tag, *attributes in (markups[number] for number in opened):
            depth += 1
            if tag == "a" and attributes and "href" in (pairs := attributes[0]):
                links.append((pairs[pairs.index("href") + 1], []))
                link_depth = depth
        if link_depth and not is_atom:
            links[-1][1].append(text)
        depth -= closed
        if depth < link_depth:
            link_depth = 0
    return [anchor_to(url, "".join(words)) for url, words in links]


def _card(kind: str, card: dict[str, Any]) -> str:
    """Both editors give a card the same fields."""
    web = card["visibility"].get("web", {}) if isinstance(card.get("visibility"), dict) else {}
    is_hidden = web.get("nonMember") is False
    if kind in _NOT_ON_THE_WEB or (is_hidden and not web.get("memberSegment")):
        return ""
    title = (card.get("metadata") or {}).get("title") or card.get("buttonText") or ""
    html = [anchor_to(card[field], title) for field in _ADDRESS_FIELDS if card.get(field)]
    is_embed = kind == "embed" and html  # its HTML is the player for that address
    html += [card[field] for field in (["caption"] if is_embed else _HTML_FIELDS) if card.get(field)]
    if markdown := card.get("markdown"):
        html.append(markdown_as_html(markdown))
    return f"<!--{MEMBERS_CARD}-->" * is_hidden + "".join(html)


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
