"""What a body cites by embedding it: frames, quoted posts, and the cards of Substack."""

import json
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import parse_qs

from selectolax.lexbor import LexborHTMLParser, LexborNode

from blogmap.items.posts import Link
from blogmap.urls import address, host_of, web_address, without_tracking

# For a service that is named with an id alone, as in [youtube ID] or {{< vimeo ID >}}.
_ADDRESS_BY_ID = {
    "youtube": "https://www.youtube.com/watch?v={}",
    "vimeo": "https://vimeo.com/{}",
    "dailymotion": "https://www.dailymotion.com/video/{}",
    "videopress": "https://videopress.com/v/{}",
    "wpvideo": "https://videopress.com/v/{}",
    "ted": "https://www.ted.com/talks/view/id/{}",
    "slideshare": "https://www.slideshare.net/slideshow/embed_code/{}",
    "archiveorg": "https://archive.org/details/{}",
    "gist": "https://gist.github.com/{}",
    "instagram": "https://www.instagram.com/p/{}/",
    **dict.fromkeys(("tweet", "twitter", "x"), "https://twitter.com/i/status/{}"),
}
SERVICES = frozenset(_ADDRESS_BY_ID)

# An element that embeds something, and the attribute that holds its address.
_EMBEDS = {
    "iframe[data-src]": "data-src",  # loaded lazily, with a blank src
    "iframe[src]:not([data-src])": "src",
    "embed[src]": "src",
    "object[data]": "data",
    "object > param[name=movie]": "value",
    "script[src*='//gist.github.com/']": "src",
    "blockquote[class*=embed][cite]": "cite",
    "blockquote[data-instgrm-permalink]": "data-instgrm-permalink",
    "blockquote[data-embed-url]": "data-embed-url",
    ".fb-post[data-href], .fb-video[data-href]": "data-href",
}
_CARD = "[data-attrs]:not(img, [class*=subscri])"
_ANY_EMBED = ", ".join([*_EMBEDS, _CARD])
_MOST_HOSTS = 50  # whose links are looked for in one page
_WORDPRESS_FRAME = re.compile(r"(?:(?<=/)embed/?|[?&]embed=true)(?:[#?]+secret=\w+)*$")


def address_by_id(service: str, identifier: str) -> str:
    """The page of a video, a gist or a post. Empty if the service is unknown or that is no id."""
    is_id = re.fullmatch(r"[\w-]+(?:/[\w-]+)?", identifier)
    return _ADDRESS_BY_ID.get(service.lower(), "").format(identifier) if is_id else ""


def embedded_links(page: LexborHTMLParser) -> Iterator[tuple[LexborNode, Link]]:
    """Each embed with one link, however many elements it is made of, unless the page has that link already.

    A quoted post often comes with a link to itself.
    """
    linked, hosts = set[str](), set[str]()  # a page may have hundreds of links, and few to those hosts
    done = set[int]()  # embeds that have given their link, and the elements inside them
    for node in page.css(_ANY_EMBED):
        if node.mem_id not in done and (link := _card_link(node) or _element_link(node)):
            done.update(inner.mem_id for inner in node.traverse())
            if (host := host_of(link.url)) not in hosts and len(hosts) < _MOST_HOSTS:
                hosts.add(host)
                anchors = page.css(f'a[href*="{host}" i]')
                linked.update(address(without_tracking(anchor.attrs.sget("href"))) for anchor in anchors)
            if (embedded := address(without_tracking(link.url))) not in linked:
                linked.add(embedded)
                yield node, link


def is_visitor_counter(frame: LexborNode) -> bool:
    """A frame too small to see embeds nothing."""
    return not {frame.attrs.sget("width"), frame.attrs.sget("height")}.isdisjoint(("0", "1"))


def _element_link(node: LexborNode) -> Link | None:
    if is_visitor_counter(node):
        return None
    written = next(filter(None, map(node.attrs.sget, _EMBEDS.values())), "")
    url = web_address(written, "https") if "//" in written else ""
    if host_of(url) == "cdn.embedly.com":  # Medium's frame around another site's player
        query = parse_qs(url.partition("?")[2])
        url = (query.get("url") or query.get("src") or [url])[0]
    if node.tag == "script":
        url = url.partition(".js")[0]
    elif "secret=" in url or "wp-embedded-content" in node.attrs.sget("class"):
        url = _WORDPRESS_FRAME.sub("", url)
    return Link(url, node.attrs.sget("title")) if url else None


def _card_link(node: LexborNode) -> Link | None:
    """Substack writes an embed as an element with JSON in it, and its scripts draw the rest."""
    try:
        card = json.loads(node.attrs.sget("data-attrs") or "0")
    except (ValueError, RecursionError):
        return None
    if not isinstance(card, dict):
        return None
    url = web_address(_text(card, "canonical_url", "url", "base_url"), "https")
    url = url or _card_address(card, node.attrs.sget("class"))
    return Link(url, _text(card, "title", "name")) if url else None


def _card_address(card: dict[str, Any], kind: str) -> str:
    """For the cards that hold an id in place of an address."""
    if "mention" in kind and (person := _text(card, "id")):
        return f"https://substack.com/profile/{person}"
    if "bluesky" in kind and (author := _text(card, "authorHandle", "authorDid")):
        return f"https://bsky.app/profile/{author}/post/{_text(card, 'postId')}"
    return address_by_id(kind.partition("-")[0], _text(card, "videoId", "instagram_id"))


def _text(card: dict[str, Any], *names: str) -> str:
    return next((str(card[name]) for name in names if card.get(name) and type(card[name]) in (str, int)), "")
