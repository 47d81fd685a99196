"""What came from one of the blog's addresses, as a Page."""

import re
import zlib
from contextlib import suppress
from html import unescape

from selectolax.lexbor import LexborHTMLParser, SelectolaxError

from blogmap.dates import iso_moment
from blogmap.errors import BlogmapError
from blogmap.feeds.parse import parse_feed
from blogmap.html.advertised import advertised_feeds
from blogmap.html.links import plain_text
from blogmap.html.markup import TANGLED, is_tangled
from blogmap.html.pagers.pagination import next_page_in
from blogmap.items.feeds import Entry
from blogmap.items.pages import Mention, Page
from blogmap.posts.crawl.bounds import Bounds
from blogmap.posts.detect.outline import OPENING_LENGTH, outline
from blogmap.posts.detect.paths import is_front
from blogmap.urls import absolute, address, host_of

LARGEST_SITEMAP = 64 * 1024 * 1024  # bytes, when a .gz is unpacked
_SITEMAP = re.compile(r"<(?:\w+:)?(urlset|sitemapindex)\b")
_SITEMAP_ENTRY = re.compile(r"<(?:url|sitemap)[\s>]")
_SITEMAP_FIELD = re.compile(r"<(loc|lastmod)>\s*(?:<!\[CDATA\[)?([^<>\]]*)")
_LISTS_NO_POSTS = re.compile(r"tags?\b|categor|taxonom|authors?\b|users|attachment|image|video", re.I)


def check_selector(selector: str) -> None:
    try:
        LexborHTMLParser("").css(selector or "body")
    except SelectolaxError:
        raise BlogmapError(
            f"body={selector} is not a CSS selector. An example is body=.entry-content"
        ) from None


def read_html(html: str, url: str, selector: str, *, is_listing: bool, is_home: bool = False) -> Page:
    """Raises BlogmapError for a page that is nested too deeply."""
    if is_tangled(html):
        raise BlogmapError(TANGLED)
    document = LexborHTMLParser(html)
    refresh = document.css_first("head > meta[http-equiv=refresh i][content^='0']")
    if refresh and (to := re.search(r"url=['\"]?([^'\"]+)", refresh.attrs.sget("content"), re.I)):
        return Page(url, "moved", next=absolute(url, to[1]) or "")
    older = next_page_in(document, url) if is_listing else None
    feeds = advertised_feeds(document, url) if is_home or is_front(address(url)) else []
    page = outline(document, url, selector)
    page.next, page.feeds = older or "", feeds
    return page


def read_list(body: bytes, url: str, bounds: Bounds) -> Page:
    """A feed, a sitemap, or a robots.txt that names sitemaps.

    They are often built for another host, such as localhost, so their addresses are taken for their paths.
    """
    with suppress(zlib.error):
        body = zlib.decompressobj(wbits=31).decompress(body, LARGEST_SITEMAP)
    text = body.decode(errors="replace")
    if url.endswith("/robots.txt"):
        named = re.findall(r"(?im)^[ \t]*sitemap:[ \t]*(\S+)", text)
        return Page(
            url, "sitemaps", mentions=[Mention(bounds.at_home(absolute(url, one) or url)) for one in named]
        )
    if root := _SITEMAP.search(text, endpos=5000):
        entries = [dict(_SITEMAP_FIELD.findall(one)) for one in _SITEMAP_ENTRY.split(text)[1:]]
        mentions = [
            Mention(bounds.at_home(link), entry.get("lastmod", "").strip())
            for entry in entries
            if (link := absolute(url, unescape(entry.get("loc", ""))))
        ]
        if root[1] == "urlset":
            return Page(url, "sitemap", mentions=mentions)
        wanted = [one for one in mentions if not _LISTS_NO_POSTS.search(one.url.rpartition("/")[2])]
        return Page(url, "sitemaps", mentions=wanted)
    with suppress(BlogmapError):
        if feed := parse_feed(body, url):
            hosts = {host_of(url), host_of(feed.site), "localhost"}
            links = [
                (next((one for one in (entry.link, entry.id) if host_of(one) in hosts - {""}), ""), entry)
                for entry in feed.entries
            ]
            return Page(
                url,
                "feed",
                mentions=[
                    _mention(bounds.at_home(link), entry)
                    for link, entry in links
                    if link and "#comment" not in link
                ],
            )
    return Page(url, "absent")


def _mention(url: str, entry: Entry) -> Mention:
    html = entry.content or entry.summary
    stamp = zlib.crc32(f"{entry.title}{html}".encode(errors="replace"))
    published = iso_moment(entry.published) if entry.published else ""
    return Mention(url, str(stamp), entry.title, published, plain_text(html[:3000])[:OPENING_LENGTH])
