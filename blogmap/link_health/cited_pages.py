"""The distinct pages that the user's posts link to: from a link as it is written to its page, and back."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from urllib.parse import quote, unquote

from blogmap.items.posts import Post
from blogmap.replies import page_names
from blogmap.replies.landing import Landing
from blogmap.replies.wording import terms_in, terms_of_url
from blogmap.urls import address, host_of, without_fragment, without_passwords, without_tracking

TELLING_TERMS = 2  # fewer, such as "here" or "index", are found on any page

_UNESCAPED = "%/:?@!$&'()*+,;=[]"


def page_url(url: str) -> str:
    """What is asked for to check a link: no fragment, no tracking parameter, and one way of escaping."""
    scheme, _, rest = without_fragment(without_tracking(url)).partition("://")
    page, question_mark, query = rest.partition("?")
    host, _, path = page.partition("/")
    path = quote(path + question_mark + query, _UNESCAPED, errors="replace")
    return f"{scheme.lower()}://{host if '@' in host else host.lower()}/{path}"


def with_fragment_of(url: str, new_url: str) -> str:
    fragment = url.partition("#")[2]
    return f"{without_fragment(new_url)}#{fragment}" if fragment else new_url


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

    def is_named_on(self, page: Landing) -> bool:
        """Whether the page's headings have most words of this address, or of the text of a link to it."""
        headings = page.wording.heading_terms if page.wording else frozenset()
        for terms in (page_names.name_terms(self.url), *map(terms_in, self.texts)):
            words = set(filter(str.isalpha, terms)) - terms_of_url(f"https://www.{host_of(self.url)}")
            if len(words) >= TELLING_TERMS and 3 * len(words & headings) >= 2 * len(words):
                return True
        return False


def cited_pages(posts: Iterable[Post]) -> list[CitedPage]:
    pages: dict[str, CitedPage] = {}
    for post in posts:
        for link in post.links:
            if not (page := pages.get(url := page_url(link.url))):
                target = page_url(link.target or link.url)
                is_front = page_names.is_front_page(target) or address(link.root) == address(target)
                page = pages[url] = CitedPage(url, target if target != url else "", is_front, is_private=True)
            page.is_private &= post.members_only or _has_password(url)
            page.days.add(post.published[:10])
            page.texts.add(link.text)
    return list(pages.values())


def _has_password(url: str) -> bool:
    """A wrapper holds its target's password escaped."""
    return any(without_passwords(spelling) != spelling for spelling in (url, unquote(url)))
