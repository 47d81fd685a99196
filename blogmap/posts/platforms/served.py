"""A post's body as a feed or an API serves it, with what plugins and feed services add."""

from hashlib import blake2b
from typing import NamedTuple

from blogmap.html.links import post_with_page
from blogmap.html.markup import parse_html
from blogmap.items.posts import Post

_ADDED = (
    ".sharedaddy, .jp-relatedposts, .yarpp-related, .addtoany_share_save_container, .a2a_kit, .sociable, "
    ".feedflare, .blogger-post-footer, a[href*='//feeds.wordpress.com/1.0/']"
)


class Served(NamedTuple):
    key: str  # tells it from the blog's other posts
    version: str  # changes when it is edited
    post: Post | None  # None behind a password: the server counts it, and we do not


def served_post(url: str, title: str, published: str, body: str) -> Post:
    page = parse_html(body)
    for node in reversed(page.css(_ADDED)):  # inner ones first, so that none is freed twice
        node.decompose()
    return post_with_page(url, title, published, page)


def version_of(*parts: object) -> str:
    return blake2b(repr(parts).encode(), digest_size=8).hexdigest()
