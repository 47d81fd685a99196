"""The JSON that Ghost's editors store, Lexical and the older Mobiledoc, as HTML with the same links."""

import json
from typing import Any

from blogmap.html.links import anchor_to
from blogmap.posts.exports.markdown import markdown_as_html

MEMBERS_CARD = "kg-gated-block:begin nonMember:false"  # as Ghost marks it in HTML
_NOT_ON_THE_WEB = ("email", "email-cta")
_ADDRESS_FIELDS = ("url", "href", "buttonUrl", "productUrl")
_HTML_FIELDS = (
    "html", "caption", "calloutText", "heading", "content", "header", "subheader", "productDescription",
    "textValue",
)  # fmt: skip
_MOBILEDOC_TEXT, _MOBILEDOC_LIST, _MOBILEDOC_CARD = 1, 3, 10  # the kinds of section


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
