"""Tumblr: the first version of its API, which needs no key."""

import json
import re
from typing import Any

from blogmap.dates import iso_moment
from blogmap.html.hyperlinks import anchor_to, plain_text
from blogmap.posts.platforms.platform_archive import Archive, FrontPage, Interrupted, Offer, Order, Pages
from blogmap.posts.platforms.served import Served, served_post, version_of
from blogmap.replies.api_json import list_at, text_at, url_at
from blogmap.replies.reply import Reply
from blogmap.text import counted
from blogmap.urls import host_of, origin_of

MOST_UNLISTED_SHARE = 0.1  # its count includes posts that it hides; if more are missing, the list broke off
_MOST_A_PAGE, _FEW_A_PAGE = 50, 20
_IN_DASHBOARD = re.compile(r"/(?:blog/view/|blog/|login_required/)?([a-z\d-]+)", re.IGNORECASE)
_OWN_ASSETS = "script[src*='//assets.tumblr.com/assets/'], script[src*='//assets.tumblr.com/client/']"

# A post has the fields of its type: text, photo, quote, link, chat, answer, video or audio.
_TITLE_FIELDS = ("regular-title", "link-text", "conversation-title")
_HTML_FIELDS = (
    "regular-body", "photo-caption", "quote-text", "quote-source", "link-description", "question", "answer",
    "video-caption", "video-player", "audio-caption", "audio-embed",
)  # fmt: skip
_ADDRESS_FIELDS = {"link-url": "link-text", "photo-link-url": "", "reblogged-from-url": "reblogged-from-name"}


class TumblrApi(Archive):
    kind, how = "tumblr", "Tumblr's API"
    change_orders = ("newest",)
    is_hosted = True

    @classmethod
    def offers(cls, front: FrontPage) -> list[Offer]:
        host, origin = host_of(front.url), origin_of(front.url)
        if host == "tumblr.com":  # where a blog with no theme of its own is shown
            name = _IN_DASHBOARD.fullmatch(front.path)
            origin = f"https://{name[1].lower()}.tumblr.com" if name else ""
        elif front.path not in ("", "/archive") or not (
            host.endswith(".tumblr.com")
            or "x-tumblr-user" in front.headers
            or front.html.css_first(_OWN_ASSETS)
        ):
            origin = ""
        return [Offer(cls.kind, f"{origin}/api/read/json", f"{origin}/")] if origin else []

    async def pages(self, order: Order) -> Pages:
        received, keys = 0, set[str]()
        while True:
            size = _MOST_A_PAGE if order == "all" else _FEW_A_PAGE
            posts, total = self.read(
                await self.get(self.offer.url, start=received, num=size), _posts_and_total
            )
            self._note_unlisted(self.memory.get("unlisted", 0), total)
            if posts:
                keys.update(served.key for served in posts)
                yield posts
            if not posts or (received := received + len(posts)) >= total:
                break
        if total - len(keys) > MOST_UNLISTED_SHARE * total:
            raise Interrupted(f"it gave {len(keys):,} of its {total:,} posts")
        self._note_unlisted(total - len(keys), total)

    def _note_unlisted(self, unlisted: int, total: int) -> None:
        self.memory["unlisted"], self.total, self.has_every_post = unlisted, total - unlisted, unlisted <= 0
        self.warning = (
            f"Tumblr counts {counted(unlisted, 'post')} that it does not list." if unlisted > 0 else ""
        )


def _posts_and_total(reply: Reply) -> tuple[list[Served], int]:
    """The answer is a script: `var tumblr_api_read = {...};`."""
    answer = json.loads(reply.api_text.strip().removeprefix("var tumblr_api_read").strip(" =;"))
    return [_served(row) for row in list_at(answer, "posts")], int(answer["posts-total"])


def _served(row: dict[str, Any]) -> Served:
    url = url_at(row, "url-with-slug" if row.get("url-with-slug") else "url")
    title = plain_text(next(filter(None, (text_at(row, name) for name in _TITLE_FIELDS)), ""))
    parts = [text_at(row, name) for name in _HTML_FIELDS]
    for name, label in _ADDRESS_FIELDS.items():
        if cited := text_at(row, name):
            parts.append(anchor_to(cited, plain_text(text_at(row, label))))
    body = "".join(f"<div>{part}</div>" for part in parts if part)
    post = served_post(url, title, _published(row), body)
    return Served(str(row.get("id") or url), version_of(post), post)


def _published(row: dict[str, Any]) -> str:
    seconds = str(row.get("unix-timestamp"))
    return iso_moment(int(seconds)) if re.fullmatch(r"[0-9]{1,10}", seconds) else ""
