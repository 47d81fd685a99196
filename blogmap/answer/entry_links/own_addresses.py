"""Every address at which a post of the user's can be reached, or once could."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from blogmap.answer.former_addresses import telling_slug
from blogmap.answer.matching.matcher import Matcher
from blogmap.answer.model import Answer
from blogmap.blogs.citing import blog_key, site_key
from blogmap.items.posts import Post
from blogmap.urls import address_key, is_under, origin_of, without_query
from blogmap.urls.vocabulary import TOPIC_FOLDER

# What may follow a post's address and still be that post.
_VIEW_OF_A_POST = re.compile(r"(?:/(?:amp|embed|print|comments|comment-page-\d+))?(?:\.html?|\.php)?$")
_POST_NUMBER = re.compile(r"[?&](p=\d+)(?:&|$)")
_LIST_OF_POSTS = re.compile(rf"/{TOPIC_FOLDER}/[^/]+$")


class OwnAddresses:
    def __init__(self, posts: list[Post], answer: Answer, matcher: Matcher) -> None:
        self._posts, self._matcher = posts, matcher
        corrected = [url for url, said in answer.config.corrections.items() if said.own or said.same_as]
        sites = [str(url) for url in corrected if matcher.match_url(url).status == "own"]
        sites += [
            url for blog in answer.blogs if blog.status == "own" for url in (blog.root, *blog.moved_from)
        ]
        self._former_sites = [site for site in dict.fromkeys(sites) if self._is_another_blog(site)]
        self._redirects = {
            visit.url: visit.landed
            for visit in matcher.visits.values()
            if visit.landed and self._is_at_home(visit.landed)
        }

    def site_keys(self) -> set[str]:
        """Of all the sites that have such addresses."""
        one_a_folder = {url.rstrip("/").rpartition("/")[0]: url for url, _ in self._addresses()}
        urls = [*self._matcher.homes, *self._former_sites, *self._redirects, *one_a_folder.values()]
        roots = ((url, self._matcher.table.root(url)) for url in urls)
        keys = {site_key(url, root) for url, root in roots if root}
        return keys | set(map(blog_key, self._matcher.homes))  # as a pipeline may name it

    def is_own(self, url: str) -> bool:
        is_former = any(is_under(url, site) for site in self._former_sites)
        return is_former or bool(url and (self._known(url) or self._matcher.match_url(url).status == "own"))

    def post_at(self, target: str, root: str) -> Post | None:
        """The post that a link leads to, given the root that the pipelines gave it."""
        if post := self._known(target):
            return post
        # Another name for one of the user's sites, such as a country's Blogger domain or a mirror.
        is_renamed = not is_under(target, root) and (self._is_at_home(root) or root in self._former_sites)
        sites = [site for site in self._former_sites if is_under(target, site)]
        if not (sites or is_renamed) or _LIST_OF_POSTS.search(address_key(target)):
            return None
        paths = [address_key(target).removeprefix(address_key(site)) for site in (*sites, origin_of(target))]
        moved = (self._known(home.rstrip("/") + path) for home in self._matcher.homes for path in paths)
        return next(filter(None, moved), None) or self._by_slug.get(telling_slug(target))

    def _known(self, url: str) -> Post | None:
        key = address_key(url)
        page, number = without_query(key), _POST_NUMBER.search(key)
        # A query on a post's own address is a tracker's or a comment form's.
        other = f"{page}?{number[1]}" if number else _VIEW_OF_A_POST.sub("", page, count=1)
        return self._by_address.get(key) or self._by_address.get(other)

    @cached_property
    def _by_address(self) -> dict[str, Post | None]:
        exact = {address_key(url): post for url, post in self._addresses()}
        exact |= {address_key(post.url): post for post in self._posts}
        for url, landed in self._redirects.items():
            if post := exact.get(address_key(landed)):
                exact.setdefault(address_key(url), post)
        bare = _unless_shared((_VIEW_OF_A_POST.sub("", key, count=1), post) for key, post in exact.items())
        # Where all posts are on one page, a link to it is to none of them.
        pages = _unless_shared((address_key(post.url), post) for post in self._posts)
        return bare | exact | pages | dict.fromkeys(map(address_key, self._matcher.homes))

    @cached_property
    def _by_slug(self) -> dict[str, Post | None]:
        return _unless_shared((slug, post) for url, post in self._addresses() if (slug := telling_slug(url)))

    def _addresses(self) -> Iterator[tuple[str, Post]]:
        return ((url, post) for post in self._posts for url in (post.url, *post.other_urls))

    def _is_at_home(self, url: str) -> bool:
        return any(is_under(url, home) for home in self._matcher.homes)

    def _is_another_blog(self, site: str) -> bool:
        """The user's page on a code host or a social network may be their own too, and holds no posts."""
        root = self._matcher.table.root(site)
        holds_a_home = any(is_under(home, site) for home in self._matcher.homes)
        return bool(root and root.kind != "not-a-blog") and not (holds_a_home or self._is_at_home(site))


def _unless_shared(named: Iterable[tuple[str, Post]]) -> dict[str, Post | None]:
    """A name that two posts have stands for neither."""
    posts: dict[str, Post | None] = {}
    for name, post in named:
        posts[name] = post if posts.get(name, post) is post else None
    return posts
