"""The feeds that a page names."""

import re

from selectolax.lexbor import LexborHTMLParser

from blogmap.html.links import base_of
from blogmap.urls import absolute, without_password

_FEED_TYPE = re.compile(r"rss|atom|rdf\+xml|feed\+json|(?:text|application)/xml$", re.IGNORECASE)
_NOT_A_FEED = re.compile(r"wp-json|rest_route|oembed|foaf|sitemap|\.opml|xmlrpc", re.IGNORECASE)
_COMMENTS_ADDRESS = re.compile(
    r"[/=_.-]comments?(?:[/_.?&-]|rss|$)|/wp-commentsrss|commentrss", re.IGNORECASE
)
_COMMENTS_TITLE = re.compile(
    r"(?:comments? (?:feed|on|for|rss|atom)\b|\bcomments\W*$|kommentar(?:e|-feed)|commentaires|comentarios"
    r"|comentários|commenti\b|reacties|komentarz|комментари|コメント|评论)",
    re.IGNORECASE,
)
_FEED_ADDRESS = re.compile(
    r"(?:[/.=_-](?:rss\d*|atom|feeds?|rdf)(?:\.\w+)?|\.xml|/syndication\.axd)/?(?:$|[?&])|//feeds\d?\.",
    re.IGNORECASE,
)
_FEED_LABEL = re.compile(r"\b(?:rss|atom)\b|^\W*feed\W*$", re.IGNORECASE)
_HEADER_LINK = re.compile(r"<([^<>]*)>([^<]*)")


def advertised_feeds(page: LexborHTMLParser, url: str, link_header: str = "") -> list[str]:
    """The feeds of posts in the page's link tags, then in its Link header."""
    named = []
    for tag in page.css("link[href][rel~=alternate i], link[href][rel~=feed i]"):
        kind, href = tag.attrs.sget("type").partition(";")[0].strip(), tag.attrs.sget("href")
        if _FEED_TYPE.search(kind) or (kind == "application/json" and "feed" in href.lower()):
            named.append((href, tag.attrs.sget("title")))
    for href, parameters in _HEADER_LINK.findall(link_header):
        if "alternate" in parameters.lower() and _FEED_TYPE.search(parameters):
            named.append((absolute(url, href) or "", parameters))
    return _feeds_of_posts(base_of(page, url), named)


def linked_feeds(page: LexborHTMLParser, url: str) -> list[str]:
    """Anchors that look like feeds. They may be anyone's: a sidebar lists other people's too."""
    anchors = (
        (a.attrs.sget("href"), f"{a.text()} {a.attrs.sget('title')}"[:200]) for a in page.css("a[href]")
    )
    named = [
        (href, label) for href, label in anchors if _FEED_ADDRESS.search(href) or _FEED_LABEL.search(label)
    ]
    return _feeds_of_posts(base_of(page, url), named)


def _feeds_of_posts(base: str, named: list[tuple[str, str]]) -> list[str]:
    urls = (
        absolute(base, re.sub(r"^feed:(?=http)", "", href).replace("feed://", "http://"))
        for href, title in named
        if href
        and not (_NOT_A_FEED.search(href) or _COMMENTS_ADDRESS.search(href) or _COMMENTS_TITLE.search(title))
    )
    return list(dict.fromkeys(url for url in urls if url and url == without_password(url)))
