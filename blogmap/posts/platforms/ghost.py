"""Ghost: its Content API, with the key that every page gives to the visitor's browser."""

import json
from itertools import count
from typing import Any, ClassVar

from blogmap.dates import iso_date
from blogmap.posts.local_copies.ghost_export import is_for_members
from blogmap.posts.platforms.platform_archive import Archive, FrontPage, Offer, Order, Pages
from blogmap.posts.platforms.served import Served, served_post, version_of
from blogmap.replies.api_json import list_at, text_at, url_at
from blogmap.replies.reply import Reply
from blogmap.urls import absolute, address_key, host_of, without_query


class GhostApi(Archive):
    kind, how = "ghost", "Ghost's Content API"
    _QUERIES: ClassVar = {
        # Oldest first for the whole archive, so that a post published meanwhile shifts no page. Imported
        # posts may share a time, so the id settles their order.
        "all": {"order": "published_at asc,id asc", "limit": 100},
        "newest": {"order": "published_at desc,id desc", "limit": 15},
        "edited": {"order": "updated_at desc,id desc", "limit": 15},
    }

    @classmethod
    def offers(cls, front: FrontPage) -> list[Offer]:
        site = without_query(front.first_page_url)
        if portal := front.html.css_first("script[data-key][data-api][data-ghost]"):  # for members to sign in
            script, api = portal, portal.attrs.sget("data-api")
            named_site = absolute(front.url, portal.attrs.sget("data-ghost")) or ""
            is_front = address_key(named_site).removeprefix(host_of(named_site)) == front.path
        elif search := front.html.css_first("script[data-key][data-sodo-search]"):
            script, api = search, search.attrs.sget("data-sodo-search").rstrip("/") + "/ghost/api/content/"
            is_front = not front.path or bool(front.html.css_first("body.home-template"))
        else:
            return []
        url = absolute(front.url, f"{api.rstrip('/')}/posts/")
        return [Offer(cls.kind, url, site, script.attrs.sget("data-key"))] if url and is_front else []

    @property
    def obeys_robots(self) -> bool:
        return False  # Ghost's own robots.txt forbids all of /ghost/, to keep its editor out of search

    async def pages(self, order: Order) -> Pages:
        received = 0
        for number in count(1):
            reply = await self.get(
                self.offer.url, key=self.offer.api_key, **self._QUERIES[order], page=number
            )
            posts, self.total = self.read(reply, _posts_and_total)
            if not posts:
                return
            yield posts
            if (received := received + len(posts)) >= self.total:
                return


def _posts_and_total(reply: Reply) -> tuple[list[Served], int]:
    answer = json.loads(reply.api_text)
    return [_served(row) for row in list_at(answer, "posts")], int(answer["meta"]["pagination"]["total"])


def _served(row: dict[str, Any]) -> Served:
    url, body = url_at(row, "url"), text_at(row, "html")
    members_only = row.get("access") is False or is_for_members(text_at(row, "visibility"), body)
    published = iso_date(text_at(row, "published_at"))
    post = served_post(url, text_at(row, "title"), published, body, members_only=members_only)
    return Served(str(row.get("id") or url), version_of(post, row.get("updated_at")), post)
