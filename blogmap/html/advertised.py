"""The feeds that a page names in its markup or its Link header, and its links to pages that may name some."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser

from blogmap.html.hyperlinks import LINK_TEXT_LENGTH, base_of, link_of
from blogmap.urls import absolute, address_key, has_password, host_of, without_fragment, without_password
from blogmap.urls.sites import site_of

_LINK = re.compile(r"<([^<>]*)>([^<]*)")
_RELATIONS = re.compile(r"""\brel\s*=\s*(?:"([^"]*)|'?([^\s,;']*))""", re.IGNORECASE)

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
_FEEDS_LABEL = re.compile(
    r"\W*(?:(?:rss|atom|web)\W+)*(?:rss|atom|feeds?|subscribe|syndication)\W*", re.IGNORECASE
)
_FEEDS_PAGE = re.compile(r"/(?:feeds|subscribe|syndication)(?:\.html?|/)?$", re.IGNORECASE)
_FEED_FILE = re.compile(r"\.(?:xml|rss|atom|rdf|json)(?:$|\?)", re.IGNORECASE)
_BLOG_WORDS = "(?:we)?blog(?:g|ue)?|journal|posts|writings?|articles|essays|notes|блог|ブログ|博客|블로그"
_BLOG_LABEL = re.compile(rf"\W*(?:\w+\s+){{0,2}}(?:{_BLOG_WORDS})\W*", re.IGNORECASE)
_OWN_BLOG_LABEL = re.compile(rf"\W*(?:my\s+)?(?:{_BLOG_WORDS})\W*", re.IGNORECASE)
_BLOG_ADDRESS = re.compile(rf"(?:we)?blog\.[^/]+|[^/]+/(?:[^/]+/)*(?:{_BLOG_WORDS})(?:\.html?)?")


def header_links(header: str, relation: str) -> list[tuple[str, str]]:
    """Each link that has this relation: its address and its parameters, as written."""
    return [
        (href, parameters)
        for href, parameters in _LINK.findall(header)
        if (named := _RELATIONS.search(parameters)) and relation in "".join(named.groups("")).lower().split()
    ]


def advertised_feeds(page: LexborHTMLParser, url: str, link_header: str = "") -> list[str]:
    """The feeds of posts in the page's link tags, then in its Link header."""
    named = []
    for tag in page.css("link[href][rel~=alternate i], link[href][rel~=feed i]"):
        kind, href = tag.attrs.sget("type").partition(";")[0].strip(), tag.attrs.sget("href")
        if _FEED_TYPE.search(kind) or (kind == "application/json" and "feed" in href.lower()):
            named.append((href, tag.attrs.sget("title")))
    for href, parameters in header_links(link_header, "alternate"):
        if _FEED_TYPE.search(parameters):
            named.append((absolute(url, href) or "", parameters))
    return _feeds_of_posts(base_of(page, url), named)


def linked_feeds(page: LexborHTMLParser, url: str) -> list[str]:
    """Anchors that look like feeds. They may be anyone's: a sidebar lists other people's too."""
    named = [
        (href, label)
        for href, label in _anchors(page)
        if _FEED_ADDRESS.search(href) or _FEED_LABEL.search(label)
    ]
    return _feeds_of_posts(base_of(page, url), named)


def pages_of_feeds(page: LexborHTMLParser, url: str) -> list[str]:
    """Links such as "RSS" or "Subscribe" that may lead to a page of this host which lists its feeds."""
    named = [
        (href, label)
        for href, label in _anchors(page)
        if (_FEEDS_LABEL.fullmatch(label) or _FEEDS_PAGE.search(href)) and not _FEED_FILE.search(href)
    ]
    return [link for link in _feeds_of_posts(base_of(page, url), named) if host_of(link) == host_of(url)]


def links_to_blog(page: LexborHTMLParser, url: str) -> list[str]:
    """Where a front page says that its blog is, the plainest link first.

    Prose speaks of other people's blogs too, so a link to another site counts only in a menu.
    """
    base, site, found = base_of(page, url), site_of(url), dict[str, bool]()
    in_menu = set(_anchors(page, "nav a[href], header a[href]"))
    for href, label in _anchors(page):
        if not (link := absolute(base, without_fragment(href))) or address_key(link) == address_key(url):
            continue
        is_here = site_of(link) == site and not has_password(link)
        if (is_here and (_BLOG_LABEL.fullmatch(label) or _BLOG_ADDRESS.fullmatch(address_key(link)))) or (
            (href, label) in in_menu and _OWN_BLOG_LABEL.fullmatch(label)
        ):
            found.setdefault(without_password(link), "blog" in f"{label} {address_key(link)}".lower())
    return sorted(found, key=lambda link: not found[link])


def _anchors(page: LexborHTMLParser, selector: str = "a[href]") -> Iterator[tuple[str, str]]:
    """Each address as written, once for each of its labels. An icon has those in attributes."""
    for anchor in page.css(selector):
        link = link_of(anchor)
        labels = (link.text, anchor.attrs.sget("title"), anchor.attrs.sget("aria-label"))
        for label in [label for label in labels if label] or [""]:
            yield link.url, label[:LINK_TEXT_LENGTH]


def _feeds_of_posts(base: str, named: list[tuple[str, str]]) -> list[str]:
    urls = (
        absolute(base, re.sub(r"^feed:(?=http)", "", href).replace("feed://", "http://"))
        for href, title in named
        if href
        and not (_NOT_A_FEED.search(href) or _COMMENTS_ADDRESS.search(href) or _COMMENTS_TITLE.search(title))
    )
    return list(dict.fromkeys(url for url in urls if url and not has_password(url)))
