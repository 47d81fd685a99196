"""What came from one of the blog's addresses, as a Page."""

import re
import zlib
from contextlib import suppress

from selectolax.lexbor import LexborHTMLParser, SelectolaxError

from blogmap.dates import iso_moment
from blogmap.errors import BlogmapError
from blogmap.feeds.parse import parse_feed
from blogmap.html.advertised import advertised_feeds
from blogmap.html.hyperlinks import plain_text
from blogmap.html.markup import TANGLED, is_tangled
from blogmap.html.pagers.pagination import next_page_in
from blogmap.items.crawled_pages import ListedPage, Page
from blogmap.items.parsed_feeds import Entry
from blogmap.posts.crawl.bounds import Bounds
from blogmap.posts.crawl.sitemaps import parse_sitemap, unpacked
from blogmap.posts.detect.outline import OPENING_LENGTH, outline
from blogmap.posts.detect.paths import is_archive, is_front, is_period
from blogmap.urls import absolute, address, host_of

_BOX_TAG = re.compile(r"<(/?)(?:div|section|article|DIV)\b")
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
    refresh = document.head and document.head.css_first("head > meta[http-equiv=refresh i][content^='0']")
    if refresh and (to := re.search(r"url=['\"]?([^'\"]+)", refresh.attrs.sget("content"), re.I)):
        return Page(url, "moved", next=absolute(url, to[1]) or "")
    older = next_page_in(document, url) if is_listing else None
    feeds = advertised_feeds(document, url) if is_home or is_front(address(url)) else []
    page = outline(document, url, selector)
    page.next, page.feeds = older or "", feeds
    slashes = _BOX_TAG.findall(html)
    page.stray_end_tags = slashes.count("/") - slashes.count("")
    return page


def read_list(body: bytes, url: str, bounds: Bounds) -> Page:
    """A feed, a sitemap, or a robots.txt that names sitemaps. Raises BlogmapError for one past a limit.

    They are often built for another host, such as localhost, so their addresses are taken for their paths.
    """
    body = unpacked(body)
    if url.endswith("/robots.txt"):
        named = re.findall(r"(?im)^[ \t]*sitemap:[ \t]*(\S+)", body.decode("utf-8-sig", "replace"))
        return Page(url, "sitemaps", mentions=_listed_pages([(href, "") for href in named], url, bounds))
    if sitemap := parse_sitemap(body):
        listed = _listed_pages(sitemap.entries, url, bounds)
        if not sitemap.is_index:
            return Page(url, "sitemap", mentions=listed)
        wanted = [entry for entry in listed if _may_list_posts(entry.url)]
        return Page(url, "sitemaps", mentions=wanted)
    with suppress(BlogmapError):
        if feed := parse_feed(body, url):
            hosts = {host_of(url), host_of(feed.site), "localhost"} - {""}
            listed = []
            for entry in feed.entries:
                link = next((link for link in (entry.link, entry.id) if host_of(link) in hosts), "")
                if link and "#comment" not in link:
                    listed.append(_listed_page(bounds.at_home(link), entry))
            return Page(url, "feed", mentions=listed)
    return Page(url, "absent")


def _may_list_posts(url: str) -> bool:
    """An index of sitemaps also names those of tags and pictures, and sometimes the feed of every tag."""
    is_a_topics = is_archive(address(url)) and not is_period(address(url))
    return not (is_a_topics or _LISTS_NO_POSTS.search(url.rpartition("/")[2]))


def _listed_pages(entries: list[tuple[str, str]], base: str, bounds: Bounds) -> list[ListedPage]:
    return [
        ListedPage(bounds.at_home(url), stamp) for href, stamp in entries if (url := absolute(base, href))
    ]


def _listed_page(url: str, entry: Entry) -> ListedPage:
    html = entry.content or entry.summary
    stamp = zlib.crc32(f"{entry.title}{html}".encode(errors="replace"))
    published = iso_moment(entry.published) if entry.published else ""
    return ListedPage(url, str(stamp), entry.title, published, plain_text(html[:3000])[:OPENING_LENGTH])
