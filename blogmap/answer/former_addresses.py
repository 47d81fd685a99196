"""Telling the user's former address from a neighbour: the links to it end in the user's own slugs."""

import re
from collections.abc import Iterable
from functools import cached_property

from blogmap.answer.model import Blog
from blogmap.store.own_posts import post_urls
from blogmap.urls import address_key, last_segment
from blogmap.workspace import Workspace

FEWEST_SLUGS = 2  # one may be chance
LEAST_SHARE = 0.5  # of the slugs that are cited there; the rest may have been renamed or deleted
FEWEST_LETTERS = 8  # "about" and "2019" end addresses on any site

_DATE_OR_SUFFIX = re.compile(r"^\d{4}-\d\d-\d\d-|\.\w{2,5}$")
_NOT_A_LETTER = re.compile(r"[\W_]+")


def telling_slug(url: str) -> str:
    """The same for My-Post.html, my_post/ and 2009-01-05-my-post. Empty if it could be anyone's."""
    name = last_segment(address_key(url))
    slug = _NOT_A_LETTER.sub("", _DATE_OR_SUFFIX.sub("", name))
    return slug if len(slug.strip("0123456789").encode()) >= FEWEST_LETTERS else ""


class OwnSlugs:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    @cached_property
    def _slugs(self) -> set[str]:
        """Of all the user's posts, whatever the filters."""
        db, sources = self._workspace.db, self._workspace.config.source
        return _slugs_of(url for source in sources for url in post_urls(db, source.start))

    def are_at(self, blog: Blog) -> bool:
        if len(blog.citations) < FEWEST_SLUGS:
            return False
        cited = _slugs_of({citation.link.target or citation.link.url for citation in blog.citations})
        if len(shared := cited & self._slugs) < max(FEWEST_SLUGS, LEAST_SHARE * len(cited)):
            return False
        # A link post is often named after the article that it points to.
        shared -= {
            slug
            for citation in blog.citations
            if (slug := telling_slug(citation.post.url))
            == telling_slug(citation.link.target or citation.link.url)
        }
        # Two people may both write "year-in-review-2020", but then their other posts differ.
        latest = _slugs_of(headline.url for headline in blog.activity.latest) if blog.confirmed else set()
        return len(shared) >= FEWEST_SLUGS and (not latest or 2 * len(latest & self._slugs) > len(latest))


def _slugs_of(urls: Iterable[str]) -> set[str]:
    return set(map(telling_slug, urls)) - {""}
