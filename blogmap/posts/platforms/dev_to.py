"""dev.to: its API lists the articles, and their pages give the bodies.

A profile shows only the newest articles, and the API would give no more than 30 bodies a minute.
"""

import json
import re
from itertools import count
from typing import Any

from blogmap.dates import iso_date
from blogmap.html.markup import parse_html
from blogmap.items.posts import Post
from blogmap.posts.platforms.platform_archive import Archive, FrontPage, Interrupted, Offer, Order, Pages
from blogmap.posts.platforms.served import Served, served_post, version_of
from blogmap.replies.api_json import list_at, text_at, url_at
from blogmap.replies.reply import Reply
from blogmap.text import printable
from blogmap.urls import host_of

_API = "https://dev.to/api/articles"
_MOST_A_PAGE = 1000
_PROFILE = re.compile(r"/([\w-]+)")


class DevToArticles(Archive):
    kind, how = "dev.to", "dev.to's list of articles"
    change_orders = ()
    is_hosted = True

    @classmethod
    def offers(cls, front: FrontPage) -> list[Offer]:
        if host_of(front.url) != "dev.to" or not (name := _PROFILE.fullmatch(front.path.lower())):
            return []
        return [Offer(cls.kind, f"{_API}?username={name[1]}", f"https://dev.to/{name[1]}")]

    async def pages(self, order: Order) -> Pages:
        for number in count(1):
            reply = await self.get(self.offer.url, per_page=_MOST_A_PAGE, page=number)
            if not (posts := self.read(reply, _listed)):
                return
            yield posts

    async def with_body(self, served: Served) -> Served | None:
        if not (listed := served.post):
            return served
        if (body := await self._body(served.key, listed.url)) is None:
            return None
        post = served_post(listed.url, listed.title, listed.published, body)
        # Each heading links to itself, and an article for an organisation lies outside its author's folder.
        post.links = [link for link in post.links if not link.url.startswith("#")]
        return served._replace(post=post)

    async def _body(self, article_id: str, url: str) -> str | None:
        """None if the article is gone. The API stands in for a page of another layout."""
        page = await self.get(url)
        if page.answered and (body := parse_html(page.text).css_first("#article-body")):
            return body.html
        if not (page.answered or page.absent):
            self.fail(page)
        article = await self.get(f"{_API}/{article_id}")
        if not article.absent:
            return self.read(
                article, lambda answer: printable(json.loads(answer.api_text)["body_html"]), "an article"
            )
        if page.answered:
            raise Interrupted("another page stands in for an article")
        return None


def _listed(reply: Reply) -> list[Served]:
    return [_without_body(row) for row in list_at(json.loads(reply.api_text))]


def _without_body(row: dict[str, Any]) -> Served:
    post = Post(url_at(row, "url"), text_at(row, "title"), iso_date(text_at(row, "published_at")))
    return Served(str(int(row["id"])), version_of(post, row.get("edited_at")), post)
