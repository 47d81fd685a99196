"""The distinct pages that the user's posts link to."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from urllib.parse import unquote

from blogmap.items.posts import Post
from blogmap.links import addresses
from blogmap.links.spelling import page_url
from blogmap.urls import address, without_passwords


@dataclass(slots=True)
class CitedPage:
    url: str  # as `page_url` spells it
    target: str = ""  # what it leads to, if it is a wrapper
    is_front: bool = False  # of a site or a blog
    is_private: bool = False  # its address may hold a key
    days: set[str] = field(default_factory=set)  # on which it was cited; empty text for an undated post
    texts: set[str] = field(default_factory=set)  # of the links to it

    @property
    def first_day(self) -> str:
        return min(filter(None, self.days), default="")


def cited_pages(posts: Iterable[Post]) -> list[CitedPage]:
    pages: dict[str, CitedPage] = {}
    for post in posts:
        for link in post.links:
            if not (page := pages.get(url := page_url(link.url))):
                target = page_url(link.target or link.url)
                is_front = addresses.is_front_page(target) or address(link.root) == address(target)
                page = pages[url] = CitedPage(url, target if target != url else "", is_front, is_private=True)
            page.is_private &= post.members_only or _has_password(url)
            page.days.add(post.published[:10])
            page.texts.add(link.text)
    return list(pages.values())


def _has_password(url: str) -> bool:
    """A wrapper holds its target's password escaped."""
    return any(without_passwords(spelling) != spelling for spelling in (url, unquote(url)))
