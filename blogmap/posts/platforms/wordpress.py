"""WordPress: its REST API, on its own host or WordPress.com's, and its paged feed where that is shut."""

import json
import re
from itertools import count
from typing import Any, ClassVar
from urllib.parse import urlsplit

from blogmap.dates import iso_date
from blogmap.html.advertised import header_links
from blogmap.html.hyperlinks import plain_text
from blogmap.posts.platforms.feed_archives import FeedArchive
from blogmap.posts.platforms.own_feed import feed_posts
from blogmap.posts.platforms.platform_archive import (
    Archive,
    FrontPage,
    Interrupted,
    Offer,
    Order,
    Pages,
    Unusable,
)
from blogmap.posts.platforms.served import Served, served_post, version_of
from blogmap.replies.api_json import list_at
from blogmap.replies.reply import Reply
from blogmap.text import one_line, printable
from blogmap.urls import absolute, address_key, host_of, is_under

WORDPRESS_COM = "https://public-api.wordpress.com/wp/v2/sites/"
_FIELDS = "id,link,date,modified,status,title,content"
_API_RELATION = "https://api.w.org/"
_API_PATH = re.compile(r"(?:index\.php/?)?(?:\?rest_route=.*|[^/]+/?)$")
_LONGEST_API_URL = 2000


class WordPressApi(Archive):
    kind, how = "wordpress-api", "the WordPress API"
    _QUERIES: ClassVar = {
        # By id for the whole archive, so that a post published meanwhile shifts no page.
        "all": {"orderby": "id", "order": "asc", "per_page": 100},
        "newest": {"orderby": "date", "order": "desc", "per_page": 20},
        "edited": {"orderby": "modified", "order": "desc", "per_page": 20},
    }

    @classmethod
    def offers(cls, front: FrontPage) -> list[Offer]:
        if not (site := _site_listed_by(front)):
            return []
        api = _advertised_api(front)
        is_own_api = host_of(api) == host_of(front.url)
        urls = [f"{api.rstrip('/')}/wp/v2/posts"] if is_own_api else []
        if "wordpress.com" in front.generators or f".{host_of(api or front.url)}".endswith(".wordpress.com"):
            if address_key(site) == host_of(site):
                urls.append(f"{WORDPRESS_COM}{urlsplit(site).hostname}/posts")
        elif "rest_route" not in api and (is_own_api or not api) and "?" not in site:
            urls.append(f"{site}?rest_route=/wp/v2/posts")  # works without the server's rewrite rules
        return [Offer(cls.kind, url, site) for url in urls]

    @property
    def obeys_robots(self) -> bool:
        return not self.offer.url.startswith(WORDPRESS_COM)  # made for programs, and not the blog's own host

    async def pages(self, order: Order) -> Pages:
        received = 0
        for number in count(1):
            reply = await self.get(self.offer.url, **self._QUERIES[order], page=number, _fields=_FIELDS)
            posts, self.total = self.read(reply, _posts_and_total)
            if not posts:
                raise Interrupted("its answer lists no posts")
            for number_in_wordpress, _, post in posts:
                if post:
                    post.other_urls = [f"{self.offer.site}?p={number_in_wordpress}"]
            yield posts
            if (received := received + len(posts)) >= self.total:
                return


class WordPressFeed(FeedArchive):
    """It takes the same ?paged= and ?orderby= as the blog's pages."""

    kind, how = "wordpress-feed", "its paged feed"

    @classmethod
    def offers(cls, front: FrontPage) -> list[Offer]:
        site = _site_listed_by(front)
        return [Offer(cls.kind, front.own_feed, site)] if site and front.own_feed else []

    async def pages(self, order: Order) -> Pages:
        received = 0
        for number in count(1):
            if not (posts := await self._page(number, order)):
                break
            if number == 1:
                self._page_size = len(posts)
            received += len(posts)
            yield posts
        if number <= 2:
            raise Unusable("it has one page")  # as a static copy has, whatever the size of the blog
        self.total = received

    async def has_size(self, size: int) -> bool:
        if self.total is not None:
            return size == self.total
        pages_before, position = divmod(size - 1, self._page_size)  # of the last post
        return len(await self._page(pages_before + 1)) == position + 1

    async def _page(self, number: int, order: Order = "all") -> list[Served]:
        query: dict[str, object] = {"orderby": "modified"} if order == "edited" else {}
        if number > 1:
            query["paged"] = number
        reply = await self.get(self.offer.url, **query)
        return [] if reply.absent and number > 1 else feed_posts(self.read_feed(reply))


def _site_listed_by(front: FrontPage) -> str:
    """The WordPress site of which the page lists every post, or else empty.

    A site's front page does, and its page for posts. A category, an author or a sub-blog does not.
    """
    api, url = _advertised_api(front), front.first_page_url
    if not (
        api or "wordpress" in front.generators or front.html.css_first("link[href*='/wp-content/themes/']")
    ):
        return ""
    site = _API_PATH.sub("", api, count=1) if host_of(api) == host_of(url) else url
    classes = set(front.html.body.attrs.sget("class").split()) if front.html.body else set()
    if classes & {"archive", "category", "tag", "author", "search", "single"} and "home" not in classes:
        return ""
    is_page_for_posts = "blog" in classes and "home" not in classes and is_under(url, site)
    return site if is_page_for_posts or address_key(url) == address_key(site) else ""


def _advertised_api(front: FrontPage) -> str:
    if link := front.html.css_first(f"link[rel='{_API_RELATION}'][href]"):
        href = link.attrs.sget("href")
    elif in_header := header_links(front.headers.get("link", ""), _API_RELATION):
        href, _ = in_header[0]
    else:
        return ""
    return (absolute(front.url, href) or "")[:_LONGEST_API_URL]


def _posts_and_total(reply: Reply) -> tuple[list[Served], int]:
    return [_served(row) for row in list_at(json.loads(reply.api_text))], int(reply.headers["x-wp-total"])


def _served(row: dict[str, Any]) -> Served:
    title, body = (printable(row[name]["rendered"]) for name in ("title", "content"))
    post = served_post(one_line(row["link"]), plain_text(title), iso_date(row["date"]), body)
    is_public = row.get("status", "publish") == "publish" and not row["content"].get("protected")
    return Served(
        str(row["id"]), version_of(post, row.get("modified"), is_public), post if is_public else None
    )
