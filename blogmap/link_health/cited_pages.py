"""The distinct pages that the user's posts link to: from a link as it is written to its page, and back."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from urllib.parse import quote

from blogmap.config import Config
from blogmap.items.link_checks import LinkKind
from blogmap.items.posts import Link, Post
from blogmap.link_health.wayback import may_hold_key
from blogmap.replies import page_names
from blogmap.replies.landing import Landing
from blogmap.replies.wording import terms_in, terms_of_url
from blogmap.urls import address, address_key, host_of, prefixes, without_fragment, without_tracking

TELLING_TERMS = 2  # fewer, such as "here" or "index", are found on any page

_UNESCAPED = "%/:?@!$&'()*+,;=[]"


def page_url(url: str) -> str:
    """What is asked for to check a link: all but its fragment, with one way of escaping."""
    scheme, _, rest = without_fragment(url).partition("://")
    page, question_mark, query = rest.partition("?")
    host, _, path = page.partition("/")
    path = quote(path + question_mark + query, _UNESCAPED, errors="replace")
    return f"{scheme.lower()}://{host if '@' in host else host.lower()}/{path}"


def with_fragment_of(url: str, new_url: str) -> str:
    fragment = url.partition("#")[2]
    return f"{without_fragment(new_url)}#{fragment}" if fragment else new_url


@dataclass(slots=True)
class CitedPage:
    url: str  # without tracking parameters, which would pass for a part of its name
    target: str = ""  # what it leads to, if it is a wrapper
    is_front: bool = False  # of a site or a blog
    is_short: bool = False  # its host only redirects
    is_picture: bool = False
    is_public: bool = False  # a post that anyone can read links to it
    own_post: str = ""  # the address of a post that links to it, if it lies within the blog
    written: str = ""  # as `page_url` spells it. This is asked for, and names its check
    days: set[str] = field(default_factory=set)  # on which it was cited; empty text for an undated post
    texts: set[str] = field(default_factory=set)  # of the links to it

    @property
    def may_hold_key(self) -> bool:
        return not self.is_public or any(map(may_hold_key, filter(None, (self.url, self.target))))

    @property
    def first_day(self) -> str:
        return min(filter(None, self.days), default="")

    def is_named_on(self, page: Landing) -> bool:
        """Whether the page's headings have most words of this address, or of the text of a link to it."""
        headings = page.wording.heading_terms if page.wording else frozenset()
        for terms in (page_names.name_terms(self.url), *map(terms_in, self.texts)):
            words = set(filter(str.isalpha, terms)) - terms_of_url(f"https://www.{host_of(self.url)}")
            if len(words) >= TELLING_TERMS and 3 * len(words & headings) >= 2 * len(words):
                return True
        return False


def links_of(post: Post) -> Iterator[tuple[Link, LinkKind]]:
    """All that can break in a post."""
    yield from ((link, LinkKind.OUTWARD) for link in post.links)
    itself = set(map(address, (post.url, *post.pictures)))  # a picture often links to its own file
    yield from ((link, LinkKind.INNER) for link in post.inner_links if address(link.url) not in itself)
    yield from ((Link(url), LinkKind.PICTURE) for url in post.pictures)


def cited_pages(posts: Iterable[Post]) -> list[CitedPage]:
    pages: dict[str, CitedPage] = {}
    for post in posts:
        for link, kind in links_of(post):
            page = pages.get(key := page_url(link.url)) or pages.setdefault(key, _cited_page(key, link))
            page.is_public |= not post.members_only
            page.is_picture |= kind == LinkKind.PICTURE
            if is_within_blog(post, link, kind):
                page.own_post = page.own_post or post.url
            page.days.add(post.published[:10])
            page.texts.add(link.text)
    return list(pages.values())


def is_within_blog(post: Post, link: Link, kind: LinkKind) -> bool:
    return kind == LinkKind.INNER or (kind == LinkKind.PICTURE and host_of(link.url) == host_of(post.url))


def _cited_page(written: str, link: Link) -> CitedPage:
    url, target = without_tracking(written), page_url(without_tracking(link.target or link.url))
    return CitedPage(
        url,
        target if target != url else "",
        is_front=page_names.is_front_page(target) or address(link.root) == address(target),
        is_short=bool(link.by_table and link.by_table.only_redirects),
        written=written,
    )


class Addresses:
    """Some addresses that the user has named, each with all below it."""

    def __init__(self, urls: Iterable[str]) -> None:
        self._by_key = {address_key(url): url for url in urls}

    def above(self, url: str) -> list[str]:
        keys = prefixes(address_key(url)) if self._by_key else ()
        return [self._by_key[key] for key in keys if key in self._by_key]

    def cover(self, *urls: str) -> bool:
        return any(map(self.above, urls))


def ignored_sites(config: Config) -> Addresses:
    return Addresses(url for url, said in config.corrections.items() if said.ignore)


def left_as_they_are(config: Config) -> Addresses:
    return Addresses(url for url, said in config.corrections.items() if not said.mend)
