"""What a blog's front page says of the ways to its whole archive."""

import re
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from selectolax.lexbor import LexborHTMLParser

from blogmap.html.advertised import advertised_feeds
from blogmap.urls import absolute, address, host_of, is_under

WORDPRESS_COM = "https://public-api.wordpress.com/wp/v2/sites/"
_API_HEADER = re.compile(r"""<([^<>]*)>\s*;\s*rel="?https://api\.w\.org/""")
_API_PATH = re.compile(r"(?:index\.php/?)?(?:\?rest_route=.*|[^/]+/?)$")
_PAGE_NUMBER = re.compile(r"(?<=/)page/\d+/?$|\?paged=\d+$")


class Offer(NamedTuple):
    kind: Literal["api", "blogger", "paged", "chain"]
    url: str
    site: str  # the blog whose archive it gives


def offers(page: LexborHTMLParser, url: str, link_header: str = "") -> list[Offer]:
    """The ways worth trying from the page at `url`, cheapest first. None leads to another site."""
    front = _PAGE_NUMBER.sub("", url.partition("#")[0])
    generators = " ".join(meta.attrs.sget("content") for meta in page.css("meta[name=generator i]")).lower()
    feeds = advertised_feeds(page, url, link_header)
    if "blogger" in generators.split() or host_of(url).endswith(".blogspot.com"):
        site = absolute(url, "/") or url
        is_front = address(url.partition("?")[0]) == address(site)  # not a label, a month or a post
        return [Offer("blogger", f"{site}feeds/posts/default", site)] if is_front else []
    feed = next((one for one in feeds if host_of(one) == host_of(url)), "")
    api = _advertised_api(page, url, link_header)[:2000]
    if not (api or "wordpress" in generators or page.css_first("link[href*='/wp-content/themes/']")):
        return [Offer("chain", feed, front)] if feed else []

    is_own_api = host_of(api) == host_of(url)
    site = _API_PATH.sub("", api, count=1) if is_own_api else front
    if not _lists_every_post(page, front, site):
        return []
    found = []
    if is_own_api:
        found.append(f"{api.rstrip('/')}/wp/v2/posts")
    if "wordpress.com" in generators or f".{host_of(api or url)}".endswith(".wordpress.com"):
        is_whole_host = address(site) == host_of(site)
        found += [f"{WORDPRESS_COM}{urlsplit(site).hostname}/posts"] * is_whole_host
    elif "rest_route" not in api and (is_own_api or not api) and "?" not in site:
        found.append(f"{site}?rest_route=/wp/v2/posts")  # works without the server's rewrite rules
    return [Offer("api", one, site) for one in found] + [Offer("paged", feed, site)] * bool(feed)


def _advertised_api(page: LexborHTMLParser, url: str, link_header: str) -> str:
    if link := page.css_first("link[rel='https://api.w.org/'][href]"):
        return absolute(url, link.attrs.sget("href")) or ""
    return (absolute(url, found[1]) or "") if (found := _API_HEADER.search(link_header)) else ""


def _lists_every_post(page: LexborHTMLParser, url: str, site: str) -> bool:
    """A site's front page does, and its page for posts; a category, an author or a sub-blog does not."""
    classes = set(page.body.attrs.sget("class").split()) if page.body else set()
    if classes & {"archive", "category", "tag", "author", "search", "single"} and "home" not in classes:
        return False
    return address(url) == address(site) or (
        "blog" in classes and "home" not in classes and is_under(url, site)
    )
