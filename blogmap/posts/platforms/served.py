"""A post's body as a feed or an API serves it, with what plugins and feed services add."""

from hashlib import blake2b
from typing import NamedTuple

from blogmap.html.hyperlinks import post_with_body
from blogmap.html.markup import parse_html
from blogmap.items.posts import Post
from blogmap.posts.local_copies.wordpress_markup import with_embeds_as_links

_NOT_BY_THE_AUTHOR = (
    ".sharedaddy, .jp-relatedposts, .yarpp-related, .addtoany_share_save_container, .a2a_kit, .sociable, "
    ".feedflare, .blogger-post-footer, a[href*='//feeds.wordpress.com/1.0/']"
)


class Served(NamedTuple):
    """One post as a server lists it."""

    key: str  # tells it from the blog's other posts
    version: str  # changes when it is edited
    post: Post | None  # None if it needs a password, though the server's total includes it


def served_post(url: str, title: str, published: str, body: str, *, members_only: bool = False) -> Post:
    """A post that cites what its author linked to or embedded, on any platform."""
    page = parse_html(with_embeds_as_links(body))  # WordPress serves as text what it could not embed
    for node in reversed(page.css(_NOT_BY_THE_AUTHOR)):  # inner ones first, so that none is freed twice
        node.decompose()
    post = post_with_body(url, title, published, page)
    post.members_only, post.html = members_only, body
    return post


def version_of(*parts: object) -> str:
    return blake2b(repr(parts).encode(), digest_size=8).hexdigest()
