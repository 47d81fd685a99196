"""Substack: the JSON that a publication's own archive page is drawn from."""

import json
from typing import Any

from blogmap.dates import iso_date
from blogmap.posts.local_copies.substack_export import is_for_members
from blogmap.posts.platforms.platform_archive import Archive, Fetch, FrontPage, Offer, Order, Pages
from blogmap.posts.platforms.served import Served, served_post, version_of
from blogmap.replies.api_json import list_at, text_at, url_at
from blogmap.replies.reply import Reply
from blogmap.urls import host_of, origin_of

# The first lists posts with their bodies. The second lists them without, and costs a request for each.
_LISTS = ("/api/v1/posts", "/api/v1/archive?sort=new")
_MOST_A_PAGE, _FEW_A_PAGE = 50, 12
_OWN_ASSETS = "script[src*='//substackcdn.com'], link[href*='//substackcdn.com']:not([as=image])"


class SubstackArchive(Archive):
    kind, how = "substack", "Substack's archive"
    change_orders = ("newest",)
    is_hosted = True

    def __init__(self, fetch: Fetch, offer: Offer, memory: dict[str, Any]) -> None:
        super().__init__(fetch, offer, memory)
        self._slugs_without_body: dict[str, str] = {}  # by key

    @classmethod
    def offers(cls, front: FrontPage) -> list[Offer]:
        is_substack = (
            host_of(front.url).endswith(".substack.com")
            or front.headers.get("x-served-by", "").lower() == "substack"
            or front.html.css_first(_OWN_ASSETS)
        )
        if not is_substack or front.path not in ("", "/archive"):  # a section, a tag or a post
            return []
        origin = origin_of(front.url)
        return [Offer(cls.kind, origin + path, f"{origin}/") for path in _LISTS]

    async def pages(self, order: Order) -> Pages:
        received, limit = 0, _MOST_A_PAGE if order == "all" else _FEW_A_PAGE
        while posts := await self._page(received, limit):  # a short page is not the last
            received += len(posts)
            yield posts

    async def has_size(self, size: int) -> bool:
        """It gives no count, so ask for what should be the last post and the one after it."""
        return len(await self._page(size - 1, 2)) == 1

    async def with_body(self, served: Served) -> Served | None:
        if not (slug := self._slugs_without_body.get(served.key)):
            return served
        reply = await self.get(f"{self.offer.site}api/v1/posts/{slug}")
        if reply.absent:
            return None
        whole = self.read(reply, lambda answer: _served(json.loads(answer.api_text)), "a post")
        return served._replace(post=whole.post)

    async def _page(self, offset: int, limit: int) -> list[Served]:
        return self.read(await self.get(self.offer.url, offset=offset, limit=limit), self._listed)

    def _listed(self, reply: Reply) -> list[Served]:
        answer, posts = json.loads(reply.api_text), []
        for row in list_at(answer, "posts" if isinstance(answer, dict) else ""):
            posts.append(served := _served(row))
            if served.post and row.get("body_html") is None:
                self._slugs_without_body[served.key] = text_at(row, "slug")
        return posts


def _served(row: dict[str, Any]) -> Served:
    if row.get("type") in ("restack", "page") or row.get("is_published") is False:
        return Served(str(row.get("id") or row["slug"]), "not a post", None)  # a restack is another's post
    url, body = url_at(row, "canonical_url"), text_at(row, "body_html")
    members_only = is_for_members(text_at(row, "audience"), body)
    published = iso_date(text_at(row, "post_date"))
    post = served_post(url, text_at(row, "title"), published, body, members_only=members_only)
    return Served(str(row.get("id") or url), version_of(post), post)
